"""Building the index of a whole archive."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from keywright.arrays import Mask, Sparse
from keywright.errors import InputError
from keywright.parallel import batches
from keywright.ranking.familiarity import Familiarity
from keywright.records import Concept, Document, Progress
from keywright.retrieval.knn import BUDGET, Neighbours, vote
from keywright.retrieval.svm import training_examples
from keywright.retrieval.tfidf import Bags, Terms
from keywright.suggesting.index import Index, is_labelled
from keywright.suggesting.keywords import Keywords, Names, novelty
from keywright.suggesting.signals import Signals
from keywright.suggesting.signals.label_words import LabelWords
from keywright.suggesting.signals.protocol import TrainingSet
from keywright.suggesting.signals.thesaurus import Thesaurus
from keywright.text import LANGUAGES, main_language
from keywright.text.languages import language_number

_NEGATIVES = 2_400_000
"""Hard negatives for the SVMs in all, where that gives a document 48 to 80."""
_AT_ONCE = 1024
_LARGE, _FEW, _SELDOM = 2000, 5000, 0.01
"""A settled archive has so many documents, fewer keywords than so, and a smaller share new."""


def _vocabulary_language(concepts: Sequence[Concept]) -> str:
    """The one that most labels are stated to be in, or else that they seem to be in."""
    [(stated, _)] = Counter(concept.language for concept in concepts).most_common(1)
    with suppress(InputError):
        return LANGUAGES[language_number(stated)].code
    labels = [concept.label for concept in concepts[:: len(concepts) // 4000 + 1]]
    pages = range(0, len(labels), 20)
    return main_language([Document(". ".join(labels[at : at + 20])) for at in pages])


def build_index(
    documents: Sequence[Document], concepts: Sequence[Concept], progress: Progress
) -> TrainingSet:
    """An archive's index, with the examples that `refit_signals` has yet to fit weights to."""
    index = _blank_index(documents, concepts)
    bags: list[Bags] = []
    keywords: list[Sparse] = []
    done = 0
    for part in batches(documents):
        batch = index.read(part)
        keywords.append(index.count_keywords(batch, Sparse.empty(len(part)), 1))
        bags.append(batch.bags)
        done += len(part)
        progress("Reading the archive", 0.4 * done / len(documents))
    terms = index.terms = Terms.fit(bags, index.keywords.language)
    kept = np.flatnonzero([is_labelled(document) for document in documents])
    vectors = Sparse.stack([terms.vectors(part)[0] for part in bags]).take(kept)
    words = Sparse.stack([terms.word_counts(part) for part in bags]).take(kept)
    del bags
    labelled, carried = list(filter(is_labelled, documents)), Sparse.stack(keywords).take(kept)
    index.file(labelled, words)
    for signal in index.signals:
        signal.enter(index, 0)
    # Longer lists would never fit into a search's budget.
    searched = vectors.where(terms.frequency[vectors.items] <= BUDGET)
    index.neighbours = Neighbours.fit(searched, terms.table.size)
    index.familiarity = Familiarity.fit(index.neighbours, vectors)
    index.fitted_neighbours = len(labelled)
    progress("Finding similar documents", 0.45)
    training = _training_set(index, labelled, vectors, carried)
    for signal in index.signals:
        signal.fit(training)
    return training


def _blank_index(documents: Sequence[Document], concepts: Sequence[Concept]) -> Index:
    alone = concepts and not documents
    keywords = Keywords(_vocabulary_language(concepts) if alone else main_language(documents))
    given = [keyword for document in documents for keyword in document.keywords]
    keywords.enter(given + [concept.label for concept in concepts])
    keywords.enter(keyword for document in documents for keyword in document.rejected)
    keywords.list_concepts(concepts)
    categories = Names()
    categories.enter(document.category for document in documents if document.category)
    uses = np.bincount(keywords.names.numbers([[k] for k in given]).items)
    coining = novelty(uses, len(given))
    thesaurus = Thesaurus.of(concepts, keywords, len(uses))
    label_words = LabelWords.of(concepts, keywords) if thesaurus else LabelWords()
    tagged = sum(bool(document.keywords) for document in documents)
    return Index(
        Terms.fit([], keywords.language),
        keywords,
        categories,
        Neighbours.fit(Sparse.empty(0), 0),
        new_phrases=int(np.clip(80 * np.sqrt(coining), 8, 16 if thesaurus else 50)),
        fitted_uses=np.zeros(len(keywords), np.float32),
        settled=coining < _SELDOM and tagged >= _LARGE and len(uses) < _FEW and not thesaurus,
        signals=Signals(thesaurus=thesaurus, label_words=label_words),
    )


def _training_set(
    index: Index, documents: list[Document], vectors: Sparse, carried: Sparse
) -> TrainingSet:
    """A document is a hard negative for the labels that its neighbours have and it has not."""
    size = int(np.clip(_NEGATIVES // max(len(vectors), 1), 48, 80))
    keywords, categories = [], []
    for first in range(0, len(vectors), _AT_ONCE):
        part = vectors.take(np.arange(first, min(first + _AT_ONCE, len(vectors))))
        near = index.neighbours.nearest(part, size, 120 * size)
        near = near.where(near.items != first + near.rows)
        keywords.append(vote(near, index.keywords_of, len(index.keywords)).share.best(size))
        categories.append(index.signals.categories.shortlist(near, index.category_of))
    given = index.given_categories(documents)
    return TrainingSet(
        index,
        documents,
        vectors,
        carried,
        training_examples(carried, Sparse.stack(keywords), len(index.keywords)),
        training_examples(given, Sparse.stack(categories), len(index.categories)),
    )


def refit_signals(training: TrainingSet, used: Mask) -> None:
    """Fit the signals' weights to the `used` documents."""
    for signal in training.index.signals:
        signal.refit(training, used)
