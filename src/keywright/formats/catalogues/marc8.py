"""MARC-8, the character sets of MARC 21 before Unicode. pymarc reads it, and has its tables."""

import re
import unicodedata
from functools import cache

_ASCII, _ANSEL, _EAST_ASIAN = 0x42, 0x45, 0x31
_OTHER_SETS = (_EAST_ASIAN, 0x4E, 0x53, 0x32, 0x33)  # And Cyrillic, Greek, Hebrew and Arabic.
# The bytes that ANSEL lacks, and a run of others longer than a letter with its accents.
_FOREIGN = re.compile(
    rb"[\x80-\x87\x8a-\x8c\x8f-\xa0\xaf\xbb\xbe\xbf\xc9-\xdf\xfc\xfd\xff]|[\x80-\xff]{4}"
)
_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{4,5});")


def could_be(data: bytes) -> bool:
    """Whether these bytes make sense as MARC-8."""
    return b"\x1b" in data or not _FOREIGN.search(data)


def decode(data: bytes) -> str:
    """One subfield's text. A character that MARC-8 lacks is written as a reference."""
    if data.isascii() and b"\x1b" not in data:
        text = data.decode()
    else:
        from pymarc.marc8 import marc8_to_unicode

        text = marc8_to_unicode(data, hide_utf8_warnings=True)
    return _REFERENCE.sub(_referred, text) if "&#" in text else text


def _referred(reference: re.Match[str]) -> str:
    code = int(reference[1], 16)
    return reference[0] if 0xD800 <= code <= 0xDFFF else chr(code)


def encode(text: str) -> bytes:
    """A subfield's bytes, in which accents come before their letter."""
    return text.encode() if text.isascii() else b"".join(map(_encoded, text))


def _encoded(character: str) -> bytes:
    codes = _codes()
    if character in codes and not unicodedata.combining(character):
        return codes[character]
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if accents and all(sign in codes for sign in (letter, *accents)) and len(codes[letter]) == 1:
        return b"".join(codes[sign] for sign in (*accents, letter))
    return f"&#x{ord(character):04X};".encode()


@cache
def _codes() -> dict[str, bytes]:
    """Each character's bytes, with the escapes to its set and back."""
    from pymarc.marc8_mapping import CODESETS

    codes = {chr(code): bytes([code]) for code in range(0x20, 0x7F)}
    for name in (_ANSEL, *_OTHER_SETS):
        escape = b"\x1b" + (b"$" if name == _EAST_ASIAN else b"(") + bytes([name])
        for code, (point, combining) in CODESETS[name].items():
            data = code.to_bytes(3 if name == _EAST_ASIAN else 1)
            if name == _ANSEL:
                codes.setdefault(chr(point), data)
            elif not combining:
                codes.setdefault(chr(point), escape + data + b"\x1b(" + bytes([_ASCII]))
    return codes
