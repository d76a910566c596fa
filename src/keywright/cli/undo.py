"""`keywright undo`: take decisions back."""

import re
from typing import Annotated

from cyclopts import Parameter

from keywright.cli.history import told
from keywright.cli.model_options import ModelFolder, advise_refit
from keywright.cli.progress import progress_bar
from keywright.cli.terminal import one_line, say
from keywright.errors import InputError
from keywright.model import Model


def undo(
    *numbers: Annotated[str, Parameter(name="NUMBER...")],
    model: ModelFolder,
    editor: str | None = None,
) -> None:
    """Take back decisions. With no number, it is the latest one that stands.

    Parameters
    ----------
    numbers
        As `keywright history` lists them, or a run such as 12-40.
    editor
        With no number, take back this editor's latest decision.
    """
    with Model.open(model) as opened:
        chosen = [number for given in numbers for number in _meant(given, opened)]
        undone = opened.undo(*chosen, editor=editor)
        for decision in undone:
            say(f"Undid decision {decision.number}: {one_line(told(decision))}.")
        if any(decision.action == "import" for decision in undone):
            with progress_bar() as progress:  # as the import itself was followed by one
                opened.train(progress=progress)
        else:
            advise_refit(opened, model)


def _meant(given: str, model: Model) -> list[int]:
    """A run stands for those of its decisions that can still be undone."""
    match = re.fullmatch(r"(\d{1,18})(?:-(\d{1,18}))?", given)
    if not match:
        raise InputError(f"{given!r} is not a decision's number", hint="See `keywright history`.")
    if not match[2]:
        return [int(given)]
    run = range(int(match[1]), int(match[2]) + 1)
    standing = [d.number for d in model.history() if d.number in run and not d.undone]
    if not standing:
        raise InputError(f"no decision stands in {given}", hint="See `keywright history`.")
    return standing
