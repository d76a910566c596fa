"""The text of XML and HTML, in the encoding that the file itself declares."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from keywright.formats.decoding import BLOCK, NAME_THE_ENCODING, encoding_of
from keywright.formats.sources import Source

STRAY = "\udc80"
"""Stands for bytes that the file's encoding does not have."""
codecs.register_error("stray", lambda error: (STRAY, error.end))

_META = re.compile(rb"""(?i)<meta\s[^<>]*?charset\s*=\s*["']?([\w.:-]+)""")
_DECLARED = re.compile(rb"""\s*<\?xml\s[^<>]*?encoding\s*=\s*["']([\w.:-]+)""")
_WIDE_OPENINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
# Files that name these are, in practice, written in the larger sets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}


def page_text(source: Source, encoding: str | None = None) -> str:
    """The whole of an HTML file."""
    source = replace(source, open=partial(io.BytesIO, source.content()))
    encoding = encoding or declared_encoding(source, html=True)
    return "".join(without_strays(decoded(source, encoding), source, encoding))


def declared_encoding(source: Source, html: bool = False) -> str:
    """What its byte-order mark, its XML declaration or, in `html`, a `meta` element says."""
    head = source.head(BLOCK)
    if marked := next((n for mark, n in _WIDE_OPENINGS.items() if head.startswith(mark)), None):
        return marked
    as_utf8 = codecs.utf_8_decode(head, "stray", False)[0]
    if not (found := _DECLARED.match(head) or (html and _META.search(head, 0, 1 << 14))):
        return "utf-8" if mostly_utf8(head) else encoding_of(head, source.name)
    name = found[1].decode()
    try:
        b"a".decode(name, "ignore")
    except (LookupError, UnicodeError):
        if head.isascii() or STRAY not in as_utf8:
            return "utf-8"
        raise source.error(f"the encoding {name!r} is not known", hint=NAME_THE_ENCODING) from None
    name = codecs.lookup(name).name
    name = "utf-8" if name.startswith(("utf", "ascii")) else _SUPERSETS.get(name, name)
    # An editor that saves as UTF-8 leaves the old declaration. Two bytes of GBK can look like it.
    telling = "[^\0-\x7f]" if name == "cp1252" else "[^\0-\u07ff]"
    return "utf-8" if STRAY not in as_utf8 and re.search(telling, as_utf8) else name


def decoded(source: Source, encoding: str) -> Iterator[str]:
    """The text in blocks that never end within a run of character references."""
    with source.open() as stream:
        # The five bytes that Windows-1252 lacks are control codes in Latin-1, which it stands for.
        text = io.TextIOWrapper(stream, encoding, "ignore" if encoding == "cp1252" else "stray")
        block = text.read(BLOCK).lstrip("\ufeff")
        while following := text.read(BLOCK):
            end = block.rfind(">") + 1 or len(block)
            yield block[:end]
            block = block[end:] + following
        yield block


def without_strays(blocks: Iterable[str], source: Source, encoding: str) -> Iterator[str]:
    """A character that a database cut in half costs only itself. A wrong encoding is refused."""
    strays = others = 0
    line = 1
    for block in blocks:
        bad, good = _counts(block)
        strays, others = strays + bad, others + good
        if bad:
            first = line + block.count("\n", 0, block.index(STRAY))
            if not _few_strays(strays, others):
                problem = f"the text is not valid {encoding}"
                raise source.error(problem, f"line {first}", NAME_THE_ENCODING)
            source.leave_out("character", f"not valid {encoding}", place=f"line {first}", count=bad)
        line += block.count("\n")
        yield block.replace(STRAY, "\ufffd")


def mostly_utf8(data: bytes) -> bool:
    """Whether these bytes are UTF-8, but perhaps for a few damaged characters."""
    return _few_strays(*_counts(codecs.utf_8_decode(data, "stray", False)[0]))


def _counts(text: str) -> tuple[int, int]:
    """How many strays it has, and how many other characters beyond ASCII."""
    if text.isascii():
        return 0, 0
    strays = text.count(STRAY)
    return strays, len(text) - len(text.encode("ascii", "ignore")) - strays


def _few_strays(strays: int, others: int) -> bool:
    return 10 * strays <= others
