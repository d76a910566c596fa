"""`keywright interests`: what an article's readers care about, and what to offer them next."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from keywright.cli.inputs import READING, Comments, Inputs, Reading, read_inputs
from keywright.cli.interest_table import table_of_interests
from keywright.cli.model_options import OptionalModel, open_if_named
from keywright.cli.output import OUTPUT, Output
from keywright.cli.ranking import RANKING, Ranking
from keywright.cli.running import show_job
from keywright.cli.word_lists import WORD_FILES, WordFiles
from keywright.errors import InputError
from keywright.readers import InterestArguments, Method, Parameters, Setting, interests_many

PARAMETERS = Parameters()


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class InterestOptions:
    """A command takes these options as `finding: InterestOptions = INTEREST_OPTIONS`.

    Parameters
    ----------
    model
        The site's model folder, for its comment statistics, reactions and further reading.
    method
        The default weighs every signal; interestfinder is the paper's method alone.
    candidates
        The terms that interestfinder offers: noun and verb phrases (np+vp), phrases with a noun
        (pn), those and lone nouns (pn+wn), words (w), or pn+wn backed by words (pn+wn+w).
    language
        The language of the texts, such as de. It is detected if not given.
    """

    model: OptionalModel = None
    method: Method = "auto"
    candidates: Annotated[Setting, Parameter(group="InterestFinder")] = "pn+wn"
    parameters: Annotated[Parameters, Parameter(name="*", group="InterestFinder")] = PARAMETERS
    language: str | None = None
    words: WordFiles = WORD_FILES

    def options(self, stack: ExitStack, external: Path | None) -> InterestArguments:
        """The same for `interests_many`, with the models open until the stack closes."""
        tuned = self.candidates != INTEREST_OPTIONS.candidates or self.parameters != PARAMETERS
        if tuned and self.method != "interestfinder":
            raise InputError(
                "InterestFinder's options do nothing in the default method",
                hint="Add --method interestfinder.",
            )
        listed = self.words.read()
        return InterestArguments(
            model=stack.enter_context(open_if_named(self.model)),
            external=stack.enter_context(open_if_named(external)),
            method=self.method,
            candidates=self.candidates,
            parameters=self.parameters,
            language=self.language,
            terms=listed["terms"],
            stop_words=listed["stop_words"],
        )


INTEREST_OPTIONS = InterestOptions()


def interests(
    inputs: Inputs,
    /,
    *,
    comments: Comments = None,
    external: Path | None = None,
    further_reading: int = 5,
    finding: InterestOptions = INTEREST_OPTIONS,
    ranking: Ranking = RANKING,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Find what an article's readers care about, in it and beyond it, and what to read next.

    Parameters
    ----------
    external
        Any model folder, as the outside collection for related subjects and further reading.
    further_reading
        The most documents to offer from the model's archive and the outside collection.
    """
    documents = read_inputs(inputs, reading, comments)
    with ExitStack() as stack:
        options = finding.options(stack, external) | InterestArguments(
            limit=ranking.limit, threshold=ranking.threshold, reading=further_reading
        )
        job = partial(interests_many, **options)
        sources = [*inputs, comments, finding.model, external, *finding.words.files]
        show_job(job, documents, ranking, output, sources, table_of_interests)
