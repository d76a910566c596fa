"""What is found for a whole book or site."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from keywright.records import Related, Result, Suggestion

Kind = Literal["book", "site"]
Part = Literal["chapter", "index", "raised", "gaps", "rising", "fading"]
Cause = Literal[
    "unpublished", "matter", "no_subjects", "no_house_keywords", "one_chapter",
    "few_threads", "no_gaps", "few_dates", "undated", "no_trends",
]  # fmt: skip


@dataclass(slots=True)
class Subject(Suggestion):
    """A subject of a collection or chapter. Its score is its weight against the leading one's."""

    documents: int = 0
    """How many sections or articles treat it."""
    references: Sequence[Related] = ()
    """Those that make most of it."""
    by_chapter: Sequence[float] = ()
    """For a subject of a whole book, its weight in each chapter against that in its main one."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A reader's sentence, and the article under which it was written."""

    text: str
    id: str
    title: str = ""
    url: str = ""


@dataclass(slots=True)
class Raised(Suggestion):
    """A subject that readers bring up under several articles."""

    threads: int = 0
    comments: int = 0
    questions: int = 0
    """In how many of the threads a reader asks about it."""
    quotes: Sequence[Quote] = ()
    nearest: Sequence[Related] = ()
    """For a gap, the existing articles that come closest to it."""


@dataclass(slots=True)
class Trend(Suggestion):
    """A subject that the latest articles treat more often, or less, than the earlier ones."""

    earlier: float = 0.0
    """The share of the earlier articles that treat it."""
    recent: float = 0.0
    counts: Sequence[int] = ()
    """How many articles treat it in each of the overview's `periods`."""


@dataclass(frozen=True, slots=True)
class Period:
    """A year such as `2024`, or a month such as `2024-03`, with its number of articles."""

    name: str
    documents: int


@dataclass(frozen=True, slots=True)
class Note:
    """What was left out of an overview, or why one of its lists is empty."""

    cause: Cause
    count: int = 0
    titles: Sequence[str] = ()


@dataclass(slots=True)
class Listing(Result):
    """One of an overview's lists."""

    part: Part = "chapter"
    title: str = ""


@dataclass(slots=True)
class Overview(Result):
    """A collection's subjects, best first, and all else that was found about it."""

    keywords: Sequence[Subject]
    title: str = ""
    kind: Kind = "site"
    documents: int = 0
    threads: int = 0
    comments: int = 0
    chapters: Sequence[Listing] = ()
    index: Sequence[Subject] = ()
    """A draft subject index, in alphabetical order."""
    raised: Sequence[Raised] = ()
    gaps: Sequence[Raised] = ()
    """What readers keep raising or asking about, and no article covers."""
    rising: Sequence[Trend] = ()
    fading: Sequence[Trend] = ()
    recent: str = ""
    """The date from which articles count as recent."""
    periods: Sequence[Period] = ()
    notes: Sequence[Note] = ()

    def listings(self) -> Iterator[Listing]:
        """The chapters, then each other list that is not empty."""
        yield from self.chapters
        for part in ("index", "raised", "gaps", "rising", "fading"):
            if entries := getattr(self, part):
                yield Listing(part, entries, part=part)
