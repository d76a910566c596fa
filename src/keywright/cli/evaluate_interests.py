"""`keywright evaluate interests`: how well readers' interests are found."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, astuple
from pathlib import Path
from statistics import fmean

from keywright.cli.inputs import READING, Comments, Inputs, Reading, read_inputs
from keywright.cli.interests import INTEREST_OPTIONS, InterestOptions
from keywright.cli.output import OUTPUT, Output
from keywright.cli.progress import tracked
from keywright.cli.terminal import one_line, padded, width
from keywright.evaluation import interests as measures
from keywright.evaluation.interests import Agreement, Foresight
from keywright.formats import write_results
from keywright.readers import InterestArguments, interests_many
from keywright.records import Result


def evaluate_interests(
    inputs: Inputs,
    /,
    *,
    judgements: Path | None = None,
    comments: Comments = None,
    external: Path | None = None,
    finding: InterestOptions = INTEREST_OPTIONS,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Measure how well readers' interests are found. No model is changed.

    With no judgements, each article is shown with the first half of its comments, and its
    interests are scored by what the second half discusses.

    Parameters
    ----------
    judgements
        A table of id, annotator, keyword and optionally relevance, for NDCG by annotator.
    external
        A model folder. The external interests found in it are then what is scored.
    """
    given = measures.read_judgements(judgements, reading.encoding) if judgements else []
    documents = list(read_inputs(inputs, reading, comments))
    with ExitStack() as stack:
        options = finding.options(stack, external) | InterestArguments(
            reading=0, limit=max(measures.DEPTHS) if given else 10
        )
        shown = documents if given else list(measures.first_halves(documents))
        found = interests_many(tracked(shown, "Articles"), **options)
        results = (Result(r.id, r.external) if external else r for r in found)
        figures: list[Agreement] | list[Foresight]
        if given:
            figures = _with_mean(measures.by_annotator(results, given))
        else:
            figures = [measures.by_later_comments(documents, results)]
    files = judgements, comments, finding.model, external, *finding.words.files
    _show(figures, output, [*inputs, *files])


def _with_mean(rows: list[Agreement]) -> list[Agreement]:
    _, articles, *depths = zip(*map(astuple, rows), strict=True)
    return [*rows, Agreement("mean", max(articles), *map(fmean, depths))]


def _show(
    figures: Sequence[Agreement | Foresight], output: Output, inputs: list[str | Path | None]
) -> None:
    format = output.chosen_format()
    with output.stream(inputs) as stream:
        if format != "table":
            write_results(figures, stream, format)  # type: ignore[arg-type]
            return
        header = [name.replace("ndcg_at_", "NDCG@") for name in asdict(figures[0])]
        rows = [header, *([_cell(value) for value in astuple(row)] for row in figures)]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        stream.writelines(
            f"{'  '.join(map(padded, row, widths)).rstrip()}\n".encode() for row in rows
        )


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else one_line(str(value))
