"""The options with which every command writes its results."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Literal, cast

from cyclopts import Parameter

from keywright.cli.terminal import Screen
from keywright.errors import InputError
from keywright.formats import replacing

_BY_ENDING = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".xml": "xml",
}
# Another program would open these, and find something else in them.
_UNWRITTEN = {".tsv", ".xls", ".ods", ".html", ".docx", ".pdf", ".yaml", ".parquet"}


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class Output:
    """A command takes these options as `output: Output = OUTPUT`.

    Parameters
    ----------
    file
        Write to this file instead of standard output.
    format
        If not given, it follows the output file's ending.
    """

    file: Annotated[Path | None, Parameter(name=("--output", "-o"))] = None
    format: Literal["table", "jsonl", "csv", "xlsx", "xml"] | None = None

    def chosen_format(self, default: str = "table", items: bool = False) -> str:
        """The format asked for. Only a command that writes documents as `items` has XML."""
        ending = Path(self.file.name.lower().removesuffix(".gz")).suffix if self.file else ""
        if not self.format and ending in _UNWRITTEN:
            hint = "End its name in .csv, .xlsx or .jsonl, or choose a --format."
            raise InputError(f"{ending} files are not written", file=str(self.file), hint=hint)
        format = self.format or _BY_ENDING.get(ending, default)
        if format == "xml" and not items:
            hint = "Choose csv, xlsx or jsonl."
            raise InputError("only documents and their keywords are written as XML", hint=hint)
        return format

    @contextmanager
    def stream(self, inputs: Iterable[str | Path | None]) -> Iterator[IO[bytes]]:
        """Where to write. A file appears only once it is whole, and never over an input."""
        if self.file is None or str(self.file) == "-":
            if self.format == "xlsx" and sys.stdout.isatty():
                raise InputError("a workbook cannot be shown", hint="Add --output FILE.xlsx.")
            sys.stdout.flush()
            yield cast(IO[bytes], Screen()) if sys.stdout.isatty() else sys.stdout.buffer
            sys.stdout.buffer.flush()
            return
        _check_apart(self.file, [Path(name) for name in inputs if name])
        with replacing(self.file) as stream:
            if self.file.suffix.lower() == ".gz":
                import gzip

                with gzip.open(stream, "wb") as packed:
                    yield cast(IO[bytes], packed)
            else:
                yield stream


OUTPUT = Output()


def _check_apart(file: Path, inputs: list[Path]) -> None:
    if not file.is_file():
        return
    for given in filter(Path.exists, inputs):
        if file.samefile(given) or given.resolve() in file.resolve().parents:
            raise InputError(
                "the output would replace a file that is read as input",
                file=str(file),
                hint="Give --output another name, outside the input's folder.",
            )
