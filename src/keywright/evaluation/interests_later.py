"""Judging interests without annotators: by what the later half of each thread discusses."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from keywright.errors import InputError
from keywright.evaluation.metrics import dcg
from keywright.evaluation.tokeniser import Run, Tokeniser, tokeniser_for
from keywright.records import Document, Result

LEAST_COMMENTS = 8
_DEPTH = 10
_SMALL_TALK = 0.1
"""What more than this share of the threads mention gains nothing."""


@dataclass(frozen=True)
class Foresight:
    """Mean nDCG@10 over the threads whose later half took up some subject."""

    threads: int
    ndcg_at_10: float


def first_halves(documents: Iterable[Document]) -> Iterator[Document]:
    """What a method may see of the threads that are long enough to be scored."""
    for document in documents:
        if len(document.comments) >= LEAST_COMMENTS:
            yield replace(document, comments=document.comments[: len(document.comments) // 2])


def by_later_comments(documents: Sequence[Document], results: Iterable[Result]) -> Foresight:
    """Score the results for `first_halves(documents)` by what the second halves discuss."""
    rules = tokeniser_for(comment for document in documents for comment in document.comments)
    threads = [list(map(rules.mentions, d.comments)) for d in documents if d.comments]
    reach = Counter(run for thread in threads for run in {r for said in thread for r in said})
    comments = sum(map(len, threads))
    usual = {run: n / comments for run, n in reach.items() if n <= _SMALL_TALK * len(threads)}
    scores = []
    long = (thread for thread in threads if len(thread) >= LEAST_COMMENTS)
    for thread, result in zip(long, results, strict=True):
        if gains := _gains(thread[len(thread) // 2 :], usual):
            earned = _earned([s.keyword for s in result][:_DEPTH], gains, rules)
            scores.append(min(1, dcg(earned) / dcg(_ideal(gains))))
    if not scores:
        raise InputError(
            "there are too few comments to tell readers' subjects from small talk",
            hint=f"Give 10 articles with comments or more, some with at least {LEAST_COMMENTS}.",
        )
    return Foresight(len(scores), fmean(scores))


def _gains(later: Sequence[set[Run]], usual: Mapping[Run, float]) -> dict[Run, float]:
    """n · ln((n / m) / r), for a run in n of the m later comments whose usual rate is r."""
    counts = Counter(run for said in later for run in said if run in usual)
    lifts = {run: n / len(later) / usual[run] for run, n in counts.items() if n > 1}
    return {run: counts[run] * math.log(lift) for run, lift in lifts.items() if lift > 1}


def _ideal(gains: Mapping[Run, float]) -> list[float]:
    """The greatest gains, passing over a run that holds a better one or lies within it."""
    best: dict[str, float] = {}
    for run in sorted(gains, key=lambda run: (-gains[run], run)):
        spaced = f" {' '.join(run)} "
        if len(best) < _DEPTH and not any(spaced in other or other in spaced for other in best):
            best[spaced] = gains[run]
    return list(best.values())


def _earned(phrases: Iterable[str], gains: Mapping[Run, float], rules: Tokeniser) -> list[float]:
    """A phrase earns its own gain or the mean of its words' gains, and a word pays only once."""
    unpaid, spent, earned = dict(gains), set[Run](), []
    for words in map(rules.cut, phrases):
        parts = {rules.run([word]) for word in words}
        whole = 0 if parts & spent else gains.get(rules.run(words), 0)
        earned.append(max(whole, sum(unpaid.pop(part, 0) for part in parts) / max(len(words), 1)))
        spent |= parts
    return earned
