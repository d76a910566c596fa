"""Fitting the ranker to an archive, on documents that the signals have not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from keywright.arrays import F32, I64, Columns, Mask, Sparse, among
from keywright.parallel import batches
from keywright.ranking import Ranker, fit_ranker, probability
from keywright.records import Progress
from keywright.suggesting.candidates import propose
from keywright.suggesting.index import Analysed, Index, SuggestQuery
from keywright.suggesting.indexing import refit_signals
from keywright.suggesting.signals.lexical import AMONG_PHRASES
from keywright.suggesting.signals.protocol import TrainingSet
from keywright.text import variant_keys

_HELD_OUT = 12_000
"""Documents enough to fit the ranker on."""
_FEWEST_FOLDS, _MOST_FOLDS, _FOLD_WORK = 6, 12, 60_000
"""Each fold takes a fit of the SVMs, so a larger archive gets fewer."""
_EPOCHS = 8
_MOST_STEPS = 3500
_RATE, _DECAY = 3e-3, 0.3
"""The decay pulls towards the shipped weights."""
_WITH_THESAURUS = 1e-3, 2.0
"""The same two where there are many more features, which soon overfit a few examples."""
_SHRINKAGE = 15
"""The L2 penalty on a keyword's own bias."""
_ENOUGH_VERDICTS, _CLOSED_STEPS, _TOLERANCE = 5000, 500, 1.01
"""With so many keywords accepted, closed lists do without phrases if the loss rises no further."""


@dataclass(frozen=True)
class Rows:
    """Candidates with the editors' verdicts. A row may stand for several of its kind."""

    features: Columns
    accepted: Mask
    weight: F32
    bias: I64  # where each row's bias is kept

    @classmethod
    def join(cls, parts: list["Rows"]) -> "Rows":
        """The rows of all the parts."""
        return cls(
            {n: np.concatenate([part.features[n] for part in parts]) for n in parts[0].features},
            np.concatenate([part.accepted for part in parts]),
            np.concatenate([part.weight for part in parts]),
            np.concatenate([part.bias for part in parts]),
        )

    def thinned(self, ranker: Ranker, random: np.random.Generator) -> "Rows":
        """Only a sample of the rows that `ranker` rightly finds hopeless."""
        chance = np.clip(20 * probability(ranker.log_odds(self.features)), 0.1, 1)
        chance[self.accepted] = 1
        at = np.flatnonzero(random.random(len(chance)) < chance)
        return replace(self, weight=self.weight / chance).take(at)

    def take(self, at: I64) -> "Rows":
        """The given rows."""
        features = {name: column[at] for name, column in self.features.items()}
        return Rows(features, self.accepted[at], self.weight[at], self.bias[at])

    def loss(self, ranker: Ranker) -> float:
        """A ranker's weighted log loss."""
        log_odds = ranker.log_odds(self.features)
        return float(self.weight @ np.logaddexp(0, np.where(self.accepted, -log_odds, log_odds)))


def judge(index: Index, batch: Analysed) -> Rows:
    """Candidates for documents that the index does not hold, and which the editors gave."""
    documents = batch.documents
    found = propose(SuggestQuery(index, batch, Sparse.empty(len(documents))))
    given = index.given_keywords(documents)
    owner = np.repeat(np.arange(len(documents)), [len(d.keywords) for d in documents])
    forms = variant_keys([k for d in documents for k in d.keywords], index.keywords.language)
    accepted = np.where(
        found.keyword >= 0,
        among(found.document, found.keyword, given.rows, given.items),
        among(found.document, found.form, owner, forms),
    )
    return Rows(found.features, accepted, np.ones(len(accepted), np.float32), found.bias)


def held_out_rows(training: TrainingSet) -> Iterator[Rows]:
    """Take each fold out of the index, judge its documents, and put it back."""
    index, documents = training.index, training.documents
    tagged = np.flatnonzero([bool(document.keywords) for document in documents])
    shuffled = np.random.default_rng(0).permutation(tagged)
    # By date where there are dates, as new subjects come in bursts, which random folds would hide.
    shuffled = shuffled[np.argsort([documents[at].date for at in shuffled], kind="stable")]
    folds = int(np.clip(_FOLD_WORK // max(len(tagged), 1), _FEWEST_FOLDS, _MOST_FOLDS))
    size = min(max(1, -(-len(tagged) // folds)), _HELD_OUT)
    present = index.neighbours.present
    for first in range(0, min(len(tagged), _HELD_OUT - size // 2), size):
        fold = np.sort(shuffled[first : first + size])
        parts = [index.read(part) for part in batches(documents[at] for at in fold)]
        present[fold] = False
        refit_signals(training, present)
        for batch in parts:
            index.count(batch, -1)
        for batch in parts:
            yield judge(index, batch)
        for batch in parts:
            index.count(batch, 1)
        present[fold] = True


def tune_ranker(training: TrainingSet, progress: Progress) -> tuple[Ranker, Ranker, F32]:
    """The shipped ranker, moved towards this archive's editors as far as there is evidence.

    With it come one for closed lists, and the keywords' biases for `Candidates.bias` to index.
    """
    shipped = Ranker.shipped(training.index.signals.thesaurus.ranker)
    random = np.random.default_rng(0)
    progress("Trying suggestions on the archive", 0.55)
    parts = [rows.thinned(shipped, random) for rows in held_out_rows(training)]
    steps = min(_MOST_STEPS, _EPOCHS * sum(len(rows.accepted) for rows in parts) // 512)
    if not steps:
        return shipped, shipped, np.zeros(0, np.float32)
    progress("Learning to rank", 0.75)
    rows = Rows.join(parts)
    rate, decay = _WITH_THESAURUS if training.index.signals.thesaurus else (_RATE, _DECAY)
    ranker = fit_ranker(
        rows.features,
        rows.accepted,
        rows.weight,
        start=shipped,
        steps=steps,
        rate=rate,
        decay=decay,
    )
    # One Newton step on what the ranker, which treats all keywords alike, gets wrong about each.
    chance = probability(ranker.log_odds(rows.features))
    slope = np.bincount(rows.bias, rows.weight * (rows.accepted - chance))
    curvature = np.bincount(rows.bias, rows.weight * chance * (1 - chance))
    closed = ranker if training.index.signals.thesaurus else _closed_ranker(ranker, rows)
    return ranker, closed, (slope / (curvature + _SHRINKAGE)).astype(np.float32)


def _closed_ranker(ranker: Ranker, rows: Rows) -> Ranker:
    """One that judges the archive's keywords with no phrases extracted, if it does so as well."""
    rows = rows.take(np.flatnonzero(rows.features["known"]))
    if np.count_nonzero(rows.accepted) < _ENOUGH_VERDICTS:
        return ranker
    start = ranker.without({name: float(rows.features[name].mean()) for name in AMONG_PHRASES})
    features = {name: rows.features[name] for name in start.names}
    lean = fit_ranker(
        features,
        rows.accepted,
        rows.weight,
        start=start,
        steps=_CLOSED_STEPS,
        rate=_RATE / 2,
        decay=_DECAY,
    )
    return lean if rows.loss(lean) <= _TOLERANCE * rows.loss(ranker) else ranker
