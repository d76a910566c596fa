"""A text with its keyphrases marked."""

import os
from collections.abc import Iterable
from pathlib import Path

from keywright.cli.output import Output
from keywright.cli.result_table import table_of
from keywright.cli.terminal import harmless
from keywright.records import Document, Result, Span

COLOUR = "\x1b[1;30;103m", "\x1b[0m"
BRACKETS = "[[", "]]"


def show_highlighted(
    results: Iterable[tuple[Document, Result]], output: Output, inputs: Iterable[str | Path | None]
) -> None:
    """Write each document's text with its keyphrases marked, never over one of the `inputs`."""
    with output.stream(inputs) as stream:
        marks = COLOUR if stream.isatty() and not os.environ.get("NO_COLOR") else BRACKETS
        for number, (document, result) in enumerate(results):
            parts = table_of(result, document.title), marked(document.text, result, marks)
            page = "\n\n".join(part.rstrip() for part in parts if part.strip())
            stream.write((("\n" if number else "") + page + "\n").encode())


def marked(text: str, result: Result, marks: tuple[str, str]) -> str:
    """The text with the two `marks` around each of the result's spans."""
    pieces, done = [], 0
    for start, end in _merged(span for suggestion in result for span in suggestion.spans):
        pieces += [_plain(text[done:start]), marks[0], _plain(text[start:end]), marks[1]]
        done = end
    return "".join([*pieces, _plain(text[done:])])


def _plain(text: str) -> str:
    return harmless(text.replace("\r\n", "\n"))


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
