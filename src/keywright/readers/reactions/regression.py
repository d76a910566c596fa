"""Learning from an archive's reactions to call a new article inspiring or funny."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, HashTable, Mask, Sparse, Stored
from keywright.parallel import batches
from keywright.ranking import as_shown, probability
from keywright.readers.comments.threads import excerpts
from keywright.readers.reactions.stylometry import StyleFeatures, commonest
from keywright.readers.results import Reaction
from keywright.records import Document, keyword_key
from keywright.retrieval.ridge import fit_ridge, predict
from keywright.text import TEXT, Tokens, analyse

_LEAST_DOCUMENTS, _MOST_DOCUMENTS, _MOST_REACTIONS = 10, 20_000, 32
_PENALTY = 1.0
_TOP = 0.2
"""An article is called funny if its share of that reaction is in this top part of the archive."""


@dataclass
class Reactions(Stored):
    """A ridge regression from stylometric features to each of the archive's reactions."""

    names: list[str]
    features: HashTable
    weights: F32  # (features, names) to log-odds
    bias: F32  # (names)

    @classmethod
    def fit(cls, documents: Sequence[Document], language: str) -> Self:
        """Fitted to the documents that have reactions; with too few of them it knows none."""
        rated = [d for d in documents if d.reactions and max(d.reactions.values()) > 0]
        rated = rated[-_MOST_DOCUMENTS:]
        if len(rated) < _LEAST_DOCUMENTS:
            return cls([], HashTable(), np.zeros((0, 0), np.float32), np.zeros(0, np.float32))
        found = [StyleFeatures.of(analyse(batch, stemming=language)) for batch in batches(rated)]
        features = commonest(found)
        vectors = Sparse.stack([each.vectors(features) for each in found])
        names, shares = _shares(rated)
        standing = _standing(shares)
        # Squared, since it matters more how high an article stands than how low.
        targets = standing**2 - (standing**2).mean(0)
        # A fit flatters the articles that it has seen, so a held-out third sets the odds.
        seen, held = (np.flatnonzero((np.arange(len(rated)) % 3 > 0) == side) for side in (1, 0))
        trial = fit_ridge(vectors.take(seen), features.size, targets[seen], _PENALTY)
        slope, bias = _odds(predict(vectors.take(held), trial), _top(shares)[held])
        return cls(
            names, features, fit_ridge(vectors, features.size, targets, _PENALTY) * slope, bias
        )

    def of(self, tokens: Tokens) -> list[list[Reaction]]:
        """Every reaction for each article, the likeliest first; none if no word of it is known."""
        if not self.names:
            return [[] for _ in range(tokens.documents)]
        size = np.bincount(tokens.document[tokens.field <= TEXT], minlength=tokens.documents)
        vectors = StyleFeatures.of(excerpts(tokens, tokens.offsets[:-1], size)).vectors(
            self.features
        )
        chances = as_shown(probability(predict(vectors, self.weights) + self.bias)).tolist()
        return [
            sorted(map(Reaction, self.names, row), key=lambda r: -r.score) if known > 1 else []
            for row, known in zip(chances, vectors.sizes.tolist(), strict=True)
        ]


def _shares(documents: Sequence[Document]) -> tuple[list[str], F32]:
    """The commonest reactions, and (documents, reactions) each one's share of a document's."""
    used = Counter(name for document in documents for name in document.reactions)
    spelling: dict[str, str] = {}
    for name, _ in used.most_common():
        spelling.setdefault(keyword_key(name), name)
    columns = {key: at for at, key in enumerate(list(spelling)[:_MOST_REACTIONS])}
    counts = np.zeros((len(documents), len(columns)))
    for row, document in enumerate(documents):
        for name, count in document.reactions.items():
            if keyword_key(name) in columns and 0 < count < np.inf:
                counts[row, columns[keyword_key(name)]] += count
    if len(columns) > 1:  # a site with one button has no shares, only counts
        counts /= np.maximum(counts.sum(1, keepdims=True), 1e-9)
    return [spelling[key] for key in columns], counts.astype(np.float32)


def _standing(shares: F32) -> F32:
    """Each share's rank in its column, from 0 to 1, equal shares having equal ranks."""
    ranks = [
        column.searchsorted(own) + column.searchsorted(own, "right")
        for column, own in zip(np.sort(shares, 0).T, shares.T, strict=True)
    ]
    return np.asarray(np.stack(ranks, 1) / (2 * len(shares)), np.float32)


def _top(shares: F32) -> Mask:
    top: Mask = (shares >= np.quantile(shares, 1 - _TOP, 0)) & (shares > shares.min(0))
    return top


def _odds(predicted: F32, top: Mask) -> tuple[F32, F32]:
    """Slope and bias from predictions to log-odds, as for two normal classes of equal spread."""
    prior = (top.sum(0) + 5 * _TOP) / (len(top) + 5)
    middle = predicted.mean(0)
    high, low = (
        middle + ((predicted - middle) * side).sum(0) / (side.sum(0) + 1) for side in (top, ~top)
    )
    spread = ((predicted - np.where(top, high, low)) ** 2).mean(0)
    slope = np.maximum(high - low, 0) / (spread + 0.02 / len(top))
    bias = np.log(prior / (1 - prior)) - slope * (high + low) / 2
    return slope.astype(np.float32), bias.astype(np.float32)
