"""Keywords that are short for other keywords.

Initials alone agree by chance in a large vocabulary, so the archive's texts are asked for proof.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from keywright.records import Document, keyword_key

WORD = re.compile(r"[^\W_]+")
HAN = re.compile("[\u3400-\u9fff]")

_ACRONYM = re.compile("[A-Z]{2,6}")
_BRACKETED = re.compile(r"[(（]\s*(?:(?:以下)?[简簡][称稱])?([^()（）\n]{2,60})[)）]")
_LINKS = frozenset({"and", "for", "in", "of", "on", "the", "to"})
_REACH = 60  # characters before a bracket in which its long form is looked for
_LETTERS = 15  # initials are so uneven that two agree about as often as in an alphabet this small
_CHANCE = 0.05  # of initials agreeing by accident, below which no proof is asked for
_MENTIONS = 0.2  # of one form's documents, that have to mention the other form


class Carriers:
    """By position, each keyword's words and the documents that carry it."""

    def __init__(self, labels: Sequence[str], documents: Sequence[Document]) -> None:
        self.forms = [_form(label) for label in labels]
        by_key = defaultdict(list)
        for document in documents:
            for keyword in document.keywords:
                by_key[keyword_key(keyword)].append(document)
        self.documents = [by_key[keyword_key(label)] for label in labels]

    def mentions(self, keyword: int, by: int) -> float:
        """The share of the documents of `by` whose text has the keyword."""
        own = self.documents[by]
        sample = own[:: len(own) // 50 + 1]
        return sum(self.uses(keyword, each) > 0 for each in sample) / max(len(sample), 1)

    def uses(self, keyword: int, document: Document) -> int:
        """How often a document's title and text have the keyword."""
        pattern = rf"(?<![a-z]){re.escape(self.forms[keyword])}s?(?![a-z])"
        return len(re.findall(pattern, _form(f"{document.title} {document.text}")))


def abbreviations(
    labels: Sequence[str], carriers: Carriers, documents: Sequence[Document]
) -> list[tuple[int, int]]:
    """By position, the short and the long keyword of each pair."""
    forms = carriers.forms
    positions = {form: n for n, form in reversed(list(enumerate(forms)))}

    def mentioned(form: int, by: int) -> bool:
        return carriers.mentions(form, by) >= _MENTIONS

    pairs = [
        (short, long)
        for short, long, chance in _initials(forms, positions)
        if mentioned(long, by=short)
        or (mentioned(short, by=long) and _acronym_in(carriers.documents[long], forms[short]))
        or (chance < _CHANCE and _ACRONYM.fullmatch(labels[short]))
    ]
    glossed = {pair for document in documents for pair in _glosses(document, positions)}
    pairs += [(short, long) for short, long in sorted(glossed) if mentioned(long, by=short)]
    meanings = Counter(short for short, _ in set(pairs))
    return [(short, long) for short, long in pairs if meanings[short] == 1]


def _form(text: str) -> str:
    return " ".join(WORD.findall(keyword_key(text)))


def _acronym_in(documents: Sequence[Document], form: str) -> bool:
    """Whether the form is written in capitals there, and so is no ordinary word."""
    return any(form.upper() in f"{document.title} {document.text}" for document in documents)


def _initials(forms: Sequence[str], positions: dict[str, int]) -> Iterator[tuple[int, int, float]]:
    """Each keyword that is the initials of another, with the chance of that being an accident."""
    initials = [
        (n, "".join(word[0] for word in chosen))
        for n, words in enumerate(map(str.split, forms))
        for chosen in {tuple(words), tuple(word for word in words if word not in _LINKS)}
        if len(chosen) > 1
    ]
    rivals = Counter(len(letters) for _, letters in initials)
    for long, letters in sorted(initials):
        if letters in positions:
            yield positions[letters], long, rivals[len(letters)] / _LETTERS ** len(letters)


def _glosses(document: Document, positions: dict[str, int]) -> Iterator[tuple[int, int]]:
    """Keywords that a text explains by one another: `long form (LF)`, `北京大学（北大）`."""
    text = f"{document.title}\n{document.text}"
    for match in _BRACKETED.finditer(text):
        if (inside := _form(match[1])) in positions:
            lead = _form(text[max(0, match.start() - _REACH) : match.start()])
            if before := next((end for end in _endings(lead) if end in positions), ""):
                short, long = sorted((inside, before), key=lambda form: len(form.encode()))
                if _shortens(short, long, capitals=bool(_ACRONYM.fullmatch(match[1].strip()))):
                    yield positions[short], positions[long]


def _endings(lead: str) -> Iterator[str]:
    """The runs of whole words that end the text, the longest first."""
    for start in range(len(lead)):
        if start == 0 or lead[start - 1] == " " or HAN.search(lead[start - 1 : start + 1]):
            yield lead[start:]


def _shortens(short: str, long: str, *, capitals: bool) -> bool:
    if short.isascii() and HAN.search(long):
        # 人工智能（AI）. Too few characters are only the tail of a long form: 技术（RFID）.
        return capitals and len(long) > len(short)
    letters = iter(long)
    ordered = all(letter in letters for letter in short.replace(" ", ""))
    return ordered and short[0] == long[0] and short not in long and 2 * len(short) <= len(long)
