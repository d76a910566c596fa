"""All that is counted about an archive. Documents can be added and taken out at any time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keywright.arrays import F32, I32, Lists, Mask, Sparse, Stored, Table, mix
from keywright.extraction.scoring import phrase_log_odds
from keywright.records import Document
from keywright.signals.category import Categories
from keywright.signals.company import Company
from keywright.signals.habits import Habits
from keywright.signals.linear import Linear
from keywright.signals.neighbours import Neighbours
from keywright.signals.spotting import Spotted, spot
from keywright.signals.terms import WORD, Bags, Terms, count_terms
from keywright.signals.topics import Topics
from keywright.signals.vocabulary import Mentions, Vocabulary
from keywright.text import Phrases, Tokens, analyse, find_phrases


@dataclass(frozen=True)
class Batch:
    """Documents with all that can be said of them without looking at the archive."""

    documents: Sequence[Document]
    tokens: Tokens
    bags: Bags
    phrases: Phrases
    log_odds: F32  # (phrases)

    @classmethod
    def of(
        cls, documents: Sequence[Document], stemming: str, language: str | None = None
    ) -> "Batch":
        tokens = analyse(documents, language=language, stemming=stemming)
        phrases = find_phrases(tokens)
        return cls(
            documents, tokens, count_terms(tokens), phrases, phrase_log_odds(tokens, phrases)
        )


def among(rows: np.ndarray, keys: np.ndarray, other_rows: np.ndarray, others: np.ndarray) -> Mask:
    """Whether each (row, key) is one of the other pairs."""
    return Table.of(mix(other_rows, others)).find(mix(rows, keys)) >= 0


@dataclass
class Index(Stored):
    terms: Terms
    vocabulary: Vocabulary
    categories: Categories
    neighbours: Neighbours  # of the documents that carry a keyword, a rejection or a category
    linear: Linear
    topics: Topics
    fitted_uses: F32  # (keywords at the last fit) the documents that `linear` saw with each
    new_phrases: int  # how many of a document's phrases are candidates
    fitted_keywords: int
    fitted_neighbours: int = 0
    ids: list[str] = field(default_factory=list)  # by neighbour
    words_of: Lists = field(default_factory=Lists.empty)  # by neighbour, with their counts
    keywords_of: Lists = field(default_factory=Lists.empty)  # by neighbour
    rejected_of: Lists = field(default_factory=Lists.empty)  # by neighbour
    label_words: Lists = field(default_factory=Lists.empty)  # by term: keywords, and its share
    habits: Habits = field(default_factory=Habits)
    company: Company = field(default_factory=Company)
    tagged: int = 0  # documents with keywords
    found: int = 0  # keywords that stood in their document's text

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self.ids)}

    def read(self, documents: Sequence[Document], language: str | None = None) -> Batch:
        return Batch.of(documents, self.vocabulary.language, language)

    def keywords(self, documents: Sequence[Document]) -> Sparse:
        return self.vocabulary.names.numbers([document.keywords for document in documents])

    def given_categories(self, documents: Sequence[Document]) -> Sparse:
        return self.categories.names.numbers([[document.category] for document in documents])

    def spot(
        self, batch: Batch, mentions: Mentions, kept: Mask, everything: bool = False
    ) -> Spotted:
        mentions = Mentions(mentions.start[kept], mentions.end[kept], mentions.keyword[kept])
        forms = self.vocabulary.form[mentions.keyword]
        limit = len(batch.log_odds) if everything else self.new_phrases
        return spot(batch.tokens, mentions, forms, batch.phrases, batch.log_odds, limit)

    def count_keywords(self, batch: Batch, sign: int) -> None:
        """Count what editors did with these documents in, or with a sign of -1 out."""
        keywords, form = self.keywords(batch.documents), self.vocabulary.form
        np.add.at(self.vocabulary.uses, keywords.items, np.float32(sign))
        self.company.count(keywords, keywords, sign)
        self.categories.count(self.given_categories(batch.documents), keywords, sign)

        # What is counted must not depend on keywords that came later, or it could not be undone.
        mentions = self.vocabulary.mentions(batch.tokens)
        carried = keywords.rows, form[keywords.items]
        own = among(batch.tokens.document[mentions.start], form[mentions.keyword], *carried)
        spotted = self.spot(batch, mentions, own | (mentions.keyword < self.fitted_keywords))
        picked = among(spotted.document, spotted.phrases.key, *carried)
        self.habits.count(batch.tokens, spotted, picked, sign * (keywords.sizes > 0))
        self.tagged += sign * int(np.count_nonzero(keywords.sizes))
        self.found += sign * int(picked.sum())

    def file(self, documents: Sequence[Document], words: Sparse) -> None:
        """Note the ids and labels of documents that have just become the last neighbours."""
        first = len(self.ids)
        self.ids += [document.id for document in documents]
        rejected = self.vocabulary.names.numbers([document.rejected for document in documents])
        for lists, labels in (
            (self.words_of, words),
            (self.keywords_of, self.keywords(documents)),
            (self.rejected_of, rejected),
            (self.categories.of_document, self.given_categories(documents)),
        ):
            lists.append(len(self.ids), first + labels.rows, labels.items, labels.weights)

    def index_labels(self, first: int) -> None:
        """Make the keywords from `first` on findable by their words, in any order."""
        labels = [Document(label) for label in self.vocabulary.names.labels[first:]]
        language = self.vocabulary.language
        bags = count_terms(analyse(labels, language=language, stemming=language))
        self.terms.enter(bags.key[bags.kind == WORD])
        vectors, _ = self.terms.vectors(bags, fitted=True)
        terms: I32 = vectors.items
        self.label_words.append(
            self.terms.table.size, terms, first + vectors.rows, vectors.weights**2
        )

    def add(self, documents: Sequence[Document]) -> None:
        before = len(self.vocabulary)
        if self.vocabulary.enter(k for d in documents for k in (*d.keywords, *d.rejected)):
            self.index_labels(before)
        self.categories.names.enter(d.category for d in documents if d.category)
        batch = self.read(documents)
        self.recount(batch, [], 1)
        kept = np.flatnonzero([is_labelled(document) for document in documents])
        vectors = self.terms.vectors(batch.bags, fitted=True)[0].take(kept)
        self.numbers.update({documents[at].id: len(self.ids) + n for n, at in enumerate(kept)})
        self.neighbours.add(vectors, self.terms.table.size)
        self.file([documents[at] for at in kept], self.terms.word_counts(batch.bags).take(kept))

    def recount(self, batch: Batch, numbers: Sequence[int], sign: int) -> None:
        """Take out documents that were added, or put them back. `numbers` are as neighbours."""
        self.terms.count(batch.bags, sign)
        self.count_keywords(batch, sign)
        vectors, _ = self.terms.vectors(batch.bags, fitted=True)
        self.topics.count(vectors, self.keywords(batch.documents), len(self.vocabulary), sign)
        self.neighbours.present[list(numbers)] = sign > 0

    def remove(self, documents: Sequence[Document]) -> None:
        numbers = [self.numbers[document.id] for document in documents if is_labelled(document)]
        self.recount(self.read(documents), numbers, -1)


def is_labelled(document: Document) -> bool:
    return bool(document.keywords or document.rejected or document.category)
