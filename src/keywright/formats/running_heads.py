"""The lines that repeat in the margins of printed pages: heads, feet, stamps and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

_MARGIN, _SIDE = 0.2, 0.08
"""How far margins reach from the top or foot, and from a side, as shares of the page."""
_LEVEL = 0.005
"""Lines whose heights on the page differ by less are level with each other."""
_USUAL_GAP = 0.03
_MOST_ROWS = 5
_PAGE_NUMBER = re.compile(r"[-–—\s\[(·]*(?:\d+|[ivx]{1,6})[-–—\s\])·]*")
_OUTER_NUMBER = re.compile(r"^\d{1,5}(?= )|(?<= )\d{1,5}$")


@dataclass(frozen=True, slots=True)
class Line:
    """A line of print. Its places are shares of the page, from the top and from the left."""

    text: str
    down: float
    start: float
    end: float


def without_running_heads(pages: list[list[Line]]) -> list[list[str]]:
    """The texts of each page's lines, less those in a margin that other pages have there too."""
    margins = [_in_margins(page) for page in pages]
    seen: dict[tuple[str | int, int], set[int]] = defaultdict(set)
    for number, lines in enumerate(margins):
        for line in lines:
            for mark in _marks(line, number):
                seen[mark, round(line.down / _LEVEL)].add(number)
    # Left and right pages have different heads, so a short paper has each only twice.
    # The numbers of a few headings or footnotes may go with the pages' by chance.
    enough = {str: 2 if len(pages) < 6 else 3, int: max(4, len(pages) // 4)}

    def repeats(line: Line, number: int) -> bool:
        levels = [round(line.down / _LEVEL) + step for step in (-1, 0, 1)]
        return any(
            sum(len(seen.get((mark, level), ())) for level in levels) >= enough[type(mark)]
            for mark in _marks(line, number)
        )

    kept = []
    for number, (page, lines) in enumerate(zip(pages, margins, strict=True)):
        running = {line for line in lines if repeats(line, number)} | _page_numbers(page)
        kept.append([line.text for line in page if line not in running])
    return kept if any(kept) else [[line.text for line in page] for page in pages]


def _marks(line: Line, page: int) -> Iterator[str | int]:
    """What a running head shares with those of other pages.

    That is its words; or, where they name the section in hand, how its number goes with the page's.
    """
    yield re.sub(r"[\d\s]+", "", line.text)
    yield from (int(number) - page for number in _OUTER_NUMBER.findall(line.text))


def _page_numbers(page: list[Line]) -> set[Line]:
    """A number by itself, above or below all else."""
    ordered = sorted(page, key=lambda line: line.down)
    outermost = ordered[:1] + ordered[-1:] if len(page) > 1 else []
    return {line for line in outermost if _PAGE_NUMBER.fullmatch(line.text)}


def _in_margins(page: list[Line]) -> set[Line]:
    """The lines that are set apart at the top or foot, and those that run up a side."""
    sideways = {
        line
        for line in page
        if abs(line.start - line.end) < _LEVEL * 2
        and len(line.text) > 10
        and not _SIDE < line.start < 1 - _SIDE
    }
    rows: list[list[Line]] = []
    for line in sorted(set(page) - sideways, key=lambda line: line.down):
        if not rows or line.down - rows[-1][0].down > _LEVEL:
            rows.append([])
        rows[-1].append(line)
    gaps = [below[0].down - above[0].down for above, below in pairwise(rows)]
    # On a page of few lines, the margins' own gaps would pass for the usual one.
    wide = 1.4 * min(median(gaps), _USUAL_GAP) if gaps else 0
    return sideways | _set_apart(rows, gaps, wide) | _set_apart(rows[::-1], gaps[::-1], wide)


def _set_apart(rows: list[list[Line]], gaps: list[float], wide: float) -> set[Line]:
    """Of rows from an edge inwards: those in the margin that a wide gap parts from the text."""
    count = 0
    for at, gap in enumerate(gaps[:_MOST_ROWS]):
        depth = min(rows[at][0].down, 1 - rows[at][0].down)
        # A short page's own text also ends near the top, with nothing but blank paper below.
        if depth > _MARGIN or (count and depth > _MARGIN / 2 and gap > _MARGIN):
            break
        if gap > wide:
            count = at + 1
        if gap > _MARGIN:
            break
    # With no gap, only the outermost can be a head, and only if it is not a sentence.
    if not count and gaps:
        return {line for line in rows[0] if not line.text.endswith((".", "。"))}
    return {line for row in rows[:count] for line in row}
