"""Examples for the ranker from threads alone: one half is shown, and the other is the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from keywright.arrays import F32, Array, greatest
from keywright.ranking import Ranker, fit_ranker
from keywright.readers.comments.threads import Threads
from keywright.readers.ranking.candidates import InterestCandidates
from keywright.readers.ranking.comment_statistics import CommentStatistics, contributions
from keywright.readers.ranking.ngrams import ThreadNgrams
from keywright.records import Document

LEAST_COMMENTS = 4
_EXAMPLES = 80
"""Of a thread's candidates, the most salient. The others cost as much and teach little."""
_THINNING = 3
"""Most candidates gain nothing, so one in so many of those stands for them all."""
_NOISE = 0.3
"""What a thread goes on to discuss is much a matter of chance, which a ranker must not learn."""


@dataclass(frozen=True)
class Holdout:
    """Threads with part of their comments held out, and what their candidates gained there."""

    candidates: InterestCandidates
    ngrams: ThreadNgrams
    columns: dict[str, Array]  # the features that need no archive, with `label` and `weight`

    def examples(self, site: CommentStatistics, *, counted: bool) -> dict[str, Array]:
        """The columns with a site's features. If it counted these threads, each is left out."""
        own = partial(self.ngrams.look_up, contributions(self.ngrams)) if counted else None
        columns = self.columns | self.candidates.describe_site(site, own)
        idle, sampled = columns["label"] == 0, np.arange(len(columns["label"])) % _THINNING == 0
        columns["weight"] = columns["weight"] * np.where(idle, _THINNING * sampled, 1)
        telling = np.flatnonzero(columns["weight"])
        return {name: values[telling].astype(np.float32) for name, values in columns.items()}


def holdouts(
    threads: Sequence[Document], site: CommentStatistics, language: str
) -> Iterator[Holdout]:
    """For threads that the site has counted: either half for the other, and the article alone."""
    ngrams = ThreadNgrams.of(threads, language)
    backwards = replace(ngrams, early=ngrams.later, later=ngrams.early)
    for shown, held_out in (
        ([t.comments[: len(t.comments) // 2] for t in threads], ngrams),
        ([t.comments[len(t.comments) // 2 :][::-1] for t in threads], backwards),
        ([()] * len(threads), ngrams),
    ):
        cut = [replace(t, comments=comments) for t, comments in zip(threads, shown, strict=True)]
        candidates = InterestCandidates.of(Threads.read(cut, stemming=language), _EXAMPLES)
        labels = _labels(candidates, ngrams, site.gains(held_out))
        yield Holdout(candidates, ngrams, candidates.describe() | labels)


def fit_examples(examples: Sequence[dict[str, Array]], **options: Any) -> Ranker:
    """A ranker fitted to what `Holdout.examples` gave, with the options of `fit_ranker`."""
    joined = {n: np.concatenate([e[n] for e in examples]) for n in examples[0]}
    labels, weights = joined.pop("label"), joined.pop("weight")
    return fit_ranker(joined, labels, weights, noise=_NOISE, **options)


def _labels(candidates: InterestCandidates, ngrams: ThreadNgrams, gains: F32) -> dict[str, Array]:
    """A word's label is its gain, and a phrase's is what it gains beyond the mean of its words.

    Both are shares of the greatest gain that the thread offered. Small talk gains nothing, however
    often it comes again.
    """
    tokens, rows = candidates.threads.tokens, candidates.rows
    whole = ngrams.look_up(gains, rows.document, candidates.keys)
    by_word = ngrams.look_up(gains, tokens.document[rows.words], tokens.stem[rows.words])
    best = greatest(gains, ngrams.thread, tokens.documents)[rows.document]
    beyond = np.maximum(whole - rows.mean(by_word) * (rows.size > 1), 0)
    beyond *= 1 - candidates.small_talk.chance[rows.phrase]
    weights = (best > 0) * np.minimum(ngrams.sizes / 8, 1)[rows.document]
    return {"label": beyond / np.maximum(best, 1e-9), "weight": weights}
