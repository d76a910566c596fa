"""How good readers' interests are: by annotators' judgements, or by the later comments."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from keywright.arrays import F32, I64
from keywright.errors import InputError
from keywright.evaluation.interests_file import Judgement, read_judgements
from keywright.parallel import batches
from keywright.records import Document, Result
from keywright.signals.mentions import Mentions
from keywright.signals.threads import stem_keys
from keywright.signals.uptake import Uptake
from keywright.text import Tokens, analyse, variant_keys

__all__ = [
    "DEPTHS",
    "Agreement",
    "Foresight",
    "Judgement",
    "by_annotator",
    "by_later_comments",
    "first_halves",
    "read_judgements",
]

DEPTHS = (10, 20, 50)
LEAST_COMMENTS = 8
_DEPTH = 10
_MARK = re.compile(r"[^\w\s+#-]")


@dataclass(frozen=True)
class Agreement:
    """One annotator's mean NDCG over the articles in which they found an interest."""

    annotator: str
    articles: int
    ndcg_at_10: float
    ndcg_at_20: float
    ndcg_at_50: float


@dataclass(frozen=True)
class Foresight:
    """Mean nDCG@10 over the threads whose later half took up some subject."""

    threads: int
    ndcg_at_10: float


def dcg(gains: Iterable[float]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))


def by_annotator(results: Iterable[Result], judgements: Iterable[Judgement]) -> list[Agreement]:
    """The paper's tables 4 to 6. The ideal list is all that an annotator marked in an article."""
    marked: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    given = list(judgements)
    for judgement, key in zip(
        given, variant_keys([j.keyword for j in given]).tolist(), strict=True
    ):
        terms = marked[judgement.annotator, judgement.id]
        terms[key] = max(judgement.relevance, terms.get(key, 0))
    judged = {id for _, id in marked}
    listed = {
        r.id: variant_keys([s.keyword for s in r]).tolist() for r in results if r.id in judged
    }
    if missing := judged - listed.keys():
        raise InputError(
            f"no article has the id {min(missing)!r}, which the judgements name",
            cure="`keywright convert` shows the articles' ids.",
        )
    rows = defaultdict(list)
    for (annotator, id), terms in marked.items():
        if any(terms.values()):
            ideal = sorted(terms.values(), reverse=True)
            gains = [terms.pop(key, 0) for key in listed[id]]
            rows[annotator].append([dcg(gains[:n]) / dcg(ideal[:n]) for n in DEPTHS])
    if not rows:
        raise InputError("no judgement marks a term as an interest")
    return [
        Agreement(name, len(own), *map(fmean, zip(*own, strict=True)))
        for name, own in sorted(rows.items())
    ]


def first_halves(documents: Iterable[Document]) -> Iterator[Document]:
    """What a method may see of the threads that are long enough to be scored."""
    for document in _long(documents):
        yield replace(document, comments=document.comments[: len(document.comments) // 2])


def by_later_comments(documents: Sequence[Document], results: Iterable[Result]) -> Foresight:
    """Score the results for `first_halves(documents)` by what the second halves discuss."""
    site = Uptake.fit(
        [_mentions(batch)[1] for batch in batches(d for d in documents if d.comments)]
    )
    lists, scores = iter(results), []
    for batch in batches(_long(documents)):
        tokens, mentions = _mentions(batch)
        gains = site.gains(mentions)
        for thread, result in zip(range(len(batch)), lists, strict=False):
            runs = np.arange(*mentions.offsets[thread : thread + 2])
            runs = runs[gains[runs] > 0]
            if len(runs):
                offered = dict(zip(mentions.key[runs].tolist(), gains[runs].tolist(), strict=True))
                found = _earned([s.keyword for s in result][:_DEPTH], offered)
                scores.append(min(1, dcg(found) / dcg(_ideal(tokens, mentions, runs, gains))))
    if not scores:
        raise InputError(
            "there are too few comments to tell readers' subjects from small talk",
            cure=f"Give 10 articles with comments or more, some with at least {LEAST_COMMENTS}.",
        )
    return Foresight(len(scores), fmean(scores))


def _long(documents: Iterable[Document]) -> Iterator[Document]:
    return (document for document in documents if len(document.comments) >= LEAST_COMMENTS)


def _mentions(documents: Sequence[Document]) -> tuple[Tokens, Mentions]:
    """Of the comments as they were written, so that the measure owes nothing to our tidying."""
    bare = [
        Document(id=d.id, comments=[_parted(comment) for comment in d.comments]) for d in documents
    ]
    tokens = analyse(bare, stemming="en", comments=True)
    return tokens, Mentions.of(tokens, [len(document.comments) for document in documents])


def _parted(text: str) -> str:
    """The measure has no markup and no dotted names: every mark parts two words."""
    return _MARK.sub(" , ", text)


def _ideal(tokens: Tokens, mentions: Mentions, runs: I64, gains: F32) -> list[float]:
    """The greatest gains, passing over a run that holds a better one or lies within it."""
    best: dict[str, float] = {}
    for run in runs[np.argsort(-gains[runs], kind="stable")].tolist():
        stems = tokens.stem[mentions.start[run] : mentions.end[run]].tolist()
        words = f" {' '.join(map(str, stems))} "
        if not any(words in seen or seen in words for seen in best):
            best[words] = float(gains[run])
        if len(best) == _DEPTH:
            break
    return list(best.values())


def _earned(phrases: Sequence[str], offered: dict[int, float]) -> Iterator[float]:
    """A phrase earns its own gain or the mean of its words' gains, and a word pays only once."""
    tokens = analyse([Document(_parted(phrase)) for phrase in phrases], stemming="en")
    paid: set[int] = set()
    for first, end in pairwise(tokens.offsets.tolist()):
        words = set(tokens.stem[first:end].tolist())
        if not words:
            yield 0
            continue
        [key] = stem_keys(tokens, np.array([first]), np.array([end])).tolist()
        whole = offered.get(key, 0) if paid.isdisjoint(words) else 0
        yield max(whole, sum(offered.get(word, 0) for word in words - paid) / (end - first))
        paid |= words
