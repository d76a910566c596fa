"""XML cut into its records before it is parsed, so that a malformed one costs no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from keywright.formats.limits import check_piece

PREFIX = r"(?:[\w.-]+:)?"
_OPAQUE = r"!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)"


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a file's text that opens with a record, after the margin of its line."""

    text: str
    offset: int
    line: int


class Cutter:
    """Finds the records of this name, which is a pattern, whose content opens with `first`."""

    def __init__(self, name: str, first: str = "") -> None:
        opens = rf"[^<>]*>(?=\s*(?:<!--.*?-->\s*)*+<{PREFIX}(?:{first})[\s>/])" if first else ""
        tags = rf"(?P<end>/{PREFIX}(?:{name})\s*>)|(?P<start>{PREFIX}(?:{name})(?=[\s>/]){opens})"
        self._tags = re.compile(rf"(?s)<(?:{tags})")
        self._nesting = re.compile(rf"<(/?){PREFIX}(?:{name})(?:\s[^<>]*)?>")
        self._markup = re.compile(rf"(?s)<(?:{_OPAQUE}|{tags})")

    def start(self, text: str) -> int:
        """Where the first record starts, or else the text's length."""
        starts = (tag.start() for tag in self._markup.finditer(text) if tag["start"])
        return next(starts, len(text))

    def pieces(self, blocks: Iterable[str], file: str) -> Iterator[Piece]:
        """The stretches from each record to the next. The last runs to the end of the file."""
        rest, waiting = Piece("", 0, 1), list[str]()
        for block in blocks:
            waiting.append(block)
            # What is left over is searched again, so wait until that is the smaller part.
            if sum(map(len, waiting)) >= len(rest.text):
                rest = replace(rest, text="".join([rest.text, *waiting]))
                waiting.clear()
                *whole, rest = _cut(rest, self._markup) or [rest]
                yield from whole
                check_piece(len(rest.text), file)
        yield from _cut(replace(rest, text="".join([rest.text, *waiting])), self._markup)

    def recut(self, piece: Piece) -> list[Piece]:
        """A malformed piece cut again, at the records that the damage hid.

        An unclosed comment or CDATA hides those after it, and a damaged start tag its own.
        """
        pieces = []
        for each in _cut(piece, self._tags):
            depth = 0
            for tag in self._nesting.finditer(each.text):
                depth += -1 if tag[1] else 1
                if not depth and self._nesting.search(each.text, at := tag.end()):
                    pieces.append(replace(each, text=each.text[:at]))
                    each = Piece(
                        each.text[at:], each.offset + at, each.line + each.text.count("\n", 0, at)
                    )
                    break
            pieces.append(each)
        return pieces

    def records(self, piece: Piece) -> str:
        """The piece up to the end of its last record."""
        last = self._tags.match(piece.text, max(0, piece.text.rfind("<")))
        if last and last["end"] and not piece.text[last.end() :].strip():
            return piece.text
        ends = (tag.end() for tag in self._markup.finditer(piece.text) if tag["end"])
        return piece.text[: max(ends, default=len(piece.text))]


def _cut(whole: Piece, markup: re.Pattern[str]) -> list[Piece]:
    """The pieces in a stretch of text. What stands before its first record is in none."""
    text, line, counted = whole.text, whole.line, 0
    starts = []
    for tag in markup.finditer(text):
        if tag["start"]:
            before = text[max(0, tag.start() - 200) : tag.start()]
            starts.append(tag.start() - len(before) + len(before.rstrip()))
    pieces = []
    for start, end in pairwise([*starts, len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        pieces.append(Piece(text[start:end], whole.offset + start, line))
    return pieces
