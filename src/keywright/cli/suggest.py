"""`keywright suggest`: keywords as the archive's editors would give them."""

from functools import partial

from keywright.cli.inputs import READING, Inputs, Reading, read_inputs
from keywright.cli.model_options import Method, ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.ranking import RANKING, Ranking
from keywright.cli.running import show_job
from keywright.cli.word_lists import WORD_FILES, WordFiles
from keywright.errors import InputError
from keywright.model import Model

_SHARE = 0.2


def suggest(
    inputs: Inputs,
    /,
    *,
    model: ModelFolder,
    method: Method = "auto",
    closed: bool = False,
    explain: bool = False,
    share: float = _SHARE,
    neighbours: int | None = None,
    language: str | None = None,
    label_language: str | None = None,
    ranking: Ranking = RANKING,
    words: WordFiles = WORD_FILES,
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
    label_language
        Give the keywords in this language, where the vocabulary has a label in it.
    """
    if share != _SHARE and method != "hybrid":
        raise InputError(f"--share does nothing in {method}", hint="Add --method hybrid.")
    with Model.open(model) as opened:
        job = partial(
            opened.suggest_many,
            limit=ranking.limit,
            threshold=ranking.threshold,
            method=method,
            closed=closed,
            explain=explain,
            share=share,
            neighbours=neighbours,
            language=language,
            label_language=label_language,
            **words.read(),
        )
        show_job(job, read_inputs(inputs, reading), ranking, output, [*inputs, model, *words.files])
