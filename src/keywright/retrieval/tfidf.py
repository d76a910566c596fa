"""Documents as weighted terms: stems, pairs of stems, and pieces of long or Chinese words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    Array,
    HashTable,
    Sparse,
    Stored,
    group,
    grown,
    inline,
    kernel,
)
from keywright.text import TITLE, Gap, Shape, Tag, Tokens

WORD, PAIR, PIECE = range(3)
_KIND_WEIGHTS = np.array([1.0, 0.55, 0.5], np.float32)
_TITLE_WEIGHT = 2.0
_IDF_POWER = 0.85
_LEAD = 250
_PIECE_LETTERS, _LONG_WORD = 5, 9
_ODD = np.uint64(0xC2B2AE3D27D4EB4F)
_IMAGINED = 20
"""Documents of general text that every archive is taken to hold, so a tiny one has some IDF."""


@dataclass(frozen=True)
class Bags:
    """Each document's distinct terms."""

    offsets: I64  # (documents + 1)
    key: U64
    kind: U8
    count: F32  # occurrences, those in the title counting more
    word: I32  # the first word of the first occurrence
    usual: F32  # the share of general documents that would hold it

    def __len__(self) -> int:
        return len(self.offsets) - 1


@inline
def _join(first: Any, second: Any) -> Any:
    key = (np.uint64(first) + np.uint64(1)) * _ODD
    return (key ^ (key >> np.uint64(31))) + np.uint64(second)


@kernel
def _pair_keys(first: U64, second: U64, keys: U64) -> None:
    for at in range(len(keys)):
        keys[at] = _join(first[at], second[at])


@inline
def _piece(folded: I32, start: int, size: int) -> Any:
    key = np.uint64(size)
    for at in range(start, start + size):
        key = _join(key, folded[at])
    return key


@kernel
def _list_terms(
    folded: I32, start: I32, end: I32, gap: U8, shape: U8, tag: U8, language: U8, stem: U64,
    keys: U64, kinds: U8, words: I32,
) -> int:  # fmt: skip
    count, previous = 0, -1
    for at in range(len(stem)):
        if gap[at] >= Gap.PAUSE.value:
            previous = -1
        if Tag.NUMBER.value < tag[at] < Tag.EXCLUDED.value:
            continue
        keys[count], kinds[count], words[count] = stem[at], WORD, at
        count += 1
        if previous >= 0:
            keys[count], kinds[count], words[count] = _join(stem[previous], stem[at]), PAIR, at
            count += 1
        previous = at
        if shape[at] >= Shape.HAN.value:
            joined = at + 1 < len(stem) and gap[at + 1] == Gap.NONE.value
            for place in range(start[at], end[at]):
                for size in range(1, 3 if joined or place + 1 < end[at] else 2):
                    keys[count], kinds[count], words[count] = _piece(folded, place, size), PIECE, at
                    count += 1
        elif end[at] - start[at] >= _LONG_WORD and language[at] > 0:
            # Beyond English, long words are often compounds whose parts say what they are about.
            for place in (start[at] + 0, end[at] - _PIECE_LETTERS - 1):
                keys[count] = _piece(folded, place, _PIECE_LETTERS)
                kinds[count], words[count] = PIECE, at
                count += 1
    return count


@kernel
def _keep_terms(
    terms: tuple[I64, I64, I64], kinds: U8, words: I32, field: I32, firsts: I64,
    offsets: I64, kept: I64, counts: F32,
) -> None:  # fmt: skip
    """Count the distinct terms, and note the first occurrence of each one that is worth keeping."""
    (bounds, first, of), size = terms, 0
    for at in range(len(of)):
        counts[of[at]] += _TITLE_WEIGHT if field[words[at]] == TITLE else 1
    for document in range(len(bounds) - 1):
        for term in range(bounds[document], bounds[document + 1]):
            at, count = first[term], counts[term]
            kept[size], counts[size] = at, count
            # A pair met once, deep in a long text, is noise that would outweigh the words.
            size += (words[at] - firsts[document] < _LEAD) | (count > 1) | (kinds[at] == WORD)
        offsets[document + 1] = size


def count_terms(tokens: Tokens) -> Bags:
    """Each document's bag of terms."""
    room = 2 * (len(tokens.stem) + len(tokens.folded))
    keys, words = np.empty(room, np.uint64), np.empty(room, np.int32)
    kinds, language = np.empty(room, np.uint8), tokens.language.take(tokens.document)
    looks = tokens.start, tokens.end, tokens.gap, tokens.shape, tokens.tag, language
    size = _list_terms(tokens.folded, *looks, tokens.stem, keys, kinds, words)
    terms = group(keys[:size], words[:size].searchsorted(tokens.offsets.astype(np.int32)))
    offsets, kept = np.zeros(len(terms.offsets), np.int64), np.empty(len(terms.first), np.int64)
    counts, grouped = np.zeros(len(kept), np.float32), (terms.offsets, terms.first, terms.of)
    _keep_terms(grouped, kinds, words, tokens.field, tokens.offsets, offsets, kept, counts)
    kept = kept[: offsets[-1]]
    kind, word = kinds[kept], words[kept]
    usual = -np.expm1(-np.exp(2.3 * (tokens.zipf.take(word) - 6.5)))
    return Bags(offsets, keys[kept], kind, counts[: len(kept)].copy(), word, usual * (kind == WORD))


@kernel
def _normalise(
    bounds: I64, kinds: U8, numbers: I32, frequency: F32, weights: F32, offsets: I64, kept: I64
) -> None:
    """Bring each document's weights to unit length, and note the terms that have a number."""
    size = 0
    for document in range(len(bounds) - 1):
        squares = 0.0
        for at in range(bounds[document], bounds[document + 1]):
            used = (kinds[at] == WORD) | (frequency[at] > 1)
            weight = weights[at] * _KIND_WEIGHTS[kinds[at]] * np.float32(used)
            squares += weight * weight
            kept[size], weights[size] = at, weight
            size += used & (numbers[at] >= 0)
        length = max(np.sqrt(np.float32(squares)), np.float32(1e-9))
        for at in range(offsets[document], size):
            weights[at] /= length
        offsets[document + 1] = size


def _idf(frequency: Array, documents: int, usual: F32) -> F32:
    idf: F32 = np.log((documents + _IMAGINED + 1) / (frequency + _IMAGINED * usual + 0.5))
    return idf**_IDF_POWER


@dataclass
class Terms(Stored):
    """An archive's terms, numbered, with the number of documents that hold each.

    Pairs and pieces are those that two documents shared at the last fit. Words are added as they
    come. Count arrays end in a spare zero, which answers for unknown terms.
    """

    table: HashTable
    frequency: F32
    documents: int
    fitted_frequency: F32  # as at the last fit, so stored vectors do not depend on when they came
    fitted_documents: int
    language: str
    words: int  # the sum of the documents' numbers of distinct words

    @classmethod
    def fit(cls, batches: Sequence[Bags], language: str) -> Self:
        """The terms of an archive, from the bags of all its batches."""
        keys = np.concatenate([np.zeros(0, np.uint64), *(bags.key for bags in batches)])
        keys.sort()
        first = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
        counts = np.diff(first, append=len(keys))
        # Common terms first: what most documents touch then lies together in memory.
        order = np.flatnonzero(counts > 1)
        order = order[np.argsort(-counts[order], kind="stable")]
        table = HashTable.of(keys[first[order]])
        for bags in batches:
            table.add(bags.key[bags.kind == WORD])
        frequency = np.ones(table.size + 1, np.float32)
        frequency[: len(order)], frequency[-1] = counts[order], 0
        documents = sum(map(len, batches))
        words = sum(int(np.count_nonzero(bags.kind == WORD)) for bags in batches)
        return cls(table, frequency, documents, frequency.copy(), documents, language, words)

    def enter(self, keys: U64) -> I32:
        """The terms' numbers, new ones included."""
        numbers = self.table.add(keys)
        self.frequency = grown(self.frequency, self.table.size + 1)
        return numbers

    def count(self, bags: Bags, sign: int) -> None:
        """Count documents in, or with a sign of -1 out."""
        self.enter(bags.key[bags.kind == WORD])
        numbers = self.table.find(bags.key)
        np.add.at(self.frequency, numbers[numbers >= 0], np.float32(sign))
        self.documents += sign * len(bags)
        self.words += sign * int(np.count_nonzero(bags.kind == WORD))

    def document_frequency(self, stems: U64) -> F32:
        """In how many of the documents each stem occurs."""
        return self.frequency[self.table.find(stems)]

    def pair_frequency(self, first: U64, second: U64) -> F32:
        """In how many documents each `first` stem precedes the `second`; 0 if in only one."""
        keys = np.empty(len(first), np.uint64)
        _pair_keys(first, second, keys)
        return self.document_frequency(keys)

    def word_counts(self, bags: Bags) -> Sparse:
        """Each document's known words with their counts, without pairs or pieces."""
        numbers = self.table.find(bags.key)
        return Sparse(bags.offsets, numbers, bags.count).where((bags.kind == WORD) & (numbers >= 0))

    def vectors(self, bags: Bags, *, fitted: bool = False) -> tuple[Sparse, I64]:
        """Sublinear TF-IDF of unit length, and where each of its entries is in the bags."""
        numbers = self.table.find(bags.key)
        if fitted:
            known = np.minimum(numbers, len(self.fitted_frequency) - 1)
            frequency, documents = self.fitted_frequency.take(known), self.fitted_documents
        else:
            frequency, documents = self.frequency.take(numbers), self.documents
        weights = (1 + np.log(bags.count)) * _idf(frequency, documents, bags.usual)
        offsets, at = np.zeros(len(bags.offsets), np.int64), np.empty(len(numbers), np.int64)
        _normalise(bags.offsets, bags.kind, numbers, frequency, weights, offsets, at)
        at = at[: offsets[-1]]
        return Sparse(offsets, numbers[at], weights[: len(at)].copy()), at
