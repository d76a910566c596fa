"""External interests: what those who write about an article's subjects also write about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from keywright.arrays import (
    F32,
    U64,
    Array,
    HashTable,
    Mask,
    Sparse,
    among,
    best_of_each,
    greatest,
    group,
    mix,
    owners,
    ranges,
)
from keywright.parallel import batches
from keywright.ranking import as_shown
from keywright.readers.comments.threads import excerpts, stem_keys
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import rank_terms
from keywright.readers.ranking.candidates import InterestCandidates
from keywright.readers.related.query import Leads, Query
from keywright.readers.results import Interest
from keywright.readers.selection import Selection
from keywright.records import Document
from keywright.retrieval.idf import word_idf
from keywright.retrieval.tfidf import count_terms
from keywright.text import Gap, Tokens
from keywright.text.display import wordings

_QUERY_TERMS = _PAPER_POSTS = 10
_POSTS = 30
_MOST_LIFT = 8
"""A subject so many times commoner than in the whole collection is as particular as any."""
_SUBJECTS_A_POST = 150
_WINDOWS = (5, 0), (2, 3), (0, 5)
"""Words before and after a subject that are compared between posts."""


@dataclass
class Outside:
    """The phrases of outside posts that may be external interests, numbered as they come."""

    query: Query
    room: list[int]  # how many each article may have
    threshold: float
    wordings: list[str] = field(default_factory=list)
    words: list[Sparse] = field(default_factory=list)  # content words, as the index numbers them
    vectors: list[Sparse] = field(default_factory=list)

    def add(self, tokens: Tokens, rows: Selection) -> list[str]:
        """Take in the phrases of some posts, and give their wordings."""
        worded = wordings(tokens, rows.phrases, rows.phrase)
        self.wordings += worded
        own = excerpts(tokens, rows.start, rows.size)
        numbers = self.query.index.terms.table.find(own.stem)
        self.words.append(Sparse.of(own.documents, own.document, numbers).where(own.content))
        self.vectors.append(self.query.vectors_of(own))
        return worded

    def unnamed(self, ranked: Array, score: Array, article: Array) -> Leads:
        """For each article, the first of `ranked` with a word that it and better ones lack."""
        own, words = self.query.threads.tokens, Sparse.stack(self.words).take(ranked)
        named = own.document, self.query.index.terms.table.find(own.stem)
        new = words.where(~among(article[words.rows], words.items, *named))
        items, bounds = new.items.tolist(), new.offsets.tolist()
        said: list[set[int]] = [set() for _ in self.query.threads.documents]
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
    asked = count_terms(excerpts(query.threads.tokens, top.start, top.size, top.offsets))
    near, documents = query.nearest(_PAPER_POSTS, floor=0.25, asked=asked)
    limit, parts = 10 * max(subjects.room) + 100, []
    for first, end in pairwise(near.offsets):
        threads = query.read([documents[number] for number in near.items[first:end].tolist()])
        ranked = rank_terms(threads, "pn+wn", given, terms, limit, merged=True)
        subjects.add(threads.tokens, ranked)
        parts.append(Sparse.of(1, ranked.document, ranked.phrase, ranked.score))
    found = Sparse.stack(parts)
    return subjects.unnamed(np.arange(len(found.items)), found.weights, found.rows)


def externals(subjects: Outside) -> Leads:
    """Posts vote by their closeness, for subjects that are commoner in them than in the rest.

    A subject needs two votes, and boilerplate gives none.
    """
    query = subjects.query
    near, documents = query.nearest(_POSTS, floor=0.5)
    numbers, post = np.unique(near.items, return_inverse=True)
    by_post, share, contexts = _read_posts([documents[n] for n in numbers.tolist()], subjects)
    ballots = by_post.take(post)
    entry, by_article = ranges(by_post.offsets[post], ballots.sizes), ballots.offsets[near.offsets]
    valid = ballots.weights > 0
    for context in contexts:  # what two posts say in the very same words is boilerplate
        same = group(context[entry], by_article)
        valid &= same.sum()[same.of] == 1
    closeness = (near.weights / near.weights[near.offsets[near.rows]]) ** 2
    say = (closeness / near.sums(closeness)[near.rows])[ballots.rows] * valid
    votes = group(ballots.items.astype(np.uint64), by_article)
    first, voters, cast = entry[votes.first], votes.sum(valid), np.flatnonzero(valid)
    cast = cast[group(votes.of[cast].astype(np.uint64)).first]
    first[votes.of[cast]] = entry[cast]  # a subject is worded as the nearest post that votes has it
    lift = np.log(np.clip(votes.sum(say) / share[first], 1, _MOST_LIFT))
    # What one post alone names is mostly its author or its sources.
    score = votes.sum(say * ballots.weights) * lift * (1 - 1 / np.maximum(voters, 1))
    score *= 2 * voters >= votes.sum()
    score = (score / (1 + score)).astype(np.float32)
    offsets, best = best_of_each(score, votes.offsets, 10 * max(subjects.room) + 100)
    return subjects.unnamed(first[best], score[best], owners(offsets))


def _read_posts(posts: Sequence[Document], subjects: Outside) -> tuple[Sparse, F32, U64]:
    """Add each post's subjects, and describe them.

    Gives their prominence by post, equal ones sharing an item; for each, the share of the
    collection's posts that hold its rarest word; and (windows, subjects) keys of the words around.
    """
    query, table, parts = subjects.query, HashTable(), []
    shares, contexts = [np.zeros(0, np.float32)], [np.zeros((len(_WINDOWS), 0), np.uint64)]
    for batch in batches(posts):
        found = InterestCandidates.of(query.read(batch), _SUBJECTS_A_POST)
        tokens, rows, terms = found.threads.tokens, found.rows, query.index.terms
        written = np.sqrt(rows.relative(found.frequencies.salience[rows.phrase]))
        discussed = found.frequencies.comments[rows.phrase] > 0
        prominence = (0.5 + 0.3 * written + 0.5 * discussed) * np.sqrt(found.quality)
        prominence *= ~found.small_talk.listed[rows.phrase]
        # A label such as `Advertisement` stands between sentences, and never inside one.
        inside = rows.phrases.groups.sum(tokens.gap[rows.phrases.start] < int(Gap.SENTENCE))
        prominence *= (inside + found.frequencies.in_title)[rows.phrase] > 0
        prominence *= ~_names_its_site(subjects.add(tokens, rows), rows.document, batch)
        parts.append(Sparse(rows.offsets, table.add(found.keys), prominence.astype("f4")))
        contexts.append(_contexts(tokens, rows))
        # General frequencies steady a small collection, but never make its staples look rare.
        held = terms.document_frequency(tokens.stem[rows.words]) / terms.documents
        share = np.maximum(held, np.exp(-word_idf(tokens, terms)[rows.words]))
        shares.append(-greatest(-share, rows.row, len(rows.phrase), -1))
    return Sparse.stack(parts), np.concatenate(shares), np.concatenate(contexts, 1)


def _names_its_site(phrases: Sequence[str], post: Array, posts: Sequence[Document]) -> Mask:
    """Which phrases spell the host of their `post`, as `Night Sky` does at night-sky.org."""
    hosts = (each.url.partition("//")[2].partition("/")[0].lower() for each in posts)
    # A label before the last two, as in chess.example.org, is more likely a section's subject.
    names = [host.replace("-", "").split(".")[-2:] for host in hosts]
    pairs = zip(phrases, post.tolist(), strict=True)
    return np.array([text.lower().replace(" ", "") in names[at][:1] for text, at in pairs], bool)


def _contexts(tokens: Tokens, rows: Selection) -> U64:
    """(windows, rows) keys of each first occurrence with its neighbours.

    At the edge of its post, a window keeps its length by taking more from the other side.
    """
    first, end = tokens.offsets[rows.document], tokens.offsets[rows.document + 1]
    keys = []
    for before, after in _WINDOWS:
        size = rows.size + before + after
        start = np.maximum(np.minimum(rows.start - before, end - size), first)
        words = stem_keys(tokens, start, np.minimum(start + size, end))
        keys.append(mix(mix(words, rows.start - start), rows.size))
    return np.stack(keys)
