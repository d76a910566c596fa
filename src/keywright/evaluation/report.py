"""An evaluation as one HTML page, with figures 2 to 7 of Li, Feng and Zhang for this archive."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files

from keywright.evaluation import charts, tables
from keywright.evaluation.charts import Axis, Bar, Chart, Series
from keywright.evaluation.results import KINDS, LONGEST, TOP, Evaluation, Figures
from keywright.suggesting import METHODS

_MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_LENGTHS = Axis("keywords suggested", range(1, LONGEST + 1, 2))
_KINDS = {
    "present": "In the archive and in the text",
    "absent": "In the archive, not in the text",
    "new": "New to the archive",
}


def as_html(evaluation: Evaluation, n: int, subject: str) -> str:
    """`n` is the number of keywords for the headline, and `subject` names what was tested."""
    warning = tables.warning(evaluation)
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Keywright evaluation: {escape(subject)}</title>\n<style>\n{style}</style>",
        f"<header><p>Keywright evaluation</p><h1>{escape(subject)}</h1>",
        f"<p>{tables.summary(evaluation)}</p></header>\n<main>",
        f'<p class="warning">{warning}</p>' * bool(warning),
        *_overview(evaluation, n),
        *_methods(evaluation),
        *_kinds(evaluation, n),
        *_scores(evaluation),
        *_sweep(evaluation, n),
        "</main>\n<footer>Figures 2 to 7 are numbered as in Yuejun Li, Xiao Feng and Shuwu Zhang,"
        " <cite>A Practical Keyword Recommendation Method based on Probability in Digital"
        " Publication Domain</cite>.</footer>\n</html>\n",
    ]
    return "\n".join(filter(None, parts))


def _overview(evaluation: Evaluation, n: int) -> Iterator[str]:
    method = evaluation.methods[0]
    at, best = method.at(n), max(method.by_length, key=lambda figures: figures.f1)
    cards = {
        f"of the top {n} from <b>{method.method}</b> are the editors’ own": f"{at.precision:.0%}",
        f"of the editors’ keywords are in the top {n}": f"{at.recall:.0%}",
        f"F1 at {n}, give or take {at.f1_margin:.3f}": f"{at.f1:.3f}",
        f"is the number of keywords with the best F1, {best.f1:.3f}": str(best.n),
    }
    items = (f"<li><strong>{figure}</strong> {words}</li>" for words, figure in cards.items())
    yield f'<ul class="cards">{"".join(items)}</ul>'
    yield _table(tables.headline(evaluation, n))
    yield (
        '<p class="note">A suggestion is right only if the editors gave that very keyword, so a'
        " fitting one that they passed over counts as wrong. ± is the 95% margin of F1.</p>"
    )


def _methods(evaluation: Evaluation) -> Iterator[str]:
    yield _section("The methods side by side", "Longer lists find more, and are right less often.")
    curves = {(m.method, METHODS.index(m.method)): m.by_length for m in evaluation.methods}
    yield _row(_figures(curves, first=2))
    titles = _MEASURES | {"ndcg": "nDCG"}
    yield _details([tables.by_length(evaluation, *named) for named in titles.items()])


def _kinds(evaluation: Evaluation, n: int) -> Iterator[str]:
    yield _section(
        "Present, absent and new keywords",
        f"The share of each kind that is found in the top {n}. Extraction cannot find a keyword"
        " that the text lacks, and the archive cannot offer one that it has never seen.",
    )
    total = sum(evaluation.keywords.values())
    yield _row(
        [
            charts.bars(
                _KINDS[kind],
                [
                    Bar(m.method, m.at(n).kinds[kind].recall or 0, METHODS.index(m.method))
                    for m in evaluation.methods
                ],
                note=f"{evaluation.keywords[kind] / total:.0%} of the editors’ keywords",
                full=1,
            )
            for kind in KINDS
        ]
    )
    yield _details([tables.by_kind(evaluation, n, figure) for figure in ("recall", "precision")])


def _scores(evaluation: Evaluation) -> Iterator[str]:
    if not (table := tables.thresholds(evaluation)).rows:
        return
    auto, unit = evaluation["auto"], charts.round_ticks(1)
    yield _section(
        "Can the scores be trusted?",
        f"Of the suggestions that score 0.7, 70% should be right. Over the top {TOP}, the scores"
        f" of <b>auto</b> are off by {auto.calibration_error:.3f} on average.",
    )
    series = [
        Series("auto", [(band.mean_score, band.right) for band in auto.bands], 0),
        Series("ideal", [(0, 0), (1, 1)], 4),
    ]
    chart = charts.lines("Calibration", series, Axis("score", unit), Axis("share right", unit))
    yield f'<div class="row">{charts.svg([chart])}{_table(table)}</div>'


def _sweep(evaluation: Evaluation, n: int) -> Iterator[str]:
    if not evaluation.sweep:
        return
    yield _section(
        "The hybrid’s share of extracted keywords",
        "At p = 0 the hybrid is the probability method, and at p = 1 it is TextRank.",
    )
    sweep = enumerate(evaluation.sweep)
    yield _row(_figures({(f"p = {s.share:g}", at): s.by_length for at, s in sweep}, first=5))
    yield _details([tables.sweep(evaluation, n)])


def _figures(curves: Mapping[tuple[str, int], Sequence[Figures]], first: int) -> list[Chart]:
    """`curves` are keyed by their name and style."""
    return [
        charts.lines(
            f"Figure {number}. {title}",
            [
                Series(name, [(at.n, getattr(at, measure)) for at in curve], style)
                for (name, style), curve in curves.items()
            ],
            _LENGTHS,
            Axis(),
        )
        for number, (measure, title) in enumerate(_MEASURES.items(), first)
    ]


def _section(title: str, lead: str) -> str:
    return f"<h2>{title}</h2>\n<p>{lead}</p>"


def _row(drawn: Sequence[Chart]) -> str:
    return f'<div class="row">{"".join(charts.svg([chart]) for chart in drawn)}</div>'


def _details(shown: Sequence[tables.FigureTable]) -> str:
    inside = "".join(map(_table, shown))
    return f'<details><summary>The numbers</summary><div class="tables">{inside}</div></details>'


def _table(table: tables.FigureTable) -> str:
    header = "".join(f'<th scope="col">{name}</th>' for name in table.header)
    rows = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in table.rows
    )
    return (
        f'<div class="table"><table><caption>{table.title}</caption>'
        f"<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
