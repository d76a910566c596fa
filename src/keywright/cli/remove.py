"""`keywright remove`: erase documents from a model."""

from typing import Annotated

from cyclopts import Parameter

from keywright.cli.document_names import ids_named
from keywright.cli.model_options import ModelFolder, advise_refit
from keywright.cli.progress import progress_bar
from keywright.cli.terminal import counted, say
from keywright.model import Model


def remove(
    names: Annotated[
        list[str], Parameter(name="ID...", help="The documents' ids, or their files.")
    ],
    /,
    *,
    model: ModelFolder,
    no_refit: bool = False,
) -> None:
    """Erase documents, and the decisions on them, from every file of a model.

    This cannot be undone. They leave every answer at once, and the files with a refit.

    Parameters
    ----------
    no_refit
        Return at once, and leave the erasing to the next `keywright train`.
    """
    with Model.open(model) as opened:
        ids = [id for name in names for id in ids_named(opened, name)]
        opened.remove(*ids, refit=False)
        say(f"Removed {counted(len(set(ids)), 'document')} from every answer.")
        if no_refit:
            advise_refit(opened, model)
            return
        with progress_bar() as progress:
            opened.train(progress=progress)
    say("Nothing of what was removed is left in the folder.")
