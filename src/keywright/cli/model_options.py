"""The options that name a model and the editor who changes it."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

ModelFolder = Annotated[
    Path, Parameter(name=("--model", "-m"), env_var="KEYWRIGHT_MODEL", help="The model's folder.")
]
Editor = Annotated[
    str, Parameter(name="--editor", show_default=False, help="A name to keep in the history.")
]
