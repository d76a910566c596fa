"""`keywright remove`: erase documents from a model."""

from typing import Annotated

from cyclopts import Parameter

from keywright.cli.model_options import ModelFolder
from keywright.cli.progress import progress_bar
from keywright.cli.terminal import counted, say
from keywright.model import Model


def remove(
    ids: Annotated[list[str], Parameter(name="ID...", help="The documents' ids.")],
    /,
    *,
    model: ModelFolder,
) -> None:
    """Erase documents, and the decisions on them, from every file of a model.

    This cannot be undone. It refits the model, so name all the documents at once.
    """
    with Model.open(model) as opened, progress_bar() as progress:
        opened.remove(*ids, progress=progress)
    say(f"Removed {counted(len(set(ids)), 'document')}.")
