"""Changes to a file's text, which leave every other byte as it was."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from keywright.errors import InputError
from keywright.formats.decoding import NAME_THE_ENCODING, encoding_of
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.sources import Source
from keywright.records import Document, Suggestion, keyword_key

UNWRITABLE = "not writable in that form of file"


@dataclass(frozen=True, slots=True)
class Retagging:
    """What is to become of one document's keywords."""

    added: Sequence[str] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)
    """New names, by the `keyword_key` of the old ones."""
    suggestions: Mapping[str, Suggestion] = field(default_factory=dict)
    """The score and URI of each added keyword, where they are known."""

    def __bool__(self) -> bool:
        return bool(self.added or self.renamed)


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of what lies from `start` to `end`."""

    start: int
    end: int
    text: str
    left_out: Sequence[str] = ()
    """The keywords that were to be added here and cannot be. All others must read back."""
    why: str = UNWRITABLE
    """What those are left out as."""


def insertion(at: int, text: str, left_out: Sequence[str] = ()) -> Edit:
    """The edit that puts `text` at this offset and removes nothing."""
    return Edit(at, at, text, left_out)


@dataclass(frozen=True, slots=True)
class Place:
    """A document, and how to change its keywords in its file."""

    document: Document
    edits: Callable[[Retagging], Iterable[Edit]]
    """A format must add keywords. It may pass over renames, which leaves the old names there."""
    spelling: Callable[[str], str] = str
    """A keyword as it would read back from this place; nothing if it cannot be written."""
    rest: object = None
    """What the file says of the document beyond its `Document`. No edit may change it."""


@dataclass(frozen=True, slots=True)
class Editable:
    """What a format gives for a file: its text, and the documents in it."""

    text: str
    encoding: str
    """The one that turns `text` into the file's very bytes: `latin-1` for a binary file."""
    places: list[Place]
    binary: bool = False
    """Its changes are shown by document, as it has no lines to show."""
    bad: Sequence[InputError] = ()
    """The records that cannot be read, which stay as they are."""


class LeftAlone(Exception):
    """A file is not one to be tagged. Its arguments are the `why` and `hint` of `LeftOut`."""


@dataclass(frozen=True, slots=True)
class WrittenKeyword:
    """A keyword that is written at `text[start:end]`, and the edit that would take it out."""

    keyword: str
    start: int
    end: int
    removal: Edit


def renamings(
    entries: Iterable[WrittenKeyword],
    renamed: Mapping[str, str],
    written: Callable[[str], str | None],
) -> Iterator[Edit]:
    """The edits that rename the entries of one list. Of those that become alike, the first stays.

    `written` gives a keyword as an entry's text, or None if this list cannot hold it.
    """
    targets, seen = set(map(keyword_key, renamed.values())), set()
    for entry in entries:
        new = renamed.get(keyword_key(entry.keyword))
        text = written(new) if new else None
        key = keyword_key(new if new and text else entry.keyword)
        if key in seen and key in targets:
            yield entry.removal
        elif text:
            yield Edit(entry.start, entry.end, text)
        seen.add(key)


def listed_entries(
    text: str, start: int, end: int, words: Mapping[str, str]
) -> list[WrittenKeyword]:
    """The entries of a list such as `a; b`. `words` has its keywords by how they are written."""
    entries, at = [], start
    for word, keyword in words.items():
        found = text.find(word, at, end)
        if found < 0:
            return []
        after = found + len(word)
        entries.append(WrittenKeyword(keyword, found, after, Edit(at, after, "")))
        at = after
    return entries


def exact_text(content: bytes, encoding: str | None, source: Source) -> tuple[str, str]:
    """The text with its byte-order mark and line endings, and the encoding that restores it."""
    name = codecs.lookup(encoding or encoding_of(content, source.name)).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        name += "-le" if content.startswith(b"\xff\xfe") else "-be"
    try:
        if (text := content.decode(name)).encode(name) == content:
            return text, name
    except UnicodeError:
        pass
    raise source.error(f"it cannot be rewritten exactly as {name}", hint=NAME_THE_ENCODING)


def line_ending(text: str) -> str:
    """The text's first line ending, or else a line feed."""
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"


def list_ending(
    listing: str,
    keywords: Sequence[str],
    separator: str | None,
    like: str = "",
    split: Callable[[str], list[str]] | None = None,
) -> tuple[str, list[str]]:
    """What to put after a list such as `a; b` to add the keywords, and those that it leaves out.

    A list too short to show a separator takes that of `like`. A keyword is left out if it holds a
    separator, so that `split`, or else `split_keywords`, would not give it back whole.
    """
    split = split or (lambda text: split_keywords(text, separator))
    tiers = (";；|｜", "、，", ",")
    marks = (re.search(f"[{signs}] ?", text) for text in (listing, like) for signs in tiers)
    mark = separator or next((found[0] for found in marks if found), "; ")
    had, ending, left_out = split(listing), "", []
    for keyword in keywords:
        before = listing + ending
        more = keyword if not before or before.endswith(mark.strip() or mark) else mark + keyword
        if split(keyword) == [keyword] and split(before + more) == [*had, keyword]:
            had, ending = [*had, keyword], ending + more
        else:
            left_out.append(keyword)
    return ending, left_out


def applied(text: str, edits: Sequence[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the edits, which are in order, made to it."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, text[start:end]])
