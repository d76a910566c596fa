"""Putting documents to a suggester without their keywords, and marking its answers."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from keywright.arrays import Array, owners, starts
from keywright.errors import InputError
from keywright.evaluation import metrics
from keywright.evaluation.kinds import kinds
from keywright.evaluation.results import (
    KINDS,
    LONGEST,
    TOP,
    Design,
    Evaluation,
    Figures,
    MethodFigures,
    ShareFigures,
)
from keywright.records import Document, Result, keyword_key
from keywright.suggesting import METHODS, SuggestOptions
from keywright.suggesting.paper.hybrid import hybrid
from keywright.suggesting.shortlist import SURE_PLACES, Shortlist

SHARES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_HYBRID_OF = ("probability", "textrank")
_MARK = np.dtype([("keyword", "i4"), ("score", "f4"), ("right", "?"), ("kind", "u1")])

Question = tuple[str, int]
"""A method and a limit."""


@dataclass(frozen=True)
class EvaluationOptions:
    """Which methods to test, on how many documents, and with what settings."""

    methods: Sequence[str] = METHODS
    sample: int | None = None
    """The most documents to test, chosen at random."""
    closed: bool = False
    share: float = SuggestOptions.share
    neighbours: int | None = None
    terms: Sequence[str] = ()
    stop_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.sample is not None and self.sample < 1:
            raise InputError(f"sample cannot be {self.sample}", hint="Give 1 or more.")
        for method in self.methods:
            self.of(method)

    def of(self, method: str, limit: int = LONGEST) -> SuggestOptions:
        """The options with which a method is asked."""
        return SuggestOptions(
            limit,
            method=method,
            closed=self.closed,
            share=self.share,
            neighbours=self.neighbours,
            terms=self.terms,
            stop_words=self.stop_words,
        )

    def question(self, method: str, n: int) -> Question:
        """What to ask so that the first `n` of the answer are the list that a user would get."""
        keeps_places = method == "auto" and not self.closed
        return method, max(n, SURE_PLACES) if keeps_places else LONGEST


@dataclass(frozen=True)
class Examinee:
    """What is under test: a model, or a suggester fitted for the purpose."""

    suggest: Callable[[list[Document], SuggestOptions], Iterable[Result]]
    known: Container[str]
    """The keys of its archive's keywords."""
    language: str


class Trial:
    """The marked answers of every method, over any number of batches and examinees."""

    def __init__(self, options: EvaluationOptions) -> None:
        self._options = options
        # The hybrid's list depends on its length and on p, so it is made later from its two parts.
        asked = (_HYBRID_OF if m == "hybrid" else (m,) for m in options.methods)
        self._answers: dict[Question, list[tuple[Array, Array]]] = {
            options.question(part, n): []
            for parts in asked
            for part in parts
            for n in range(1, LONGEST + 1)
        }
        self._wanted: list[Array] = []

    def ask(self, examinee: Examinee, documents: Sequence[Document]) -> None:
        """Suggest for a batch with its keywords hidden, and mark the answers."""
        bare = [Document(d.text, d.title, d.id, headings=d.headings) for d in documents]
        scores = {
            question: list(map(_scores, examinee.suggest(bare, self._options.of(*question))))
            for question in self._answers
        }
        given = [set(map(keyword_key, document.keywords)) for document in documents]
        named = [own.union(*lists) for own, *lists in zip(given, *scores.values(), strict=True)]
        kind = kinds(bare, named, examinee.known, examinee.language)
        for question, lists in scores.items():
            marks = np.concatenate(list(map(_marked, lists, given, kind)))
            self._answers[question].append((np.fromiter(map(len, lists), np.int64), marks))
        for own, kind_of in zip(given, kind, strict=True):
            self._wanted.append(np.bincount([kind_of[key] for key in own], minlength=len(KINDS)))

    def evaluation(self, design: Design) -> Evaluation:
        """The figures for all the answers so far."""
        sheet = _Sheet.of(self._options, self._answers, np.stack(self._wanted))
        methods, share = dict.fromkeys(self._options.methods), self._options.share
        return Evaluation(
            design,
            tested=len(sheet.wanted),
            keywords=dict(zip(KINDS, sheet.wanted.sum(axis=0).tolist(), strict=True)),
            methods=[sheet.method(method, share) for method in methods],
            sweep=[
                ShareFigures(p, sheet.curve("hybrid", p)) for p in SHARES if "hybrid" in methods
            ],
        )


def _scores(result: Result) -> dict[str, float]:
    scores: dict[str, float] = {}
    for suggestion in result:
        scores.setdefault(keyword_key(suggestion.keyword), suggestion.score)
    return scores


def _marked(scores: Mapping[str, float], given: Container[str], kind: Mapping[str, int]) -> Array:
    rows = [(_number(key), score, key in given, kind[key]) for key, score in scores.items()]
    return np.array(rows, _MARK)


def _number(key: str) -> int:
    """Enough to tell apart the few keywords of one document."""
    return crc32(key.encode(errors="surrogatepass")) >> 1


@dataclass(frozen=True)
class _Sheet:
    options: EvaluationOptions
    marks: Array  # of every answer, end to end
    lists: dict[Question, Shortlist]  # their `phrase` is the row of `marks`
    wanted: Array  # (documents, kinds) how many keywords the editors gave

    @classmethod
    def of(
        cls,
        options: EvaluationOptions,
        answers: Mapping[Question, list[tuple[Array, Array]]],
        wanted: Array,
    ) -> "_Sheet":
        marks = np.concatenate([own for parts in answers.values() for _, own in parts])
        lists, first = {}, 0
        for question, parts in answers.items():
            offsets = starts(np.concatenate([sizes for sizes, _ in parts]))
            rows = np.arange(first, first + offsets[-1], dtype=np.int32)
            lists[question] = Shortlist(offsets, marks["keyword"][rows], rows, marks["score"][rows])
            first += len(rows)
        return cls(options, marks, lists, wanted)

    def top(self, method: str, n: int, share: float) -> metrics.Marks:
        if method == "hybrid":
            probable, extracted = (self._first(part, n) for part in _HYBRID_OF)
            rows = hybrid(probable, extracted, n, share)
        else:
            rows = self._first(method, n)
        marks = self.marks[rows.phrase]
        return metrics.Marks(
            owners(rows.offsets), rows.rank, rows.score, marks["right"], marks["kind"]
        )

    def curve(self, method: str, share: float) -> list[Figures]:
        lengths = range(1, LONGEST + 1)
        return [metrics.figures(self.top(method, n, share), self.wanted, n) for n in lengths]

    def method(self, method: str, share: float) -> MethodFigures:
        top = self.top(method, TOP, share)
        bands = metrics.bands(top.score, top.right)
        return MethodFigures(
            method,
            self.curve(method, share),
            metrics.calibration_error(bands),
            bands,
            metrics.thresholds(top, self.wanted),
        )

    def _first(self, method: str, n: int) -> Shortlist:
        rows = self.lists[self.options.question(method, n)]
        return rows.where(rows.rank < n)
