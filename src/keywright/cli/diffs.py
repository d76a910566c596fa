"""A diff on standard output."""

import sys
from collections.abc import Iterable, Iterator

from keywright.cli.terminal import harmless
from keywright.formats.writeback.diffs import common_prefix

_COLOURS = {"+": "\x1b[32m", "-": "\x1b[31m", "@": "\x1b[36m"}
_LONG_LINE = 400


def show_diff(diff: Iterable[str]) -> None:
    """Exact in a pipe, so that `patch` can take it; coloured and shortened on a terminal."""
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(line.encode(errors="surrogateescape") for line in diff)
        return
    for line in _shortened(list(diff)):
        print(f"{_COLOURS.get(line[0], '')}{harmless(line.rstrip())}\x1b[0m")


def _shortened(diff: list[str]) -> Iterator[str]:
    """A whole article may stand on one line: of such a line, only where it changes is shown."""
    for at, line in enumerate(diff):
        if len(line) <= _LONG_LINE:
            yield line
            continue
        other = {"-": diff[at + 1 : at + 2], "+": diff[at - 1 : at]}.get(line[0])
        same = common_prefix(line[1:], other[0][1:] if other else "")
        start = max(1, same - _LONG_LINE // 4)
        yield f"{line[0]}{'…' * (start > 1)}{line[start : start + _LONG_LINE]}…"
