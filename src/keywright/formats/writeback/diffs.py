"""Changes as people and `patch` read them. The edits are known, so no lines are compared."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile

from keywright.formats.writeback.edits import Edit, applied

_CONTEXT = 3

_Replacement = tuple[int, int, list[str]]
"""The first line that goes, the first that stays after it, and the lines that take their place."""


def unified_diff(name: str, text: str, edits: Sequence[Edit]) -> Iterator[str]:
    """The lines of a diff that `patch -p0` takes, for edits that are in order."""
    lines = _lines(text)
    yield from (f"--- {name}\n", f"+++ {name}\n")
    shift = 0
    for hunk in _hunks(_replacements(text, lines, edits)):
        at = start = max(0, hunk[0][0] - _CONTEXT)
        end = min(len(lines), hunk[-1][1] + _CONTEXT)
        grown = sum(len(new) - (last - first) for first, last, new in hunk)
        size = end - start
        yield f"@@ -{start + bool(size)},{size} +{start + shift + 1},{size + grown} @@\n"
        for first, last, new in hunk:
            yield from _marked(" ", lines[at:first])
            yield from _marked("-", lines[first:last])
            yield from _marked("+", new)
            at = last
        yield from _marked(" ", lines[at:end])
        shift += grown


def keyword_diff(name: str, before: Sequence[str], after: Sequence[str]) -> list[str]:
    """For a document with no lines: one for each keyword that stays, goes or comes."""
    return [
        f"@@ {' '.join(name.split())} @@\n",
        *(f"{' ' if keyword in after else '-'}{keyword}\n" for keyword in before),
        *(f"+{keyword}\n" for keyword in after if keyword not in before),
    ]


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _replacements(text: str, lines: list[str], edits: Sequence[Edit]) -> Iterator[_Replacement]:
    starts = [0, *accumulate(map(len, lines))]
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first = max(0, min(bisect_right(starts, edit.start), len(lines)) - 1)
        last = min(bisect_right(starts, edit.end), len(lines))
        near: list[Edit] = []
        if runs and first < runs[-1][1]:
            first, _, near = runs.pop()
        near.append(edit)
        runs.append((first, last, near))
    for first, last, near in runs:
        old, new = lines[first:last], _lines(applied(text, near, starts[first], starts[last]))
        head = common_prefix(old, new)
        tail = common_prefix(old[head:][::-1], new[head:][::-1])
        yield first + head, last - tail, new[head : len(new) - tail]


def common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines, or characters, open both."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def _hunks(replacements: Iterable[_Replacement]) -> list[list[_Replacement]]:
    hunks: list[list[_Replacement]] = []
    for replacement in replacements:
        if not hunks or replacement[0] - hunks[-1][-1][1] > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(replacement)
    return hunks


def _marked(sign: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield sign + (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
