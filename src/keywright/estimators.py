"""Keywright as scikit-learn estimators. They need the `sklearn` extra."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from keywright.arrays import Array
from keywright.errors import A_COUNT, InputError, check
from keywright.extraction import extract_many
from keywright.formats.given import Documents, as_concepts, as_documents, as_keyword_lists
from keywright.parallel import batches
from keywright.records import Document, Result, keyword_key
from keywright.suggesting import Suggester, SuggestOptions
from keywright.text import variant_keys

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError as error:
    raise ImportError("Install Keywright with its `sklearn` extra, for scikit-learn.") from error

__all__ = ["KeyphraseVectorizer", "KeywordSuggester"]

_SCORED = 50
"""How many of a document's keywords `predict_proba` scores at least."""


class _OfTexts(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.string = tags.input_tags.dict = tags.input_tags.allow_nan = True
        return tags


class KeywordSuggester(_OfTexts):
    """Learns editors' keywords, in memory, and predicts them for new documents.

    `X` is whatever `Model.train` takes. `y` has each document's keywords, as a list or as a text
    such as `tea; trade`, or is a matrix of zeros and ones with a column a keyword. With no `y`,
    the documents' own keywords are used. `limit`, `threshold`, `closed` and `language` are as for
    `Model.suggest`, and `vocabulary` as for `Model.train`.

    It is not declared a classifier, since scikit-learn would then refuse lists of keywords.
    """

    def __init__(
        self,
        *,
        limit: int = 10,
        threshold: float = 0.2,
        closed: bool = False,
        language: str | None = None,
        vocabulary: Any = (),
    ) -> None:
        self.limit = limit
        self.threshold = threshold
        self.closed = closed
        self.language = language
        self.vocabulary = vocabulary

    def fit(self, X: Documents, y: Any = None) -> Self:
        """Fit to these documents alone. `classes_` then has the keywords, or `y`'s columns."""
        self._options()
        documents, concepts = _tagged(X, y), as_concepts(self.vocabulary)
        if not concepts and not any(document.keywords for document in documents):
            raise InputError("no document has keywords", hint="Give them as `y`.")
        self._as_matrix = _is_matrix(y)
        if self._as_matrix:
            names = _column_names(y)
            self.classes_ = np.array(getattr(y, "columns", range(len(names))))
        else:
            given = [c.label for c in concepts] + [k for d in documents for k in d.keywords]
            names = sorted({keyword_key(name): name for name in reversed(given)}.values())
            self.classes_ = np.array(names, object)
        self._columns = {keyword_key(name): at for at, name in enumerate(names)}
        self.suggester_ = Suggester.fit(documents, concepts)
        return self

    def suggest(self, X: Documents) -> list[Result]:
        """Each document's `Result`, with scores and spans."""
        return self._results(X, self._options())

    def predict(self, X: Documents) -> Array:
        """Each document's list of keywords, best first; or zeros and ones, if `y` was those."""
        results = self.suggest(X)
        if self._as_matrix:
            return (self._scores(results) > 0).astype(np.int64)
        return np.fromiter(([each.keyword for each in result] for result in results), object)

    def predict_proba(self, X: Documents) -> Array:
        """(documents, `classes_`) the scores of each document's 50 best keywords, and else 0."""
        options = replace(self._options(), limit=max(self.limit, _SCORED), threshold=0, closed=True)
        return self._scores(self._results(X, options))

    def score(self, X: Documents, y: Any = None) -> float:
        """The mean F1 of each document's predicted keywords against its own, if it has any."""
        documents = [document for document in _tagged(X, y) if document.keywords]
        if not documents:
            raise InputError("no document has keywords", hint="Give them as `y`.")
        given = [set(map(keyword_key, document.keywords)) for document in documents]
        found = [{keyword_key(each.keyword) for each in r} for r in self.suggest(documents)]
        pairs = zip(given, found, strict=True)
        return float(np.mean([2 * len(own & new) / (len(own) + len(new)) for own, new in pairs]))

    def _options(self) -> SuggestOptions:
        return SuggestOptions(
            self.limit, self.threshold, closed=self.closed, language=self.language
        )

    def _results(self, X: Documents, options: SuggestOptions) -> list[Result]:
        check_is_fitted(self)
        options = replace(options, closed=options.closed or self._as_matrix)
        # A frame may hold the very keywords against which the answers will be scored.
        bare = (replace(document, keywords=(), rejected=()) for document in as_documents(X))
        return [each for batch in batches(bare) for each in self.suggester_.suggest(batch, options)]

    def _scores(self, results: Sequence[Result]) -> Array:
        scores = np.zeros((len(results), len(self.classes_)), np.float32)
        for row, result in enumerate(results):
            for keyword, score in result:
                if (column := self._columns.get(keyword_key(keyword))) is not None:
                    scores[row, column] = score
        return scores


def _is_matrix(y: Any) -> bool:
    return len(getattr(y, "shape", ())) == 2 and (
        sparse.issparse(y) or np.asarray(y).dtype.kind in "biuf"
    )


def _column_names(y: Any) -> list[str]:
    """A column with no name gets one that no text holds, or `7` would be matched as a word."""
    columns = getattr(y, "columns", range(y.shape[1]))
    return [name if isinstance(name, str) else f"column{at}q" for at, name in enumerate(columns)]


def _keyword_lists(y: Any) -> Iterator[Sequence[str]]:
    if not _is_matrix(y):
        return as_keyword_lists(y)
    cells: Any = y if sparse.issparse(y) else np.asarray(y)
    matrix: Any = sparse.csr_array(cells)
    names = _column_names(y)
    if not np.isin(matrix.data, (0, 1)).all():
        raise InputError("a matrix of keywords must hold only zeros and ones")
    return ([names[at] for at in row] for row in (matrix != 0).tolil().rows)


def _tagged(X: Documents, y: Any) -> list[Document]:
    """Every row is a sample of its own, whatever its id."""
    documents = [replace(each, id=str(at)) for at, each in enumerate(as_documents(X))]
    if y is None:
        return documents
    lists = list(_keyword_lists(y))
    if len(lists) != len(documents):
        raise InputError(f"X has {len(documents):,} documents, but y has {len(lists):,} entries")
    return [replace(each, keywords=own) for each, own in zip(documents, lists, strict=True)]


class KeyphraseVectorizer(TransformerMixin, _OfTexts):  # type: ignore[misc]
    """Turns documents into a sparse matrix of their keyphrases' scores, as `extract` gives them.

    A phrase gets a column if it is among the best `limit` of `min_df` documents or more; its
    variants in case and number share it. The other options are those of `extract`.
    """

    def __init__(
        self,
        *,
        limit: int = 20,
        min_df: int = 1,
        shortest: int = 1,
        longest: int = 4,
        language: str | None = None,
        stop_words: Sequence[str] = (),
    ) -> None:
        self.limit = limit
        self.min_df = min_df
        self.shortest = shortest
        self.longest = longest
        self.language = language
        self.stop_words = stop_words

    def fit(self, X: Documents, y: Any = None) -> Self:
        """Choose the columns. `vocabulary_` then gives each phrase's."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Documents, y: Any = None) -> sparse.csr_matrix:
        """What `fit` and then `transform` give, from one reading of the documents."""
        check(self, min_df=A_COUNT)
        results = self._extracted(X)
        phrases, keys = self._keyed(results)
        uses, names = Counter(keys), dict(zip(reversed(keys), reversed(phrases), strict=True))
        kept = sorted((key for key in uses if uses[key] >= self.min_df), key=names.__getitem__)
        self._columns = {key: at for at, key in enumerate(kept)}
        self.vocabulary_ = {names[key]: at for at, key in enumerate(kept)}
        return self._matrix(results, keys)

    def transform(self, X: Documents) -> sparse.csr_matrix:
        """(documents, phrases) each score. A phrase that has no column is left out."""
        check_is_fitted(self)
        results = self._extracted(X)
        return self._matrix(results, self._keyed(results)[1])

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Array:
        """The phrase of each column."""
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), object)

    def _extracted(self, X: Documents) -> list[Result]:
        options = {name: value for name, value in self.get_params().items() if name != "min_df"}
        return list(extract_many(X, **options))

    def _keyed(self, results: Sequence[Result]) -> tuple[list[str], list[int]]:
        phrases = [each.keyword for result in results for each in result]
        return phrases, variant_keys(phrases, self.language or "en").tolist() if phrases else []

    def _matrix(self, results: Sequence[Result], keys: Sequence[int]) -> sparse.csr_matrix:
        rows = np.repeat(np.arange(len(results)), list(map(len, results)))
        scores = np.array([each.score for result in results for each in result])
        columns = np.array([self._columns.get(key, -1) for key in keys], np.int64)
        kept, shape = columns >= 0, (len(results), len(self._columns))
        return sparse.csr_matrix((scores[kept], (rows[kept], columns[kept])), shape)
