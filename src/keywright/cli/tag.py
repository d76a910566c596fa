"""`keywright tag`: suggestions written into the files that the texts came from."""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import takewhile, tee
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from keywright.cli.inputs import READING, Reading
from keywright.cli.model_options import OptionalModel
from keywright.cli.progress import tracked
from keywright.cli.terminal import counted, harmless, say
from keywright.cli.word_lists import WORD_FILES, Listed, WordFiles
from keywright.errors import InputError
from keywright.formats import ReadOptions
from keywright.formats.report import ReadReport, reporting
from keywright.formats.writeback import Change, Taggable, check_writable, save, taggable_files
from keywright.records import Document, Result

_COLOURS = {"+": "\x1b[32m", "-": "\x1b[31m", "@": "\x1b[36m"}
_LONG_LINE = 400


def tag(
    inputs: Annotated[
        list[str], Parameter(name="INPUT...", help="Markdown, XML or MARC files, or folders.")
    ],
    /,
    *,
    model: OptionalModel = None,
    write: bool = False,
    check: bool = False,
    limit: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 3,
    threshold: Annotated[float | None, Parameter(validator=validators.Number(gte=0, lte=1))] = None,
    closed: bool = False,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
) -> int:
    """Add keywords to front matter, XML items and catalogue records, keeping all else as it is.

    Parameters
    ----------
    model
        Suggest with this model. Without one, keyphrases are extracted.
    write
        Change the files. Without this, the changes are only shown, as a diff.
    check
        Show the changes, and exit with status 1 if there are any.
    limit
        Consider this many of a document's best keywords, and add those that it lacks.
    threshold
        Leave out keywords that score below this: 0.5 with a model, and 0.4 without.
    closed
        Add only keywords that the model knows, never a new phrase.
    """
    if closed and model is None:
        raise InputError("--closed needs a model", hint="Name one with --model.")
    if write and check:
        raise InputError("--check changes nothing, so it cannot go with --write", hint="Give one.")
    if threshold is None:
        threshold = 0.5 if model else 0.4
    listed = words.read()
    with reporting() as report:
        files, ahead = tee(_files(inputs, reading, report))
        # Shown without their keywords, documents get the same suggestions on a second run.
        documents = (
            replace(document, keywords=())
            for file in ahead
            for document in file.documents
            if reading.wants(document)
        )
        with closing(_suggestions(documents, model, limit, threshold, closed, listed)) as results:
            changes = list(_changes(tracked(files, "Files"), results, reading, write))
    # Every change is worked out before any is made, so a bad file leaves all the others alone.
    if write:
        save(changes)
    else:
        for change in changes:
            _show(change.diff())
    say(_summary(changes, write))
    return int(check and bool(changes))


def _files(inputs: list[str], reading: Reading, report: ReadReport) -> Iterator[Taggable]:
    for file in taggable_files(inputs, ReadOptions(**reading.options()), report):
        if isinstance(file, InputError):
            reading.skip(file)
        else:
            yield file


def _suggestions(
    documents: Iterable[Document],
    model: Path | None,
    limit: int,
    threshold: float,
    closed: bool,
    listed: Listed,
) -> Generator[Result, None, None]:
    if model is None:
        from keywright.extraction import extract_many

        yield from extract_many(documents, limit=limit, threshold=threshold, **listed)
        return
    from keywright.model import Model

    with Model.open(model) as opened:
        yield from opened.suggest_many(
            documents, limit=limit, threshold=threshold, closed=closed, **listed
        )


def _changes(
    files: Iterable[Taggable], results: Iterator[Result], reading: Reading, write: bool
) -> Iterator[Change]:
    for file in files:
        keywords = [next(results) if reading.wants(each) else None for each in file.documents]
        try:
            if change := file.with_keywords(keywords):
                if write:
                    check_writable(change.path)
                yield change
        except InputError as error:
            reading.skip(error)


def _show(diff: Iterable[str]) -> None:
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
        pairs = zip(line[1:], other[0][1:] if other else "", strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        start = max(1, same - _LONG_LINE // 4)
        yield f"{line[0]}{'…' * (start > 1)}{line[start : start + _LONG_LINE]}…"


def _summary(changes: list[Change], written: bool) -> str:
    if not changes:
        return "Nothing to add. A lower --threshold or a higher --limit gives more keywords."
    changed = [document for change in changes for document in change.documents]
    keywords = counted(sum(document.added for document in changed), "keyword")
    documents = counted(len(changed), "document")
    added = f"{keywords} to {documents} in {counted(len(changes), 'file')}"
    return f"Added {added}." if written else f"Would add {added}. Add --write to do it."
