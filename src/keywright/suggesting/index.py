"""All that is counted about an archive. Documents can be added and taken out at any time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keywright.arrays import F32, Array, Columns, Mask, Postings, Sparse, Stored, among
from keywright.extraction.scoring import phrase_log_odds
from keywright.ranking.duplicates import fragments
from keywright.records import Document
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.lsa import LSA
from keywright.retrieval.svm import SVM
from keywright.retrieval.tfidf import WORD, Bags, Terms, count_terms
from keywright.suggesting.keywords import Mentions, Vocabulary
from keywright.suggesting.signals.category import Categories
from keywright.suggesting.signals.cooccurrence import Company
from keywright.suggesting.signals.keyphraseness import Habits
from keywright.suggesting.signals.labels import Labels
from keywright.suggesting.signals.lexical import Runs, Spotted, spot
from keywright.text import Phrases, Tokens, analyse, find_phrases


@dataclass(frozen=True)
class Batch:
    """Documents with all that can be said of them without looking at the archive."""

    documents: Sequence[Document]
    tokens: Tokens
    bags: Bags
    phrases: Phrases
    log_odds: F32  # (phrases) of being a keyphrase
    whole: Mask  # (phrases) not a mere fragment of a much likelier one


def is_labelled(document: Document) -> bool:
    """Only these documents are neighbours. The others just give word statistics."""
    return bool(document.keywords or document.rejected or document.category)


@dataclass
class Index(Stored):
    """What a document adds depends only on itself and on the last fit, so it can be undone."""

    terms: Terms
    vocabulary: Vocabulary
    categories: Categories
    neighbours: Neighbours
    topics: LSA
    linear: SVM
    new_phrases: int  # how many of a document's phrases are candidates
    fitted_uses: F32  # (keywords at the last fit) the documents that `linear` saw with each
    fitted_neighbours: int = 0
    ids: list[str] = field(default_factory=list)  # by neighbour, as are the next three
    words_of: Postings = field(default_factory=Postings.empty)
    keywords_of: Postings = field(default_factory=Postings.empty)
    rejected_of: Postings = field(default_factory=Postings.empty)
    labels: Labels = field(default_factory=Labels)
    habits: Habits = field(default_factory=Habits)
    company: Company = field(default_factory=Company)
    tagged: int = 0  # documents with keywords
    found: int = 0  # keywords that stood in their document's text

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Neighbours by id."""
        return {id: number for number, id in enumerate(self.ids)}

    def read(self, documents: Sequence[Document], language: str | None = None) -> Batch:
        tokens = analyse(documents, language=language, stemming=self.vocabulary.language)
        phrases = find_phrases(tokens)
        log_odds = phrase_log_odds(tokens, phrases)
        whole = ~fragments(phrases, log_odds)
        return Batch(documents, tokens, count_terms(tokens), phrases, log_odds, whole)

    def keywords(self, documents: Sequence[Document]) -> Sparse:
        return self.vocabulary.names.numbers([document.keywords for document in documents])

    def given_categories(self, documents: Sequence[Document]) -> Sparse:
        return self.categories.names.numbers([(document.category,) for document in documents])

    def spot(self, batch: Batch, mentions: Mentions, limit: int | None = None) -> Spotted:
        runs = Runs(mentions.start, mentions.end, self.vocabulary.form[mentions.keyword])
        phrases = batch.phrases, batch.log_odds, batch.whole
        return spot(batch.tokens, runs, *phrases, limit or self.new_phrases)

    def describe(self) -> dict[str, float]:
        """What kind of archive this is, which lets one ranker start on any."""
        uses = self.vocabulary.uses
        given = float(uses.sum(dtype=np.float64))
        return {
            "archive size": np.log1p(self.tagged),
            "keywords a document": np.log((given + 5) / (self.tagged + 1)),
            "novelty": novelty(uses),
            "share listed": np.count_nonzero(self.vocabulary.listed) / (len(self.vocabulary) + 1),
            "share found": (self.found + 1) / (given + 1),
        }

    def describe_use(self, keywords: Sparse) -> Columns:
        uses, items = self.vocabulary.uses[keywords.items], keywords.items
        picked = self.habits.picked(self.vocabulary.form[items])
        return {
            "known": np.ones(len(items), np.float32),
            "uses": np.log1p(uses),
            "share of archive": np.log((uses + 0.5) / (self.tagged + 1)) + 8,
            "share fitted": np.minimum(self.uses_at_fit(items) / np.maximum(uses, 1), 1),
            "given when absent": np.maximum(uses - picked + 0.5, 0.5) / (uses + 1),
        }

    def uses_at_fit(self, keywords: Array) -> F32:
        return np.append(self.fitted_uses, np.float32(0))[
            np.minimum(keywords, len(self.fitted_uses))
        ]

    def add(self, documents: Sequence[Document]) -> None:
        before = len(self.vocabulary)
        self.vocabulary.enter(k for d in documents for k in (*d.keywords, *d.rejected))
        self.enter_labels(before)
        self.categories.names.enter(d.category for d in documents if d.category)
        batch = self.read(documents)
        self.count(batch, 1)
        kept = np.flatnonzero([is_labelled(document) for document in documents])
        vectors, _ = self.terms.vectors(batch.bags, fitted=True)
        self.neighbours.add(vectors.take(kept), self.terms.table.size)
        labelled = list(filter(is_labelled, documents))
        self.numbers.update({d.id: number for number, d in enumerate(labelled, len(self.ids))})
        self.file(labelled, self.terms.word_counts(batch.bags).take(kept))

    def remove(self, documents: Sequence[Document]) -> None:
        self.count(self.read(documents), -1)
        self.neighbours.present[[self.numbers[d.id] for d in documents if is_labelled(d)]] = False

    def count(self, batch: Batch, sign: int) -> None:
        """Count documents in, or with a sign of -1 out."""
        self.terms.count(batch.bags, sign)
        keywords = self.count_keywords(batch, sign)
        vectors, _ = self.terms.vectors(batch.bags, fitted=True)
        self.topics.count(vectors, keywords, len(self.vocabulary), sign)

    def count_keywords(self, batch: Batch, sign: int) -> Sparse:
        """The part of `count` that needs no terms. Returns the documents' keywords."""
        keywords, form = self.keywords(batch.documents), self.vocabulary.form
        self.vocabulary.count(keywords.items, sign)
        self.company.count(keywords, keywords, sign)
        self.categories.count(self.given_categories(batch.documents), keywords, sign)

        mentions = self.vocabulary.mentions(batch.tokens)
        carried = keywords.rows, form[keywords.items]
        own = among(batch.tokens.document[mentions.start], form[mentions.keyword], *carried)
        spotted = self.spot(batch, mentions.where(own | (mentions.keyword < len(self.fitted_uses))))
        picked = among(spotted.document, spotted.phrases.key, *carried)
        self.habits.count(batch.tokens, spotted, picked, sign * (keywords.sizes > 0))
        self.tagged += sign * int(np.count_nonzero(keywords.sizes))
        self.found += sign * int(picked.sum())
        return keywords

    def file(self, documents: Sequence[Document], words: Sparse) -> None:
        """Note what is kept by neighbour, for documents that have just become the last ones."""
        first = len(self.ids)
        self.ids += [document.id for document in documents]
        for lists, entries in (
            (self.words_of, words),
            (self.keywords_of, self.keywords(documents)),
            (self.rejected_of, self.vocabulary.names.numbers([d.rejected for d in documents])),
            (self.categories.of_document, self.given_categories(documents)),
        ):
            lists.append(len(self.ids), first + entries.rows, entries.items, entries.weights)

    def enter_labels(self, first: int) -> None:
        """Make the keywords from `first` on findable by their words."""
        labels, language = self.vocabulary.names.labels[first:], self.vocabulary.language
        if labels:
            tokens = analyse(list(map(Document, labels)), language=language, stemming=language)
            bags = count_terms(tokens)
            self.terms.enter(bags.key[bags.kind == WORD])
            self.labels.add(first, self.terms.vectors(bags, fitted=True)[0], self.terms.table.size)


def novelty(uses: Array) -> float:
    """The chance that the next keyword given is a new one, after Good and Turing."""
    return (int(np.count_nonzero(uses == 1)) + 1) / (float(uses.sum(dtype=np.float64)) + 1)
