"""How a phrase is built: its length, its parts of speech, the look of its words."""

import numpy as np

from keywright.arrays import Array, Mask
from keywright.text import Gap, Phrases, Shape, Tag, Tokens
from keywright.text.languages import ENGLISH

_MOSTLY_CHINESE = 0.3


def describe_wording(tokens: Tokens, phrases: Phrases) -> dict[str, Array]:
    first, last = phrases.first_start, phrases.first_end - 1
    size = (last - first + 1).astype(np.float32)
    first_tag, last_tag = tokens.tag.take(first), tokens.tag.take(last)
    letters, han, plural = tokens.end - tokens.start, tokens.has(Shape.HAN), _plural(tokens)
    chinese = np.bincount(tokens.document[han], minlength=tokens.documents) > (
        _MOSTLY_CHINESE * np.diff(tokens.offsets)
    )
    hyphen = tokens.gap == int(Gap.HYPHEN)
    counts = phrases.totals(
        hyphens=hyphen,
        possessives=tokens.folded.take(tokens.end) == ord("'"),
        plurals=plural,
        links=tokens.has(Tag.LINK) & ~hyphen,
        names=tokens.has(Tag.NAME),
        verbs=tokens.has(Tag.VERB) | tokens.has(Tag.PARTICIPLE),
        numbers=tokens.has(Tag.NUMBER),
        han=han,
    )
    ends_plural = plural.take(last)
    return {
        "words": size,
        "one word": size == 1,
        "letters": np.log(tokens.end.take(last) - tokens.start.take(first), dtype=np.float32),
        "hyphens": counts["hyphens"],
        "possessives": counts["possessives"],
        # A plural seldom qualifies a noun, so it is more likely a verb that the tagger missed.
        "plural inside": counts["plurals"] - ends_plural,
        "links": counts["links"],
        "verbs": counts["verbs"],
        "numbers": counts["numbers"],
        "ends with name": last_tag == int(Tag.NAME),
        "names": counts["names"] / size,
        "Chinese words": counts["han"] / size,
        "Chinese text": chinese.repeat(np.diff(phrases.offsets)),
        "ends in capitals": tokens.shape.take(last) == int(Shape.UPPER),
        "opens with one character": letters.take(first) == 1,
        "ends with one character": letters.take(last) == 1,
        "opens with gerund": first_tag == int(Tag.GERUND),
        "opens with adjective": first_tag == int(Tag.ADJECTIVE),
        "opens with participle or verb": first_tag >= int(Tag.PARTICIPLE),
        "ends with gerund": last_tag == int(Tag.GERUND),
        "ends with no noun": last_tag >= int(Tag.ADJECTIVE),
    }


def _plural(tokens: Tokens) -> Mask:
    last, before = tokens.folded.take(tokens.end - 1), tokens.folded.take(tokens.end - 2)
    english = tokens.language.take(tokens.document) == ENGLISH
    plural: Mask = (last == ord("s")) & (before != ord("s")) & tokens.has(Tag.NOUN) & english
    return plural
