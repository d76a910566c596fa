"""ISO 2709, in which MARC records are exchanged. pymarc takes a record apart and puts it together.

Its own reader stops at the first wrong length or line break, so the file is cut into records here.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from keywright.formats.decoding import BLOCK
from keywright.formats.limits import check_piece
from keywright.formats.sources import Source

RawField = tuple[str, bytes]
"""A tag, and the field's bytes without their terminator."""

LEADER = re.compile(rb"\d{5}[ -~]{7}\d{5}[ -~]{7}(?:[0-9A-Za-z]{3}\d{9})")
"""How a record opens: the leader, and the first entry of the directory."""
_END_OF_RECORD, _END_OF_FIELD = b"\x1d", b"\x1e"
_BETWEEN_RECORDS = b" \t\r\n\0\x1a\xef\xbb\xbf"
_AS_IT_IS = "001"
"""pymarc keeps a control field's bytes, but tidies others: a local `SYS 000123` becomes `00`."""
_LONGEST_RECORD, _LONGEST_FIELD = 99_999, 9_999


class DamageError(ValueError):
    """A record whose structure does not hold together, or would not."""


def records(source: Source) -> Iterator[tuple[int, bytes]]:
    """Each record with its offset in the file. A wrong length costs only its own record."""
    offset, rest = 0, b""
    with source.open() as stream:
        while block := stream.read(max(BLOCK, len(rest))):
            *whole, rest = (rest + block).split(_END_OF_RECORD)
            for piece in whole:
                yield from _untangled(offset, piece + _END_OF_RECORD)
                offset += len(piece) + 1
            check_piece(len(rest), source.name)
    yield from _untangled(offset, rest)


def _untangled(offset: int, piece: bytes) -> Iterator[tuple[int, bytes]]:
    """A record that was cut short has no terminator, so the next one is in the same piece."""
    record = piece.lstrip(_BETWEEN_RECORDS)
    offset += len(piece) - len(record)
    if record[:5] != b"%05d" % len(record):
        for at in range(max(1, len(record) - _LONGEST_RECORD), len(record) - 36):
            if record.startswith(b"%05d" % (len(record) - at), at) and LEADER.match(record, at):
                yield offset, record[:at]
                offset, record = offset + at, record[at:]
                break
    if record.strip(_END_OF_RECORD):
        yield offset, record


def fields_of(record: bytes) -> list[RawField]:
    """The record's fields. Raises `DamageError` unless its lengths and its content agree."""
    if not record.endswith(_END_OF_RECORD):
        raise DamageError("it is cut short")
    if record[:5] != b"%05d" % len(record):
        raise DamageError(f"its leader does not give its length, {len(record)} bytes")
    import pymarc

    head, _, body = record.partition(_END_OF_FIELD)
    entries = [head[at : at + 12] for at in range(24, len(head), 12)]
    directory = b"".join(_AS_IT_IS.encode() + entry[3:] for entry in entries)
    try:
        parsed = pymarc.Record(head[:24] + directory + record[len(head) :], to_unicode=False)
        fields: list[Any] = [
            (entry[:3].decode("ascii"), field.data)
            for entry, field in zip(entries, parsed.fields, strict=True)
        ]
    except (pymarc.PymarcException, ValueError):
        raise DamageError("its directory is damaged") from None
    stored = set(body.split(_END_OF_FIELD)[:-1])
    for tag, data in fields:
        if data not in stored:  # pymarc believes the directory.
            raise DamageError(f"field {tag} is not where its directory says")
    return fields


def control_number(record: bytes) -> str:
    """The id of a record that may be damaged. It is nearly always the first field."""
    first = record.split(_END_OF_FIELD, 2)[1:2] if record[24:27] == b"001" else []
    return first[0].decode("ascii", "replace").strip() if first else ""


def with_fields(record: bytes, new: Iterable[RawField]) -> bytes:
    """The record with each new field after the last whose tag is in its hundred and not higher."""
    import pymarc

    fields: list[Any] = fields_of(record)
    for field in new:
        fields.insert(position([tag for tag, _ in fields], field[0]), field)
    whole = pymarc.Record(to_unicode=False)
    whole.leader = pymarc.Leader(record[:24].decode())
    for tag, data in fields:
        whole.fields.append(raw := pymarc.RawField(_AS_IT_IS, data=data))
        raw.tag = tag
    written: bytes = whole.as_marc()
    if len(written) > _LONGEST_RECORD or any(len(data) >= _LONGEST_FIELD for _, data in fields):
        raise DamageError("it would be longer than ISO 2709 allows")
    return written


def position(tags: list[str], new: str) -> int:
    """Where a field goes among these. Records end with local fields that keep to no order."""
    kin = [at for at, tag in enumerate(tags) if tag[:1] == new[0] and tag <= new]
    if kin:
        return kin[-1] + 1
    return next((at for at, tag in enumerate(tags) if tag > new and tag.isdigit()), len(tags))
