"""How alike the documents of any two keywords are, by the cosines of their TF-IDF vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from keywright.arrays import Sparse
from keywright.records import Document
from keywright.retrieval.tfidf import Terms, count_terms
from keywright.text import analyse

_SAMPLE = 30  # documents of a keyword
_OPENING = 1500  # characters of each
_TERMS = 100  # the weightiest of each
_BATCH = 500
_SPREAD = 0.03  # the usual deviation of the cosine of two documents on one subject


class Profiles:
    """Three square tables over the keywords whose documents it is given."""

    def __init__(self, carriers: Sequence[Sequence[Document]]) -> None:
        documents = {each.id: each for own in carriers for each in own}
        numbers = {id: n for n, id in enumerate(documents)}
        carried = [[numbers[each.id] for each in own] for own in carriers]
        whole = _incidence(carried, len(numbers))
        counts = whole.sum(axis=1)
        self.together = (whole @ whole.T).toarray() / np.minimum.outer(counts, counts)
        """The share of the rarer keyword's documents that carry the other too."""

        sampled = _incidence([own[:: len(own) // _SAMPLE + 1] for own in carried], len(numbers))
        chosen, listed = np.unique(sampled.indices), list(documents.values())
        sampled, vectors = sampled[:, chosen], _vectors([listed[n] for n in chosen])
        sums, sizes = sampled @ vectors, sampled.sum(axis=1)
        products = (sums @ sums.T).toarray()
        # A document that has both keywords is not compared with itself.
        selves = (sampled * (vectors * vectors).sum(axis=1) @ sampled.T).toarray()
        shared = (sampled @ sampled.T).toarray()
        pairs = np.outer(sizes, sizes) - shared
        cosine = (products - selves) / np.maximum(pairs, 1)
        # Row by row, the mean cosine with the documents that have neither keyword.
        outside = (sums @ vectors.sum(axis=0) - products.diagonal())[:, None] - products
        others = sizes[:, None] * (len(chosen) - np.add.outer(sizes, sizes) + shared)
        usual = np.where(others > 0, np.maximum(outside, 0) / np.maximum(others, 1), 0)
        across = cosine - (usual + usual.T) / 2
        own = cosine.diagonal()[:, None] - usual
        within = np.maximum(np.maximum(own, own.T), 0.005)
        self.likeness = across / within
        """1 if two keywords' documents are as like each other's as those of the narrower one are
        among themselves, and 0 if they are no more so than any."""
        doubt = _SPREAD / np.sqrt(np.maximum(pairs, 1))
        self.least_likeness = (across - doubt) / within
        """The same, less what chance could have given so few documents."""


def _incidence(rows: Sequence[Sequence[int]], columns: int) -> sparse.csr_array:
    offsets = np.cumsum([0, *map(len, rows)])
    ones = np.ones(offsets[-1], np.float32)
    return sparse.csr_array((ones, np.concatenate(rows), offsets), shape=(len(rows), columns))


def _vectors(documents: Sequence[Document]) -> sparse.csr_array:
    openings = [replace(each, text=each.text[:_OPENING]) for each in documents]
    bags = [
        count_terms(analyse(openings[at : at + _BATCH])) for at in range(0, len(openings), _BATCH)
    ]
    terms = Terms.fit(bags, "")
    offsets, items, weights = Sparse.stack([terms.vectors(b)[0].best(_TERMS) for b in bags]).arrays
    return sparse.csr_array((weights, items, offsets), shape=(len(openings), terms.table.size + 1))
