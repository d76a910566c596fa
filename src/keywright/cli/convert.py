"""`keywright convert`: how files are understood."""

from collections.abc import Iterable, Iterator
from typing import IO

from keywright.cli.inputs import READING, Comments, Inputs, Reading, read_inputs
from keywright.cli.output import OUTPUT, Output
from keywright.cli.progress import tracked
from keywright.cli.terminal import counted, one_line, say
from keywright.formats import write_results
from keywright.records import Document

_GLIMPSE = 160


def convert(
    inputs: Inputs,
    /,
    *,
    comments: Comments = None,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Show how files are understood: a document a line, in JSON Lines."""
    documents = read_inputs(inputs, reading, comments)
    format = output.chosen_format("jsonl", items=True)
    with output.stream([*inputs, comments]) as stream:
        documents = _summed_up(documents if stream.isatty() else tracked(documents, "Documents"))
        if format == "table":
            _write_glimpses(documents, stream)
        else:
            write_results(documents, stream, format)


def _summed_up(documents: Iterable[Document]) -> Iterator[Document]:
    count = tagged = comments = 0
    for document in documents:
        count += 1
        tagged += bool(document.keywords)
        comments += len(document.comments)
        yield document
    say(f"{counted(count, 'document')}, {tagged:,} with keywords; {counted(comments, 'comment')}.")


def _write_glimpses(documents: Iterable[Document], stream: IO[bytes]) -> None:
    for document in documents:
        parts = {
            "title": " > ".join(document.headings) or document.title,
            "text": document.text[:_GLIMPSE] + "…" * (len(document.text) > _GLIMPSE),
            "keywords": "; ".join(document.keywords),
            "category": document.category,
            "comments": str(len(document.comments) or ""),
        }
        lines = [f"  {name:9} {one_line(value)}\n" for name, value in parts.items() if value]
        stream.write(f"{one_line(document.id)}\n{''.join(lines)}\n".encode())
