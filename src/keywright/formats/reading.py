"""The one way in: any file, folder or archive to documents."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keywright.errors import InputError
from keywright.formats.addresses import is_site
from keywright.formats.catalogues.iso2709 import LEADER
from keywright.formats.folders import folder_members, tar_members, zip_members
from keywright.formats.limits import too_deep
from keywright.formats.options import OnBad, ReadOptions
from keywright.formats.report import ReadReport, accepted
from keywright.formats.sources import Found, Source, gunzipped, in_memory, on_disk, spooled
from keywright.formats.threads import with_clean_comments
from keywright.records import Document, content_id

if TYPE_CHECKING:
    from keywright.formats.given import Documents


# Each module has `read(source, options) -> Found`, and is imported when a file needs it.
_ENDINGS = {
    "json_records": "jsonl ndjson json",
    "delimited": "csv tsv tab",
    "workbook": "xlsx xlsm xlsb xls ods",
    "plain": "txt text",
    "markdown": "md markdown mdown mkd mdx qmd rmd",
    "web_page": "html htm xhtml",
    "xml": "xml nxml dbk docbook wxr rss atom marcxml mrx onix onx",
    "catalogues.marc_files": "mrc marc iso",
    "epub": "epub",
    "word": "docx docm",
    "pdf": "pdf",
    "subtitles": "srt vtt ass ssa",
}
READERS = {ending: module for module, endings in _ENDINGS.items() for ending in endings.split()}
_COLLECTIONS = {"json_records", "delimited", "workbook", "xml", "catalogues.marc_files"}
ARCHIVES = {"zip": zip_members, "tar": tar_members, "tgz": tar_members}
# In a folder these are refused, where pictures and the like are passed over: they hold prose.
_SAVE_AS = {"doc": "docx", "odt": "docx", "rtf": "docx", "wps": "docx", "mobi": "epub"}


def read(
    source: "os.PathLike[str] | Documents",
    *,
    on_bad: OnBad | None = None,
    report: ReadReport | None = None,
    **options: Any,
) -> Iterator[Document]:
    """Stream the documents of a file, a folder, an archive, `-` (standard input), or the
    WordPress site at an address such as `https://example.org`. A data frame or a list of dicts is
    read too, for when its columns need naming.

    The options are the fields of `ReadOptions`. A bad record or file raises `InputError`,
    unless `on_bad` is given: then it is told of each, and reading goes on. Whatever is left out
    is counted and named in `report`, or with no report in a logged warning at the end.
    """
    chosen = ReadOptions(**options)
    if not isinstance(source, str | os.PathLike):
        from keywright.formats.given import collected, table_of

        return accepted(partial(collected, table_of(source), chosen), on_bad, report)
    if is_site(source):
        from keywright.formats.wordpress.site import read_site

        return accepted(partial(read_site, str(source)), on_bad, report)
    return accepted(partial(_read_path, source, chosen), on_bad, report)


def read_updates(
    site: str, archive: Iterable[Document], report: ReadReport | None = None
) -> Iterator[Document]:
    """A WordPress site's new and changed public posts, and withdrawals of those public no more.

    `archive` has the documents that a model holds, and texts are fetched only where they differ.
    """
    from keywright.formats.wordpress.updates import updates

    return accepted(partial(updates, site, archive), None, report)


def read_bytes(
    content: bytes,
    name: str,
    *,
    on_bad: OnBad | None = None,
    report: ReadReport | None = None,
    **options: Any,
) -> Iterator[Document]:
    """As `read`, for an upload. The name only tells the format: no file is opened."""
    upload, chosen = in_memory(content, name), ReadOptions(**options)
    return accepted(lambda to: read_source(replace(upload, report=to), chosen), on_bad, report)


def missing(name: str | os.PathLike[str]) -> InputError:
    """The error for a name that no file or folder has."""
    prose = str(name).count(" ") > 1 and not re.search(r"[/\\]|\.\w+$", str(name))
    hint = "To give a text itself, pipe it in and name - as input." if prose else "Check the name."
    if re.fullmatch(r"([^/]+@)?(www\.[\w.-]+|[\w.-]+\.(com|org|net|cn|io|blog))(/.*)?", str(name)):
        hint = "For a WordPress site, start its address with https://."
    return InputError("there is no such file or folder", file=str(name), hint=hint)


@contextmanager
def opened(name: str | os.PathLike[str]) -> Iterator[Source]:
    """The file that a user named, which may be a pipe."""
    path = Path(name)
    if path.is_file() and name != "-":
        yield on_disk(path)
        return
    if name != "-" and not path.exists():
        raise missing(name)
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        if name == "-":
            yield spooled(sys.stdin.buffer, "standard input", Path(folder, "input"))
        else:
            with path.open("rb") as pipe:
                yield spooled(pipe, str(name), Path(folder, "input"))


def _read_path(name: str | os.PathLike[str], options: ReadOptions, report: ReadReport) -> Found:
    if name != "-" and os.fspath(name) and Path(name).is_dir():
        yield from _read_members(folder_members(Path(name), report), str(name), options, report)
    else:
        with opened(name) as source:
            yield from read_source(replace(source, report=report), options)


def read_source(source: Source, options: ReadOptions) -> Found:
    """The documents of one file or archive, with an error in place of what cannot be read."""
    try:
        with explained(source):
            source = unpacked(source)
            if source.ending in ARCHIVES:
                with ARCHIVES[source.ending](source) as members:
                    yield from _read_members(members, source.name, options, source.report)
            else:
                name = reader_of(source, options)
                found = _with_ids(import_module(f"keywright.formats.{name}").read(source, options))
                found = (
                    i if isinstance(i, InputError) else with_clean_comments(i, source)
                    for i in found
                )
                yield from _with_path(found, source, whole=name not in _COLLECTIONS)
    except InputError as error:
        yield error


def unpacked(source: Source) -> Source:
    """The source itself, or its content if it is gzipped."""
    return gunzipped(source) if source.head(2) == b"\x1f\x8b" else source


@contextmanager
def explained(source: Source) -> Iterator[None]:
    """Turns the ways in which any file can be broken into an error that names it."""
    try:
        yield
    except RecursionError:
        raise too_deep(source.name) from None
    except Exception as error:
        packing = type(error).__module__ in ("gzip", "zipfile", "tarfile")
        if packing or isinstance(error, EOFError | zlib.error):
            problem = f"it is damaged, or not what its name says ({error})"
            raise source.error(problem, hint="Copy or export it again.") from None
        if isinstance(error, OSError):
            raise source.error(f"it cannot be read ({error.strerror or error})") from None
        raise


def _read_members(
    members: Iterable[Source], name: str, options: ReadOptions, report: ReadReport
) -> Found:
    def wanted(member: Source) -> bool:
        path = member.path.with_suffix("") if member.ending == "gz" else member.path
        ending = path.suffix.lower().lstrip(".")
        return ending in READERS or ending in _SAVE_AS or bool(options.input_format and not ending)

    readable = []
    for member in _with_labels(replace(member, report=report) for member in members):
        if wanted(member):
            readable.append(member)
        else:
            member.leave_out("file", "not in a known format")
    if not readable:
        yield InputError("it holds no file that can be read", file=name, hint=_known_endings())
    siblings = {member.path for member in readable}
    for member in readable:
        for item in read_source(replace(member, siblings=siblings), options):
            if isinstance(item, InputError) and "--skip-bad" not in item.hint:
                item.hint = f"{item.hint} To go on without it, add --skip-bad.".lstrip()
            yield item


def _with_labels(members: Iterable[Source]) -> list[Source]:
    """Pairs each `x.txt` with its `x.tsv` or `x.key`, as in an Annif corpus."""
    by_path = {member.path: member for member in members}
    for path in [path for path in by_path if path.suffix == ".txt"]:
        for ending in (".key", ".tsv"):
            if labels := by_path.pop(path.with_suffix(ending), None):
                by_path[path] = replace(by_path[path], labels=labels)
    return list(by_path.values())


def _known_endings() -> str:
    return f"These formats are read: {', '.join(READERS)}."


def reader_of(source: Source, options: ReadOptions) -> str:
    """The module that reads this file."""
    ending = (options.input_format or source.ending or _guess_ending(source)).lower().lstrip(".")
    # Library systems give MARC any ending: `dat`, `out`, `001`, `txt`.
    vague = not options.input_format and READERS.get(ending, "plain") == "plain"
    if vague and LEADER.match(source.head(36)):
        ending = "mrc"
    if ending in READERS:
        return READERS[ending]
    if ending in _SAVE_AS:
        hint = f"Save it as .{_SAVE_AS[ending]}."
    else:
        hint = f"{_known_endings()} Name one with --input-format."
    raise source.error(f"the format {ending!r} is not known", hint=hint)


def _guess_ending(source: Source) -> str:
    """For a pipe, or a file whose name has no ending."""
    head = source.head().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    openings = {
        "json": rb"\{\s*[\"}]|\[\s*[{\"\]]",
        "html": rb"(?i)<!doctype html|<(html|body|p|div|h1)\b",
        "xml": rb"<[?!\w]",
        "pdf": rb"%PDF-",
        "vtt": rb"WEBVTT",
        "md": rb"---\r?\n",
    }
    return next((ending for ending, start in openings.items() if re.match(start, head)), "txt")


def _with_path(found: Found, source: Source, whole: bool) -> Found:
    """A file and its sections get its path, and what that says. A table's records do not."""
    path, own = str(source.path) if source.path.is_absolute() else "", source.id
    for item in found:
        if path and isinstance(item, Document) and (whole or item.id.startswith(own)):
            item = replace(item, path=path)
        if whole and isinstance(item, Document) and "_drafts" in source.path.parts:
            item = replace(item, published=False)
        yield item


def _with_ids(found: Found) -> Found:
    """Rows that say the same thing are still separate documents, so repeats are numbered."""
    seen: dict[str, int] = {}
    for item in found:
        if isinstance(item, Document) and not item.id:
            made = content_id(item)
            count = seen[made] = seen.get(made, 0) + 1
            item = replace(item, id=made if count == 1 else f"{made}-{count}")
        yield item
