"""Keywords written back into the files that the documents came from."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from keywright.errors import InputError
from keywright.formats.decoding import declared_encoding
from keywright.formats.folders import files_in
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.reading import READERS, explained, missing
from keywright.formats.sources import Source, on_disk
from keywright.formats.writeback import items, posts
from keywright.formats.writeback.edits import Edit, Place, applied, exact_text, unified_diff
from keywright.formats.writing import replacing
from keywright.records import Document, keyword_key

_PLACES = {"markdown": posts.places, "xml": items.places}
# Front matter would turn these into pages of the site.
_ABOUT_THE_FOLDER = re.compile(r"(?i)readme|licen[cs]e|changelog|contributing|summary|code_of_\w+")
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_HINT = "Keywords can be written into Markdown, JATS, BITS, DocBook, WordPress and your own XML."


@dataclass(frozen=True, slots=True)
class Change:
    """What would become of one file."""

    path: Path
    before: bytes
    after: bytes
    diff: list[str]
    documents: int
    keywords: int

    def write(self) -> None:
        if self.path.read_bytes() != self.before:
            problem = "it was changed by someone else while the keywords were being chosen"
            raise InputError(problem, file=str(self.path), hint="Run the command again.")
        with replacing(self.path) as stream:
            stream.write(self.after)


@dataclass(frozen=True, slots=True)
class Taggable:
    """A file, and the documents in it that can be given keywords."""

    path: Path
    content: bytes
    text: str
    options: ReadOptions
    """With the encoding that the file has."""
    places: list[Place]

    @property
    def documents(self) -> list[Document]:
        return [place.document for place in self.places]

    def with_keywords(self, keywords: Iterable[Sequence[str]]) -> Change | None:
        """The change that gives each document those of its keywords that it lacks, if any."""
        with explained(on_disk(self.path)):
            edits = sorted(
                edit
                for place, words in zip(self.places, keywords, strict=True)
                if (new := _lacking(place.document, words)) and (edit := place.add(new))
            )
            if not edits:
                return None
            after = self._encoded(edits)
            added = self._added(after)
        diff = list(unified_diff(self.path.as_posix(), self.text, edits))
        return Change(self.path, self.content, after, diff, len(edits), added)

    def _encoded(self, edits: list[Edit]) -> bytes:
        xml = _reader(self.path, self.options) == "xml"
        errors = "xmlcharrefreplace" if xml else "strict"
        try:
            return applied(self.text, edits).encode(self.options.encoding or "utf-8", errors)
        except UnicodeEncodeError:
            problem = f"a keyword cannot be written in its encoding, {self.options.encoding}"
            raise InputError(problem, file=str(self.path), hint="Save it as UTF-8.") from None

    def _added(self, after: bytes) -> int:
        """Reads the new content back, to be sure that it has more keywords and is else the same."""
        try:
            reread = _taggable(self.path, after, self.options)
        except InputError:
            reread = None
        old, new = self.documents, reread.documents if reread else []
        if len(old) != len(new) or not all(map(_only_gained, old, new)):
            problem = "keywords cannot be added to it without changing something else"
            raise InputError(problem, file=str(self.path), hint="Add them by hand.")
        return sum(len(b.keywords) - len(a.keywords) for a, b in zip(old, new, strict=True))


def _only_gained(old: Document, new: Document) -> bool:
    kept = set(map(keyword_key, old.keywords)) <= set(map(keyword_key, new.keywords))
    return kept and replace(new, keywords=old.keywords) == old


def _lacking(document: Document, keywords: Sequence[str]) -> list[str]:
    """`solar panel` is not lacking where `Solar-Panels` is there."""

    def loosely(keyword: str) -> str:
        return re.sub(r"[\s_-]|(?<=[a-z]{3})s$", "", keyword_key(keyword))

    had = set(map(loosely, [*document.keywords, *document.rejected]))
    writable = (keyword for keyword in distinct(keywords) if not _UNWRITABLE.search(keyword))
    return [keyword for keyword in writable if loosely(keyword) not in had]


def _reader(path: Path, options: ReadOptions) -> str:
    return READERS.get((options.input_format or path.suffix).lower().lstrip("."), "")


def _taggable(path: Path, content: bytes, options: ReadOptions) -> Taggable | None:
    source: Source = replace(on_disk(path), open=partial(io.BytesIO, content))
    reader = _reader(path, options)
    declared = declared_encoding(source.head()) if reader == "xml" else None
    text, encoding = exact_text(content, options.encoding or declared, source)
    options = replace(options, encoding=encoding)
    places = _PLACES[reader](text, source, options)
    return None if places is None else Taggable(path, content, text, options, list(places))


def taggable_files(names: Iterable[str], options: ReadOptions) -> Iterator[Taggable | InputError]:
    """Each file once. In a folder, files with no place for keywords are passed over."""
    seen: set[Path] = set()
    for name in names:
        given = Path(name)
        if not given.exists():
            raise missing(name)
        found = False
        for path in files_in(given) if given.is_dir() else [given]:
            repeated = path.resolve() in seen
            seen.add(path.resolve())
            file = None if repeated else _opened(path, options, chosen=path is given)
            found = found or repeated or file is not None
            if file:
                yield file
        if not found:
            yield InputError("it has no place for keywords", file=name, hint=_HINT)


def _opened(path: Path, options: ReadOptions, chosen: bool) -> Taggable | InputError | None:
    # In a folder, only a file's own ending makes it one to be changed.
    readers = (_reader(path, options), _reader(path, options if chosen else ReadOptions()))
    if not set(readers) <= set(_PLACES):
        return None
    try:
        with explained(source := on_disk(path)):
            content = source.content()
            plain = not content.lstrip(b"\xef\xbb\xbf").startswith((b"---", b"+++", b"<"))
            if not chosen and plain and _ABOUT_THE_FOLDER.fullmatch(path.stem):
                return None
            return _taggable(path, content, options)
    except InputError as error:
        return error
