"""Records as a data frame, or as tables in a notebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from html import escape
from importlib.util import find_spec
from typing import Any

from keywright.errors import InputError

_LIBRARIES = ("pandas", "polars", "pyarrow")
_MOST_ROWS, _LONGEST_CELL = 30, 200
_LEFT = 'style="text-align:left"'
_BAR = "background:linear-gradient(90deg,#4a90d955 {0:.0%},transparent {0:.0%})"


def values_of(record: Any) -> dict[str, Any]:
    """Every field that a dataclass shows, as plain lists and dicts with the same keys for all."""
    return {each.name: _nested(getattr(record, each.name)) for each in fields(record) if each.repr}


def _nested(value: Any) -> Any:
    if is_dataclass(value):
        return values_of(value)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return list(map(_nested, value))
    return bool(value) if isinstance(value, int) and type(value) is not int else value


def frame_of(rows: Iterable[Mapping[str, Any]], always: Sequence[str], library: str | None) -> Any:
    """A frame with the columns named `always`, and each other one that some row fills."""
    import narwhals.stable.v2 as nw

    chosen: Any = next(filter(find_spec, [n for n in _LIBRARIES if library in (n, None)]), None)
    if chosen is None:
        problem = f"there is no {library or 'library'} to make a frame with"
        raise InputError(problem, hint=f"Install and name one of {', '.join(_LIBRARIES)}.")
    rows = list(rows)
    columns = {name: [row.get(name) for row in rows] for name in _filled(rows, always)}
    return nw.from_dict(columns, backend=chosen).to_native()


def _filled(rows: Sequence[Mapping[str, Any]], always: Sequence[str] = ()) -> list[str]:
    said = {name for row in rows for name, value in row.items() if value not in (None, "", [], {})}
    names = dict.fromkeys([*always, *(name for row in rows for name in row)])
    return [name for name in names if name in said or name in always]


def html_of(result: Any) -> str:
    """A result's own fields in a line, then a table for each of its lists. Text stays text."""
    values = values_of(result)
    about = " · ".join(
        f"{name}: <b>{_text(value)}</b>"
        for name, value in values.items()
        if value and not isinstance(value, list)
    )
    tables = "".join(_table(name, rows) for name, rows in values.items() if _are_records(rows))
    # Jupyter would set whatever stands between two dollar signs as a formula.
    opening = '<div class="tex2jax_ignore mathjax_ignore">'
    return f"{opening}{about and f'<p>{about}</p>'}{tables or '<p>Nothing was found.</p>'}</div>"


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _table(caption: str, records: list[dict[str, Any]]) -> str:
    rows = [dict(_cells(record)) for record in records[:_MOST_ROWS]]
    names = _filled(rows)
    if len(records) > len(rows):
        caption = f"{caption}: the first {len(rows)} of {len(records):,}"
    head = "".join(f"<th {_LEFT}>{name}</th>" for name in names)
    body = "".join(f"<tr>{''.join(_cell(n, row.get(n)) for n in names)}</tr>" for row in rows)
    parts = f"<caption {_LEFT}>{caption}</caption><thead><tr>{head}</tr></thead>"
    return f"<table>{parts}<tbody>{body}</tbody></table>"


def _cells(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """What fits in a cell: words and numbers, and a list of records by their names."""
    for name, value in record.items():
        if name == "spans":
            yield "in text", f"{len(value)}×" if value else ""
        elif isinstance(value, dict):
            yield from ((f"{name}: {part}", cell) for part, cell in _cells(value))
        elif isinstance(value, list):
            yield name, "; ".join(filter(None, map(_name, value)))
        else:
            yield name, value


def _name(item: Any) -> str:
    if isinstance(item, dict):
        return next((item[key] for key in ("keyword", "text", "title", "id") if item.get(key)), "")
    return item if isinstance(item, str) else ""


def _cell(name: str, value: Any) -> str:
    if name == "score":
        return f'<td style="min-width:6em;text-align:left;{_BAR.format(value)}">{value:.2f}</td>'
    return f"<td {_LEFT}>{_text(value)}</td>"


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)
    return escape(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")
