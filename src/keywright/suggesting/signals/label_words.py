"""The words of a thesaurus's labels, each with its own record of being picked.

Labels are made of few words, so the examples of `Galaxy dynamics` and `Exoplanet atmospheres` also
say when to give `Exoplanet dynamics`, which may have none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U64,
    Columns,
    HashTable,
    Postings,
    PostingsArrays,
    Sparse,
    SparseArrays,
    Tally,
    greatest,
    kernel,
)
from keywright.arrays.postings import FIRST, SIZE
from keywright.records import Concept, Document
from keywright.suggesting.keywords import QUALIFIER, Keywords
from keywright.suggesting.signals.protocol import Proposed, Signal, Tagged
from keywright.suggesting.thesaurus.hierarchy import followed, spread, summed
from keywright.text import Tag, Tokens, analyse

_NEIGHBOURS = 20


@kernel
def _among_neighbours(
    near: SparseArrays, words_of: PostingsArrays, keywords_of: PostingsArrays,
    asked: SparseArrays, labels: tuple[I64, I32], holders: U64, carriers: U64, out: F32,
) -> None:  # fmt: skip
    """The share of the neighbours that hold all the words of each label, and also carry it."""
    (offsets, neighbours, shares), (rows, keywords, _), (bounds, terms) = near, asked, labels
    for row in range(len(offsets) - 1):
        own = neighbours[offsets[row] : offsets[row + 1]]
        for marking in (True, False):
            for rank in range(len(own)):
                bit = np.uint64(1) << np.uint64(rank)
                for (heads, items, _), bits in ((words_of, holders), (keywords_of, carriers)):
                    first = heads[own[rank], FIRST]
                    for item in items[first : first + heads[own[rank], SIZE]]:
                        bits[item] = bits[item] | bit if marking else np.uint64(0)
            for at in range(rows[row], rows[row + 1] if marking else 0):
                held = ~np.uint64(0) if bounds[at + 1] > bounds[at] else np.uint64(0)
                for term in terms[bounds[at] : bounds[at + 1]]:
                    held &= holders[term]
                for rank in range(len(own) if held else 0):
                    bit, share = np.uint64(1) << np.uint64(rank), shares[offsets[row] + rank]
                    out[0, at] += share * ((held & bit) > 0)
                    out[1, at] += share * ((held & bit & carriers[keywords[at]]) > 0)


@dataclass
class LabelWords(Signal):
    """Of each concept's label in the archive's language. With no thesaurus it adds no columns."""

    stems: HashTable = field(default_factory=HashTable)
    words: Postings = field(default_factory=Postings.empty)  # by keyword
    counts: Tally = field(default_factory=lambda: Tally.empty(3))
    """By word, the documents that hold it, that carry a label with it, and that do both."""
    whole: Tally = field(default_factory=Tally.empty)
    """By keyword, the documents that carry it and hold all its words."""

    @classmethod
    def of(cls, concepts: Sequence[Concept], keywords: Keywords) -> Self:
        """For concepts that are among the `keywords`."""
        language, stems = keywords.language, HashTable()
        numbers = keywords.names.numbers([[concept.label] for concept in concepts]).items
        labels = (QUALIFIER.sub("", c.translations.get(language, c.label)) for c in concepts)
        tokens = analyse(list(map(Document, labels)), language=language)
        stems.add(tokens.stem[tokens.tag <= int(Tag.NUMBER)])
        words = _held(tokens, stems)
        return cls(stems, Postings.of(len(keywords), numbers[words.rows], *words.arrays[1:]))

    def count(self, tagged: Tagged, sign: int) -> None:
        if not len(self.words.heads):
            return
        keywords, held = tagged.keywords, _held(tagged.tokens, self.stems)
        held = held.where(keywords.sizes[held.rows] > 0)
        given = spread(keywords, self.words)
        self.counts.add(held.items.astype(np.uint64), sign, 0, 0)
        self.counts.add(given.items.astype(np.uint64), 0, sign, sign * (held.find(given) >= 0))
        entry, words = followed(keywords, self.words)
        whole = np.bincount(entry, held.find(words) < 0, len(keywords.items)) == 0
        self.whole.add(keywords.items[whole].astype(np.uint64), sign)

    def describe(self, proposed: Proposed) -> None:
        if not len(self.words.heads):
            return
        query, keywords, size = proposed.query, proposed.keywords, len(proposed.keywords.items)
        entry, words = followed(keywords, self.words)
        held = _held(query.tokens, self.stems).find(words) >= 0
        seen, given, both = self.counts[words.items.astype(np.uint64)]
        absent = (given - both + 0.1) / (query.index.tagged - seen + 20)
        chance = np.log(np.where(held, (both + 0.3) / (seen + 2), absent)) + 8
        length = np.bincount(entry, minlength=size)
        rarest = -greatest(-seen, entry, size, -query.index.tagged)
        [whole] = self.whole[keywords.items.astype(np.uint64)]
        uses = query.index.keywords.uses[keywords.items]
        complete = np.bincount(entry, ~held, size) == 0
        proposed.of_keywords |= {
            "mean word chance": np.bincount(entry, chance, size) / np.maximum(length, 1),
            "least word chance": -greatest(-chance, entry, size, -99) * (length > 0),
            "greatest word chance": greatest(chance, entry, size),
            "rarest word seen": np.log1p(rarest),
            "given when whole": complete * (np.log((whole + 0.3) / (rarest + 2)) + 8),
            "given when not whole": (uses - whole + 0.5) / (uses + 1),
            **self._describe_neighbours(proposed, entry, words),
        }

    def _describe_neighbours(self, proposed: Proposed, entry: I64, words: Sparse) -> Columns:
        """Whether similar documents have the label's words too, and were given it for that."""
        index, keywords = proposed.query.index, proposed.keywords
        near = proposed.query.near.best(_NEIGHBOURS)
        near = near.weighted(near.weights**2 / near.sums(near.weights**2)[near.rows])
        terms = index.terms.table.find(self.stems.keys[words.items])
        labels = entry.searchsorted(np.arange(len(keywords.items) + 1)), terms
        holders = np.zeros(index.terms.table.size + 1, np.uint64)
        carriers = np.zeros(len(index.keywords), np.uint64)
        lists = index.words_of.arrays, index.keywords_of.arrays
        held, carried = out = np.zeros((2, len(keywords.items)), np.float32)
        _among_neighbours(near.arrays, *lists, keywords.arrays, labels, holders, carriers, out)
        return {
            "whole in neighbours": np.sqrt(held),
            "given when whole in neighbours": (carried + 0.02) / (held + 0.1),
            "passed over in neighbours": held - carried,
        }


def _held(tokens: Tokens, stems: HashTable) -> Sparse:
    """Each document's distinct words among the `stems`."""
    word = stems.find(tokens.stem)
    at = np.flatnonzero((word >= 0) & (tokens.tag <= int(Tag.NUMBER)))
    words = summed(Sparse.of(tokens.documents, tokens.document[at], word[at]))
    return words.weighted(np.ones(len(words.items)))
