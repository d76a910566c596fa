"""InterestFinder, from Ku, Lee and Chen, "Finding Keyphrases of Readers' Interest"."""

from dataclasses import dataclass, fields

import numpy as np

from keywright.arrays import (
    F32,
    I64,
    Groups,
    Mask,
    best_of_each,
    group,
    mix,
    owners,
    ranges,
    starts,
)
from keywright.errors import InputError
from keywright.readers.comments.chunks import Units
from keywright.readers.comments.threads import Threads
from keywright.retrieval.idf import Statistics, word_idf
from keywright.retrieval.pagerank import Graph, pagerank

_GENERAL_ARTICLES = 500
"""With no archive, a word's article frequency is what so many general articles would give."""


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """The paper gives no values for these.

    Parameters
    ----------
    damping
        λ: the share of a term's score that comes along edges, not from its preference.
    alpha
        α: the weight of an edge in the article. One in a comment weighs 1 − α.
    content_weight
        m: an edge weighs m if it ends in a content word, else 1/m.
    window
        WS: how many terms ahead in its sentence a term is linked to.
    rounds
        maxIter: the most rounds of PageRank.
    tolerance
        smallDiff: PageRank stops when a round changes the scores by no more than this on average.
    smoothing
        The share of all articles that is added to each term's article frequency; 0 is equation 1.
    ngram
        The longest n-grams compared for coverage.
    focused
        How many of the article's most preferred terms count for focus.
    coverage_weight
        The share of coverage in a sentence's informativity. The rest is focus.
    informativity
        The least informativity for which a comment's sentence is kept.
    """

    damping: float = 0.5
    alpha: float = 0.6
    content_weight: float = 2.0
    window: int = 2
    rounds: int = 50
    tolerance: float = 1e-6
    smoothing: float = 0.03
    ngram: int = 2
    focused: int = 20
    coverage_weight: float = 0.5
    informativity: float = 0.05

    def __post_init__(self) -> None:
        most = {
            "content_weight": 1000,
            "window": 50,
            "rounds": 10_000,
            "ngram": 10,
            "focused": 10**6,
        }
        for field in fields(self):
            value = getattr(self, field.name)
            low, high = (1, most[field.name]) if field.name in most else (0, 1)
            if not low <= value <= high:
                raise InputError(f"{field.name} is {value}", hint=f"Give {low} to {high:,}.")


@dataclass(frozen=True)
class TermScores:
    """Each document's distinct terms, with their scores."""

    terms: Groups  # of the units
    tfidf: F32
    score: F32  # sums to 1 in a document; 0 for a term found only in sentences that were dropped


def interestingness(
    threads: Threads,
    units: Units,
    given: Parameters,
    statistics: Statistics | None = None,
    *,
    merged: bool = False,
) -> TermScores:
    """Figure 2, PredictInterest.

    With `merged`, as in setting 6, each post's terms are scored by TF-IDF on their own, and all
    the posts are then walked as one document, in which each has an equal share of the preference.
    """
    offsets = units.start.searchsorted(threads.tokens.offsets)
    terms = group(units.key, offsets)
    frequency = article_frequency(threads, units, given.smoothing, statistics)[terms.first]
    in_article = ~threads.in_comment[units.start]
    preferred = tfidf(terms.sum(in_article & units.content), frequency)
    kept = in_article | (
        informativity(threads, units, terms, preferred, given) >= given.informativity
    )
    preference = tfidf(terms.sum(kept & units.content), frequency)
    if merged:
        post, whole = owners(terms.offsets), group(units.key)
        shares = preference / np.maximum(np.bincount(post, preference), 1e-30)[post]
        preference = np.bincount(whole.of[terms.first], shares).astype(np.float32)
        terms, offsets = whole, offsets[[0, -1]]
    graph = term_graph(threads, units, terms, kept, given, offsets)
    tolerance = given.tolerance * np.diff(terms.offsets)
    score = pagerank(graph, preference, given.damping, given.rounds, tolerance)
    return TermScores(terms, preference, score * (terms.sum(kept) > 0))


def tfidf(count: F32, articles: F32) -> F32:
    """Equation 1."""
    return count / articles


def article_frequency(
    threads: Threads, units: Units, smoothing: float, statistics: Statistics | None
) -> F32:
    """artFreq, counting the article in hand. A phrase is taken to be as rare as its rarest word."""
    idf = np.append(word_idf(threads.tokens, statistics), np.float32(0))
    rarest = np.maximum.reduceat(idf, np.stack([units.start, units.end], 1).ravel())[::2]
    articles = max(statistics.documents if statistics else 0, _GENERAL_ARTICLES)
    return np.asarray(1 + articles * (np.exp(-rarest) + smoothing), np.float32)


def informativity(
    threads: Threads, units: Units, terms: Groups, preferred: F32, given: Parameters
) -> F32:
    """Figure 3: for each unit, its sentence's blend of coverage and focus."""
    sentence = threads.sentence[units.start]
    focused = np.zeros(len(preferred), np.bool_)
    focused[best_of_each(preferred, terms.offsets, given.focused)[1]] = True
    focused &= preferred > 0
    focus = np.bincount(sentence, focused[terms.of])[sentence] / np.bincount(sentence)[sentence]
    covered = coverage(threads, units, terms, given.ngram)
    blend: F32 = given.coverage_weight * covered + (1 - given.coverage_weight) * focus
    return blend


def coverage(threads: Threads, units: Units, terms: Groups, longest: int) -> F32:
    """For each unit, the share of its sentence's n-grams that the article has, each weighing n."""
    sentence, in_comment = threads.sentence[units.start], threads.in_comment[units.start]
    offsets = units.start.searchsorted(threads.tokens.offsets)
    shared, total = np.zeros((2, len(threads.sentences)), np.float32)
    at, grams = np.arange(len(sentence)), terms
    for n in range(1, longest + 1):
        if n > 1:
            fits = np.append(sentence, -1)[at + n - 1] == sentence[at]
            at = at[fits]
            grams = group(mix(grams.of[fits], terms.of[at + n - 1]), at.searchsorted(offsets))
        # The article comes first, so it has an n-gram if it has the first occurrence.
        in_article = ~in_comment[at[grams.first]][grams.of]
        shared += n * np.bincount(sentence[at], in_article, len(total))
        total += n * np.bincount(sentence[at], minlength=len(total))
    return shared[sentence] / total[sentence]


def term_graph(
    threads: Threads, units: Units, terms: Groups, kept: Mask, given: Parameters, offsets: I64
) -> Graph:
    """Steps 3 and 4. With α as srcWeight, the walk's one sum is equation 2's two."""
    at: I64 = np.flatnonzero(kept)
    word, node = units.start[at], terms.of[at].astype(np.int32)
    sentence = threads.sentence[word]
    content = np.where(units.content[at], given.content_weight, 1 / given.content_weight)
    weight = content * np.where(threads.in_comment[word], 1 - given.alpha, given.alpha)
    ahead = np.minimum(
        np.bincount(sentence).cumsum()[sentence] - np.arange(1, len(at) + 1), given.window
    )
    edges = starts(ahead)
    target = ranges(np.arange(1, len(at) + 1), ahead)
    links = node.repeat(ahead), node[target], weight.astype(np.float32)[target]
    return Graph(terms.offsets, edges[at.searchsorted(offsets)], *links)
