"""`keywright audit`: keywords in the archive that look missing or wrong."""

from typing import Annotated

from keywright.cli.listing import Limit, show_list
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.progress import progress_bar
from keywright.cli.ranking import FROM_0_TO_1
from keywright.cli.terminal import say
from keywright.model import Model
from keywright.model.audit import THRESHOLD


def audit(
    *,
    model: ModelFolder,
    threshold: Annotated[float, FROM_0_TO_1] = THRESHOLD,
    limit: Limit = None,
    output: Output = OUTPUT,
) -> None:
    """List documents that probably lack a keyword or carry a wrong one, the surest first.

    Each is judged by a model that has not seen it, so this takes about five times a refit.

    Parameters
    ----------
    threshold
        Leave out findings that score below this, from 0 to 1.
    """
    with Model.open(model) as opened, progress_bar() as progress:
        findings = opened.audit(threshold, progress=progress)[:limit]
    rows = (
        {"score": f.score, "problem": f.problem, "keyword": f.keyword, "id": f.id, "title": f.title}
        for f in findings
    )
    show_list(findings, rows, output, model)
    if not findings:
        say("Nothing looks missing or wrong.")
