"""The options that name a model, its method, and who changes it and how."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from keywright.cli.terminal import counted, say

_MODEL = Parameter(name=("--model", "-m"), env_var="KEYWRIGHT_MODEL")

ModelFolder = Annotated[Path, _MODEL, Parameter(help="The model's folder.")]
OptionalModel = Annotated[Path | None, _MODEL]
Method = Literal["auto", "probability", "similarity", "hybrid", "textrank"]
Editor = Annotated[
    str, Parameter(name="--editor", show_default=False, help="A name to keep in the history.")
]
Replace = Annotated[
    bool, Parameter(help="Let an unrelated text replace the document that has its id.")
]


def say_kept_apart(twins: Sequence[str]) -> None:
    """Tell of the documents that `--replace` would have put in the place of others."""
    if twins:
        say(
            f"Kept {counted(len(twins), 'document')} apart from an unrelated one with the same id,"
            f" as {', '.join(twins[:3])}{', …' * (len(twins) > 3)}."
            " To replace instead, undo this and add --replace."
        )
