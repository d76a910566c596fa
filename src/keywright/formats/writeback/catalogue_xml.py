"""Keywords into catalogue records in XML: MARCXML, ONIX and Dublin Core, alone or in a reply."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from keywright.errors import InputError
from keywright.formats.catalogues import dublin_core, iso2709, marc, xml_files
from keywright.formats.catalogues.xml_files import Frame
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback.edits import Edit, Editable, Place, Retagging, insertion
from keywright.formats.writeback.layout import Layout, New
from keywright.formats.writeback.marc_subjects import Subjects, fingerprint
from keywright.formats.writeback.onix_keywords import into_onix
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.pieces import Piece

_ELEMENTS = "http://purl.org/dc/elements/1.1/"


def editable(
    frame: Frame,
    text: str,
    encoding: str,
    allowed: Callable[[str], str],
    source: Source,
    options: ReadOptions,
) -> Editable:
    """A place for each record. `allowed` writes as references what the encoding lacks."""
    subjects, asked = Subjects(options), options.named_fields().get("keywords", [""])[0]

    def edits(piece: Piece, index: int, change: Retagging) -> Iterator[Edit]:
        if not change.added:
            return
        # Parsed again, since the trees of a whole catalogue would not fit in memory.
        root, entries = frame.entries(piece, source)
        layout, entry = Layout(frame.wrapped(piece), root, source), entries[index]
        if entry.element not in layout.extents:
            made = [Edit(0, 0, "", change.added, "meant for a record that is escaped as text")]
        elif entry.format == "marc":
            fields = list(subjects.fields(marc.from_xml(entry.element), change))
            made = list(_into_marc(layout, entry.element, fields))
        elif entry.format == "onix":
            made = [into_onix(layout, entry.element, change.added, asked)]
        else:
            made = [_into_dublin_core(layout, entry.element, change.added)]
        shift = piece.offset - len(frame.opening)
        for edit in made:
            start, end = edit.start + shift, edit.end + shift
            yield replace(edit, start=start, end=end, text=allowed(edit.text))

    places, bad = [], []
    for found in xml_files.located(frame, [text], source, options, every_subject=True):
        if isinstance(found, InputError):
            bad.append(found)
            continue
        rest = None
        if found.entry.format == "marc":
            subjects.note(record := marc.from_xml(found.entry.element))
            rest = fingerprint(record)
        spelling = _subject if found.entry.format == "dublin core" else _composed
        places.append(
            Place(found.document, partial(edits, found.piece, found.index), spelling, rest)
        )
    return Editable(text, encoding, places, bad=bad)


def _composed(keyword: str) -> str:
    return unicodedata.normalize("NFC", keyword)


def _subject(keyword: str) -> str:
    return _composed(keyword) if dublin_core.split_subjects(keyword) == [keyword] else ""


def _into_marc(layout: Layout, record: Element, fields: list[marc.Field]) -> Iterator[Edit]:
    tags = [child.get("tag", "") for child in record]

    def written(field: marc.Field) -> New:
        subfields = [
            New(layout.prefixed(record, "subfield"), escape(text), f' code="{code}"')
            for code, text in field.subfields
        ]
        named = zip(("tag", "ind1", "ind2"), (field.tag, *field.indicators), strict=True)
        attributes = "".join(f" {name}={quoteattr(text)}" for name, text in named)
        return New(layout.prefixed(record, "datafield"), subfields, attributes)

    def position(field: marc.Field) -> int:
        return iso2709.position(tags, field.tag)

    for at, group in groupby(sorted(fields, key=lambda f: (position(f), f.tag)), position):
        yield layout.inside(record, list(map(written, group)), record[at - 1] if at else None)


def _into_dublin_core(layout: Layout, record: Element, keywords: Sequence[str]) -> Edit:
    subjects = [child for child in record if dublin_core.name_of(child).startswith("subject")]
    last = (subjects or list(record))[-1]
    if last.get("element"):  # DSpace's own forms.
        simple = ' mdschema="dc" element="subject"', ' element="subject" qualifier="none"'
        name, attributes = layout.name(last), simple[local(last) == "dcvalue"]
    elif prefixes := [prefix for prefix, uri in record.nsmap.items() if uri == _ELEMENTS]:
        name, attributes = f"{prefixes[0]}:subject" if prefixes[0] else "subject", ""
    else:
        name, attributes = "subject", f' xmlns="{_ELEMENTS}"'
    edits = [layout.after(last, [New(name, escape(keyword), attributes)]) for keyword in keywords]
    text = "".join(edit.text + dublin_core.MACHINE_COMMENT for edit in edits)
    # What is added must not come between an earlier subject and its comment.
    comment = re.compile(rf"\s*{dublin_core.MACHINE_COMMENT}").match(layout.text, edits[0].start)
    return insertion(comment.end() if comment else edits[0].start, text)
