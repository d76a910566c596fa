"""Finding pairs of keywords that are one keyword written in two ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from keywright.model.usage import Keyword
from keywright.records import Document, keyword_key

Cause = Literal["plural", "punctuation", "script", "spelling", "abbreviation"]

# British spellings, each with the American one that it is compared as.
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w{3})our(?=s?\b|al|ing|ful|hood|ite|ism)", "or"),
        (r"(?<=\w{3}[iy])s(?=ation|ing\b|e[drs]?\b|ers\b)", "z"),
        (r"(?<=\w{2}[bt])re(?=s?\b)", "er"),
        (r"(?<=\w{3})ogue(?=s?\b)", "og"),
        (r"(?<=\w{3}e)ll(?=ing|ed\b|er)", "l"),
        (r"(?<=def|off|lic)ence", "ense"),
        (r"(?<=\w)[ao]e(?=[dmst]|ol|on)(?=\w{3})", "e"),
        (r"gramme", "gram"),
    )
]
_SHORTEST_SLIP = 6  # letters; shorter words one letter apart are mostly different words
_SLIP_RARITY = 5  # the right spelling is at least this many times as common as a slip
_LONGEST_LABEL = 60
_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"[(（]\s*([^()（）\n]{2,60}?)\s*[)）]")
_HAN = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Proposal:
    """A keyword that should probably be merged into a commoner one."""

    keyword: str
    into: str
    cause: Cause
    documents: int
    into_documents: int


def propose(keywords: Sequence[Keyword], documents: Iterable[Document]) -> list[Proposal]:
    """`keywords` come with the most used first. Each is proposed for merging once at most."""
    labels = [keyword.label for keyword in keywords]
    keys = [keyword_key(label) for label in labels]
    found = (
        *_variants(labels),
        *((rare, usual, "spelling") for rare, usual in _alike(map(_respelt, keys))),
        *((rare, usual, "spelling") for rare, usual in _slips(keywords, keys)),
        *((rare, usual, "abbreviation") for rare, usual in _abbreviations(keys, documents)),
    )
    proposals: dict[int, Proposal] = {}
    for rare, usual, cause in found:
        one, other = keywords[rare], keywords[usual]
        # Two imported concepts were kept apart on purpose, and one keeps its name in a merge.
        if not (one.uri and other.uri) and rare not in proposals:
            one, other = (other, one) if one.uri else (one, other)
            proposals[rare] = Proposal(
                one.label, other.label, cause, one.documents, other.documents
            )
    return sorted(proposals.values(), key=lambda p: (-p.documents, -p.into_documents, p.keyword))


def _alike(forms: Iterable[Hashable]) -> Iterator[tuple[int, int]]:
    """Each keyword with the first one of the same form, by position."""
    firsts: dict[Hashable, int] = {}
    for position, form in enumerate(forms):
        if (first := firsts.setdefault(form, position)) != position:
            yield position, first


def _variants(labels: Sequence[str]) -> Iterator[tuple[int, int, Cause]]:
    from keywright.text import variant_keys

    closed = [re.sub(r"[\s_‐-―-]+", "", keyword_key(label)) for label in labels]
    for rare, usual in _alike(closed):
        if re.findall(r"\d+", labels[rare]) == re.findall(r"\d+", labels[usual]):
            yield rare, usual, "punctuation"
    for rare, usual in _alike(variant_keys(labels).tolist()):
        one, other = ("".join(_WORD.findall(closed[n])) for n in (rare, usual))
        if one == other:
            yield rare, usual, "punctuation"
        else:
            yield rare, usual, "plural" if _HAN.findall(one) == _HAN.findall(other) else "script"


def _respelt(key: str) -> str:
    """The key in American spelling, and without accents if it has but one or two."""
    for pattern, american in _BRITISH:
        key = pattern.sub(american, key)
    return re.sub("(?<=[a-z])[\u0300-\u0302\u0327]", "", unicodedata.normalize("NFD", key))


def _slips(keywords: Sequence[Keyword], keys: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Rare keywords that one slip of the finger makes of a common one, and that are no word."""
    common: dict[str, list[int]] = defaultdict(list)
    for position, key in enumerate(keys):
        if keywords[position].documents >= _SLIP_RARITY:
            for shortened in _deletions(key):
                common[shortened].append(position)
    pairs = [
        (rare, usual, word)
        for rare, key in enumerate(keys)
        for usual in sorted({n for short in _deletions(key) for n in common.get(short, ())})
        if 0 < _SLIP_RARITY * keywords[rare].documents <= keywords[usual].documents
        if (word := _slipped_word(key, keys[usual]))
    ]
    is_word = _dictionary([word for _, _, word in pairs], keys)
    return ((rare, usual) for rare, usual, word in pairs if not is_word(word))


def _deletions(key: str) -> set[str]:
    if not _SHORTEST_SLIP <= len(key) <= _LONGEST_LABEL or _HAN.search(key):
        return set()
    return {key[:at] + key[at + 1 :] for at in range(len(key) + 1)}


def _slipped_word(key: str, right: str) -> str:
    """The one word of the key that has a letter added, lost, changed or swapped; or none."""
    words, rights = key.split(), right.split()
    differing = [(a, b) for a, b in zip(words, rights, strict=False) if a != b]
    if len(words) != len(rights) or len(differing) != 1:
        return ""
    [(word, meant)] = differing
    if len(meant) < _SHORTEST_SLIP or not (word + meant).isalpha():
        return ""
    if word[0] != meant[0] or word[-1] != meant[-1]:  # prefixes and endings change the meaning
        return ""
    changed = [at for at, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b]
    return word if len(word) != len(meant) or changed[-1] - changed[0] <= 1 else ""


def _dictionary(words: Sequence[str], keys: Sequence[str]) -> Callable[[str], bool]:
    """Tells which of the words are in general use, in the language of the keywords."""
    from keywright.text import LANGUAGES, analyse, analyse_labels

    language = LANGUAGES[analyse([Document(". ".join(keys[:2000]))]).language[0]].code
    tokens = analyse_labels(words, language)
    return {words[at] for at in tokens.document[tokens.zipf > 0].tolist()}.__contains__


def _abbreviations(keys: Sequence[str], documents: Iterable[Document]) -> Iterator[tuple[int, int]]:
    """Keywords that the archive's own texts explain by one another, as in `long form (LF)`."""
    positions = {" ".join(_WORD.findall(key)): n for n, key in reversed(list(enumerate(keys)))}
    seen: dict[tuple[int, int], int] = defaultdict(int)
    for document in documents:
        text = f"{document.title}\n{document.text}"
        pairs = {_glossed(text, match, positions) for match in _BRACKETED.finditer(text)}
        for pair in pairs - {None}:
            seen[pair] += 1
    for one, other in sorted(seen, key=seen.__getitem__, reverse=True):
        yield max(one, other), min(one, other)


def _glossed(text: str, match: re.Match[str], positions: dict[str, int]) -> tuple[int, int] | None:
    """The keyword in a bracket and the longest one just before it, if either shortens the other."""
    inside = " ".join(_WORD.findall(keyword_key(match[1])))
    if inside not in positions:
        return None
    lead = text[max(0, match.start() - _LONGEST_LABEL) : match.start()]
    lead = " ".join(_WORD.findall(keyword_key(lead)))
    for start in range(len(lead)):
        before = lead[start:]
        whole = start == 0 or lead[start - 1] == " " or _HAN.search(lead[start - 1 : start + 1])
        if whole and before in positions and _shortens(*sorted((inside, before), key=len), match):
            return positions[before], positions[inside]
    return None


def _shortens(short: str, long: str, match: re.Match[str]) -> bool:
    if _HAN.search(short + long) and (short.isascii() or long.isascii()):
        # 人工智能（AI）: the letters say nothing of the characters, but capitals mark an acronym.
        return bool(re.fullmatch("[A-Z]{2,6}", match[1]))
    letters = iter(long)
    ordered = all(letter in letters for letter in short.replace(" ", ""))
    return ordered and short[0] == long[0] and short not in long and 2 * len(short) <= len(long)
