"""Keywords by their own words, so that a text can hold one in another order or in part."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    Mask,
    Postings,
    PostingsArrays,
    Sparse,
    SparseArrays,
    blank,
    kernel,
)
from keywright.arrays.postings import FIRST, SIZE
from keywright.records import Document
from keywright.retrieval.search import search
from keywright.retrieval.tfidf import WORD, count_terms
from keywright.suggesting.signals.protocol import Proposed, Signal
from keywright.text import TITLE, analyse

if TYPE_CHECKING:
    from keywright.suggesting.index import Index

_PROPOSED = 8
_COLUMNS = "label words", "label words often", "label words in title"


@kernel
def _add_shares(
    often: SparseArrays,
    in_title: Mask,
    lists: PostingsArrays,
    asked: SparseArrays,
    place: I32,
    columns: F32,
) -> None:
    (offsets, terms, counts), (heads, labels, shares), (bounds, keywords, _) = often, lists, asked
    for row in range(len(offsets) - 1):
        for at in range(bounds[row], bounds[row + 1]):
            place[keywords[at]] = at + 1
        for at in range(offsets[row], offsets[row + 1]):
            if terms[at] < len(heads):
                first = heads[terms[at], FIRST]
                for entry in range(first, first + heads[terms[at], SIZE]):
                    keyword = place[labels[entry]] - 1
                    if keyword >= bounds[row]:
                        columns[0, keyword] += shares[entry]
                        columns[1, keyword] += shares[entry] * counts[at]
                        columns[2, keyword] += shares[entry] * in_title[at]


@dataclass
class Labels(Signal):
    """For each term, the keywords that hold it, with its share of their weight."""

    by_term: Postings = field(default_factory=Postings.empty)

    def enter(self, index: "Index", first: int) -> None:
        terms, labels = index.terms, list(map(Document, index.keywords.names.labels[first:]))
        if labels:
            bags = count_terms(analyse(labels, language=terms.language, stemming=terms.language))
            terms.enter(bags.key[bags.kind == WORD])
            new, _ = terms.vectors(bags, fitted=True)
            self.by_term.append(terms.table.size, new.items, first + new.rows, new.weights**2)

    def propose(self, vectors: Sparse, known: Mask, asked: Sparse) -> Sparse:
        """The asked keywords and a few more, with the share of each that the document holds."""
        held = vectors.weighted(np.ones(len(vectors.items), np.float32))
        return search(held, self.by_term, known, asked=asked, limit=_PROPOSED)

    def describe(self, proposed: Proposed) -> None:
        query, keywords = proposed.query, proposed.keywords
        bags, terms = query.batch.bags, query.vectors
        in_title = query.tokens.field.take(bags.word.take(query.in_bags)) == TITLE
        often = terms.offsets, terms.items, np.log1p(bags.count.take(query.in_bags) / 2)
        matrix, columns = blank(_COLUMNS, len(keywords.items))
        place = np.zeros(len(query.index.keywords), np.int32)
        _add_shares(often, in_title, self.by_term.arrays, keywords.arrays, place, matrix)
        proposed.of_keywords |= columns
