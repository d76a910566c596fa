"""`keywright extract`: the keyphrases of texts, with no archive."""

from functools import partial
from itertools import tee
from pathlib import Path
from typing import Literal

import keywright
from keywright.cli.highlight import show_highlighted
from keywright.cli.inputs import READING, Inputs, Reading, read_inputs
from keywright.cli.model_options import OptionalModel, open_if_named
from keywright.cli.output import OUTPUT, Output
from keywright.cli.ranking import RANKING, Ranking
from keywright.cli.running import show_job
from keywright.cli.word_lists import WORD_FILES, WordFiles, lines_of
from keywright.errors import InputError


def extract(
    inputs: Inputs,
    /,
    *,
    method: Literal["auto", "textrank", "tfidf"] = "auto",
    model: OptionalModel = None,
    language: str | None = None,
    diversity: float = 0.0,
    shortest: int = 1,
    longest: int = 4,
    candidates: Path | None = None,
    highlight: bool = False,
    ranking: Ranking = RANKING,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Find the keyphrases of texts, with no archive.

    Parameters
    ----------
    method
        The default is a learned ranker; the others are baselines to compare it with.
    model
        A model's folder. Its archive then tells which words are rare.
    language
        The language of the texts, such as de. It is detected if not given.
    diversity
        From 0 to 1: how much a phrase loses for each word that a better one has too.
    shortest
        The fewest words in a phrase.
    longest
        The most words in a phrase.
    candidates
        A file of phrases, one a line. Only these are ranked, where a text has them.
    highlight
        Show each text with its keyphrases marked.
    """
    if highlight and output.chosen_format() != "table":
        raise InputError("--highlight is for reading", hint="Other formats give the spans instead.")
    documents = read_inputs(inputs, reading)
    documents, shown = tee(documents) if highlight else (documents, None)
    with open_if_named(model) as opened:
        job = partial(
            keywright.extract_many,
            limit=ranking.limit,
            threshold=ranking.threshold,
            method=method,
            model=opened,
            language=language,
            diversity=diversity,
            shortest=shortest,
            longest=longest,
            candidates=lines_of(candidates) if candidates else None,
            **words.read(),
        )
        sources = [*inputs, model, candidates, *words.files]
        if shown is None:
            show_job(job, documents, ranking, output, sources)
        else:
            results = job(documents, jobs=ranking.jobs, scheduler=ranking.scheduler)
            show_highlighted(zip(shown, results, strict=True), output, sources)
