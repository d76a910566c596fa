"""External interests: what those who write about an article's subjects also write about."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    Array,
    HashTable,
    Sparse,
    best_of_each,
    greatest,
    group,
    mix,
    offsets_of,
    owners,
    ranges,
)
from keywright.parallel import batches
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import rank_terms
from keywright.readers.ranking.subjects import Subjects, read_threads
from keywright.readers.related.query import Enquiry
from keywright.readers.results import Interest
from keywright.records import Document
from keywright.retrieval.idf import rarity
from keywright.retrieval.tfidf import Terms
from keywright.text import analyse
from keywright.text.display import wordings

_QUERY_TERMS = _PAPER_POSTS = 10
_POSTS = 30
_MOST_LIFT = 8
"""A subject so many times commoner than in the whole collection is as particular as any."""
_SUBJECTS_A_POST = 150


def paper_externals(
    enquiry: Enquiry, interests: Sequence[Sequence[Interest]], given: Parameters, limit: int
) -> list[list[Interest]]:
    """Setting 6: search with the top ten terms, merge the posts found, and walk their graph."""
    terms = enquiry.library.terms
    queries = ["\n".join(interest.keyword for interest in own[:_QUERY_TERMS]) for own in interests]
    found = enquiry.nearest(enquiry.library.vectors_of(queries), _PAPER_POSTS)
    posts = (
        [found.documents[number] for number in found.near.items[first:end].tolist()]
        for first, end in pairwise(found.near.offsets.tolist())
    )
    listed: list[list[Interest]] = []
    for batch in batches(map(_merged, posts)):
        threads = read_threads(batch, stemming=terms.language)
        ranked = rank_terms(threads, "pn+wn", given, terms, 10 * limit + 100)
        shown = wordings(threads.tokens, ranked.phrases, ranked.phrase)
        article = len(listed) + owners(ranked.offsets)
        listed += _unnamed(enquiry, shown, ranked.score, article, limit)[len(listed) :][
            : len(batch)
        ]
    return listed


def _merged(posts: Sequence[Document]) -> Document:
    text = "\n\n".join(f"{post.title}\n\n{post.text}" for post in posts)
    return Document(text, comments=[comment for post in posts for comment in post.comments])


@dataclass(frozen=True)
class _Posts:
    """The subjects of some posts, numbered by their keys."""

    subjects: Sparse  # (posts) with their prominence
    wordings: list[str]  # (entries of `subjects`)
    share: F32  # (entries) of the collection's posts that hold the subject's rarest word

    @classmethod
    def of(cls, posts: Sequence[Document], terms: Terms) -> Self:
        table, parts, shown, shares = HashTable(), [], [], [np.zeros(0, np.float32)]
        for batch in batches(posts):
            subjects = Subjects.of(read_threads(batch, stemming=terms.language), _SUBJECTS_A_POST)
            tokens, found = subjects.threads.tokens, subjects.candidates
            written = np.sqrt(found.relative(subjects.attention.total[found.phrase]))
            discussed = subjects.attention.comments[found.phrase] > 0
            prominence = (0.5 + 0.3 * written + 0.5 * discussed) * np.sqrt(subjects.quality)
            parts.append(Sparse(found.offsets, table.add(subjects.keys), prominence.astype("f4")))
            shown += wordings(tokens, found.phrases, found.phrase)
            # General frequencies steady a small collection, but never make its staples look rare.
            held = terms.document_frequency(tokens.stem[found.words]) / terms.documents
            share = np.maximum(held, np.exp(-rarity(tokens, terms)[found.words]))
            shares.append(-greatest(-share, owners(found.word_offsets), len(found.phrase), -1))
        return cls(Sparse.stack(parts), shown, np.concatenate(shares))


def externals(enquiry: Enquiry, limit: int) -> list[list[Interest]]:
    """Posts vote by their closeness, for subjects that are commoner in them than in the rest."""
    found = enquiry.nearest(enquiry.vectors, _POSTS)
    numbers, post = np.unique(found.near.items, return_inverse=True)
    posts = _Posts.of([found.documents[n] for n in numbers.tolist()], enquiry.library.terms)
    near, ballots = found.near, posts.subjects.take(post)
    entry = ranges(posts.subjects.offsets[post], ballots.sizes)
    closeness = (near.weights / near.weights[near.offsets[near.rows]]) ** 2
    say = (closeness / near.sums(closeness)[near.rows])[ballots.rows]
    votes = group(ballots.items.astype(np.uint64), ballots.offsets[near.offsets])
    first = entry[votes.first]
    lift = np.log(np.clip(votes.sum(say) / posts.share[first], 1, _MOST_LIFT))
    # What one post alone names is mostly its author or its sources.
    score = votes.sum(say * ballots.weights) * lift * (1 - 1 / (votes.sum() + 0.1))
    score = (score / (1 + score)).astype(np.float32)
    offsets, best = best_of_each(score, votes.offsets, 10 * limit + 100)
    shown = [posts.wordings[at] for at in first[best].tolist()]
    return _unnamed(enquiry, shown, score[best], owners(offsets), limit)


def _unnamed(
    enquiry: Enquiry, shown: Sequence[str], score: F32, article: Array, limit: int
) -> list[list[Interest]]:
    """For each article, the first phrases with a word that neither it nor a better one has."""
    language, own = enquiry.library.terms.language, enquiry.tokens
    tokens = analyse([Document(phrase) for phrase in shown], stemming=language)
    keys = mix(article[tokens.document], tokens.stem)
    new = tokens.content & (HashTable.of(mix(own.document, own.stem)).find(keys) < 0)
    listed: list[list[Interest]] = [[] for _ in enquiry.articles]
    said: set[int] = set()
    words, bounds = keys[new].tolist(), offsets_of(tokens.document[new], len(shown)).tolist()
    for at in np.flatnonzero((np.diff(bounds) > 0) & (score > 0)).tolist():
        chosen, brought = listed[article[at]], words[bounds[at] : bounds[at + 1]]
        if len(chosen) < limit and said.isdisjoint(brought):
            said.update(brought)
            chosen.append(Interest(shown[at], float(score[at]), source="outside"))
    return listed
