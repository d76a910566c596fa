"""Folders, and zip and tar archives read as folders. Nothing is unpacked under its own name."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from keywright.formats.generators import is_beside_content, is_site_settings
from keywright.formats.limits import MOST_MEMBERS, check_unpacked
from keywright.formats.report import ReadReport
from keywright.formats.sources import Source, on_disk

# What tools keep beside a site's sources: copies, templates and other people's files.
_NOT_CONTENT = {"__MACOSX", "__pycache__", "node_modules", "_site", "_layouts", "_includes"}
_PACKAGES = {"vendor", "_vendor", "third_party", "bower_components", "site-packages"}
# Below one of these, `vendor` is a section of the site like any other.
_PAGES = {"content", "docs", "posts", "_posts", "blog"}
NO_PAGES = "templates, output or packages"


def _is_content(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in _NOT_CONTENT


def _reading_order(name: str) -> list[str]:
    """Sorts chapter 2 before chapter 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in name.split("/")]


def holds_no_pages(folder: Path) -> bool:
    """Whether it has a site's templates or output, or other people's packages."""
    folder = folder.absolute()
    packages = folder.name in _PACKAGES and _PAGES.isdisjoint(folder.parts[-4:])
    return packages or folder.name in _NOT_CONTENT or is_beside_content(folder)


def files_in(folder: Path, report: ReadReport) -> list[Path]:
    """The files in it and below it that may be its owner's texts, in reading order."""

    def refuse(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(filter(_is_content, folders))
        for name in [name for name in folders if holds_no_pages(Path(parent, name))]:
            report.leave_out("folder", NO_PAGES, str(Path(parent, name)))
            folders.remove(name)
        for file in (Path(parent, name) for name in names if _is_content(name)):
            if is_site_settings(file):
                report.leave_out("file", NO_PAGES, str(file))
            else:
                found.append(file)
    found.sort(key=lambda path: (_reading_order(path.as_posix()), path))
    return [path for path in found if path.is_file()]


def folder_members(folder: Path, report: ReadReport) -> list[Source]:
    """The files in a folder and below it. Those passed over are counted in `report`."""
    return [on_disk(path) for path in files_in(folder, report)]


def _content_of(members: dict[str, Source]) -> list[Source]:
    wanted = [name for name in members if all(map(_is_content, PurePosixPath(name).parts))]
    return [members[name] for name in sorted(wanted, key=lambda name: (_reading_order(name), name))]


@dataclass(frozen=True, slots=True)
class Package:
    """A zip archive's files by name. EPUB, Word and Excel files are such archives."""

    source: Source
    kind: str
    members: dict[str, Source]

    def part(self, name: str) -> Source:
        """The member of this name. Raises `InputError` if there is none."""
        if name not in self.members:
            problem = f"it is damaged, or not {self.kind}: {name or 'its main part'} is missing"
            raise self.source.error(problem, hint="Copy or export it again.")
        return self.members[name]


def _members(
    archive: Source, sizes: dict[str, int], opened: Callable[[str], IO[bytes]]
) -> dict[str, Source]:
    """Reading stops at a file's declared size, so their sum can be trusted."""
    if len(sizes) > MOST_MEMBERS:
        raise archive.error(f"it holds more than {MOST_MEMBERS:,} files", hint="Split it.")
    total = sum(sizes.values())
    check_unpacked(total, archive.allowance, archive.name)
    return {
        name: Source(
            f"{archive.name}/{name.removeprefix('./')}",
            archive.path / name.lstrip("/"),
            size,
            partial(opened, name),
            archive.allowance * size // max(total, 1),
            report=archive.report,
        )
        for name, size in sizes.items()
    }


@contextmanager
def opened_package(source: Source, kind: str) -> Iterator[Package]:
    """A zip file's members, for the length of a block. Errors call the file a `kind`."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    with source.open() as stream, ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if any(entry.flag_bits & 1 for entry in entries):
            raise source.error("it is locked with a password", hint="Unpack it first.")
        # The other methods are unpacked with no bound on a single step's output.
        if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
            raise source.error("it is packed by an unusual method", hint="Unpack it first.")
        sizes = {entry.filename: entry.file_size for entry in entries}
        yield Package(source, kind, _members(source, sizes, archive.open))


@contextmanager
def zip_members(source: Source) -> Iterator[list[Source]]:
    """The files of a zip archive, for the length of a block."""
    with opened_package(source, "a zip archive") as package:
        yield _content_of(package.members)


@contextmanager
def tar_members(source: Source) -> Iterator[list[Source]]:
    """The files of a tar archive, for the length of a block."""
    import shutil
    import tarfile
    import tempfile

    # A packed tar file can only be read forwards, so it is copied out to be read in order.
    with tempfile.TemporaryFile() as copy:
        with source.open() as stream:
            shutil.copyfileobj(stream, copy)
        copy.seek(0)
        with tarfile.open(fileobj=copy, mode="r:") as archive:
            entries = {entry.name: entry for entry in archive if entry.isfile()}

            def opened(name: str) -> IO[bytes]:
                return cast(IO[bytes], archive.extractfile(entries[name]))

            sizes = {name: entry.size for name, entry in entries.items()}
            yield _content_of(_members(source, sizes, opened))
