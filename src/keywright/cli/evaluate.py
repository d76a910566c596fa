"""`keywright evaluate`: how good the suggestions are."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import orjson
from cyclopts import App, Parameter, validators

from keywright.cli.inputs import READING, Inputs, Reading, name_of, read_inputs
from keywright.cli.model_options import Method, ModelFolder
from keywright.cli.output import Output
from keywright.cli.progress import progress_bar
from keywright.cli.terminal import say
from keywright.cli.word_lists import WORD_FILES, WordFiles
from keywright.errors import InputError

if TYPE_CHECKING:
    from keywright.evaluation import Evaluation, EvaluationOptions

EvaluationFormat = Literal["table", "json", "html"]
_BY_ENDING: dict[str, EvaluationFormat] = {
    "": "table",
    ".txt": "table",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}

evaluate = App(name="evaluate")
evaluate.command(
    "keywright.cli.evaluate_interests:evaluate_interests",
    name="interests",
    help="Measure how well readers' interests are found.",
)


@evaluate.default
def suggestions(
    inputs: Inputs = [],  # noqa: B006 - Cyclopts reads the default, and nothing changes it
    /,
    *,
    model: ModelFolder | None = None,
    test: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    folds: int | None = None,
    sample: int | None = None,
    method: list[Method] | None = None,
    limit: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=15))] = 5,
    closed: bool = False,
    share: float = 0.2,
    neighbours: int | None = None,
    output: Annotated[Path | None, Parameter(name=("--output", "-o"), group="Output")] = None,
    format: Annotated[EvaluationFormat | None, Parameter(group="Output")] = None,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
) -> None:
    """Compare suggestions with the keywords that editors gave. No model is changed.

    Given only tagged files, or only a model, it cross-validates on that archive. Given both, it
    tests the model on the files.

    Parameters
    ----------
    test
        Tagged documents to test on, in place of cross-validation.
    folds
        How many parts the archive is cut into for cross-validation; 10 if not given.
    sample
        Test at most this many documents, for a quick estimate on a large archive.
    method
        A method to test. Repeat it for several; all are tested if none is given.
    limit
        The number of keywords for the headline figures, from 1 to 15.
    closed
        Suggest only keywords that the archive has.
    share
        For the hybrid method, the share p of keywords that TextRank extracts.
    neighbours
        For the similarity method, the most documents that vote.
    output
        Write to this file instead of standard output.
    format
        If not given, it follows the output file's ending.
    """
    from keywright.evaluation import EvaluationOptions, tables
    from keywright.suggesting import METHODS

    archive, test = _roles(inputs, model, test or [], folds)
    options = EvaluationOptions(
        method or METHODS, sample, closed, share, neighbours, **words.read()
    )
    subject = ", tested on ".join(
        filter(None, (_names([model] if model else archive), _names(test)))
    )
    format = format or _format_of(output)
    # Opened first, so that a file that cannot be written is refused before the long work.
    with Output(file=output).stream([*archive, *test, model, *words.files]) as stream:
        evaluation = _evaluated(model, archive, test, folds, options, reading)
        stream.write(_written(evaluation, format, limit, subject))
    if warning := tables.warning(evaluation):
        say(f"Warning: {warning}")


def _roles(
    inputs: list[str], model: Path | None, test: list[str], folds: int | None
) -> tuple[list[str], list[str]]:
    """The files that are the archive, and those to test on."""
    if not inputs and not model:
        raise InputError("there is no archive to evaluate", hint="Give tagged files, or --model.")
    if inputs and model and test:
        hint = "Leave out either the input or the model."
        raise InputError("both the input and the model could be the archive", hint=hint)
    archive, test = ([], inputs or test) if model else (inputs, test)
    if test and folds is not None:
        hint = "Give only the archive: its files, or --model."
        raise InputError("--folds is for cross-validation, which takes no test files", hint=hint)
    return archive, test


def _format_of(output: Path | None) -> EvaluationFormat:
    if (ending := output.suffix.lower() if output else "") not in _BY_ENDING:
        hint = "End its name in .html, .json or .txt, or give --format."
        raise InputError("its ending names no format of an evaluation", file=str(output), hint=hint)
    return _BY_ENDING[ending]


def _evaluated(
    folder: Path | None,
    files: list[str],
    test: list[str],
    folds: int | None,
    options: "EvaluationOptions",
    reading: Reading,
) -> "Evaluation":
    from keywright.evaluation.designs import FOLDS, cross_validate, hold_out
    from keywright.model import Model

    source = Model.open(folder) if folder else nullcontext(read_inputs(files, reading))
    with source as archive, progress_bar() as progress:
        if test:
            return hold_out(archive, read_inputs(test, reading), options, progress=progress)
        folds = FOLDS if folds is None else folds
        return cross_validate(archive, options, folds=folds, progress=progress)


def _names(paths: Sequence[str | Path]) -> str:
    """Without their folders, which a report that is passed around should not give away."""
    names = [name_of(str(path)) for path in paths]
    return ", ".join(names) if len(names) <= 3 else f"{len(names):,} files"


def _written(evaluation: "Evaluation", format: EvaluationFormat, limit: int, subject: str) -> bytes:
    from keywright.evaluation import report, tables

    if format == "json":
        return orjson.dumps(asdict(evaluation), option=orjson.OPT_APPEND_NEWLINE)
    if format == "html":
        return report.as_html(evaluation, limit, subject).encode(errors="replace")
    return tables.as_text(evaluation, limit).encode()
