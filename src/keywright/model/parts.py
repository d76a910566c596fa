"""The parts that are derived from the archive. Each is fitted by `train` and has its own file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, Protocol, Self, cast

from keywright.records import Concept, Document, Progress

if TYPE_CHECKING:
    import numpy as np


class Part(Protocol):
    LAYOUT: ClassVar[int]
    """Stored arrays of another layout are rebuilt."""

    @classmethod
    def fit(
        cls, documents: Sequence[Document], concepts: Sequence[Concept], progress: Progress
    ) -> Self:
        """Fitted to an archive of any size, down to none."""

    def to_arrays(self) -> "dict[str, np.ndarray]": ...

    @classmethod
    def from_arrays(cls, arrays: "Mapping[str, np.ndarray]") -> Self: ...


@dataclass(frozen=True)
class Home:
    """Where a part's class is, so that it is imported only when it is needed."""

    module: str
    name: str
    effort: float
    """Its rough share of the time of a fit, for the progress bar."""

    def load(self) -> type[Part]:
        return cast(type[Part], getattr(import_module(self.module), self.name))


SUGGESTER = "suggester"

PARTS = {
    SUGGESTER: Home("keywright.suggesting", "Suggester", effort=1.0),
    "readers": Home("keywright.readers.site", "Site", effort=0.1),
}
