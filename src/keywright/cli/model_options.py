"""The options that name a model, its method, and who changes it and how."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import keywright
from keywright.cli.terminal import counted, first_few, say

MODEL = Parameter(name=("--model", "-m"), env_var="KEYWRIGHT_MODEL")

ModelFolder = Annotated[Path, MODEL, Parameter(help="The model's folder.")]
OptionalModel = Annotated[Path | None, MODEL]
Method = Literal["auto", "probability", "similarity", "hybrid", "textrank"]
Editor = Annotated[
    str, Parameter(name="--editor", show_default=False, help="A name to keep in the history.")
]
Replace = Annotated[
    bool, Parameter(help="Let an unrelated text replace the document that has its id.")
]


def open_if_named(folder: Path | None) -> "AbstractContextManager[keywright.Model | None]":
    """The model in the folder, for the length of a block; None if there is no folder."""
    return keywright.Model.open(folder) if folder else nullcontext()


def advise_refit(model: "keywright.Model", folder: Path) -> None:
    """Say why a refit is worth it, if it is."""
    if advice := model.refit_advice():
        say(f"{advice} Refit with: keywright train --model {folder}")


def say_kept_apart(twins: Sequence[str]) -> None:
    """Tell of the documents that `--replace` would have put in the place of others."""
    if twins:
        say(
            f"Kept {counted(len(twins), 'document')} apart from an unrelated one with the same id,"
            f" as {first_few(twins)}. To replace instead, undo this and add --replace."
        )
