"""Why a keyword was suggested: the words that spoke for it, and similar documents that carry it."""

from collections.abc import Iterator

import numpy as np

from keywright.arrays import Array, Postings
from keywright.records import Reason, Related
from keywright.retrieval.knn import BUDGET
from keywright.retrieval.tfidf import WORD
from keywright.suggesting.index import SuggestQuery
from keywright.suggesting.shortlist import Shortlist

WORDS, DOCUMENTS = 5, 3
_TERMS = 40
"""A document's heaviest terms, among which the telling words are sought."""


def reasons(query: SuggestQuery, rows: Shortlist) -> Iterator[Reason]:
    """A reason for each row, in order."""
    index, batch, weights = query.index, query.batch, query.index.signals.margins.svm.weights
    vectors, in_bags, matches = query.vectors, query.in_bags, query.matches
    telling = (batch.bags.kind[in_bags] == WORD) & batch.tokens.content[batch.bags.word[in_bags]]
    public = index.published[: len(index.ids)] & index.neighbours.present[: len(index.ids)]
    common = index.terms.frequency[vectors.items] > BUDGET  # the postings leave these out
    secrets = not index.published[: len(index.ids)].all()
    for document in range(len(batch.documents)):
        at = np.arange(*vectors.offsets[document : document + 2])
        at = at[telling[at]]
        at = at[np.argsort(-vectors.weights[at], kind="stable")[:_TERMS]]
        if secrets:  # that a word speaks for a keyword must not rest on unpublished documents alone
            at = at[vectors.items[at] < len(index.neighbours.postings.heads)]
            term, holder, _ = index.neighbours.postings.entries(vectors.items[at])
            at = at[np.isin(np.arange(len(at)), term[public[holder]]) | common[at]]
        first = batch.bags.word[in_bags[at]]
        words = batch.tokens.written(first, first + 1)
        own = slice(*rows.offsets[document : document + 2])
        keywords, close = rows.keyword[own], query.near.take(np.array([document]))
        close = close.where(public[close.items])
        carries = _table(index.keywords_of, close.items, keywords) > 0
        carries &= carries.cumsum(0) <= DOCUMENTS
        shared = _table(index.neighbours.postings, vectors.items[at], close.items) @ carries
        weight = _table(weights, vectors.items[at], keywords) + shared / DOCUMENTS
        weight *= vectors.weights[at, None]
        for row, phrase in enumerate(rows.phrase[own].tolist()):
            spoke = [words[w] for w in np.argsort(-weight[:, row])[:WORDS] if weight[w, row] > 0]
            if phrase >= 0 and not spoke:
                place = matches.phrases.first_start[[phrase]], matches.phrases.first_end[[phrase]]
                spoke = batch.tokens.written(*place)
            similar = close.where(carries[:, row])
            pairs = zip(similar.items.tolist(), similar.weights.tolist(), strict=True)
            yield Reason(spoke, [Related(index.ids[n], round(min(c, 1.0), 4)) for n, c in pairs])


def _table(lists: Postings, rows: Array, items: Array) -> Array:
    """(rows, items) the lists' weights, and 0 where they have none."""
    table = np.zeros((len(rows), len(items)), np.float32)
    listed = np.flatnonzero(rows < len(lists.heads))
    row, item, weight = lists.entries(rows[listed])
    at = np.flatnonzero(np.isin(item, items))
    entry, column = np.nonzero(item[at, None] == items)
    table[listed[row[at[entry]]], column] = weight[at[entry]]
    return table
