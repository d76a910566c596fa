"""The arguments and options with which every command reads documents."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from keywright.cli.terminal import say
from keywright.errors import InputError
from keywright.formats import ReadOptions, attach_comments, read
from keywright.formats.addresses import is_site
from keywright.formats.report import reporting
from keywright.records import Document

Inputs = Annotated[
    list[str],
    Parameter(
        name="INPUT...", help="Files, folders, archives or a WordPress site; - is standard input."
    ),
]
"""A command's first parameter, positional only: `def train(inputs: Inputs, /, *, ...)`."""
Comments = Annotated[
    Path | None,
    Parameter(
        help="A Disqus export, a table or a text file of comments, to be joined to their articles."
    ),
]


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading(ReadOptions):
    """A command takes these options as `reading: Reading = READING`.

    Parameters
    ----------
    untagged
        Take only the documents that have no keywords yet.
    skip_bad
        Pass over records and files that cannot be read, and list them.
    """

    by_id: Annotated[bool, Parameter(parse=False)] = False
    columns: Annotated[Mapping[str, str] | None, Parameter(parse=False)] = None
    withdrawals: Annotated[bool, Parameter(parse=False)] = False
    untagged: bool = False
    skip_bad: bool = False

    def wants(self, document: Document) -> bool:
        """Whether the command takes a document. Only those that store it take a withdrawn one."""
        if document.withdrawn:
            return self.withdrawals
        return not (self.untagged and document.keywords)

    def skip(self, error: InputError) -> None:
        """List what is bad if the user asked to go on, and stop at it if not."""
        if not self.skip_bad:
            raise error
        say(f"Skipped {InputError(error.problem, file=error.file, place=error.place)}")

    def options(self) -> dict[str, Any]:
        """The keyword arguments of `ReadOptions`."""
        return {field.name: getattr(self, field.name) for field in fields(ReadOptions)}


READING = Reading()


def name_of(given: str) -> str:
    """What a report or the history calls an input: not its folder, nor the user of a site."""
    if is_site(given):
        return given.partition("://")[2].rpartition("@")[2].rstrip("/")
    return "standard input" if given == "-" else Path(given).absolute().name


def read_inputs(
    inputs: Sequence[str], reading: Reading = READING, comments: Path | None = None
) -> Iterator[Document]:
    """Stream the documents of all the inputs, in order, and then say what was left out."""
    documents = _wanted(inputs, reading)
    return (
        attach_comments(documents, comments, encoding=reading.encoding) if comments else documents
    )


def _wanted(inputs: Sequence[str], reading: Reading) -> Iterator[Document]:
    with reporting() as report:
        for name in inputs:
            for document in read(name, on_bad=reading.skip, report=report, **reading.options()):
                if reading.wants(document):
                    yield document
                elif document.withdrawn:
                    report.leave_out("document", "trashed or deleted", document.id)
