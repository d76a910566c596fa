"""`keywright suggest`: keywords as the archive's editors would give them."""

from typing import Literal

from keywright.cli.inputs import READING, Inputs, Reading, read_inputs
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output, show_results
from keywright.cli.ranking import RANKING, Ranking
from keywright.model import Model


def suggest(
    inputs: Inputs,
    /,
    *,
    model: ModelFolder,
    method: Literal["auto", "probability", "similarity", "hybrid", "textrank"] = "auto",
    closed: bool = False,
    explain: bool = False,
    share: float = 0.2,
    neighbours: int | None = None,
    language: str | None = None,
    ranking: Ranking = RANKING,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Suggest keywords as the archive's editors would give them.

    Parameters
    ----------
    method
        The default weighs every signal; the others each use one method alone.
    closed
        Suggest only keywords that the model knows, never a new phrase.
    explain
        Give the words that spoke for each keyword, and similar documents that carry it.
    share
        For the hybrid method, the share p of keywords that TextRank extracts.
    neighbours
        For the similarity method, the most documents that vote.
    language
        The language of the texts, such as de. It is detected if not given.
    """
    with Model.open(model) as opened:
        results = opened.suggest_many(
            read_inputs(inputs, reading),
            jobs=ranking.jobs,
            scheduler=ranking.scheduler,
            limit=ranking.limit,
            threshold=ranking.threshold,
            method=method,
            closed=closed,
            explain=explain,
            share=share,
            neighbours=neighbours,
            language=language,
        )
        show_results(results, output, [*inputs, model])
