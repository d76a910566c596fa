"""All that is counted about an archive. Documents can be added and taken out at any time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from keywright.arrays import F32, Array, Mask, Postings, Sparse, Stored, among, grown, padded
from keywright.caching import cached_property
from keywright.extraction.scoring import phrase_log_odds
from keywright.ranking.duplicates import fragments
from keywright.ranking.familiarity import Familiarity
from keywright.records import Document
from keywright.retrieval.knn import BUDGET, NEIGHBOURS, Neighbours
from keywright.retrieval.tfidf import Bags, Terms, count_terms
from keywright.suggesting.keywords import Keywords, Mentions, Names, distinct_items
from keywright.suggesting.matching import Matches, match
from keywright.suggesting.options import SuggestOptions
from keywright.suggesting.pruning import promising
from keywright.suggesting.signals import Signals
from keywright.suggesting.signals.protocol import Tagged
from keywright.suggesting.thesaurus.reading import ThesaurusReading
from keywright.text import Phrases, Tokens, analyse, find_phrases
from keywright.text.scripts import unreadable
from keywright.text.terms import with_terms, without_words

_PLAIN = SuggestOptions()
_USUAL_LIMIT = 12
_FEWER = 32
"""Neighbours in a settled archive, where the SVMs know nearly every keyword."""


@dataclass(frozen=True)
class Analysed:
    """A batch of documents with all that can be said of them without looking at the archive."""

    documents: Sequence[Document]
    tokens: Tokens
    prose: Tokens  # the same words, before the user's stop words were excluded
    bags: Bags
    phrases: Phrases
    log_odds: F32  # (phrases) of being a keyphrase
    whole: Mask  # (phrases) not a mere fragment of a much likelier one


def is_labelled(document: Document) -> bool:
    """Whether it can be a neighbour. Other documents just give word statistics."""
    return bool(document.keywords or document.rejected or document.category)


@dataclass
class Index(Stored):
    """What a document adds depends only on itself and on the last fit, so it can be undone."""

    terms: Terms
    keywords: Keywords
    categories: Names
    neighbours: Neighbours
    new_phrases: int  # how many of a document's phrases are candidates
    fitted_uses: F32  # (keywords at the last fit) the documents that the SVMs saw with each
    settled: bool = False  # large, and its editors seldom coin a keyword
    fitted_neighbours: int = 0
    familiarity: Familiarity = field(default_factory=Familiarity)
    tagged: int = 0  # documents with keywords
    ids: list[str] = field(default_factory=list)  # by neighbour, as are the next five
    words_of: Postings = field(default_factory=Postings.empty)
    keywords_of: Postings = field(default_factory=Postings.empty)
    rejected_of: Postings = field(default_factory=Postings.empty)
    category_of: Postings = field(default_factory=Postings.empty)
    published: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    signals: Signals = field(default_factory=Signals)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Neighbours by id."""
        return {id: number for number, id in enumerate(self.ids)}

    def read(
        self,
        documents: Sequence[Document],
        options: SuggestOptions = _PLAIN,
        *,
        extract: bool = True,
    ) -> Analysed:
        """A batch of documents, stemmed as the archive is, under the options' word lists.

        Without `extract`, it has no phrases of its own.
        """
        stemming, terms = self.keywords.language, options.terms
        tokens = prose = analyse(
            documents,
            language=options.language,
            stemming=stemming,
            whole=terms,
            for_phrases=extract,
        )
        if options.stop_words:
            tokens = without_words(tokens, options.stop_words, stemming)
        if terms:
            tokens = with_terms(tokens, terms, stemming)
        bags = count_terms(prose)
        if extract:
            phrases = find_phrases(tokens)
            if self.settled and not self.wants_more(options):
                phrases = promising(tokens, bags, phrases)
            log_odds = phrase_log_odds(tokens, phrases)
        else:
            phrases = Phrases.of(tokens, tokens.start[:0], tokens.end[:0], tokens.lemma[:0])
            log_odds = np.zeros(0, np.float32)
        whole = ~fragments(phrases, log_odds)
        return Analysed(documents, tokens, prose, bags, phrases, log_odds, whole)

    def wants_more(self, options: SuggestOptions) -> bool:
        """Whether a list is so long that it takes more new phrases than usual to fill it."""
        return not options.closed and options.limit > _USUAL_LIMIT + self.new_phrases

    def given_keywords(self, documents: Sequence[Document]) -> Sparse:
        """The numbers of the keywords that each document carries."""
        return self.keywords.names.numbers([document.keywords for document in documents])

    def given_categories(self, documents: Sequence[Document]) -> Sparse:
        """The number of each document's own category, if it has one."""
        if not any(document.category for document in documents):
            return Sparse.empty(len(documents))
        return self.categories.numbers([(document.category,) for document in documents])

    def mentions(self, tokens: Tokens, of_concepts: Mentions | None) -> Mentions:
        """Where the texts spell keywords. A thesaurus, if there is one, has found its own."""
        mentions = self.keywords.mentions(tokens)
        if of_concepts is None:
            return mentions
        return of_concepts.joined(mentions.where(~self.keywords.listed[mentions.keyword]))

    def match(self, batch: Analysed, mentions: Mentions, limit: int | None = None) -> Matches:
        """The mentioned keywords and each document's best new phrases, `limit` if given."""
        runs = mentions.start, mentions.end, self.keywords.form[mentions.keyword]
        phrases = batch.phrases, batch.log_odds, batch.whole
        return match(batch.tokens, runs, *phrases, limit or self.new_phrases)

    def uses_at_fit(self, keywords: Array) -> F32:
        """How many documents carried each keyword at the last fit."""
        return padded(self.fitted_uses, 0).take(keywords, mode="clip")

    def add(self, documents: Sequence[Document]) -> None:
        """Take in a batch of documents that the index does not hold."""
        before = len(self.keywords)
        self.keywords.enter(k for d in documents for k in (*d.keywords, *d.rejected))
        for signal in self.signals:
            signal.enter(self, before)
        self.categories.enter(d.category for d in documents if d.category)
        batch = self.read(documents)
        vectors = self.count(batch, 1)
        kept = np.flatnonzero([is_labelled(document) for document in documents])
        self.neighbours.add(vectors.take(kept), self.terms.table.size)
        labelled = list(filter(is_labelled, documents))
        self.numbers.update({d.id: number for number, d in enumerate(labelled, len(self.ids))})
        self.file(labelled, self.terms.word_counts(batch.bags).take(kept))

    def remove(self, documents: Sequence[Document]) -> None:
        """Take out a batch of documents, exactly as they were given."""
        self.count(self.read(documents), -1)
        self.neighbours.present[[self.numbers[d.id] for d in documents if is_labelled(d)]] = False

    def count(self, batch: Analysed, sign: int) -> Sparse:
        """Count documents in, or with a sign of -1 out. Returns their vectors."""
        self.terms.count(batch.bags, sign)
        vectors, _ = self.terms.vectors(batch.bags, fitted=True)
        self.count_keywords(batch, vectors, sign)
        return vectors

    def count_keywords(self, batch: Analysed, vectors: Sparse, sign: int) -> Sparse:
        """The part of `count` that can be done before the terms are fitted. Returns keywords."""
        keywords, form = self.given_keywords(batch.documents), self.keywords.form
        published = np.array([bool(document.published) for document in batch.documents])
        self.keywords.count(keywords.items, published[keywords.rows], sign)
        self.tagged += sign * int(np.count_nonzero(keywords.sizes))
        named = self.signals.thesaurus.mentions(batch, self.keywords.language)
        mentions = self.mentions(batch.tokens, named)
        carried = keywords.rows, form[keywords.items]
        own = among(batch.tokens.document[mentions.start], form[mentions.keyword], *carried)
        found = self.match(batch, mentions.where(own | (mentions.keyword < len(self.fitted_uses))))
        picked = among(found.document, found.phrases.key, *carried)
        self.keywords.casing.count(batch.tokens, found, keywords, found.find(*carried), sign)
        categories = self.given_categories(batch.documents)
        tagged = Tagged(self, batch.tokens, vectors, keywords, categories, found, picked, published)
        for signal in self.signals:
            signal.count(tagged, sign)
        return keywords

    def file(self, documents: Sequence[Document], words: Sparse) -> None:
        """Note what is kept by neighbour, for documents that have just become the last ones."""
        first = len(self.ids)
        self.ids += [document.id for document in documents]
        self.published = grown(self.published, len(self.ids))
        self.published[first : len(self.ids)] = [bool(d.published) for d in documents]
        for lists, entries in (
            (self.words_of, words),
            (self.keywords_of, self.given_keywords(documents)),
            (self.rejected_of, self.keywords.names.numbers([d.rejected for d in documents])),
            (self.category_of, self.given_categories(documents)),
        ):
            lists.append(len(self.ids), first + entries.rows, entries.items, entries.weights)


class SuggestQuery:
    """A batch of documents, and what an index finds for each before any keyword is proposed."""

    def __init__(self, index: Index, batch: Analysed, given: Sparse, phrases: int | None = None):
        """`given` holds the categories that are known; `phrases` is how many new ones to match."""
        self.index, self.batch, self.tokens = index, batch, batch.tokens
        self.known = index.keywords.known
        self.vectors, self.in_bags = index.terms.vectors(batch.bags)
        self.near = index.neighbours.nearest(self.vectors, _FEWER if index.settled else NEIGHBOURS)
        voted = index.signals.categories.shortlist(self.near, index.category_of)
        self.category_margins = index.signals.categories.margins(self.vectors, voted)
        self.categories = index.signals.categories.predict(self.category_margins, voted, given)
        self.reading = ThesaurusReading(index, batch) if index.signals.thesaurus else None
        mentions = index.mentions(batch.prose, self.reading.mentions if self.reading else None)
        mentions = mentions.where(self.known[mentions.keyword])
        self.matches = index.match(batch, mentions, phrases)
        every = Sparse.of(len(given), batch.tokens.document[mentions.start], mentions.keyword)
        self.mentioned = distinct_items(every)

    @cached_property
    def familiarity(self) -> F32:
        """Each document's chance of being the archive's kind of text."""
        return self.index.familiarity.of(self.index.terms, self.batch.bags, self.near)

    @property
    def precedents(self) -> Sparse:
        """The neighbours by a deeper search, as a verdict's worth goes by the true cosine."""
        return self.index.neighbours.nearest(self.vectors, budget=BUDGET)

    @cached_property
    def unreadable(self) -> Mask:
        """The documents in a script that cannot be cut into words. Each is reported once."""
        return unreadable(self.tokens, self.batch.documents)
