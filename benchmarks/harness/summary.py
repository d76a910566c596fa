"""Measurements as Markdown tables."""

from collections.abc import Sequence

from contenders import Record

_ORDER = ("corpus", "job", "archive", "characters", "system")


def summary(rows: Sequence[Record]) -> str:
    parts = dict.fromkeys(row["part"] for row in rows)
    return "\n".join(f"## {p}\n\n{table([r for r in rows if r['part'] == p])}" for p in parts)


def table(rows: Sequence[Record]) -> str:
    names = {name: None for row in rows for name in row if name not in ("part", "settings")}
    first = [name for name in _ORDER if name in names]
    columns = [*first, *(name for name in names if name not in first)]
    ordered = sorted(rows, key=lambda row: [row.get(name, "") for name in first])
    cells = ([_cell(row.get(name, "")) for name in columns] for row in ordered)
    return "".join(
        f"| {' | '.join(line)} |\n" for line in (columns, ["---"] * len(columns), *cells)
    )


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.4f}" if value < 1 else f"{value:.3g}"
