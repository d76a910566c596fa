"""`keywright overview`: what a whole book or site is about, and what its readers want next."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, cast

from cyclopts import Parameter

from keywright import collection
from keywright.cli.inputs import READING, Reading, name_of, read_inputs
from keywright.cli.model_options import OptionalModel, open_if_named
from keywright.cli.output import Output
from keywright.cli.overview_table import table_of_overview
from keywright.cli.progress import progress_bar
from keywright.cli.ranking import RANKING, Ranking
from keywright.cli.terminal import say
from keywright.cli.word_lists import WORD_FILES, WordFiles
from keywright.collection.words import Phrasebook, ReportLanguage
from keywright.collection.writing import OverviewFormat, write_overview
from keywright.errors import InputError
from keywright.formats import attach_comments
from keywright.model import Model

Collection = Annotated[
    list[str] | None,
    Parameter(name="INPUT...", help="A book, a folder or an export; if none, the model's archive."),
]


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class OverviewOutput(Output):
    """`Output` for a command that also writes a report.

    Parameters
    ----------
    file
        Write to this file instead of standard output.
    format
        If not given, it follows the output file's ending.
    report_language
        The language of headings and notes. If not given, it follows the collection's.
    """

    format: Literal["table", "jsonl", "csv", "xlsx", "html"] | None = None  # type: ignore[assignment]
    report_language: ReportLanguage | None = None

    def chosen_format(self, default: str = "table", items: bool = False) -> str:
        """As for any output, but that a name may end in `.html`."""
        page = self.file and self.file.suffix.lower() in (".html", ".htm")
        return "html" if page and not self.format else super().chosen_format(default)


OVERVIEW_OUTPUT = OverviewOutput()


def overview(
    inputs: Collection = None,
    /,
    *,
    model: OptionalModel = None,
    comments: Path | None = None,
    kind: collection.Kind | None = None,
    language: str | None = None,
    label_language: str | None = None,
    ranking: Ranking = RANKING,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
    output: OverviewOutput = OVERVIEW_OUTPUT,
) -> None:
    """Tell what a whole book or site is about, and what its readers want next.

    Parameters
    ----------
    model
        A model's folder. The subjects are then its keywords.
    comments
        A Disqus export or a table of comments, to be joined to their articles.
    kind
        Take the collection for a book or for a site. It is told from the documents if not given.
    language
        The language of the texts, such as de. It is detected if not given.
    label_language
        Give the model's keywords in this language, where the vocabulary has a label in it.
    """
    if not inputs and not model:
        raise InputError("there is nothing to look over", hint="Give an INPUT, or a --model.")
    format = output.chosen_format()
    with (
        open_if_named(model) as opened,
        output.stream([*(inputs or ()), comments, model, *words.files]) as stream,
    ):
        documents = read_inputs(inputs, reading) if inputs else None
        if comments:
            given = documents or (d for d in cast(Model, opened).documents() if d.published)
            documents = attach_comments(given, comments, encoding=reading.encoding)
        with progress_bar() as progress:
            found = collection.overview(
                documents,
                model=opened,
                kind=kind,
                title=", ".join(map(name_of, inputs or [str(model)])),
                limit=ranking.limit,
                threshold=ranking.threshold,
                language=language,
                label_language=label_language,
                jobs=ranking.jobs,
                scheduler=ranking.scheduler,
                progress=progress,
                **words.read(),
            )
        phrasebook = Phrasebook.of(found, output.report_language)
        if format == "table":
            stream.write(table_of_overview(found, phrasebook).encode())
        else:
            write_overview(found, stream, cast(OverviewFormat, format), phrasebook.language)
    for note in found.notes if format != "table" else ():
        say(phrasebook.note(note))
    if inputs and found.documents == 1 and reading.depth is None:
        say("It was read as one document. To cut it at its headings, add --depth 2.")
