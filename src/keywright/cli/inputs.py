"""The arguments and options with which every command reads documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any

from cyclopts import Parameter

from keywright.cli.terminal import counted, say
from keywright.errors import InputError
from keywright.formats import ReadOptions, read
from keywright.records import Document

Inputs = Annotated[
    list[str],
    Parameter(name="INPUT", help="Files, folders or archives; - is standard input."),
]
"""A command's first parameter, positional only: `def train(inputs: Inputs, /, *, ...)`."""


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading(ReadOptions):
    """A command takes these options as `reading: Reading = READING`.

    Parameters
    ----------
    skip_bad
        Pass over records and files that cannot be read, and list them.
    """

    skip_bad: bool = False

    def options(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(ReadOptions)}


READING = Reading()


def read_inputs(inputs: Sequence[str], reading: Reading = READING) -> Iterator[Document]:
    """Stream the documents of all the inputs, in order."""
    skipped = 0

    def skip(error: InputError) -> None:
        nonlocal skipped
        skipped += 1
        say(f"Skipped {InputError(error.problem, file=error.file, place=error.place)}")

    for name in inputs:
        yield from read(name, on_bad=skip if reading.skip_bad else None, **reading.options())
    if skipped:
        say(f"Skipped {counted(skipped, 'bad record')} in all.")
