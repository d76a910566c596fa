"""What can be asked of a suggester."""

from dataclasses import dataclass

from keywright.errors import InputError

METHODS = ("auto", "probability", "similarity", "hybrid", "textrank")


@dataclass(frozen=True)
class SuggestOptions:
    limit: int = 10
    threshold: float = 0.0
    method: str = "auto"
    closed: bool = False
    """Only keywords that the archive has."""
    explain: bool = False
    share: float = 0.2
    """The hybrid's p: the share of its keywords that come from extraction."""
    neighbours: int | None = None
    """How many documents vote in the similarity method; all of them if None."""
    language: str | None = None

    def __post_init__(self) -> None:
        for name, valid, cure in (
            ("limit", self.limit >= 1, "Ask for 1 keyword or more."),
            ("threshold", 0 <= self.threshold <= 1, "Give a probability from 0 to 1."),
            ("method", self.method in METHODS, f"Use one of {', '.join(METHODS)}."),
            ("share", 0 <= self.share <= 1, "Give a share from 0 to 1."),
            ("neighbours", self.neighbours is None or self.neighbours >= 1, "Give 1 or more."),
        ):
            if not valid:
                raise InputError(f"{name} cannot be {getattr(self, name)!r}", cure=cure)
