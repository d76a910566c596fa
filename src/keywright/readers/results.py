"""What is found for an article and its comments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from keywright.records import Ranked, Related, Result, Span, Suggestion

Origin = Literal["article", "readers", "both", "outside"]


@dataclass(frozen=True, slots=True)
class CommentSpans:
    """A comment, by its position in the document's `comments`, and places in it by code point."""

    comment: int
    spans: Sequence[Span]


@dataclass(slots=True)
class Interest(Suggestion):
    """A subject that readers care about, and where it came from."""

    source: Origin = "article"
    comments: int = 0
    """How many comments raised it, not counting quotations, repeats and spam."""
    quote: str = ""
    """A sentence from one of those comments."""
    mentions: Sequence[CommentSpans] = ()
    """Each of those comments, in posting order, and where it names the subject."""


@dataclass(frozen=True, slots=True)
class Link:
    """A document to read next, with its closeness in 0..1 and the interest that led to it."""

    id: str
    score: float
    title: str = ""
    url: str = ""
    interest: str = ""
    source: Literal["archive", "outside"] = "archive"


@dataclass(frozen=True, slots=True)
class Reaction:
    """A verdict such as `Funny`, with the chance that the article is in its top fifth."""

    name: str
    score: float


@dataclass(frozen=True, slots=True)
class Opinion:
    """An evaluative word such as `useful` or `not clear`, and how many comments use it."""

    word: str
    comments: int


@dataclass(slots=True)
class Interests(Result):
    """The interests in an article and its comments, best first, and what lies beyond them."""

    keywords: Sequence[Interest]
    external: Sequence[Interest] = ()
    """Related subjects from the outside collection, which neither article nor comments name."""
    reading: Sequence[Link] = ()
    reactions: Sequence[Reaction] = ()
    opinions: Sequence[Opinion] = ()


@dataclass(frozen=True, slots=True)
class RelatedPost(Related):
    """A published document of the archive. `path` is its file's within its site, if it is one."""

    path: str = ""


@dataclass(frozen=True, slots=True)
class RelatedPosts(Ranked):
    """A document, and its related posts with the nearest first."""

    _LIST = "related"

    id: str
    related: Sequence[RelatedPost]
    title: str = ""
    url: str = ""
    path: str = ""
