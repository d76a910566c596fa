"""What can be asked of a suggester."""

from collections.abc import Sequence
from dataclasses import dataclass

from keywright.errors import A_COUNT, A_LIST, A_SHARE, check, one_of

METHODS = ("auto", "probability", "similarity", "hybrid", "textrank")


@dataclass(frozen=True)
class SuggestOptions:
    """Checked options. `Model.suggest` takes the same as keyword arguments."""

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
    label_language: str | None = None
    """The language of the keywords given, where the vocabulary has a label in it."""
    blocked: Sequence[str] = ()
    """Keywords and phrases that are never suggested, in any form."""
    stop_words: Sequence[str] = ()
    """Words that no new phrase may hold, and that are not suggested as keywords."""
    terms: Sequence[str] = ()
    """Terms that no new phrase may split."""

    def __post_init__(self) -> None:
        check(self, limit=A_COUNT, threshold=A_SHARE, method=one_of(METHODS), share=A_SHARE)
        check(self, blocked=A_LIST, stop_words=A_LIST, terms=A_LIST)
        if self.neighbours is not None:
            check(self, neighbours=A_COUNT)
