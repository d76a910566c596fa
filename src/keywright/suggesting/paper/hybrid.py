"""The methods of Li, Feng and Zhang, each ranking alone."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from keywright.arrays import Array, HashTable, Postings, Sparse, mix, owners
from keywright.caching import cached_property
from keywright.extraction.scoring import phrase_textrank
from keywright.records import keyword_key
from keywright.suggesting.index import Analysed, Index, SuggestQuery
from keywright.suggesting.options import SuggestOptions
from keywright.suggesting.paper import similarity
from keywright.suggesting.paper.probability import CategoryModel
from keywright.suggesting.shortlist import Shortlist, category_names

PRIOR_SHARES = (0.0, 0.05, 0.1, 0.15, 0.25, 0.5)
_TRIAL_DOCUMENTS = 500
_ITEMS_AT_ONCE = 64


def _matrix(rows: Sparse, columns: int) -> csr_array:
    return csr_array((rows.weights, rows.items, rows.offsets), shape=(len(rows), columns))


def _rows(matrix: csr_array) -> Sparse:
    matrix = matrix.sorted_indices()  # ties then fall the same way in any batch
    rows = Sparse(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)
    return rows.weighted(matrix.data).where(matrix.data > 0)


@dataclass
class PaperMethods:
    """Worked out from the index as it stands, as far as a method needs."""

    index: Index
    models: dict[str, CategoryModel] = field(default_factory=dict)

    def ranked(self, query: SuggestQuery, options: SuggestOptions) -> Shortlist:
        """Each document's finished list by the method that `options` names."""
        if options.method == "hybrid":
            probable = self.ranked(query, replace(options, method="probability"))
            from_text = self.ranked(query, replace(options, method="textrank"))
            return hybrid(probable, from_text, options.limit, options.share)
        if options.method == "textrank":
            rows = extracted(query)
        elif options.method == "similarity":
            rows = recommended(query, self.by_similarity(query.batch, options.neighbours))
        else:
            rows = recommended(
                query, self.by_probability(query.batch, category_names(query, shown=False))
            )
        rows = rows.allowed(query, replace(options, threshold=0))
        return rows.chosen(query, options.limit)

    def _archive(self, lists: Postings, columns: int) -> csr_array:
        neighbours = self.index.neighbours
        present = np.flatnonzero(neighbours.present[: neighbours.size])
        return _matrix(Sparse.of(len(present), *lists.entries(present)), columns)

    @cached_property
    def _counts(self) -> csr_array:
        return self._archive(self.index.words_of, self.index.terms.table.size + 1)

    @cached_property
    def _is_tag(self) -> csr_array:
        return self._archive(self.index.keywords_of, len(self.index.keywords) + 1)

    @cached_property
    def _in_category(self) -> csr_array:
        return self._archive(self.index.category_of, len(self.index.categories) + 1)

    @cached_property
    def _idf(self) -> Array:
        holding = np.bincount(self._counts.indices, minlength=self._counts.shape[1])
        return np.log((self._counts.shape[0] + 1) / np.maximum(holding, 1)).astype(np.float32)

    @cached_property
    def _by_term(self) -> csr_array:
        return csr_array(similarity.unit_rows(similarity.tfidf(self._counts, self._idf)).T)

    def _items(self, batch: Analysed) -> csr_array:
        counts = _matrix(self.index.terms.word_counts(batch.bags), self._counts.shape[1])
        return similarity.tfidf(counts, self._idf)

    def by_similarity(self, batch: Analysed, neighbours: int | None) -> Sparse:
        """Section 3: keywords by the votes of so many neighbours, or of all documents."""
        items, parts = self._items(batch), []
        for first in range(0, items.shape[0], _ITEMS_AT_ONCE):
            near = similarity.document_similarity(
                items[first : first + _ITEMS_AT_ONCE], self._by_term
            )
            if neighbours:
                near = _matrix(_rows(near).best(neighbours), near.shape[1])
            weights = similarity.keyword_weight(near, self._is_tag)
            parts.append(_rows(similarity.keyword_probability(weights)))
        return Sparse.stack(parts)

    def by_probability(self, batch: Analysed, names: list[str]) -> Sparse:
        """Steps 4 to 6 of figure 1: each item is ranked with its category's statistics."""
        items, parts, order = self._items(batch), [], []
        for name in dict.fromkeys(names):
            if name not in self.models:
                self.models[name] = self._fit(self._members(name))
            rows = [row for row, own in enumerate(names) if own == name]
            parts.append(self.models[name].posterior(items[rows], self.prior_share))
            order += rows
        return _rows(csr_array(vstack(parts))[np.argsort(order)])

    def _fit(self, members: Array) -> CategoryModel:
        return CategoryModel.fit(self._counts[members], self._is_tag[members])

    def _members(self, category: str) -> Array:
        """The documents in and below a category, else those of an ancestor, else all."""
        paths = [_path(label) for label in self.index.categories.labels]
        path = _path(category) if category else []
        while path:
            below = np.array([other[: len(path)] == path for other in paths] + [False])
            members = np.flatnonzero(self._in_category @ below)
            if len(members):
                return members
            path.pop()
        return np.arange(self._counts.shape[0])

    @cached_property
    def prior_share(self) -> float:
        """The power of p(k) that finds most keywords of a sample, left out of the statistics."""
        size = self._counts.shape[0]
        tried = np.arange(size) % max(5, size // _TRIAL_DOCUMENTS) == 0
        category = self._in_category @ np.arange(1, self._in_category.shape[1] + 1)
        hits = np.zeros(len(PRIOR_SHARES))
        for number in np.unique(category[tried]):
            model = self._fit(np.flatnonzero((category == number) & ~tried))
            rows = np.flatnonzero((category == number) & tried)
            items = similarity.tfidf(self._counts[rows], self._idf)
            for at, share in enumerate(PRIOR_SHARES):
                best = _rows(model.posterior(items, share)).best(5)
                found = _matrix(best, self._is_tag.shape[1]).multiply(self._is_tag[rows])
                hits[at] += found.count_nonzero()
        return PRIOR_SHARES[int(hits.argmax())]


def _path(category: str) -> list[str]:
    return [keyword_key(step) for step in category.split("/")]


def recommended(query: SuggestQuery, keywords: Sparse) -> Shortlist:
    """Archive keywords, with their places in the text."""
    phrase = query.matches.find(keywords.rows, query.index.keywords.form[keywords.items])
    return Shortlist(keywords.offsets, keywords.items, phrase, keywords.weights)


def extracted(query: SuggestQuery) -> Shortlist:
    """The text's phrases by TextRank, as archive keywords where they are such."""
    index, matches = query.index, query.matches
    keyword = np.where(matches.mentioned, index.keywords.by_form(matches.phrases.key), -1)
    score = phrase_textrank(query.tokens, matches.phrases)
    phrase = np.arange(len(score), dtype=np.int32)
    return Shortlist(matches.phrases.offsets, keyword.astype(np.int32), phrase, score)


def hybrid(probable: Shortlist, from_text: Shortlist, limit: int, share: float) -> Shortlist:
    """Steps 7 and 8 of figure 1: of `limit` keywords, a share from extraction, the rest refilled.

    Both lists are best first. Extracted keywords follow the others, and score no higher.
    """
    own = limit - int(share * limit + 0.5)
    kept = probable.where(probable.rank < own)
    rows = _appended(kept, from_text)
    rows = _appended(rows.where(rows.rank < limit), probable)
    rows = rows.where(rows.rank < limit)
    bounds = zip(rows.offsets[:-1], rows.offsets[1:], strict=True)
    falling = [np.minimum.accumulate(rows.score[first:end]) for first, end in bounds]
    return replace(rows, score=np.concatenate(falling))


def _appended(rows: Shortlist, more: Shortlist) -> Shortlist:
    taken = HashTable.of(mix(owners(rows.offsets), rows.keyword))
    repeated = (more.keyword >= 0) & (taken.find(mix(owners(more.offsets), more.keyword)) >= 0)
    return rows.joined(more.where(~repeated))
