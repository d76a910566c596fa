"""The terms and stop words under which a job ranks."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from keywright.records import Archive


class WordLists(NamedTuple):
    """Terms that no phrase may split, and words that none may hold."""

    terms: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()

    @classmethod
    def of(cls, terms: Sequence[str], stop_words: Sequence[str], model: Archive | None) -> Self:
        """Those given for one run, and those that the model keeps."""
        kept = model.vocabulary() if model else cls()
        return cls((*terms, *kept.terms), (*stop_words, *kept.stop_words))


NO_LISTS = WordLists()
