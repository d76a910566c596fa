"""Line and bar charts as SVG that needs no script, style sheet or font file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

WIDTH, HEIGHT = 340, 280
PALETTE = ("#0b62c4", "#d9730d", "#1a9670", "#b8508f", "#7a808a", "#8a6d1d")
"""The first is for Keywright's default. Dashes tell lines apart where colour does not."""

_DASHES = ("none", "none", "5 3", "2 2", "7 2 2 2", "9 3")
_INK, _FAINT, _RULE = "#1f2630", "#5b6573", "#e2e6eb"
_LEFT, _RIGHT, _TOP, _FOOT = 50, 16, 34, 40
_LINE = 16  # the height of a row of the legend
_BAR = 24  # of a bar with the gap below it
_CHARACTER = 6  # about the width of one, at the size of a label


@dataclass(frozen=True)
class Series:
    """One named line of (x, y) points."""

    name: str
    points: Sequence[tuple[float, float]]
    style: int
    """A position in PALETTE."""


@dataclass(frozen=True)
class Axis:
    """How one side of a chart is labelled and scaled."""

    label: str = ""
    ticks: Sequence[float] = ()
    """They also set its ends. If not given, they are round numbers that cover the points."""
    log: bool = False


@dataclass(frozen=True)
class Bar:
    """One named value, with a position in PALETTE."""

    name: str
    value: float
    style: int


@dataclass(frozen=True)
class Chart:
    """A title and the SVG shapes under it."""

    title: str
    shapes: str
    height: int = HEIGHT


@dataclass(frozen=True)
class _Scale:
    ticks: Sequence[float]
    start: float
    end: float
    log: bool

    def __call__(self, value: float) -> float:
        ends = (value, self.ticks[0], self.ticks[-1])
        at, low, high = map(math.log, ends) if self.log else ends
        return round(self.start + (self.end - self.start) * (at - low) / (high - low), 1)


def round_ticks(highest: float) -> list[float]:
    """From zero to just past `highest`, in about five round steps."""
    rough = (highest or 1) / 6
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [step * n for n in range(math.ceil(round((highest or 1) / step, 6)) + 1)]


def _scale(axis: Axis, values: Sequence[float], start: float, end: float) -> _Scale:
    if axis.ticks:
        ticks = axis.ticks
    elif axis.log:
        lowest = math.floor(math.log10(min(values)))
        highest = max(math.ceil(math.log10(max(values))), lowest + 1)
        ticks = [10.0**power for power in range(lowest, highest + 1)]
    else:
        ticks = round_ticks(max(values, default=0))
    return _Scale(ticks, start, end, axis.log)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _tick(value: float) -> str:
    size, suffix = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / size:.4g}{suffix}"


def _text(x: float, y: float, words: str, anchor: str = "start", fill: str = _FAINT) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def _stroke(points: Sequence[tuple[float, float]], style: int) -> str:
    return (
        f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none"'
        f' stroke="{PALETTE[style]}" stroke-width="{1.6 if style else 2.4}"'
        f' stroke-dasharray="{_DASHES[style]}" stroke-linejoin="round"/>'
    )


def lines(title: str, series: Sequence[Series], x: Axis, y: Axis) -> Chart:
    """A line chart of the series, with a legend."""
    legend, top = _legend(series)
    points = [point for each in series for point in each.points]
    across = _scale(x, [point[0] for point in points], _LEFT, WIDTH - _RIGHT)
    up = _scale(y, [point[1] for point in points], HEIGHT - _FOOT, top + 6)
    shapes = [*legend, *_axes(across, up, x.label, y.label)]
    for each in reversed(series):  # so that the first is on top
        shapes.append(_stroke([(across(a), up(b)) for a, b in each.points], each.style))
        shapes += (
            f'<circle cx="{across(a)}" cy="{up(b)}" r="2" fill="{PALETTE[each.style]}"'
            f' stroke="transparent" stroke-width="8">'
            f"<title>{escape(each.name)} at {_number(a)}: {_number(b)}</title></circle>"
            for a, b in each.points
        )
    return Chart(title, "".join(shapes))


def _legend(series: Sequence[Series]) -> tuple[list[str], float]:
    """The shapes, and the height at which they end."""
    shapes: list[str] = []
    x, y = 8, _TOP
    for each in series:
        room = 32 + _CHARACTER * len(each.name)
        if x + room > WIDTH + 8:
            x, y = 8, y + _LINE
        shapes += _stroke([(x, y), (x + 18, y)], each.style), _text(x + 22, y + 4, each.name)
        x += room
    return shapes, y + _LINE


def _axes(across: _Scale, up: _Scale, x_label: str, y_label: str) -> Iterator[str]:
    for number, tick in enumerate(up.ticks):
        colour = _RULE if number else _FAINT
        yield f'<path d="M{across.start} {up(tick)}H{across.end}" stroke="{colour}"/>'
        yield _text(across.start - 6, up(tick) + 4, _tick(tick), "end")
    for tick in across.ticks:
        yield _text(across(tick), up.start + 15, _tick(tick), "middle")
    yield _text((across.start + across.end) / 2, up.start + 32, x_label, "middle")
    turned = _text(-(up.start + up.end) / 2, 11, y_label, "middle")
    yield f'<g transform="rotate(-90)">{turned}</g>'


def bars(title: str, shown: Sequence[Bar], note: str = "", full: float = 0) -> Chart:
    """Bars lying on their side. One of the value `full`, or else the longest, fills the width."""
    left = 18 + _CHARACTER * max(len(bar.name) for bar in shown)
    across = _Scale((0, full or max(bar.value for bar in shown)), left, WIDTH - 52, log=False)
    shapes = [_text(8, _TOP + 2, note)]
    for number, bar in enumerate(shown):
        end, y = across(bar.value), _TOP + 14 + number * _BAR
        shapes += (
            _text(left - 6, y + 13, bar.name, "end", _INK),
            f'<rect x="{left}" y="{y}" width="{max(1, end - left):.1f}" height="{_BAR - 6}"'
            f' fill="{PALETTE[bar.style]}"/>',
            _text(end + 5, y + 13, _number(bar.value) if bar.value >= 1 else f"{bar.value:.3f}"),
        )
    return Chart(title, "".join(shapes), _TOP + 22 + len(shown) * _BAR)


def svg(charts: Sequence[Chart], columns: int = 3) -> str:
    """One image with the charts in rows. It can stand alone or inside a page."""
    row = max(chart.height for chart in charts)
    width, height = WIDTH * min(columns, len(charts)), row * math.ceil(len(charts) / columns)
    panels = (
        f'<g transform="translate({n % columns * WIDTH} {n // columns * row})">'
        f'<g font-size="13" font-weight="600">{_text(8, 18, chart.title, fill=_INK)}</g>'
        f"{chart.shapes}</g>"
        for n, chart in enumerate(charts)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" font-size="11"'
        f' role="img" aria-label="{escape("; ".join(chart.title for chart in charts))}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(panels)}</svg>'
    )
