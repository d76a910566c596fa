"""Folders, and zip and tar archives read as folders. Nothing is unpacked under its own name."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, cast

from keywright.formats.limits import MOST_MEMBERS, check_unpacked
from keywright.formats.sources import Source, on_disk

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

# What tools keep beside a site's sources: copies, templates and other people's files.
_NOT_CONTENT = {"__MACOSX", "__pycache__", "node_modules", "_site", "_layouts", "_includes"}


def _is_content(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in _NOT_CONTENT


def _reading_order(name: str) -> list[str]:
    """Sorts chapter 2 before chapter 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in name.split("/")]


def files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = filter(_is_content, folders)
        found += [Path(parent, name) for name in names if _is_content(name)]
    found.sort(key=lambda path: (_reading_order(path.as_posix()), path))
    return [path for path in found if path.is_file()]


def folder_members(folder: Path) -> list[Source]:
    return [on_disk(path) for path in files_in(folder)]


def _member_names(names: Sequence[str]) -> list[str]:
    wanted = {name for name in names if all(map(_is_content, PurePosixPath(name).parts))}
    return sorted(wanted, key=lambda name: (_reading_order(name), name))


def _check_count(count: int, source: Source) -> None:
    if count > MOST_MEMBERS:
        raise source.error(f"it holds more than {MOST_MEMBERS:,} files", cure="Split it.")


@dataclass(frozen=True, slots=True)
class Package:
    """A zip archive's files by name. EPUB, Word and Excel files are such archives."""

    source: Source
    kind: str
    members: dict[str, Source]

    def part(self, name: str) -> Source:
        if name not in self.members:
            problem = f"it is damaged, or not {self.kind}: {name or 'its main part'} is missing"
            raise self.source.error(problem, cure="Copy or export it again.")
        return self.members[name]


@contextmanager
def opened_package(source: Source, kind: str) -> Iterator[Package]:
    from zipfile import ZipFile

    with source.open() as stream, ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        _check_count(len(entries), source)
        # Reading stops at an entry's declared size, so the sum can be trusted.
        check_unpacked(sum(entry.file_size for entry in entries), source.size, source.name)
        members = {entry.filename: _zip_member(source, archive, entry) for entry in entries}
        yield Package(source, kind, members)


def _zip_member(source: Source, archive: "ZipFile", entry: "ZipInfo") -> Source:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if entry.flag_bits & 1:
        raise source.error("it is locked with a password", cure="Unpack it first.")
    # The other methods are unpacked with no bound on a single step's output.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise source.error("it is packed by an unusual method", cure="Unpack it first.")
    name = entry.filename.lstrip("/")
    opener = partial(archive.open, entry)
    return Source(f"{source.name}/{name}", source.path / name, entry.file_size, opener)


@contextmanager
def zip_members(source: Source) -> Iterator[list[Source]]:
    with opened_package(source, "a zip archive") as package:
        yield [package.part(name) for name in _member_names(list(package.members))]


@contextmanager
def tar_members(source: Source) -> Iterator[list[Source]]:
    import shutil
    import tarfile
    import tempfile

    # A packed tar file can only be read forwards, so it is copied out to be read in order.
    with tempfile.TemporaryFile() as copy:
        with source.open() as stream:
            shutil.copyfileobj(stream, copy)
        copy.seek(0)
        with tarfile.open(fileobj=copy, mode="r:") as archive:
            entries = {entry.name.lstrip("/"): entry for entry in archive if entry.isfile()}
            _check_count(len(entries), source)
            check_unpacked(sum(entry.size for entry in entries.values()), source.size, source.name)

            def opened(name: str) -> IO[bytes]:
                return cast(IO[bytes], archive.extractfile(entries[name]))

            yield [
                Source(
                    f"{source.name}/{name}",
                    source.path / name,
                    entries[name].size,
                    partial(opened, name),
                )
                for name in _member_names(list(entries))
            ]
