"""What a catalogue record says, in terms that the formats share, and the document made of it."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from keywright.errors import InputError
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.records import Document, keyword_key

MACHINE_MADE = "machine-made"


class Value(NamedTuple):
    """One thing that a record says."""

    part: str
    """The part of a document that it is unless the user says otherwise. It may be none.

    A `stand-in` is the text of a record that has no other.
    """
    text: str
    names: tuple[str, ...] = ()
    """What `--text-field` and the like may call it: a field's tag, or a subject's scheme."""
    uri: str = ""
    unused: str = ""
    """For a subject that is not a keyword, what it is left out as."""


@dataclass(slots=True)
class Description:
    """A record's values, and what the record is."""

    values: list[Value] = field(default_factory=list)
    deleted: bool = False
    unused: str = ""
    """For a record that describes no work, what it is left out as."""

    def first(self, part: str) -> str:
        """The first value that is this part, or nothing."""
        return next((each.text for each in self.values if each.part == part and each.text), "")


def place_of(number: int, id: str, line: int = 0) -> str:
    """How a message names a record."""
    return f"record {number}{f' ({id[:80]})' * bool(id)}{f', line {line}' * bool(line)}"


def bad_record(source: Source, problem: str, place: str, hint: str = "") -> InputError:
    """The error of one record, after which the others can still be read."""
    return source.error(problem, place, f"{hint} To go on without it, add --skip-bad.".lstrip())


class Catalogue:
    """Makes the documents of one file.

    With `every_subject`, as for tagging, the keywords are all the subjects that a record has.
    """

    def __init__(self, source: Source, options: ReadOptions, every_subject: bool = False) -> None:
        self._source = source
        self._every_subject = every_subject
        self._named = {
            part: [name.casefold() for name in names]
            for part, names in options.named_fields().items()
            if not (every_subject and part == "keywords")
        }
        self._unseen = dict(self._named)

    def document(self, record: Description, place: str) -> Document | None:
        """None for a record that says nothing of a work. That is reported."""
        parts = self._parts(record.values, place) if not record.unused else {}
        texts = {part: list(dict.fromkeys(v.text for v in parts[part])) for part in parts}
        first = {part: found[0] for part, found in texts.items()}
        if not {"title", "text", "stand-in", "keywords"} & set(parts) and not (
            record.deleted and "id" in parts
        ):
            self._source.leave_out("record", record.unused or "empty", place=place)
            return None
        keywords = distinct(texts.get("keywords", ()))
        uris = {keyword_key(v.text): v.uri for v in parts.get("keywords", [])[::-1] if v.uri}
        uris = {} if self._every_subject else uris
        return Document(
            id=first.get("id", ""),
            title=first.get("title", ""),
            text="\n\n".join(texts.get("text") or texts.get("stand-in", ())),
            keywords=keywords,
            uris={word: uri for word in keywords if uris and (uri := uris.get(keyword_key(word)))},
            category=first.get("category", ""),
            url=first.get("url", ""),
            date=first.get("date", ""),
            withdrawn=record.deleted,
        )

    def unmet(self) -> Iterator[InputError]:
        """At the end of the file: an error for each name that was given and never met."""
        for part, names in self._unseen.items():
            problem = f"no record has anything in {names[0]!r}"
            yield self._source.error(problem, hint=f"Check --{part}-field.")

    def _parts(self, values: Iterable[Value], place: str) -> dict[str, list[Value]]:
        parts: dict[str, list[Value]] = {}
        for value in values:
            if not value.text:
                continue
            if not value.text.isascii():
                value = value._replace(text=unicodedata.normalize("NFC", value.text))
            part = self._part(value)
            if part:
                parts.setdefault(part, []).append(value)
            elif value.unused and not self._every_subject:
                # A catalogue has thousands of these, and the record's id is enough to find one.
                name = f"{value.text[:60]!r} in {place.partition(', line')[0]}"
                self._source.report.leave_out("subject", value.unused, name)
        return parts

    def _part(self, value: Value) -> str:
        if value.unused == MACHINE_MADE:
            return "keywords" if self._every_subject else ""
        for part, names in self._named.items():
            if any(name.casefold() in names for name in value.names):
                self._unseen.pop(part, None)
                return part
        replaced = ("text" if value.part == "stand-in" else value.part) in self._named
        return "" if replaced else value.part
