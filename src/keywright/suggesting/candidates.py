"""Proposing each document's candidates, and describing each with a row of features."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U64,
    Array,
    Sparse,
    Table,
    greatest,
    grown,
    mix,
    offsets_of,
)
from keywright.signals.neighbours import Votes, vote
from keywright.signals.search import best_matches, scores_of
from keywright.signals.spotting import Spotted, describe_spotted
from keywright.signals.terms import TITLE_WEIGHT
from keywright.suggesting.index import Batch, Index
from keywright.text import TITLE

BY_VOTES, BY_LABEL, BY_LINEAR = 40, 8, 15
COMPANIONS = 5


@dataclass(frozen=True)
class Candidates:
    """Rows in order of document: archive keywords and new phrases."""

    offsets: I64
    document: I64
    keyword: I32  # -1 for a new phrase
    phrase: I32  # in `spotted`; -1 for a keyword that the text lacks
    form: U64
    features: dict[str, Array]
    spotted: Spotted
    vectors: Sparse
    near: Sparse
    categories: Sparse


def propose(index: Index, batch: Batch, given: Sparse) -> Candidates:
    tokens, vocabulary, size = batch.tokens, index.vocabulary, len(batch.documents)
    known = vocabulary.known
    vectors, in_bags = index.terms.vectors(batch.bags)
    near = index.neighbours.nearest(vectors)
    votes = vote(near, index.keywords_of)
    categories = index.categories.predict(vectors, near, given)
    mentions = vocabulary.mentions(tokens)
    usable = known[mentions.keyword]
    spotted = index.spot(batch, mentions, usable)
    held = vectors.weighted(np.ones(len(vectors.items)))
    by_votes = votes.share.best(BY_VOTES)
    sources = [
        by_votes,
        Sparse.of(size, tokens.document[mentions.start[usable]], mentions.keyword[usable]),
        best_matches(held, index.label_words, known, BY_LABEL),
        best_matches(vectors, index.linear.weights, known, BY_LINEAR),
    ]
    pairs = np.unique(np.concatenate([s.rows << 32 | s.items for s in sources]), sorted=True)
    keywords = Sparse.of(size, pairs >> 32, pairs & 0xFFFFFFFF)

    of_keywords = _describe_votes(votes, keywords)
    uses = vocabulary.uses[keywords.items]
    count = len(vocabulary)
    margin = index.linear.margins(vectors, count, keywords)
    in_title = held.weighted(tokens.field[batch.bags.word[in_bags]] == TITLE)
    often = held.weighted(np.log1p(batch.bags.count[in_bags] / TITLE_WEIGHT))
    likely = keywords.weighted(np.clip(of_keywords["votes"] + margin + 0.7, 1e-3, 2)).best(
        COMPANIONS
    )
    of_keywords |= {
        "known": np.ones(len(uses), np.float32),
        "uses": np.log1p(uses),
        "share of archive": np.log((uses + 0.5) / (index.tagged + 1)) + 8,
        "share fitted": np.minimum(
            grown(index.fitted_uses, count)[keywords.items] / np.maximum(uses, 1), 1
        ),
        "margin": margin + 1,
        "margin without bias": margin - grown(index.linear.bias, count, -1)[keywords.items],
        "topic": index.topics.closeness(vectors, keywords),
        "label words": scores_of(held, index.label_words, count, keywords),
        "label words in title": scores_of(in_title, index.label_words, count, keywords),
        "label words often": scores_of(often, index.label_words, count, keywords),
        "company": np.sqrt(index.company.expect(keywords, likely, vocabulary.uses, True)),
        "category": np.sqrt(
            index.categories.company.expect(keywords, categories, index.categories.uses, False)
        ),
    }
    of_keywords["category lift"] = np.log(
        (of_keywords["category"] ** 2 * index.tagged + 0.5) / (uses + 0.5)
    )
    seen, picked = np.maximum(index.habits.phrases[vocabulary.form[keywords.items]][:2], 0)
    of_keywords["given when absent"] = np.maximum(uses - picked + 0.5, 0.5) / (uses + 1)
    best_of = {}
    for name in ("votes", "margin", "topic"):
        best_of[name] = greatest(of_keywords[name], keywords.rows, size, 1e-3)
        of_keywords[f"{name} against best"] = (
            np.maximum(of_keywords[name], 0) / best_of[name][keywords.rows]
        )

    of_phrases = describe_spotted(tokens, spotted, spotted.mentioned)
    of_phrases |= index.habits.describe(tokens, spotted)

    new = np.flatnonzero(~spotted.mentioned)
    forms = vocabulary.form[keywords.items]
    place = spotted.find(keywords.rows, forms)
    order = np.concatenate([keywords.rows, spotted.document[new]]).argsort(kind="stable")

    def merged(of_keyword: Array, of_new: Array) -> Array:
        return np.concatenate([of_keyword, of_new])[order]

    document = merged(keywords.rows, spotted.document[new])
    row = merged(np.arange(len(forms)), np.full(len(new), -1))
    phrase = merged(place, new).astype(np.int32)
    all_uses = vocabulary.uses
    total = float(all_uses.sum())
    of_documents = {
        "length": np.log1p(np.diff(tokens.offsets)),
        "nearest cosine": greatest(near.weights, near.rows, size),
        "mean cosine": near.sums(near.weights) / 60,
        "neighbours' keywords": np.log1p(votes.share.sums(votes.share.weights)),
        "best votes": best_of["votes"],
        "best margin": best_of["margin"],
        "keywords mentioned": np.log1p(np.bincount(spotted.document, spotted.mentioned, size)),
        "archive size": np.full(size, np.log1p(index.tagged)),
        "keywords a document": np.full(size, np.log((total + 5) / (index.tagged + 1))),
        "novelty": np.full(size, (np.count_nonzero(all_uses == 1) + 1) / (total + 1)),
        "share found": np.full(size, (index.found + 1) / (total + 1)),
    }
    features = {
        **_spread(of_keywords, row),
        **_spread(of_phrases, phrase),
        **_spread(of_documents, document),
    }
    return Candidates(
        offsets_of(document, size),
        document,
        np.append(keywords.items, np.int32(-1))[row],
        phrase,
        merged(forms, spotted.phrases.key[new]),
        features,
        spotted,
        vectors,
        near,
        categories,
    )


def _spread(columns: dict[str, Array], at: Array) -> dict[str, F32]:
    """The columns' entries `at`, with 0 where that is -1."""
    matrix = np.zeros((len(columns), len(next(iter(columns.values()))) + 1), np.float32)
    for row, column in zip(matrix, columns.values(), strict=True):
        row[:-1] = column
    return dict(zip(columns, matrix.take(at, 1), strict=True))


def _describe_votes(votes: Votes, keywords: Sparse) -> dict[str, Array]:
    voted = Table.of(mix(votes.share.rows, votes.share.items))
    columns = {
        "votes": np.sqrt(votes.share.weights),
        "plain votes": np.sqrt(votes.plain),
        "sharp votes": votes.sharp,
        "nearest carrier": votes.nearest,
        "nearest carrier's rank": 1 / np.sqrt(1 + votes.rank),
    }
    return dict(_spread(columns, voted.find(mix(keywords.rows, keywords.items))))
