"""Users' text on a terminal: never as control codes, and measured in columns."""

import io
import logging
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

# Control codes, and the marks that reorder or break a line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text with a replacement mark for each control code but tab and line feed."""
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    """The text on one line, and safe to print on a terminal."""
    return harmless(" ".join(text.split()))


def width(text: str) -> int:
    """How many columns the text fills: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def padded(text: str, columns: int) -> str:
    """The text, with spaces after it until it fills so many columns."""
    return text + " " * (columns - width(text))


def counted(count: int, noun: str) -> str:
    """A count with its noun, such as `1 file` or `1,200 files`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_few(names: Sequence[str], count: int = 3) -> str:
    """The first names, with a mark if there are more."""
    return ", ".join(names[:count]) + ", …" * (len(names) > count)


def aligned(texts: Iterable[str], widest: int = 40) -> list[str]:
    """The texts as a column: each on one line, and padded to the widest, up to a limit."""
    lines = list(map(one_line, texts))
    columns = min(max(map(width, lines), default=0), widest)
    return [padded(line, columns) for line in lines]


class Screen(io.RawIOBase):
    """Standard output when it is a terminal: what is written shows at once, and harmlessly."""

    def isatty(self) -> bool:
        """Always true."""
        return True

    def write(self, content: Any) -> int:
        """Print UTF-8 bytes as harmless text, and give their number."""
        print(harmless(bytes(content).decode().replace("\r\n", "\n")), end="", flush=True)
        return len(content)


def say(message: str) -> None:
    """Tell the user something on standard error, where it stays out of the results."""
    print(harmless(message), file=sys.stderr)


class Sayer(logging.Handler):
    """The library's warnings name users' files, so they are made harmless like any message."""

    def emit(self, record: logging.LogRecord) -> None:
        """Show a logged message as the command's own are shown."""
        say(self.format(record))
