"""Building the index of a whole archive."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywright.arrays import Lists, Mask, Sparse
from keywright.parallel import batches
from keywright.records import Concept, Document, Progress
from keywright.signals.category import Categories
from keywright.signals.company import Company
from keywright.signals.linear import Linear, training_examples
from keywright.signals.neighbours import Neighbours, vote
from keywright.signals.terms import Terms
from keywright.signals.topics import Topics
from keywright.signals.vocabulary import Names, Vocabulary
from keywright.suggesting.index import Index, is_labelled
from keywright.text import LANGUAGES, analyse

CONFUSED = 900_000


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
    bags, done = [], 0
    for part in batches(documents):
        batch = index.read(part)
        index.count_keywords(batch, 1)
        bags.append(batch.bags)
        done += len(part)
        progress("Reading the archive", 0.4 * done / len(documents))
    index.terms = Terms.fit(bags, index.vocabulary.language)
    vectors = Sparse.stack([index.terms.vectors(part)[0] for part in bags])
    words = Sparse.stack([index.terms.word_counts(part) for part in bags])
    del bags
    index.topics = Topics.fit(vectors, index.terms.table.size)
    index.topics.count(vectors, index.keywords(documents), len(index.vocabulary), 1)
    labelled = [document for document in documents if is_labelled(document)]
    if len(labelled) < len(documents):
        kept = np.flatnonzero([is_labelled(document) for document in documents])
        vectors, words = vectors.take(kept), words.take(kept)
    index.index_labels(0)
    index.neighbours = Neighbours.fit(vectors, index.terms.table.size)
    index.file(labelled, words)
    index.fitted_neighbours = len(labelled)
    progress("Finding similar documents", 0.45)
    return index, _examples(index, labelled, vectors)


def _blank_index(documents: Sequence[Document], concepts: Sequence[Concept]) -> Index:
    vocabulary = Vocabulary(main_language(documents))
    vocabulary.enter([k for d in documents for k in d.keywords] + [c.label for c in concepts])
    vocabulary.enter(keyword for document in documents for keyword in document.rejected)
    vocabulary.list_concepts(concepts)
    names = Names()
    names.enter(document.category for document in documents if document.category)
    nothing, none = Sparse.stack([]), np.zeros(0, np.float32)
    linear = Linear(Lists.empty(), none)
    uses = np.bincount(vocabulary.names.numbers([d.keywords for d in documents]).items)
    novelty = (np.count_nonzero(uses == 1) + 1) / (uses.sum() + 1)
    return Index(
        Terms.fit([], vocabulary.language),
        vocabulary,
        Categories(names, none, Lists.empty(), Company(), linear),
        Neighbours.fit(nothing, 0),
        linear,
        Topics.fit(nothing, 0),
        none,
        new_phrases=int(np.clip(80 * np.sqrt(novelty), 10, 50)),
        fitted_keywords=len(vocabulary),
    )


def _examples(index: Index, documents: list[Document], vectors: Sparse) -> Examples:
    keywords, categories = [], []
    confused = int(np.clip(CONFUSED // max(len(vectors), 1), 20, 80))
    for first in range(0, len(vectors), 1024):
        part = vectors.take(np.arange(first, min(first + 1024, len(vectors))))
        near = index.neighbours.nearest(part, confused, 130 * confused)
        near = near.where(near.items != first + near.rows)
        keywords.append(vote(near, index.keywords_of).share.best(confused))
        categories.append(index.categories.shortlist(near))

    def examples(carried: Sparse, confused: list[Sparse], labels: int) -> Sparse:
        proposed = Sparse.stack(confused)
        # A document that has no such labels at all says nothing against any.
        return training_examples(carried, proposed.where(carried.sizes[proposed.rows] > 0), labels)

    return Examples(
        documents,
        vectors,
        examples(index.keywords(documents), keywords, len(index.vocabulary)),
        examples(index.given_categories(documents), categories, len(index.categories.names)),
    )


def fit_linear(index: Index, examples: Examples, used: Mask) -> None:
    """Fit the signals that are not counts, on the `used` documents."""
    terms = index.terms.table.size
    keywords, categories = (
        e.where(used[e.items]) for e in (examples.keywords, examples.categories)
    )
    carriers = keywords.where(keywords.weights > 0)
    index.linear = Linear.fit(examples.vectors, terms, keywords)
    index.categories.linear = Linear.fit(examples.vectors, terms, categories)
    index.fitted_uses = carriers.sizes.astype(np.float32)
