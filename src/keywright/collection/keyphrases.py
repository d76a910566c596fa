"""The keyphrases of every document of a collection, as one table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, U64, Array, Mask, group, mix, offsets_of, owners, ranges
from keywright.caching import cached_property
from keywright.collection.definitions import defined
from keywright.extraction.extractor import Extracted, Extractor
from keywright.records import Document
from keywright.text import variant_keys
from keywright.text.display import wordings

_FEWEST, _MOST, _CHARACTERS_EACH = 15, 400, 250
"""Keyphrases that are taken from a document, by its length."""
_TREATED = 1 / 3
"""A document treats this share of them, the best."""
_PASSING = 0.005
"""The least chance, and that of a phrase that is not among them."""
_USUAL_KEYWORDS = 4
"""Where a document has more keywords, as a section its index terms, each counts for less."""


@dataclass(frozen=True)
class Keyphrases:
    """A row for each keyphrase or keyword of each document, in order of document."""

    document: I64
    key: U64
    chance: F32  # of being picked as the document's keyword
    count: F32  # in the document; at least 1
    treated: Mask  # it is among the document's main subjects
    defined: Mask  # the document says what it means; only looked for in a book
    wordings: Array  # of str
    words: int = 0  # in all the documents

    @classmethod
    def of_extracted(
        cls, found: Extracted, documents: Sequence[Document], sought: U64, indexed: bool
    ) -> Self:
        """The phrases that `for_overview` found in a batch, and any that are `sought`.

        Where the documents are to be `indexed`, the terms that they define are among them too.
        """
        document = owners(found.offsets)
        rank = np.arange(len(document)) - found.offsets[document]
        wanted = np.array(list(map(_wanted, documents)), np.int64)[document]
        kept = rank < wanted
        chance = np.full(len(found.phrases.key), _PASSING, np.float32)
        chance[found.phrase] = np.maximum(found.score, _PASSING)
        terms = defined(found.tokens, found.phrases, chance) if indexed else rank[:0]
        others = np.flatnonzero(np.isin(found.phrases.key, sought)) if len(sought) else rank[:0]
        others = np.setdiff1d(np.append(others, terms), found.phrase[kept])
        phrase = np.concatenate([found.phrase[kept], others])
        return cls(
            found.tokens.document[found.phrases.first_start[phrase]],
            found.phrases.key[phrase],
            chance[phrase],
            found.phrases.count[phrase],
            np.pad((rank < _TREATED * wanted)[kept], (0, len(others))),
            np.isin(phrase, terms),
            np.array(wordings(found.tokens, found.phrases, phrase), object),
            len(found.tokens.start),
        )

    @classmethod
    def of_keywords(cls, keywords: Sequence[Sequence[str]], language: str) -> Self:
        """Each document's keywords, as its editors gave them."""
        sizes = np.array(list(map(len, keywords)), np.int64)
        labels = [label for own in keywords for label in own]
        distinct = {label: at for at, label in enumerate(dict.fromkeys(labels))}
        return cls(
            np.arange(len(sizes)).repeat(sizes),
            variant_keys(list(distinct), language)[[distinct[label] for label in labels]],
            np.minimum(1, _USUAL_KEYWORDS / sizes.repeat(sizes)).astype(np.float32),
            np.ones(len(labels), np.float32),
            np.ones(len(labels), np.bool_),
            np.zeros(len(labels), np.bool_),
            np.array(labels, object),
        )

    @classmethod
    def stack(cls, parts: Sequence["Keyphrases"], firsts: Sequence[int]) -> Self:
        """One table of parts whose documents are numbered from `firsts` on.

        Where two name the same phrase of a document, the first part's row stands for both.
        """
        moved = [replace(p, document=p.document + n) for p, n in zip(parts, firsts, strict=True)]
        columns = {name: np.concatenate([getattr(p, name) for p in moved]) for name in _COLUMNS}
        whole = cls(**columns, words=sum(part.words for part in parts))
        whole = whole.take(whole.document.argsort(kind="stable"))
        same = group(mix(whole.document, whole.key))
        count = np.ones(len(same.first), np.float32)
        np.maximum.at(count, same.of, whole.count)
        return replace(whole.take(same.first), count=count)

    def take(self, rows: Array) -> Self:
        """The table of these rows, given by number or as a mask."""
        return replace(self, **{name: getattr(self, name)[rows] for name in _COLUMNS})

    @cached_property
    def _distinct(self) -> tuple[U64, I64]:
        distinct = group(self.key)
        return self.key[distinct.first], distinct.of

    @property
    def keys(self) -> U64:
        """(phrases) the distinct keys."""
        return self._distinct[0]

    @property
    def phrase(self) -> I64:
        """(rows) positions in `keys`."""
        return self._distinct[1]

    @cached_property
    def _by_phrase(self) -> tuple[I64, I64]:
        order = self.phrase.argsort(kind="stable")
        return order, offsets_of(self.phrase[order], len(self.keys))

    def rows_of(self, phrase: int) -> I64:
        """The rows of one phrase."""
        order, offsets = self._by_phrase
        return order[offsets[phrase] : offsets[phrase + 1]]

    def rows_in(self, documents: Array) -> I64:
        """The rows of some documents."""
        first, end = self.document.searchsorted(np.stack([documents, documents + 1]))
        return ranges(first, end - first)

    def wording(self, phrase: int) -> str:
        """How most documents write a phrase."""
        return commonest(self.wordings[self.rows_of(phrase)].tolist())


_COLUMNS = [field.name for field in fields(Keyphrases) if field.name != "words"]


def for_overview(extractor: Extractor, documents: Sequence[Document]) -> Extracted:
    """A batch's keyphrases, as many as its longest document calls for."""
    return replace(extractor, limit=max(map(_wanted, documents))).extracted(documents)


def commonest(written: Sequence[str]) -> str:
    """The usual one of a phrase's wordings, whatever their order."""
    counts = Counter(written)
    return max(counts, key=lambda wording: (counts[wording], -len(wording), wording))


def _wanted(document: Document) -> int:
    return min(_FEWEST + len(document.text) // _CHARACTERS_EACH, _MOST)
