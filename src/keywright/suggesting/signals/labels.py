"""Keywords by their own words, so that a text can hold one in another order or in part."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from keywright.arrays import Mask, Postings, Sparse
from keywright.records import Document
from keywright.retrieval.search import scores_of, search
from keywright.retrieval.tfidf import WORD, count_terms
from keywright.suggesting.signals.protocol import Proposed, Signal
from keywright.text import TITLE, analyse

if TYPE_CHECKING:
    from keywright.suggesting.index import Index

_PROPOSED = 8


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
        query, total = proposed.query, len(proposed.query.index.keywords)
        vectors, counts = query.vectors, query.batch.bags.count[query.in_bags]
        in_title = query.tokens.field[query.batch.bags.word[query.in_bags]] == TITLE
        queries = {
            "label words": vectors.weighted(np.ones(len(counts), np.float32)),
            "label words often": vectors.weighted(np.log1p(counts / 2)),
            "label words in title": vectors.weighted(in_title).where(in_title),
        }
        for name, terms in queries.items():
            proposed.of_keywords[name] = scores_of(terms, self.by_term, total, proposed.keywords)
