"""What an evaluation finds. These records are also its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

LONGEST = 15
"""Lists of 1 to this many keywords are scored."""
TOP = 10
"""The length of list whose scores are checked as probabilities."""
KINDS = ("present", "absent", "new")
"""An archive keyword that the text has, one that it lacks, and a keyword new to the archive."""


@dataclass(frozen=True)
class KindFigures:
    """Keywords of one kind, counted over all documents. A share of nothing is None."""

    suggested: int
    precision: float | None
    recall: float | None


@dataclass(frozen=True)
class Figures:
    """The means over documents when `n` keywords are asked for."""

    n: int
    precision: float
    recall: float
    f1: float
    f1_margin: float
    """Half the width of the 95% confidence interval."""
    ndcg: float
    kinds: Mapping[str, KindFigures]


@dataclass(frozen=True)
class Band:
    """The suggestions in a tenth of the range of scores, and the share of them that are right."""

    suggestions: int
    mean_score: float
    right: float


@dataclass(frozen=True)
class Threshold:
    """What tagging unattended would give, keeping those of the top ten that reach a score."""

    score: float
    keywords_per_document: float
    precision: float | None
    recall: float


@dataclass(frozen=True)
class MethodFigures:
    """All that was measured of one method."""

    method: str
    by_length: Sequence[Figures]
    calibration_error: float
    bands: Sequence[Band]
    thresholds: Sequence[Threshold]

    def at(self, n: int) -> Figures:
        """The figures when `n` keywords are asked for."""
        return self.by_length[n - 1]


@dataclass(frozen=True)
class ShareFigures:
    """The hybrid method with a share p of its keywords from extraction."""

    share: float
    by_length: Sequence[Figures]


@dataclass(frozen=True)
class Design:
    """What was tested against what."""

    archive: int
    """Documents in the archive."""
    folds: int | None
    """None where the test documents are not the archive's own."""
    untagged: int
    """Documents that could not be scored, as they have no keywords."""
    also_in_archive: int = 0
    """Test documents whose title and text the archive has too."""


@dataclass(frozen=True)
class Evaluation:
    """The outcome of a test. Index it by a method's name for that method's figures."""

    design: Design
    tested: int
    keywords: Mapping[str, int]
    """How many of each kind the editors gave the tested documents."""
    methods: Sequence[MethodFigures]
    sweep: Sequence[ShareFigures]
    """Empty unless the hybrid is among the methods."""

    def __getitem__(self, method: str) -> MethodFigures:
        return {figures.method: figures for figures in self.methods}[method]
