"""The parts that are derived from the archive. Each is fitted by `train` and has its own file."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING, ClassVar, Protocol, Self, cast

from keywright.records import Concept, Document, Progress

if TYPE_CHECKING:
    import numpy as np


class Part(Protocol):
    """State that is fitted to the archive, stored as arrays, and kept up by `learn`."""

    LAYOUT: ClassVar[int]
    """Raised when the code changes what the arrays mean, so that stored ones are rebuilt."""

    @classmethod
    def fit(
        cls, documents: Sequence[Document], concepts: Sequence[Concept], progress: Progress
    ) -> Self:
        """The part for an archive of any size, down to none."""

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """Catch up with decisions: forget versions exactly as they were given, and take others."""

    def to_arrays(self) -> "dict[str, np.ndarray]":
        """All of the part's state, by name."""

    @classmethod
    def from_arrays(cls, arrays: "Mapping[str, np.ndarray]") -> Self:
        """The part that gave these arrays."""


@dataclass(frozen=True)
class Home:
    """Where a part's class is, so that it is imported only when it is needed."""

    module: str
    name: str
    effort: float
    """Its rough share of the time of a fit, for the progress bar."""

    def load(self) -> type[Part]:
        """Import the class."""
        return cast(type[Part], getattr(import_module(self.module), self.name))


SUGGESTER = "suggester"

PARTS = {
    SUGGESTER: Home("keywright.suggesting", "Suggester", effort=1.0),
    "readers": Home("keywright.readers.site", "Site", effort=0.1),
    "search": Home("keywright.readers.related.search_index", "SearchIndex", effort=0.15),
}


def layout(part: Part | type[Part]) -> int:
    """What stored arrays must have been made with: this `LAYOUT`, word lists and weights."""
    return zlib.crc32(str(part.LAYOUT).encode(), _shipped_checksum())


@cache
def _shipped_checksum() -> int:
    data = files("keywright") / "data"
    shipped = [file for name in ("lexicons", "rankers") for file in (data / name).iterdir()]
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(shipped, key=str)))
