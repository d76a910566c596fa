"""What readers left out of the files that they read, and how they understood each table."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from keywright.errors import InputError
from keywright.formats.options import OnBad
from keywright.records import Document

_NAMED = 10
_LONGEST_NAME = 200
_MOST_TABLES = 100


@dataclass(slots=True)
class LeftOut:
    """Things of one kind that were left out for one reason."""

    kind: str
    """A noun that takes `s`: `row`, `column`, `key`, `sheet`, `comment`, `subject`, `file`…"""
    why: str
    """What follows `left out as`, true of one or of many: `spam`, `hidden`, `not recognised`."""
    hint: str = ""
    """How to have them read, where there is a way."""
    count: int = 0
    named: list[str] = field(default_factory=list)
    """The first few, each by its name and place."""

    def __str__(self) -> str:
        things = f"{self.count:,} {self.kind}{'s' * (self.count != 1)}"
        files = [name.partition("' in ")[2] for name in self.named]
        # A file is named once, after the last of a run of things in it.
        named = (
            name.removesuffix(f" in {file}") if file and file == following else name
            for name, file, following in zip(self.named, files, [*files[1:], ""], strict=True)
        )
        names = "; ".join(named) + "; …" * (len(self.named) >= _NAMED < self.count)
        return f"{things} left out as {self.why}: {names}. {self.hint}".rstrip()


@dataclass(frozen=True, slots=True)
class Column:
    """A table's column, or a key of JSON objects, and what it was taken for."""

    name: str
    part: str
    """`id`, `title`, `text`, `keywords` and so on; empty for one that was not used."""
    example: str = ""
    """The opening of its first value."""


@dataclass(frozen=True, slots=True)
class Header:
    """How one table was understood."""

    file: str
    place: str
    """Where its header is, such as `sheet 'Posts', row 3`."""
    columns: Sequence[Column]


@dataclass(slots=True)
class ReadReport:
    """Give one to `read` as `report`. It is filled as the documents are read."""

    left_out: list[LeftOut] = field(default_factory=list)
    headers: list[Header] = field(default_factory=list)
    """Those of the first hundred tables. One is here even if its table is then refused."""

    def leave_out(self, kind: str, why: str, name: str, hint: str = "", count: int = 1) -> None:
        """Count what was left out, under a `name` that lets its owner find it."""
        entry = next((e for e in self.left_out if e.kind == kind and e.why == why), None)
        if entry is None:
            self.left_out.append(entry := LeftOut(kind, why, hint))
        entry.count += count
        name = name if len(name) <= _LONGEST_NAME else f"…{name[-_LONGEST_NAME:]}"
        if len(entry.named) < _NAMED and name not in entry.named:
            entry.named.append(name)

    def add_header(self, header: Header) -> None:
        """Note how a table was understood."""
        if len(self.headers) < _MOST_TABLES:
            self.headers.append(header)


@contextmanager
def reporting(report: ReadReport | None = None) -> Iterator[ReadReport]:
    """The caller's report; or else a new one, which is logged as warnings when the work is done."""
    own = ReadReport()
    yield report or own
    for entry in own.left_out:
        logging.getLogger("keywright").warning("%s", entry)


def accepted(
    reading: Callable[[ReadReport], Iterator[Document | InputError]],
    on_bad: OnBad | None,
    report: ReadReport | None,
) -> Iterator[Document]:
    """The documents that a reader finds. Its errors go to `on_bad`, or else are raised."""
    with reporting(report) as report:
        for item in reading(report):
            if isinstance(item, Document):
                yield item
            elif on_bad:
                on_bad(item)
            else:
                raise item
