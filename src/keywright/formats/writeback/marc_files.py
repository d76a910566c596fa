"""Subjects into a file of MARC records in ISO 2709, each in the encoding of its record."""

import unicodedata
from collections.abc import Iterator
from functools import partial

from keywright.errors import InputError
from keywright.formats.catalogues import iso2709, marc_files
from keywright.formats.catalogues.marc import Field
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback import items
from keywright.formats.writeback.edits import Edit, Editable, Place, Retagging
from keywright.formats.writeback.marc_subjects import Subjects, fingerprint


def opened(source: Source, options: ReadOptions) -> Editable:
    """The file's bytes as text, and a place for each of its records."""
    if marc_files.is_xml(source):
        return items.opened(source, options)
    text, subjects = source.content().decode("latin-1"), Subjects(options)

    def edits(start: int, end: int, encoding: str, change: Retagging) -> Iterator[Edit]:
        data = text[start:end].encode("latin-1")
        record = marc_files.decoded(data, iso2709.fields_of(data), encoding)
        new = [marc_files.encoded(field, encoding) for field in subjects.fields(record, change)]
        try:
            if new:
                yield Edit(start, end, iso2709.with_fields(data, new).decode("latin-1"))
        except iso2709.DamageError:
            yield Edit(start, start, "", change.added, "too long for a record of ISO 2709")

    places, bad = [], []
    for found in marc_files.located(source, options, every_subject=True):
        if isinstance(found, InputError):
            bad.append(found)
            continue
        subjects.note(found.record)
        own = partial(edits, found.offset, found.offset + len(found.data), found.encoding)
        spelling = partial(_spelling, found.encoding)
        places.append(Place(found.document, own, spelling, fingerprint(found.record)))
    return Editable(text, "latin-1", places, binary=True, bad=bad)


def _spelling(encoding: str, keyword: str) -> str:
    """The keyword if it comes back whole from this encoding."""
    keyword = unicodedata.normalize("NFC", keyword)
    try:
        raw = marc_files.encoded(Field("653", "  ", [("a", keyword)]), encoding)
        written = marc_files.decoded(b"", [raw], encoding).first("653", "a")
    except UnicodeError:
        return ""
    return keyword if unicodedata.normalize("NFC", written) == keyword else ""
