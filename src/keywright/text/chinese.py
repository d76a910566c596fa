"""Cutting runs of Chinese characters into words, with their parts of speech."""

from collections import defaultdict
from operator import itemgetter

import numpy as np

from keywright.arrays import I32, U8, starts
from keywright.text.characters import HAN, INVISIBLE, decode
from keywright.text.tokens import Tag

INSIDE = 255

_JIEBA_TAGS = {
    Tag.NOUN: "n ng l j s an g k h",
    Tag.NAME: "nr nrfg nrt ns nt nz",
    Tag.GERUND: "vn",
    Tag.ADJECTIVE: "a ag b z i",
    Tag.VERB: "v vg vi vq",
    Tag.ADVERB: "d ad vd df dg t tg",
    Tag.NUMBER: "m mg mq q",
    Tag.PREPOSITION: "p f",
    Tag.DETERMINER: "uj",
    Tag.CONJUNCTION: "c",
    Tag.PRONOUN: "r rr rz rg",
    Tag.FUNCTION: "u ul uv uz ug ud y e o zg",
}
# Words that the dictionary lacks are mostly terms and names.
_TAGS = defaultdict(
    lambda: int(Tag.NOUN),
    {name: int(tag) for tag, names in _JIEBA_TAGS.items() for name in names.split()},
)


def segment(kinds: U8, folded: I32) -> U8:
    """For each character, the tag of the Chinese word that starts there, else INSIDE."""
    cuts = np.full(len(kinds), INSIDE, np.uint8)
    han = kinds == HAN
    if not han.any():
        return cuts
    import rjieba

    # The segmenter sees only the runs, each closed by a space, as it would split other scripts.
    visible = np.flatnonzero(kinds != INVISIBLE)
    han = han[visible]
    kept = han | np.roll(han, 1)
    places = visible[kept]
    words = rjieba.tag(decode(np.where(han[kept], folded[places], ord(" "))))
    lengths = np.fromiter(map(len, map(itemgetter(0), words)), np.int64, len(words))
    tags = bytes(map(_TAGS.__getitem__, map(itemgetter(1), words)))
    cuts[places[starts(lengths)[:-1]]] = np.frombuffer(tags, np.uint8)
    return cuts
