"""Keywords that differ only in spelling: by country, by accents, or by a slip of the finger."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence

from keywright.records import Document

_ACCENT = re.compile("(?<=[a-z])[\u0300-\u0302\u0327]")  # an umlaut makes another word
_ALPHABETIC = re.compile(r"[^\W\d_\u3000-\u9fff]+")
_LENGTHS = range(6, 61)  # shorter words that are one letter apart are mostly different words
_RARITY = 2  # the right spelling is at least this many times as common as a slip


def respelt(key: str) -> str:
    """The key in American spelling and without accents."""
    from keywright.text.spelling import american  # Numba, which a decision can do without

    return _ACCENT.sub("", unicodedata.normalize("NFD", american(key)))


def slips(
    keys: Sequence[str], counts: Sequence[int], documents: Sequence[Document]
) -> list[tuple[int, int]]:
    """By position, each rare keyword that is a common one mistyped, and that common one."""
    common = defaultdict(list)
    for position, key in enumerate(keys):
        for shortened in _deletions(key) if counts[position] >= _RARITY else ():
            common[shortened].append(position)
    suspects = [
        (rare, usual, word)
        for rare, key in enumerate(keys)
        for usual in sorted({n for short in _deletions(key) for n in common.get(short, ())})
        if 0 < _RARITY * counts[rare] <= counts[usual]
        if (word := _mistyped(key, keys[usual]))
    ]
    real = _real_words({word for _, _, word in suspects}, documents) if suspects else set()
    return [(rare, usual) for rare, usual, word in suspects if word not in real]


def _deletions(key: str) -> set[str]:
    """Two keys one slip apart have one of these in common."""
    return {key[:at] + key[at + 1 :] for at in range(len(key) + 1) if len(key) in _LENGTHS}


def _mistyped(key: str, right: str) -> str:
    """The one word of the key that has a letter added, lost, changed or swapped; or none."""
    words, rights = key.split(), right.split()
    differing = [(a, b) for a, b in zip(words, rights, strict=False) if a != b]
    if len(words) != len(rights) or len(differing) != 1:
        return ""
    [(word, meant)] = differing
    if len(meant) not in _LENGTHS or not _ALPHABETIC.fullmatch(word + meant):
        return ""
    if word[0] != meant[0] or word[-2:] != meant[-2:]:  # prefixes and endings change the meaning
        return ""
    changed = [at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b]
    return word if len(word) != len(meant) or changed[-1] - changed[0] <= 1 else ""


def _real_words(words: Collection[str], documents: Sequence[Document]) -> set[str]:
    """Those that the archive's texts use, or that are in general use in its language."""
    from keywright.text import LANGUAGES, analyse, analyse_labels

    listed = list(words)
    sample = " ".join(f"{d.title} {d.text[:200]}" for d in documents[:: len(documents) // 50 + 1])
    tokens = analyse_labels(listed, LANGUAGES[analyse([Document(sample)]).language[0]].code)
    real = {listed[at] for at in tokens.document[tokens.zipf > 0].tolist()}
    doubted = set(listed) - real
    for document in documents:
        used = _ALPHABETIC.findall(f"{document.title} {document.text}".casefold())
        real |= doubted.intersection(used)
    return real
