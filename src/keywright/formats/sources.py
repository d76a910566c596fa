"""A file to be read, wherever it lies: on disk, in an archive, in an upload or in a pipe."""

import hashlib
import io
import os
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from keywright.errors import InputError
from keywright.formats.decoding import text_blocks
from keywright.formats.limits import LARGEST_PIECE, allowance, check_piece, check_unpacked
from keywright.formats.report import ReadReport
from keywright.records import Document

Found = Iterator[Document | InputError]
"""What a reader yields: it reports a bad record and goes on, and raises for a bad file."""


@dataclass(frozen=True, slots=True)
class Source:
    """A file's bytes, with what its reader needs to name it and to report on it."""

    name: str
    """What messages call it."""
    path: PurePosixPath
    """Where it lies, which tells it from every other file. Never opened."""
    size: int
    open: Callable[[], IO[bytes]]
    allowance: int
    """How far it may unpack. The files in an archive share the archive's allowance."""
    labels: "Source | None" = None
    """The file beside it that holds its keywords, as in an Annif corpus."""
    siblings: Container[PurePosixPath] = ()
    """The paths of the files that are read with it, from one folder or archive."""
    report: ReadReport = field(default_factory=ReadReport, compare=False)
    """Where the reader of this file says what it left out."""

    @property
    def ending(self) -> str:
        """The ending of its name, in lower case and without the dot."""
        return self.path.suffix.lower().lstrip(".")

    @property
    def id(self) -> str:
        """Survives edits to the file, and differs for two files of one name."""
        mark = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:8]
        name = os.fsencode("/".join(self.path.parts[1:][-2:])).decode(errors="replace")
        return f"{name}@{mark}"

    def error(self, problem: str, place: str = "", hint: str = "") -> InputError:
        """An error that names this file."""
        return InputError(problem, file=self.name, place=place, hint=hint)

    def leave_out(
        self, kind: str, why: str, name: str = "", place: str = "", hint: str = "", count: int = 1
    ) -> None:
        """Tell the user of something in this file, or of the file, that no document holds.

        `kind`, `why` and `hint` are as in `LeftOut`: fixed words, by which like things are counted
        together. `name` and `place` say which one it is.
        """
        where = ", ".join(filter(None, (self.name, place)))
        self.report.leave_out(
            kind, why, f"{name[:60]!r} in {where}" if name else where, hint, count
        )

    def head(self, size: int = 4096) -> bytes:
        """Its first `size` bytes."""
        with self.open() as stream:
            return stream.read(size)

    def content(self) -> bytes:
        """All its bytes. Raises `InputError` if they are too many to hold at once."""
        check_piece(self.size, self.name)
        content = self.head(LARGEST_PIECE + 1)
        check_piece(len(content), self.name)
        return content

    def blocks(self, encoding: str | None, keep_returns: bool = False) -> Iterator[str]:
        """Its text, a block at a time. With no `encoding`, that is detected."""
        with self.open() as stream:
            yield from text_blocks(stream, encoding, self.name, keep_returns)

    def text(self, encoding: str | None) -> str:
        """All its text. With no `encoding`, that is detected."""
        return "".join(text_blocks(io.BytesIO(self.content()), encoding, self.name))

    def lines(self, encoding: str | None, keep_returns: bool = False) -> Iterator[str]:
        """Lines without their endings. Only a line feed or a carriage return ends one."""
        unfinished: list[str] = []
        for block in self.blocks(encoding, keep_returns):
            *lines, rest = block.split("\n")
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished.clear()
                yield from lines
            unfinished.append(rest)
            check_piece(sum(map(len, unfinished)), self.name)
        if last := "".join(unfinished):
            yield last


def on_disk(path: Path) -> Source:
    """The source for the file at this path."""
    place = PurePosixPath(path.parent.resolve().as_posix(), path.name)
    size = path.stat().st_size
    return Source(str(path), place, size, lambda: path.open("rb"), allowance(size))


def in_memory(content: bytes, name: str) -> Source:
    """An upload. Its content stands in for a folder, to tell it from others of its name."""
    base = PurePosixPath(name.replace("\\", "/")).name or "upload"
    path = PurePosixPath(hashlib.sha256(content).hexdigest(), base)
    return Source(base, path, len(content), partial(io.BytesIO, content), allowance(len(content)))


_NO_FILE = in_memory(b"", "")


def without_file(name: str, report: ReadReport) -> Source:
    """What reports on documents that come from a program or a site."""
    return replace(_NO_FILE, name=name, report=report)


def spooled(stream: IO[bytes], name: str, spool: Path) -> Source:
    """A pipe, copied to a file so that it can be read more than once."""
    digest = hashlib.sha256()
    with spool.open("wb") as copy:
        while block := stream.read(1 << 20):
            digest.update(block)
            copy.write(block)
    return replace(on_disk(spool), name=name, path=PurePosixPath(digest.hexdigest(), "input"))


def gunzipped(source: Source) -> Source:
    """The source for a gzipped file's content, under its name less `.gz`."""
    path = source.path.with_suffix("") if source.ending == "gz" else source.path
    return replace(source, path=path, open=lambda: io.BufferedReader(_Gunzip(source), 1 << 16))


class _Gunzip(io.RawIOBase):
    """Unpacks as it is read, and stops at the limit: gzip does not declare a true size."""

    def __init__(self, source: Source) -> None:
        import gzip

        self.source = source
        self.packed = source.open()
        self.unpacked = gzip.GzipFile(fileobj=self.packed, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.unpacked.read(min(len(buffer), 1 << 20))
        check_unpacked(self.unpacked.tell(), self.source.allowance, self.source.name)
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self.packed.close()
        super().close()
