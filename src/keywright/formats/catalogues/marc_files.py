"""A file of MARC records in ISO 2709: UTF-8, MARC-8, or a Chinese encoding such as GBK."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from keywright.caching import cached_property
from keywright.errors import InputError
from keywright.formats.catalogues import iso2709, marc8
from keywright.formats.catalogues.iso2709 import DamageError, RawField
from keywright.formats.catalogues.marc import MARC_21, TAGS_READ, Field, Record, described
from keywright.formats.catalogues.values import Catalogue, bad_record, place_of
from keywright.formats.declared import mostly_utf8
from keywright.formats.decoding import BLOCK, encoding_of
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Found, Source
from keywright.records import Document

MARC_8 = "MARC-8"
_CHINESE = ("gb18030", "big5", "cp950")
_TWO_CHINESE_CHARACTERS = re.compile(rb"(?:[\xa1-\xfe][\x40-\x7e\xa1-\xfe]){2}")
_NAME_THE_ENCODING = "Name the encoding with --encoding, or convert the file with yaz-marcdump."


@dataclass(frozen=True, slots=True)
class LocatedRecord:
    """A document, with the record that it was read from and where that lies."""

    document: Document
    offset: int
    data: bytes
    encoding: str
    record: Record
    """With every field if `every_subject` was asked for, and else with only those that are read."""


def read(source: Source, options: ReadOptions) -> Found:
    """The documents of a file of MARC records."""
    if is_xml(source):
        from keywright.formats import xml

        yield from xml.read(source, options)
    elif source.ending == "iso" and source.siblings and not iso2709.LEADER.search(source.head()):
        source.leave_out("file", "not in a known format")  # The image of a disc.
    else:
        for found in located(source, options):
            yield found if isinstance(found, InputError) else found.document


def is_xml(source: Source) -> bool:
    """Whether a file with the ending of ISO 2709 holds MARCXML."""
    return source.head(64).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def located(
    source: Source, options: ReadOptions, every_subject: bool = False
) -> Iterator[LocatedRecord | InputError]:
    """Each record that describes a work, or why it cannot be read."""
    if not iso2709.LEADER.search(source.head(1 << 17)):
        raise source.error("it holds no MARC record", hint="Export it as ISO 2709 or MARCXML.")
    catalogue, encodings = Catalogue(source, options, every_subject), _Encodings(source, options)
    named = options.given_names()
    wanted = None if every_subject else TAGS_READ | named
    for number, (offset, data) in enumerate(iso2709.records(source), 1):
        place = place_of(number, iso2709.control_number(data))
        try:
            fields = iso2709.fields_of(data)
            encoding = encodings.of(data, fields)
            record = decoded(data, fields, encoding, wanted)
        except DamageError as damage:
            yield bad_record(source, str(damage), place, "Export it again.")
        except UnicodeError as error:
            problem = f"its text is not {getattr(error, 'encoding', error)}"
            yield bad_record(source, problem, place, _NAME_THE_ENCODING)
        else:
            if document := catalogue.document(described(record, named), place):
                yield LocatedRecord(document, offset, data, encoding, record)
    yield from catalogue.unmet()


def decoded(
    data: bytes, fields: list[RawField], encoding: str, tags: Container[str] | None = None
) -> Record:
    """The record as text, with the fields of these tags or else with all."""
    record = Record(data[:24].decode("latin-1"), [])
    for tag, content in fields:
        if tags is None or tag in tags:
            if encoding == MARC_8:  # Each subfield starts in the usual character sets.
                first, *rest = map(marc8.decode, content.split(b"\x1f"))
            else:
                first, *rest = content.decode(encoding).split("\x1f")
            subfields = [(text[0], text[1:]) for text in rest if text] if rest else [("", first)]
            record.fields.append(Field(tag, first if rest else "", subfields))
    return record


def encoded(field: Field, encoding: str) -> RawField:
    """A data field's bytes. Raises `UnicodeError` where the encoding lacks a character."""
    texts = [field.indicators, *(code + value for code, value in field.subfields)]
    # GB18030 reads GBK, but writes characters that a system which has only GBK cannot read.
    name = "gbk" if encoding == "gb18030" else encoding
    parts = (marc8.encode(text) if name == MARC_8 else text.encode(name) for text in texts)
    return field.tag, b"\x1f".join(parts)


class _Encodings:
    """Records name their encoding, but a file that was converted often keeps the old name."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self._source = source
        self._given = options.encoding

    def of(self, data: bytes, fields: list[RawField]) -> str:
        """A record's encoding. Raises `UnicodeError` if only the user could name it."""
        if self._given:
            return self._given
        plain = data.isascii()
        if not plain and mostly_utf8(data):
            return "utf-8"  # A damaged character makes it a bad record, not one in GBK.
        if plain and data[9:10] == b"a" and "245" in dict(fields):
            return "utf-8"  # Most records, and at a fraction of the cost.
        coded = decoded(data, fields, "latin-1", ("008", "100", "200", "245"))
        if coded.flavour is MARC_21:
            sets = "50" if coded.leader[9] == "a" else MARC_8
            if plain or (sets == MARC_8 and marc8.could_be(data)):
                return MARC_8 if sets == MARC_8 else "utf-8"
        else:
            sets = coded.first("100", "a")[26:30]
        chinese = sets[2:] in ("20", "21", "91")
        if plain:
            return self._usual or ("gb18030" if chinese else "utf-8")
        if _TWO_CHINESE_CHARACTERS.search(data) and (chinese or self._usual in _CHINESE):
            return "gb18030" if chinese else self._usual
        raise UnicodeError("in UTF-8, MARC-8 or GBK")

    @cached_property
    def _usual(self) -> str:
        """The encoding of the file's opening, if that is UTF-8 or a Chinese one."""
        texts = re.split(rb"[\x1d-\x1f]", self._source.head(BLOCK // 4))[:-1]
        if not (sample := b"\n".join(text[1:] for text in texts if not text.isascii())):
            return ""
        if mostly_utf8(sample):
            return "utf-8"
        try:
            name = encoding_of(sample, self._source.name)
        except InputError:
            return ""
        return name if name in _CHINESE else ""
