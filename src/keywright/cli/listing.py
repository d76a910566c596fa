"""Lists of a model's keywords, decisions and the like, as a table or as a file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import orjson
from cyclopts import Parameter

from keywright.cli.output import Output
from keywright.cli.ranking import FROM_1
from keywright.cli.terminal import one_line, padded, width

Limit = Annotated[int | None, FROM_1, Parameter(help="The most to list.")]

_WIDEST = 40


def show_list(
    records: Sequence[Any], rows: Iterator[Mapping[str, object]], output: Output, model: Path
) -> None:
    """A file has every field of the `records`, which are dataclasses; a table has the `rows`."""
    format = output.chosen_format()
    with output.stream([model]) as stream:
        if format == "table":
            stream.writelines(f"{line}\n".encode() for line in _table(list(rows)))
        elif format == "jsonl":
            stream.writelines(_json(record) + b"\n" for record in records)
        else:
            from keywright.formats.spreadsheets import WRITERS, rows_of

            plain = (rows_of(record, orjson.loads(_json(record))) for record in records)
            WRITERS[format](map(next, plain), stream)


def _json(record: Any) -> bytes:
    return orjson.dumps(asdict(record), default=str)


def _table(rows: Sequence[Mapping[str, object]]) -> Iterator[str]:
    columns = [
        _column(name, [row[name] for row in rows])
        for name in (rows[0] if rows else ())
        if any(row[name] != "" for row in rows)
    ]
    return ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def _column(name: str, values: Sequence[object]) -> list[str]:
    cells = [name, *(f"{v:.2f}" if isinstance(v, float) else one_line(str(v)) for v in values)]
    columns = min(max(map(width, cells)), _WIDEST)
    if isinstance(values[0], int | float):
        return [cell.rjust(columns) for cell in cells]
    return [padded(cell, columns) for cell in cells]
