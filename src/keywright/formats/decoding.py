"""Bytes to text, a block at a time, with every kind of line ending as a line feed."""

import codecs
import io
import math
from collections.abc import Iterator
from itertools import chain
from typing import IO

from keywright.errors import InputError

BLOCK = 1 << 20
NAME_THE_ENCODING = "Save it as UTF-8, or name its encoding with --encoding."
_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 gb18030 big5 cp950 cp1252"


def encoding_of(sample: bytes, file: str) -> str:
    """The encoding of a file, from the whole of it or from a block."""
    from charset_normalizer import from_bytes

    # The library takes rare characters for a sign of the wrong encoding, even in valid UTF-8.
    found = from_bytes(
        _whole_characters(sample),
        cp_isolation=_ENCODINGS.split(),
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    narrow = 4 * sample.count(0) < len(sample)  # English in UTF-16 is valid UTF-8 too.
    match = next((m for m in found if narrow and "utf_8" in m.could_be_from_charset), found.best())
    if match is None:
        raise InputError("it is not text in a known encoding", file=file, hint=NAME_THE_ENCODING)
    return match.encoding


def _whole_characters(sample: bytes) -> bytes:
    """A full block is cut after a space or the like, or else where UTF-8 starts a character."""
    ends = range(BLOCK - 4, 0, -4) if len(sample) == BLOCK else ()
    after_space = (end for end in ends if sample[end - 1] < ord("0"))
    return sample[: next(chain(after_space, (end for end in ends if sample[end] >= 0xC0)), None)]


def text_blocks(
    stream: IO[bytes], encoding: str | None, file: str, keep_returns: bool = False
) -> Iterator[str]:
    """The stream's text, in the encoding given or else found."""
    newlines = io.IncrementalNewlineDecoder(None, translate=not keep_returns)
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
    # Plain ASCII says nothing about the encoding, so the sample is the first block that does.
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
