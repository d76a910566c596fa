"""An evaluation in words and tables, for the terminal and for the report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keywright.evaluation.results import KINDS, LONGEST, TOP, Evaluation

Row = Sequence[str]


@dataclass(frozen=True)
class FigureTable:
    """Cells of text, for the terminal or the report."""

    title: str
    header: Row
    rows: Sequence[Row]


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def _documents(count: int) -> str:
    return f"{count:,} document{'' if count == 1 else 's'}"


def summary(evaluation: Evaluation) -> str:
    """One sentence on what was tested against what."""
    design = evaluation.design
    how = (
        f"{design.folds}-fold cross-validation on an archive of {_documents(design.archive)}"
        if design.folds
        else f"A test against an archive of {_documents(design.archive)}"
    )
    each = sum(evaluation.keywords.values()) / evaluation.tested
    said = f"{how}: {evaluation.tested:,} scored, with {each:.1f} keywords on average."
    return said + f" Not scored: {design.untagged:,} with no keywords." * bool(design.untagged)


def warning(evaluation: Evaluation) -> str:
    """Why the figures should not be trusted; empty if they can be."""
    if not (seen := evaluation.design.also_in_archive):
        return ""
    return (
        f"The archive already holds {seen:,} of the {_documents(evaluation.tested)} tested, so "
        "these figures are too high. Test on other documents, or cross-validate."
    )


def headline(evaluation: Evaluation, n: int) -> FigureTable:
    """Each method's main figures for lists of `n`."""
    header = ("method", "precision", "recall", "F1", "±", f"nDCG@{TOP}", "calibration error")
    rows = []
    for method in evaluation.methods:
        at, ndcg = method.at(n), method.at(TOP).ndcg
        figures = at.precision, at.recall, at.f1, at.f1_margin, ndcg, method.calibration_error
        rows.append((method.method, *map(_figure, figures)))
    return FigureTable(f"With {n} keyword{'' if n == 1 else 's'} a document", header, rows)


def by_length(evaluation: Evaluation, figure: str, title: str) -> FigureTable:
    """One figure of each method, for every length of list."""
    rows = [
        (str(n), *(_figure(getattr(method.at(n), figure)) for method in evaluation.methods))
        for n in range(1, LONGEST + 1)
    ]
    header = ("keywords", *(method.method for method in evaluation.methods))
    return FigureTable(f"{title} by the number of keywords", header, rows)


def by_kind(evaluation: Evaluation, n: int, figure: str) -> FigureTable:
    """One figure of each method at `n`, for every kind of keyword."""
    total = sum(evaluation.keywords.values())
    rows = [
        (
            kind,
            f"{evaluation.keywords[kind] / total:.0%}",
            *(_figure(getattr(method.at(n).kinds[kind], figure)) for method in evaluation.methods),
        )
        for kind in KINDS
    ]
    header = ("kind", "share", *(method.method for method in evaluation.methods))
    return FigureTable(f"{figure.capitalize()} at {n} by the kind of keyword", header, rows)


def sweep(evaluation: Evaluation, n: int) -> FigureTable:
    """The hybrid's figures at `n`, for every share p."""
    figures = {each.share: each.by_length[n - 1] for each in evaluation.sweep}
    rows = [
        (f"{share:.1f}", *map(_figure, (at.precision, at.recall, at.f1)))
        for share, at in figures.items()
    ]
    title = f"The hybrid at {n} by its share p of extracted keywords"
    return FigureTable(title, ("p", "precision", "recall", "F1"), rows)


def thresholds(evaluation: Evaluation) -> FigureTable:
    """Only the default method's scores are meant as probabilities."""
    rows = [
        (f"{t.score:.1f}", f"{t.keywords_per_document:.1f}", *map(_figure, (t.precision, t.recall)))
        for method in evaluation.methods
        if method.method == "auto"
        for t in method.thresholds
    ]
    header = ("threshold", "keywords a document", "precision", "recall")
    return FigureTable("Tagging unattended with auto", header, rows)


def as_text(evaluation: Evaluation, n: int) -> str:
    """The main tables for lists of `n`, as the terminal shows them."""
    tables = (
        headline(evaluation, n),
        by_length(evaluation, "f1", "F1"),
        by_kind(evaluation, n, "recall"),
        sweep(evaluation, n),
        thresholds(evaluation),
    )
    blocks = ("\n".join(_lines(table)) for table in tables if table.rows)
    return "\n\n".join([summary(evaluation), *blocks]) + "\n"


def _lines(table: FigureTable) -> Iterator[str]:
    rows = [table.header, *table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield table.title
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)])
