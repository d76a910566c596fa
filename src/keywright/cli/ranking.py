"""The options that every ranking command takes."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter, validators

FROM_0 = Parameter(validator=validators.Number(gte=0))
FROM_1 = Parameter(validator=validators.Number(gte=1))
FROM_0_TO_1 = Parameter(validator=validators.Number(gte=0, lte=1))


@Parameter(name="*", group="Ranking")
@dataclass(frozen=True, kw_only=True)
class Ranking:
    """How many keywords to give, and where the work runs."""

    limit: Annotated[int, FROM_1] = 10
    """The most keywords to give for a document."""
    threshold: Annotated[float, FROM_0_TO_1] = 0.0
    """Leave out keywords that score below this, from 0 to 1."""
    jobs: Annotated[int, FROM_0] = 1
    """How many processes share the work; 0 is one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, to share the work among its workers."""


RANKING = Ranking()
