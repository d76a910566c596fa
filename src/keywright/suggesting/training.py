"""Rows to fit the ranker on, from documents that the signals have not seen."""

from collections.abc import Iterator

import numpy as np

from keywright.arrays import Mask, Sparse
from keywright.parallel import batches
from keywright.ranking import Ranker, fit_ranker
from keywright.records import Progress
from keywright.suggesting.candidates import Candidates, propose
from keywright.suggesting.index import Batch, Index, among
from keywright.suggesting.indexing import Examples, fit_linear

HELD_OUT = 6000
"""Documents enough to fit the ranker on."""
FOLDS = 6


def accepted(index: Index, batch: Batch, candidates: Candidates) -> Mask:
    """Which candidates the editors gave."""
    given = index.keywords(batch.documents)
    known = among(candidates.document, candidates.keyword, given.rows, given.items)
    forms = index.vocabulary.form[given.items]
    worded = among(candidates.document, candidates.form, given.rows, forms)
    return np.where(candidates.keyword >= 0, known, worded)


def held_out_rows(index: Index, examples: Examples) -> Iterator[tuple[Candidates, Mask]]:
    """Take each fold out of the index, describe its documents, and put it back."""
    documents = examples.documents
    tagged = np.flatnonzero([bool(document.keywords) for document in documents])
    shuffled = np.random.default_rng(0).permutation(tagged)
    size = min(max(1, -(-len(tagged) // FOLDS)), HELD_OUT)
    for first in range(0, min(len(tagged), HELD_OUT - size // 2), size):
        fold = np.sort(shuffled[first : first + size])
        used = np.ones(len(documents), np.bool_)
        used[fold] = False
        fit_linear(index, examples, used)
        parts = [index.read(part) for part in batches(documents[at] for at in fold)]
        for batch in parts:
            index.recount(batch, fold.tolist(), -1)
        for batch in parts:
            unknown = Sparse.of(len(batch.documents), fold[:0], fold[:0])
            candidates = propose(index, batch, unknown)
            yield candidates, accepted(index, batch, candidates)
        for batch in parts:
            index.recount(batch, fold.tolist(), 1)


def tune_ranker(index: Index, examples: Examples, progress: Progress) -> Ranker:
    """The shipped ranker, moved towards this archive's editors as far as there is evidence."""
    shipped = Ranker.shipped("suggesting")
    progress("Trying suggestions on the archive", 0.55)
    parts = list(held_out_rows(index, examples))
    labels = np.concatenate([np.zeros(0, np.bool_), *(accepted for _, accepted in parts)])
    if labels.sum() < 100:
        return shipped
    features = {n: np.concatenate([found.features[n] for found, _ in parts]) for n in shipped.names}
    progress("Learning to rank", 0.75)
    steps = min(4000, len(labels) * 4 // 512)
    return fit_ranker(features, labels, start=shipped, steps=steps, rate=2e-3)
