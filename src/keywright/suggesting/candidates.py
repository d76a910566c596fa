"""Proposing each document's candidates, and describing each with a row of features."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import I32, I64, U64, Columns, Sparse, greatest, group, picked
from keywright.retrieval.knn import Votes, describe_neighbourhood, vote
from keywright.suggesting.index import Batch, Index
from keywright.suggesting.signals.lexical import Spotted, describe_spotted
from keywright.text import TITLE

_FEWEST = 30
_PER_KEYWORD_GIVEN = 6
"""Archive keywords that reach the ranker, beside those that the text mentions."""
_COMPANIONS = 5


@dataclass(frozen=True)
class Evidence:
    """What the archive says about each document of a batch."""

    vectors: Sparse
    in_bags: I64  # where the vectors' entries are in the batch's bags
    near: Sparse
    categories: Sparse
    mentioned: Sparse  # archive keywords
    spotted: Spotted


@dataclass(frozen=True)
class Candidates:
    """Rows in order of document: archive keywords and new phrases."""

    offsets: I64
    document: I64
    keyword: I32  # -1 for a new phrase
    phrase: I32  # among the spotted; -1 for a keyword that the text lacks
    form: U64
    features: Columns


def gather(index: Index, batch: Batch, given: Sparse, phrases: int | None = None) -> Evidence:
    """`given` holds the categories that are known, and `phrases` is how many new ones to spot."""
    vectors, in_bags = index.terms.vectors(batch.bags)
    near = index.neighbours.nearest(vectors)
    mentions = index.vocabulary.mentions(batch.tokens)
    mentions = mentions.where(index.vocabulary.known[mentions.keyword])
    every = Sparse.of(len(vectors), batch.tokens.document[mentions.start], mentions.keyword)
    first = group(every.items.astype(np.uint64), every.offsets)
    mentioned = Sparse(first.offsets, every.items[first.first], every.weights[first.first])
    categories = index.categories.predict(vectors, near, given)
    return Evidence(
        vectors, in_bags, near, categories, mentioned, index.spot(batch, mentions, phrases)
    )


def propose(index: Index, batch: Batch, evidence: Evidence, wanted: int = 0) -> Candidates:
    """At least `wanted` archive keywords for each document, where the signals know so many."""
    spotted, archive = evidence.spotted, index.describe()
    votes = vote(evidence.near, index.keywords_of, len(index.vocabulary))
    usual = _PER_KEYWORD_GIVEN * np.exp(archive["keywords a document"])
    size = max(min(wanted, len(index.vocabulary)), _FEWEST, int(usual))
    keywords = _shortlist(index, evidence, votes, size)
    forms = index.vocabulary.form[keywords.items]
    place = spotted.find(keywords.rows, forms)

    of_phrases = describe_spotted(batch.tokens, spotted)
    of_phrases |= index.habits.describe(batch.tokens, spotted)
    pick_rate = picked({"rate": np.exp(of_phrases["pick rate"])}, place)["rate"]
    of_keywords, bests = _describe_keywords(index, batch, evidence, votes, keywords, pick_rate)
    of_documents = bests | _describe_documents(index, batch, evidence, votes)
    of_documents |= {name: np.full(len(keywords), value) for name, value in archive.items()}

    # Rows are numbered here as keywords from 0 up, and as new phrases from -1 down.
    new = np.flatnonzero(~spotted.mentioned)
    rows = Sparse(keywords.offsets, np.arange(len(forms), dtype=np.int32), keywords.weights)
    rows = rows.joined(Sparse.of(len(rows), spotted.document[new], -1 - new))
    known = np.maximum(rows.items, -1)
    keyword = np.append(keywords.items, np.int32(-1))[known]
    phrase = np.where(known >= 0, np.append(place, np.int32(-1))[known], -1 - rows.items)
    form = np.append(forms, spotted.phrases.key[::-1])[rows.items]
    features = picked(of_keywords, known) | picked(of_phrases, phrase)
    features |= picked(of_documents, rows.rows)
    return Candidates(rows.offsets, rows.rows, keyword, phrase, form, features)


def _shortlist(index: Index, evidence: Evidence, votes: Votes, size: int) -> Sparse:
    """The keywords mentioned and `size` others, weighted by their linear margins."""
    known, vectors, mentioned = index.vocabulary.known, evidence.vectors, evidence.mentioned
    voted = votes.share.best(2 * size)
    held = index.labels.propose(
        vectors, known, mentioned.joined(voted.where(mentioned.find(voted) < 0))
    )
    margins = index.linear.margins(vectors, known, held, size // 2)
    others = margins.where(mentioned.find(margins) < 0)
    # A rough sum, like the one that picks the companions: the ranker does the fine weighing.
    promise = others.weights + np.sqrt(voted.values(others)) + 0.3 * held.values(others) ** 2
    chosen = mentioned.joined(others.weighted(promise).best(size))
    return chosen.weighted(margins.values(chosen))


def _describe_keywords(
    index: Index,
    batch: Batch,
    evidence: Evidence,
    votes: Votes,
    keywords: Sparse,
    pick_rate: np.ndarray,
) -> tuple[Columns, Columns]:
    """Features of each keyword, and each document's best values of the main ones."""
    vectors, bags, uses = evidence.vectors, batch.bags, index.vocabulary.uses
    in_title = batch.tokens.field[bags.word[evidence.in_bags]] == TITLE
    columns = {
        "topic": index.topics.closeness(vectors, keywords),
        **votes.describe(keywords),
        **index.describe_use(keywords),
        **index.labels.describe(
            vectors, bags.count[evidence.in_bags], in_title, keywords, len(uses)
        ),
        **index.categories.describe(
            keywords, evidence.categories, uses[keywords.items], index.tagged
        ),
    }
    # Documents learned since the fit stand in for the weights that they would have given.
    unfitted = (1 - columns["share fitted"]) * columns["nearest carrier"]
    columns["margin"] = keywords.weights + 1 + unfitted
    columns["margin without bias"] = keywords.weights - index.linear.biases(keywords) + unfitted
    promise = columns["votes"] + columns["margin"] + 0.1 * pick_rate - 0.3
    likely = keywords.weighted(np.clip(promise, 1e-3, 2)).best(_COMPANIONS)
    columns["company"] = np.sqrt(index.company.expect(keywords, likely, uses, others=True))
    bests = {}
    for name in ("votes", "margin", "topic"):
        best = bests[f"best {name}"] = greatest(columns[name], keywords.rows, len(keywords), 1e-3)
        columns[f"{name} against best"] = np.maximum(columns[name], 0) / best[keywords.rows]
    return columns, dict(bests)


def _describe_documents(index: Index, batch: Batch, evidence: Evidence, votes: Votes) -> Columns:
    vectors = evidence.vectors
    familiar = index.terms.frequency[vectors.items] > 0
    return describe_neighbourhood(evidence.near, votes) | {
        "length": np.log1p(np.diff(batch.tokens.offsets)),
        "familiarity": vectors.sums(vectors.weights**2 * familiar),
        "keywords mentioned": np.log1p(evidence.mentioned.sizes),
    }
