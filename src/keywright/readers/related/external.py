"""External interests: what those who write about an article's subjects also write about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from keywright.arrays import (
    F32,
    Array,
    HashTable,
    Sparse,
    among,
    best_of_each,
    greatest,
    group,
    owners,
    ranges,
)
from keywright.parallel import batches
from keywright.ranking import as_shown
from keywright.readers.comments.threads import excerpts
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import rank_terms
from keywright.readers.ranking.candidates import InterestCandidates
from keywright.readers.related.query import Leads, Query
from keywright.readers.results import Interest
from keywright.readers.selection import Selection
from keywright.records import Document
from keywright.retrieval.idf import word_idf
from keywright.text import Tokens
from keywright.text.display import wordings

_QUERY_TERMS = _PAPER_POSTS = 10
_POSTS = 30
_MOST_LIFT = 8
"""A subject so many times commoner than in the whole collection is as particular as any."""
_SUBJECTS_A_POST = 150


@dataclass
class Outside:
    """The phrases of outside posts that may be external interests, numbered as they come."""

    query: Query
    room: list[int]  # how many each article may have
    threshold: float
    wordings: list[str] = field(default_factory=list)
    words: list[Sparse] = field(default_factory=list)  # content words, as the index numbers them
    vectors: list[Sparse] = field(default_factory=list)

    def add(self, tokens: Tokens, rows: Selection) -> None:
        self.wordings += wordings(tokens, rows.phrases, rows.phrase)
        own = excerpts(tokens, rows.start, rows.size)
        numbers = self.query.index.terms.table.find(own.stem)
        self.words.append(Sparse.of(own.documents, own.document, numbers).where(own.content))
        self.vectors.append(self.query.vectors_of(own))

    def unnamed(self, ranked: Array, score: Array, article: Array) -> Leads:
        """For each article, the first of `ranked` with a word that it and better ones lack."""
        own, words = self.query.threads.tokens, Sparse.stack(self.words).take(ranked)
        named = own.document, self.query.index.terms.table.find(own.stem)
        new = words.where(~among(article[words.rows], words.items, *named))
        items, bounds = new.items.tolist(), new.offsets.tolist()
        said: list[set[int]] = [set() for _ in self.query.articles]
        kept, room, score = [], list(self.room), as_shown(score)
        for at in np.flatnonzero(
            (new.sizes > 0) & (score > 0) & (score >= self.threshold)
        ).tolist():
            brought, owner = items[bounds[at] : bounds[at + 1]], article[at]
            if room[owner] and said[owner].isdisjoint(brought):
                said[owner].update(brought)
                room[owner] -= 1
                kept.append(at)
        found = [
            Interest(self.wordings[ranked[at]], float(score[at]), source="outside") for at in kept
        ]
        return Leads(found, article[kept], Sparse.stack(self.vectors).take(ranked[kept]))


def paper_externals(subjects: Outside, inside: Selection, given: Parameters) -> Leads:
    """Setting 6: search with the top ten terms, score each post found, and walk them merged."""
    query, terms = subjects.query, subjects.query.index.terms
    top = inside.where(
        np.arange(len(inside.phrase)) < inside.offsets[inside.document] + _QUERY_TERMS
    )
    asked = query.vectors_of(excerpts(query.threads.tokens, top.start, top.size, top.offsets))
    near, documents = query.nearest(asked, _PAPER_POSTS)
    limit, parts = 10 * max(subjects.room) + 100, []
    for first, end in pairwise(near.offsets):
        threads = query.read([documents[number] for number in near.items[first:end].tolist()])
        ranked = rank_terms(threads, "pn+wn", given, terms, limit, merged=True)
        subjects.add(threads.tokens, ranked)
        parts.append(Sparse.of(1, ranked.document, ranked.phrase, ranked.score))
    found = Sparse.stack(parts)
    return subjects.unnamed(np.arange(len(found.items)), found.weights, found.rows)


def externals(subjects: Outside) -> Leads:
    """Posts vote by their closeness, for subjects that are commoner in them than in the rest."""
    near, documents = subjects.query.nearest(subjects.query.vectors, _POSTS)
    numbers, post = np.unique(near.items, return_inverse=True)
    by_post, share = _read_posts([documents[n] for n in numbers.tolist()], subjects)
    ballots = by_post.take(post)
    entry = ranges(by_post.offsets[post], ballots.sizes)
    closeness = (near.weights / near.weights[near.offsets[near.rows]]) ** 2
    say = (closeness / near.sums(closeness)[near.rows])[ballots.rows]
    votes = group(ballots.items.astype(np.uint64), ballots.offsets[near.offsets])
    first = entry[votes.first]
    lift = np.log(np.clip(votes.sum(say) / share[first], 1, _MOST_LIFT))
    # What one post alone names is mostly its author or its sources.
    score = votes.sum(say * ballots.weights) * lift * (1 - 1 / (votes.sum() + 0.1))
    score = (score / (1 + score)).astype(np.float32)
    offsets, best = best_of_each(score, votes.offsets, 10 * max(subjects.room) + 100)
    return subjects.unnamed(first[best], score[best], owners(offsets))


def _read_posts(posts: Sequence[Document], subjects: Outside) -> tuple[Sparse, F32]:
    """Add each post's subjects. Gives their prominence by post, equal ones sharing an item, and
    for each the share of the collection's posts that hold its rarest word."""
    query = subjects.query
    terms, table, parts, shares = query.index.terms, HashTable(), [], [np.zeros(0, "f4")]
    for batch in batches(posts):
        found = InterestCandidates.of(query.read(batch), _SUBJECTS_A_POST)
        tokens, rows = found.threads.tokens, found.rows
        written = np.sqrt(rows.relative(found.frequencies.salience[rows.phrase]))
        discussed = found.frequencies.comments[rows.phrase] > 0
        prominence = (0.5 + 0.3 * written + 0.5 * discussed) * np.sqrt(found.quality)
        parts.append(Sparse(rows.offsets, table.add(found.keys), prominence.astype("f4")))
        subjects.add(tokens, rows)
        # General frequencies steady a small collection, but never make its staples look rare.
        held = terms.document_frequency(tokens.stem[rows.words]) / terms.documents
        share = np.maximum(held, np.exp(-word_idf(tokens, terms)[rows.words]))
        shares.append(-greatest(-share, rows.row, len(rows.phrase), -1))
    return Sparse.stack(parts), np.concatenate(shares)
