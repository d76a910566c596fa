"""Data frames and series, of any library that Narwhals knows, as rows of Python values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from keywright.errors import InputError
from keywright.formats.field_names import part_of


@dataclass(frozen=True)
class FrameRows:
    """A frame's column names, and its rows with a value for each."""

    names: list[str]
    rows: Iterable[tuple[Any, ...]]
    series: bool
    """Whether it is a series, whose values are then the first column, called `text`."""


def opened_frame(given: Any) -> FrameRows | None:
    """The rows of a frame or a series, with pandas's index where it says something; else None."""
    import narwhals.stable.v2 as nw
    from narwhals.exceptions import DuplicateError

    try:
        frame: Any = nw.from_native(given, allow_series=True, pass_through=True)
    except DuplicateError:
        raise InputError("two columns have the same name", hint="Rename one of them.") from None
    if series := isinstance(frame, nw.Series):
        if frame.dtype.is_numeric() and frame.null_count() < len(frame):
            raise InputError("the series holds numbers, not texts", hint="Give a column of text.")
        frame = frame.alias("text").to_frame()
    elif isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    elif not isinstance(frame, nw.DataFrame):
        return None
    names, rows = [str(name) for name in frame.columns], frame.iter_rows()
    if len(names) == 1 and not part_of(names[0]):
        names = ["text"]
    index: Any = nw.maybe_get_index(frame)
    for level in map(index.get_level_values, range(index.nlevels)) if index is not None else ():
        if name := _name_of_index(level, names):
            names, rows = [*names, name], _beside(rows, level)
    return FrameRows(names, rows, series)


def _beside(rows: Iterable[tuple[Any, ...]], column: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    return ((*row, value) for row, value in zip(rows, column, strict=True))


def _name_of_index(index: Any, columns: list[str]) -> str:
    """A level is the column that it was made from, or else the id. Row numbers are neither."""
    name = str(index.name or "")
    if name in columns or not (name or index.inferred_type == "string"):
        return ""
    if part_of(name):
        return name
    tells_apart = index.inferred_type in ("string", "integer") and index.is_unique
    return "id" if tells_apart and "id" not in map(part_of, columns) else name
