"""Learning from an archive's reactions to call a new article inspiring or funny."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from keywright.arrays import F32, Mask, Sparse, Stored, Table
from keywright.parallel import batches
from keywright.ranking import probability
from keywright.readers.results import Reaction
from keywright.records import Document, keyword_key
from keywright.signals.ridge import fit_ridge, predict
from keywright.signals.terms import Terms, count_terms
from keywright.text import analyse

_LEAST_DOCUMENTS, _MOST_DOCUMENTS = 10, 20_000
_MOST_REACTIONS, _MOST_TERMS = 32, 60_000
_PENALTY = 0.5
_TOP = 0.8
"""An article is called so when its share of such reactions is above this many of the archive's."""


@dataclass
class Reactions(Stored):
    names: list[str]
    terms: Terms
    weights: F32  # (commonest terms, names) to log-odds
    bias: F32  # (names)

    @classmethod
    def fit(cls, documents: Sequence[Document], language: str) -> Self:
        rated = [d for d in documents if any(n > 0 for n in d.reactions.values())][
            -_MOST_DOCUMENTS:
        ]
        names, shares = _shares(rated)
        if len(rated) < _LEAST_DOCUMENTS:
            return cls([], Terms.fit([], language), np.zeros((0, 0), "f4"), np.zeros(0, "f4"))
        bags = [count_terms(analyse(batch, stemming=language)) for batch in batches(rated)]
        terms = _commonest(Terms.fit(bags, language))
        vectors = Sparse.stack([terms.vectors(each)[0] for each in bags])
        cut = np.quantile(shares, _TOP, 0)
        top = (shares > cut) | (
            (shares == cut) & (shares == shares.max(0)) & (shares > shares.min(0))
        )
        targets = _standing(shares) + top - top.mean(0, dtype=np.float32)
        size = terms.table.size
        # Fitted on all, a document's own figures are too good, so a held-out third sets the odds.
        held = np.arange(len(rated)) % 3 == 0
        trial = fit_ridge(vectors.take(np.flatnonzero(~held)), size, targets[~held], _PENALTY)
        slope, bias = _odds(predict(vectors.take(np.flatnonzero(held)), trial), top[held])
        return cls(names, terms, fit_ridge(vectors, size, targets, _PENALTY) * slope, bias)

    def of(self, documents: Sequence[Document]) -> list[list[Reaction]]:
        """Every reaction for each article, the likeliest first."""
        if not self.names:
            return [[] for _ in documents]
        tokens = analyse(documents, stemming=self.terms.language)
        vectors = self.terms.vectors(count_terms(tokens))[0]
        chances = probability(predict(vectors, self.weights) + self.bias).tolist()
        return [
            sorted(map(Reaction, self.names, row), key=lambda r: -r.score) if known else []
            for row, known in zip(chances, vectors.sizes.tolist(), strict=True)
        ]


def _shares(documents: Sequence[Document]) -> tuple[list[str], F32]:
    """The commonest reactions, and (documents, reactions) each one's share of a document's."""
    used = Counter(name for document in documents for name in document.reactions)
    spelling = {keyword_key(name): name for name, _ in reversed(used.most_common())}
    names = list(dict.fromkeys(spelling[keyword_key(name)] for name, _ in used.most_common()))
    column = {
        name: names.index(spelling[keyword_key(name)])
        for name, _ in used.most_common(_MOST_REACTIONS)
    }
    counts = np.zeros((len(documents), max(column.values(), default=-1) + 1), np.float32)
    for row, document in enumerate(documents):
        for name in document.reactions.keys() & column.keys():
            counts[row, column[name]] += max(document.reactions[name], 0)
    # A site with one button has no shares, only counts.
    totals = np.maximum(counts.sum(1, keepdims=True), 1e-9) if counts.shape[1] > 1 else 1
    return names[: counts.shape[1]], counts / totals


def _standing(shares: F32) -> F32:
    """Each share's rank in its column, from -1 to 1, equal shares having equal ranks."""
    ranks = [
        column.searchsorted(own) + column.searchsorted(own, "right")
        for column, own in zip(np.sort(shares, 0).T, shares.T, strict=True)
    ]
    return np.stack(ranks, 1).astype(np.float32) / len(shares) - 1


def _commonest(terms: Terms) -> Terms:
    size = min(terms.table.size, _MOST_TERMS)
    frequency = np.append(terms.frequency[:size], np.float32(0))
    table = Table.of(terms.table.keys[:size])
    return replace(terms, table=table, frequency=frequency, fitted_frequency=frequency)


def _odds(predicted: F32, top: Mask) -> tuple[F32, F32]:
    """Slope and bias from predictions to log-odds, as for two normal classes of equal spread."""
    prior = (top.sum(0) + 5 * (1 - _TOP)) / (len(top) + 5)
    middle = predicted.mean(0)
    high, low = (
        middle + ((predicted - middle) * side).sum(0) / (side.sum(0) + 1) for side in (top, ~top)
    )
    spread = ((predicted - np.where(top, high, low)) ** 2).mean(0)
    slope = np.maximum(high - low, 0) / (spread + 0.1 / len(top))
    bias = np.log(prior / (1 - prior)) - slope * (high + low) / 2
    return slope.astype(np.float32), bias.astype(np.float32)
