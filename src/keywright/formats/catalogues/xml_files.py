"""Catalogue records in XML: by themselves, or in the replies of OAI-PMH and SRU servers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from keywright.errors import InputError
from keywright.formats.catalogues import dublin_core, marc, onix
from keywright.formats.catalogues.values import Catalogue, Description, Value, bad_record, place_of
from keywright.formats.declared import STRAY, declared_encoding, decoded
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Found, Source
from keywright.formats.xml.parsing import Element, fragment, local, prolog_of
from keywright.formats.xml.pieces import PREFIX, Cutter, Piece
from keywright.formats.xml.prose import line_of
from keywright.records import Document

_MARC = (
    rf"<{PREFIX}record\b[^<>]*>\s*(?:<!--.*?-->\s*)*+<{PREFIX}(?:leader|controlfield|datafield)\b"
)
_ONIX = rf"<{PREFIX}(?:ONIX[Mm]essage|RecordReference|a001)\b"
_DUBLIN_CORE = ("dc", "qualifieddc", "dim", "dublin_core")
_DC = rf"<{PREFIX}(?:{'|'.join(_DUBLIN_CORE)})[\s>]"
_NAMESPACE = re.compile(r"""\s(xmlns(?::[\w.-]+)?)\s*=\s*("[^"]*"|'[^']*')""")
_ID = re.compile(
    rf"""<{PREFIX}(?:identifier|RecordReference|a001|controlfield[^<>]*["']001["'])[^<>]*>\s*([^<]+)"""
)
_REFUSAL = re.compile(rf"<{PREFIX}(?:error|message)\b[^<>]*>([^<]+)")
_CUTTERS = {
    "OAI-PMH": Cutter("record", "header"),
    "searchRetrieveResponse": Cutter(
        "record", r"record(?:Schema|Packing|XMLEscaping|Data|Position|Identifier)"
    ),
    "marc": Cutter("record"),
    "onix": Cutter("[Pp]roduct"),
    "dublin core": Cutter("|".join(_DUBLIN_CORE)),
}


@dataclass(frozen=True, slots=True)
class Frame:
    """What a file has around its records, which each needs in order to be parsed by itself."""

    cutter: Cutter
    root: str
    prolog: str
    opening: str
    """A start tag that declares the namespaces which the records inherit."""
    head: str

    def wrapped(self, piece: Piece) -> str:
        """The piece as one element. Its text starts `len(opening)` characters in."""
        return f"{self.opening}{self.cutter.records(piece)}</records>"

    def entries(self, piece: Piece, source: Source) -> tuple[Element, list["XmlRecord"]]:
        """The wrapped piece parsed, and its records. Raises `InputError` if it is malformed."""
        if STRAY in piece.text:
            raise source.error("it has bytes that its encoding does not have")
        root = fragment(self.prolog + dublin_core.with_marks_kept(self.wrapped(piece)), source)
        return root, [entry for unit in root for entry in _entries(unit, source)]


@dataclass(frozen=True, slots=True)
class XmlRecord:
    """A record's element, and what the reply that holds it says of it."""

    format: str
    """`marc`, `onix` or `dublin core`; empty where there is no record in any of these."""
    element: Element
    id: str = ""
    deleted: bool = False


@dataclass(frozen=True, slots=True)
class LocatedXmlRecord:
    """A document, with the entry that it was read from and which of a piece's entries that is."""

    document: Document
    entry: XmlRecord
    piece: Piece
    index: int
    place: str


def frame_of(source: Source, options: ReadOptions) -> Frame | None:
    """None unless the file is a catalogue's. The file is not parsed, as it may be malformed."""
    if options.item:
        return None
    head = next(decoded(source, options.encoding or declared_encoding(source)))[: 1 << 17]
    prolog, rest = prolog_of(head)
    if not (root := re.match(rf"<({PREFIX}([\w.-]+))", rest)):
        return None
    signs = {"marc": _MARC, "onix": _ONIX, "dublin core": _DC}
    kind = next((kind for kind, sign in signs.items() if re.search(f"(?s){sign}", rest)), "")
    if root[2] in ("OAI-PMH", "searchRetrieveResponse"):
        foreign = not kind and re.search(rf"<{PREFIX}(?:metadata|recordData)[^<>]*>\s*<[\w]", rest)
        kind = "" if foreign else root[2]
    elif kind and not _holds_only(kind, rest):
        return None
    if not kind:
        return None
    around = rest[: _CUTTERS[kind].start(rest)]
    spaces = "".join(f" {name}={uri}" for name, uri in dict(_NAMESPACE.findall(around)).items())
    return Frame(_CUTTERS[kind], root[1], prolog, f"<records{spaces}>", around)


def _holds_only(kind: str, text: str) -> bool:
    """A book, a feed or a house's item may carry such a record as its own metadata."""
    around = re.sub(r"(?s)<!--.*?-->", "", text[: _CUTTERS[kind].start(text)])
    if kind == "onix":
        return not around or bool(re.match(_ONIX, around))
    return kind == "marc" or len(re.findall(r"<\w", around)) < 2


def read(frame: Frame, source: Source, options: ReadOptions) -> Found:
    """The documents of a catalogue's XML file."""
    blocks = decoded(source, options.encoding or declared_encoding(source))
    for found in located(frame, blocks, source, options):
        yield found if isinstance(found, InputError) else found.document


def located(
    frame: Frame,
    blocks: Iterable[str],
    source: Source,
    options: ReadOptions,
    every_subject: bool = False,
) -> Iterator[LocatedXmlRecord | InputError]:
    """Each record in the file's text that describes a work, or why it cannot be read."""
    catalogue = Catalogue(source, options, every_subject)
    named = options.given_names()
    number, closed = 0, True
    for piece, entries in _parsed(frame, frame.cutter.pieces(blocks, source.name), source):
        line = piece.line + piece.text.count("\n", 0, piece.text.index("<"))
        if isinstance(entries, InputError):
            number, closed, id = number + 1, True, _ID.search(piece.text)
            place = place_of(number, id[1].strip().replace(STRAY, "") if id else "", line)
            # The parser counts lines from the start of the record.
            problem = re.sub(r" line \d+", "", entries.problem)
            yield bad_record(source, problem, place, entries.hint)
            continue
        closed = f"</{frame.root}" in piece.text
        for index, entry in enumerate(entries):
            number += 1
            record = _described(entry, named)
            place = place_of(number, record.first("id"), line)
            if document := catalogue.document(record, place):
                alone = not frame.head and not document.id
                yield LocatedXmlRecord(
                    replace(document, id=source.id) if alone else document,
                    entry,
                    piece,
                    index,
                    place,
                )
    if not closed:
        yield source.error(
            f"it is cut short after record {number}", hint="Fetch or export it again."
        )
    if not number and (refusal := _REFUSAL.search(frame.head)):
        yield source.error(f"the server sent no records, and said: {refusal[1].strip()[:200]}")
    yield from catalogue.unmet()


def _parsed(
    frame: Frame, pieces: Iterable[Piece], source: Source, again: bool = True
) -> Iterator[tuple[Piece, list[XmlRecord] | InputError]]:
    for piece in pieces:
        try:
            entries = frame.entries(piece, source)[1]
        except InputError as error:
            if again and len(smaller := frame.cutter.recut(piece)) > 1:
                yield from _parsed(frame, smaller, source, again=False)
            else:
                yield piece, error
        else:
            yield piece, entries


def _format(element: Element) -> str:
    name = local(element)
    if name == "record":
        fields = element.iterchildren("{*}leader", "{*}controlfield", "{*}datafield")
        return "" if next(fields, None) is None else "marc"
    return "onix" if name.lower() == "product" else "dublin core" if name in _DUBLIN_CORE else ""


def _entries(unit: Element, source: Source) -> Iterator[XmlRecord]:
    """The unit itself, or the record that it brings in a reply."""
    if format := _format(unit):
        yield XmlRecord(format, unit)
        return
    header = unit.find("{*}header")
    id = "" if header is None else line_of(header.find("{*}identifier"))
    deleted = header is not None and header.get("status") == "deleted"
    for holder in unit.iterchildren("{*}metadata", "{*}recordData"):
        # SRU may send a record as escaped text.
        packed = not len(holder) and (holder.text or "").lstrip().startswith("<")
        for inner in (fragment(holder.text or "", source) if packed else holder).iter():
            if format := _format(inner):
                yield XmlRecord(format, inner, id, deleted)
                return
    yield XmlRecord("", unit, id, deleted)


def _described(entry: XmlRecord, named: frozenset[str]) -> Description:
    if entry.format == "marc":
        tags = marc.TAGS_READ | named if named else marc.TAGS_READ
        record = marc.described(marc.from_xml(entry.element, tags), named)
    elif entry.format:
        record = (onix if entry.format == "onix" else dublin_core).described(entry.element)
    else:
        record = Description(unused="" if entry.deleted else "not in MARC, ONIX or Dublin Core")
    # A later reply that deletes the record gives only this id.
    record.values.insert(0, Value("id", entry.id))
    record.deleted |= entry.deleted
    return record
