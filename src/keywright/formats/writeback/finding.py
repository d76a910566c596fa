"""Which of the files that a user names may be tagged, and in which format."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from keywright.errors import InputError
from keywright.formats.catalogues.iso2709 import LEADER
from keywright.formats.folders import NO_PAGES, files_in, holds_no_pages
from keywright.formats.limits import LARGEST_PIECE, MB
from keywright.formats.options import ReadOptions
from keywright.formats.reading import READERS, explained, missing
from keywright.formats.report import ReadReport
from keywright.formats.sources import on_disk
from keywright.formats.web_page import FENCE
from keywright.formats.writeback import dspace
from keywright.formats.writeback.changes import Taggable
from keywright.formats.writeback.edits import LeftAlone

# By the reader of a format, the module here whose `opened` is its `Opener`.
_FORMATS = {"markdown": "headers", "xml": "items", "catalogues.marc_files": "marc_files"}
_HINT = (
    "Keywords can be written into Markdown, JATS, BITS, DocBook, WordPress, your own XML, MARC, "
    "ONIX, Dublin Core, and a DSpace export that is saved as CSV."
)
_IN_PARTS = (
    "Export it in parts, and tag each. This cuts MARC into files of 50,000 records: "
    "yaz-marcdump -n -s part -C 50000 FILE"
)
# Front matter would turn these into pages of the site.
_ABOUT_THE_FOLDER = re.compile(
    r"(?i)(readme|licen[cs]e|changelog|contributing|summary|code_of_\w+)([._-][a-z]{2}([_-]\w+)?)?"
)


def taggable_files(
    names: Iterable[str], options: ReadOptions, report: ReadReport | None = None
) -> Iterator[Taggable | InputError]:
    """Each file once, under whichever of its names comes first. `report` has those left alone."""
    report = report or ReadReport()
    seen: set[object] = set()
    for name in names:
        given = Path(name)
        if not given.exists():
            raise missing(name)
        if _among_no_pages(given):
            report.leave_out("folder" if given.is_dir() else "file", NO_PAGES, name)
            continue
        paths = files_in(given, report) if given.is_dir() else [given]
        # In a folder, only a file's own ending makes it one to be changed.
        paths = [
            path
            for path in paths
            if _format(path, options) and (path is given or _format(path, ReadOptions()))
        ]
        if not paths and given.is_file() and LEADER.match(on_disk(given).head()):
            # MARC under an ending of its system's own.
            yield from taggable_files([name], replace(options, input_format="mrc"), report)
        elif not paths:
            yield _no_place(given)
        for path in paths:
            status = path.stat()
            identity = (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
            try:
                if identity not in seen:
                    file = _opened(path, given, options, report)
                    seen.add(identity)
                    yield from file.editable.bad
                    yield file
            except LeftAlone as reason:
                report.leave_out("file", reason.args[0], str(path), *reason.args[1:])
            except InputError as error:
                yield error


def _no_place(given: Path) -> InputError:
    if READERS.get(given.suffix.lower().lstrip(".")) != "workbook":
        return InputError("it has no place for keywords", file=str(given), hint=_HINT)
    hint = (
        "Save a DSpace export as CSV UTF-8, which is what DSpace imports, and tag that. "
        "For any other, `suggest --output` writes a new workbook."
    )
    return InputError("a workbook is read, but never changed", file=str(given), hint=hint)


def _among_no_pages(given: Path) -> bool:
    """Judged from the working folder down, as a hook names every file that is to be committed."""
    own = given.absolute()
    below = [folder for folder in own.parents if Path.cwd() in folder.parents]
    return any(map(holds_no_pages, [own, *below] if given.is_dir() and given.name else below))


def _format(path: Path, options: ReadOptions) -> str | None:
    reader = READERS.get((options.input_format or path.suffix).lower().lstrip("."), "")
    if reader == "delimited":
        with explained(source := on_disk(path)):
            return "dspace" if dspace.HEADER.search(source.head().partition(b"\n")[0]) else None
    if reader == "web_page":
        with explained(source := on_disk(path)):
            return "headers" if FENCE.match(source.head().decode(errors="replace")) else None
    return _FORMATS.get(reader)


def _opened(path: Path, given: Path, options: ReadOptions, report: ReadReport) -> Taggable:
    if path is not given and not path.resolve().is_relative_to(given.resolve()):
        raise LeftAlone("a link that leads out of the folder")
    with explained(source := replace(on_disk(path), report=report)):
        if source.size > LARGEST_PIECE:
            problem = f"it has {source.size / MB:,.0f} MB, and `tag` takes {LARGEST_PIECE // MB}"
            raise source.error(f"{problem} at most", hint=_IN_PARTS)
        content = source.content()
        plain = not content.lstrip(b"\xef\xbb\xbf").startswith((b"---", b"+++", b"<?xml"))
        if path is not given and plain and _ABOUT_THE_FOLDER.fullmatch(path.stem):
            raise LeftAlone("notes on a folder")
        source = replace(source, open=partial(io.BytesIO, content))
        opener = import_module(f"keywright.formats.writeback.{_format(path, options)}").opened
        return Taggable(path, source, options, opener, opener(source, options))
