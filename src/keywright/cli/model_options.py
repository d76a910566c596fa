"""The options that name a model, its method and the editor who changes it."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

_MODEL = Parameter(name=("--model", "-m"), env_var="KEYWRIGHT_MODEL")

ModelFolder = Annotated[Path, _MODEL, Parameter(help="The model's folder.")]
OptionalModel = Annotated[Path | None, _MODEL]
Method = Literal["auto", "probability", "similarity", "hybrid", "textrank"]
Editor = Annotated[
    str, Parameter(name="--editor", show_default=False, help="A name to keep in the history.")
]
