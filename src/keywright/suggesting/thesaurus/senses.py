"""Where a text names concepts, in any language, and every concept that those words can mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from keywright.arrays import I32, I64, U8, U64, HashTable, Postings, Stored, group, mix
from keywright.records import Document
from keywright.suggesting.keywords import spelled
from keywright.suggesting.thesaurus.wordings import ANY, WordingKind, Wordings
from keywright.text import LANGUAGES, Shape, Tag, Tokens, analyse
from keywright.text.languages import language_number
from keywright.text.phrases import running_keys

_NATIVE = 3.3
"""The Zipf frequency from which a word is the text's own, and no foreign label: `Gift`, `Art`."""
_MOST_SENSES = 8


@dataclass(frozen=True)
class Named:
    """Runs of words, in the order of the text, with an entry for each concept that one can mean."""

    start: I32
    end: I32
    keyword: I32
    kind: U8


def in_own_language(tokens: Tokens, documents: Sequence[Document], usual: str) -> Tokens:
    """Tokens that were all reduced by the `usual` rules, now each by its own document's."""
    foreign = set(np.unique(tokens.language).tolist()) - {language_number(usual)}
    if not foreign:
        return tokens
    stem, lemma = tokens.stem.copy(), tokens.lemma.copy()
    for number in foreign:
        rows = np.flatnonzero(tokens.language == number)
        own = analyse([documents[row] for row in rows.tolist()], language=LANGUAGES[number].code)
        at = np.flatnonzero(own.shape < int(Shape.HAN))
        shift = (tokens.text_start[rows] - own.text_start)[own.document[at]]
        word = tokens.start.searchsorted(own.start[at] + shift)
        stem[word], lemma[word] = own.stem[at], own.lemma[at]
    return replace(tokens, stem=stem, lemma=lemma)


def _marked(tokens: Tokens) -> Tokens:
    """With lemmas that are equal only within one language."""
    marked = mix(tokens.lemma, tokens.language[tokens.document])
    return replace(tokens, lemma=np.where(tokens.shape < int(Shape.HAN), marked, tokens.lemma))


@dataclass
class Senses(Stored):
    """Every name under the archive's rules, and a foreign one also under its own language's."""

    prefixes: HashTable = field(default_factory=HashTable)  # every name, and every start of one
    owner: I32 = field(default_factory=lambda: np.zeros(0, np.int32))  # itself, or -1 for a start
    wordings: Postings = field(default_factory=Postings.empty)  # by prefix
    keyword: I32 = field(default_factory=lambda: np.zeros(0, np.int32))  # by wording, as below
    language: U8 = field(default_factory=lambda: np.zeros(0, np.uint8))
    kind: U8 = field(default_factory=lambda: np.zeros(0, np.uint8))

    @classmethod
    def fit(cls, wordings: Wordings, analysed: list[tuple[I64, Tokens]], usual: str) -> Self:
        """From the wordings and their groups by language, for an archive in the `usual` one."""
        prefixes, ends, numbers = HashTable(), [], []

        def enter(at: I64, tokens: Tokens) -> None:
            names = wordings.kind[at] <= int(WordingKind.PART)
            prefix = np.full(len(tokens.tag), -1, np.int32)
            kept = names[tokens.document]
            prefix[kept] = prefixes.add(running_keys(tokens)[kept])
            names &= np.diff(tokens.offsets) > 0
            ends.append(prefix[tokens.offsets[1:][names] - 1])
            numbers.append(at[names])

        for at, tokens in analysed:
            if tokens.language[0] == language_number(usual):
                enter(at, tokens)
            else:
                enter(at, _marked(tokens))
                names = at[wordings.kind[at] <= int(WordingKind.PART)]
                enter(names, wordings.analysed(names, usual))
        prefix, number = (np.concatenate([np.zeros(0, np.int64), *p]) for p in (ends, numbers))
        order = np.lexsort((number, wordings.kind[number], prefix))
        prefix, number = prefix[order], number[order]
        kept = np.arange(len(prefix)) - prefix.searchsorted(prefix) < 4 * _MOST_SENSES
        lists = Postings.of(prefixes.size, prefix[kept], number[kept], np.zeros(kept.sum()))
        owner = np.full(prefixes.size, -1, np.int32)
        owner[prefix] = prefix
        return cls(prefixes, owner, lists, wordings.keyword, wordings.language, wordings.kind)

    def named(self, tokens: Tokens, own: Tokens, languages: U64) -> Named:
        """`own` is `in_own_language`, and `languages` has a bit for each that a concept has."""
        start, end, prefix = spelled(tokens, self.prefixes, self.owner)
        if own is not tokens:
            found = spelled(_marked(own), self.prefixes, self.owner)
            start, end, prefix = np.concatenate([[start, end, prefix], found], axis=1)
        run, wording, _ = self.wordings.entries(prefix)
        start, end, keyword = start[run], end[run], self.keyword[wording]
        spoken, language = tokens.language[tokens.document[start]], self.language[wording]
        foreign = (language != ANY) & (language != spoken)
        foreign &= (languages[keyword] >> spoken.astype(np.uint64)) & np.uint64(1) > 0
        native = (tokens.zipf[start] >= _NATIVE) & (tokens.tag[start] != int(Tag.NAME))
        at = np.flatnonzero(~(foreign & native & (end - start == 1)))
        kind = np.where(foreign, np.uint8(WordingKind.PART), self.kind[wording])
        at = at[np.lexsort((kind[at], end[at], start[at]))]
        at = at[group(mix(mix(start[at], end[at]), keyword[at])).first]
        runs = group(mix(start[at], end[at]))
        at = at[np.arange(len(at)) - runs.first[runs.of] < _MOST_SENSES]
        return Named(start[at], end[at], keyword[at], kind[at])
