"""Building the index of a whole archive."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywright.arrays import Mask, Postings, Sparse
from keywright.parallel import batches
from keywright.records import Concept, Document, Progress
from keywright.retrieval.knn import BUDGET, Neighbours, vote
from keywright.retrieval.lsa import LSA
from keywright.retrieval.svm import SVM, training_examples
from keywright.retrieval.tfidf import Bags, Terms
from keywright.suggesting.index import Index, is_labelled, novelty
from keywright.suggesting.keywords import Names, Vocabulary
from keywright.suggesting.signals.category import Categories
from keywright.suggesting.signals.cooccurrence import Company
from keywright.text import LANGUAGES, analyse

_NEGATIVES = 2_400_000
"""Hard negatives for the linear signal in all, where that gives a document 48 to 80."""
_AT_ONCE = 1024


@dataclass(frozen=True)
class Examples:
    """What the linear signals are fitted on. Documents are numbered as neighbours."""

    documents: list[Document]
    vectors: Sparse
    keywords: Sparse  # by keyword: documents, +1 or -1
    categories: Sparse


def main_language(documents: Sequence[Document]) -> str:
    sample = documents[:: len(documents) // 200 + 1]
    tokens = analyse([Document(d.text[:2000], d.title) for d in sample])
    return LANGUAGES[int(np.bincount(tokens.language, minlength=1).argmax())].code


def build_index(
    documents: Sequence[Document], concepts: Sequence[Concept], progress: Progress
) -> tuple[Index, Examples]:
    """The index without its linear signals, and the examples to fit those on."""
    index = _blank_index(documents, concepts)
    bags: list[Bags] = []
    keywords: list[Sparse] = []
    done = 0
    for part in batches(documents):
        batch = index.read(part)
        keywords.append(index.count_keywords(batch, 1))
        bags.append(batch.bags)
        done += len(part)
        progress("Reading the archive", 0.4 * done / len(documents))
    terms = index.terms = Terms.fit(bags, index.vocabulary.language)
    kept = np.flatnonzero([is_labelled(document) for document in documents])
    vectors = Sparse.stack([terms.vectors(part)[0] for part in bags]).take(kept)
    words = Sparse.stack([terms.word_counts(part) for part in bags]).take(kept)
    del bags
    labelled, carried = list(filter(is_labelled, documents)), Sparse.stack(keywords).take(kept)
    index.file(labelled, words)
    index.enter_labels(0)
    index.topics = LSA.fit(vectors, terms.table.size)
    index.topics.count(vectors, carried, len(index.vocabulary), 1)
    # Longer lists would never fit into a search's budget.
    searched = vectors.where(terms.frequency[vectors.items] <= BUDGET)
    index.neighbours = Neighbours.fit(searched, terms.table.size)
    index.fitted_neighbours = len(labelled)
    progress("Finding similar documents", 0.45)
    return index, _examples(index, labelled, vectors, carried)


def _blank_index(documents: Sequence[Document], concepts: Sequence[Concept]) -> Index:
    vocabulary = Vocabulary(main_language(documents))
    given = [keyword for document in documents for keyword in document.keywords]
    vocabulary.enter(given + [concept.label for concept in concepts])
    vocabulary.enter(keyword for document in documents for keyword in document.rejected)
    vocabulary.list_concepts(concepts)
    categories = Names()
    categories.enter(document.category for document in documents if document.category)
    nothing, none = Sparse.empty(0), np.zeros(0, np.float32)
    coining = novelty(np.bincount(vocabulary.names.numbers([[k] for k in given]).items))
    return Index(
        Terms.fit([], vocabulary.language),
        vocabulary,
        Categories(categories, none, Postings.empty(), Company(), SVM(Postings.empty(), none)),
        Neighbours.fit(nothing, 0),
        LSA.fit(nothing, 0),
        SVM(Postings.empty(), none),
        new_phrases=int(np.clip(80 * np.sqrt(coining), 8, 50)),
        fitted_uses=np.zeros(len(vocabulary), np.float32),
    )


def _examples(
    index: Index, documents: list[Document], vectors: Sparse, carried: Sparse
) -> Examples:
    """A document is a hard negative for the labels that its neighbours have and it has not."""
    size = int(np.clip(_NEGATIVES // max(len(vectors), 1), 48, 80))
    keywords, categories = [], []
    for first in range(0, len(vectors), _AT_ONCE):
        part = vectors.take(np.arange(first, min(first + _AT_ONCE, len(vectors))))
        near = index.neighbours.nearest(part, size, 120 * size)
        near = near.where(near.items != first + near.rows)
        keywords.append(vote(near, index.keywords_of, len(index.vocabulary)).share.best(size))
        categories.append(index.categories.shortlist(near))
    given = index.given_categories(documents)
    return Examples(
        documents,
        vectors,
        training_examples(carried, Sparse.stack(keywords), len(index.vocabulary)),
        training_examples(given, Sparse.stack(categories), len(index.categories.names)),
    )


def fit_linear(index: Index, examples: Examples, used: Mask) -> None:
    """Fit the signals that are not counts, on the `used` documents."""
    terms = index.terms.table.size
    keywords, categories = (
        e.where(used[e.items]) for e in (examples.keywords, examples.categories)
    )
    index.linear = SVM.fit(examples.vectors, terms, keywords)
    index.categories.linear = SVM.fit(examples.vectors, terms, categories)
    index.fitted_uses = keywords.sums(keywords.weights > 0)
