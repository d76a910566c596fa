"""Bytes to text, a block at a time, with every kind of line ending as a line feed."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from keywright.errors import InputError

BLOCK = 1 << 20
_NARROW = ["gb18030", "big5", "cp950", "cp1252"]
_WIDE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Files that name these are, in practice, written in the larger sets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
NAME_THE_ENCODING = "Save it as UTF-8, or name its encoding with --encoding."


def encoding_of(sample: bytes, file: str) -> str:
    """The encoding of a file that has this sample, which may stop in mid-character."""
    # Zero bytes among plain ASCII are UTF-16. Among UTF-8's longer characters they are strays.
    maybe_wide = b"\0" in sample and sample.isascii()
    if not maybe_wide and _is_utf8(sample, whole=len(sample) < BLOCK):
        return "utf_8"
    from charset_normalizer import from_bytes

    if len(sample) >= BLOCK and b"\0" not in sample:
        sample = sample.rpartition(b"\n")[0] or sample
    wide = b"\0" in sample or sample.startswith((codecs.BOM_LE, codecs.BOM_BE))
    # At its usual threshold the library refuses one Chinese text in fifty as too messy.
    match = from_bytes(sample, cp_isolation=_WIDE * wide + _NARROW, threshold=0.6).best()
    if match is None:
        raise InputError("it is not text in a known encoding", file=file, hint=NAME_THE_ENCODING)
    return match.encoding


def declared_encoding(head: bytes) -> str | None:
    """The legacy encoding that an XML or HTML file names, unless it has since become UTF-8."""
    found = re.search(rb"""<(?:\?xml|meta)[^<>]*(?:encoding|charset)=["']?([\w-]+)""", head, re.I)
    if not found or (not head.isascii() and _is_utf8(head, whole=False)):
        return None
    try:
        b"a".decode(found[1].decode(), "ignore")
    except (LookupError, UnicodeError):
        return None
    name = codecs.lookup(found[1].decode()).name
    return None if name.startswith(("utf", "ascii")) else _SUPERSETS.get(name, name)


def _is_utf8(sample: bytes, whole: bool) -> bool:
    try:
        codecs.utf_8_decode(sample, "strict", whole)
    except UnicodeDecodeError:
        return False
    return True


def text_blocks(stream: IO[bytes], encoding: str | None, file: str) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for number, block in enumerate(_decoded(stream, encoding, file)):
            text = newlines.decode(block if number else block.lstrip("\ufeff"))
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"the text is not valid {getattr(error, 'encoding', encoding)}",
            file=file,
            place=f"line {line}",
            hint=NAME_THE_ENCODING,
        ) from None
    yield newlines.decode("", final=True)


def _decoded(stream: IO[bytes], encoding: str | None, file: str) -> Iterator[str]:
    block = stream.read(BLOCK)
    # Plain ASCII says nothing about the encoding, so the choice waits for a block that does.
    while not encoding and block.isascii() and b"\0" not in block:
        if not block:
            return
        yield block.decode()
        block = stream.read(BLOCK)
    decoder = codecs.getincrementaldecoder(encoding or encoding_of(block, file))()
    while block:
        yield decoder.decode(block)
        block = stream.read(BLOCK)
    yield decoder.decode(b"", final=True)
