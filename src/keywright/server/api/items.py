"""The items of the review queue: opening them, and deciding on one or many."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import Body, HTTPException, Query
from pydantic import BaseModel, Field

from keywright.model import Decision
from keywright.records import Document, Span
from keywright.server.api.shapes import (
    PROJECT,
    Desk,
    Editor,
    KeywordLimit,
    Number,
    Seen,
    Selected,
)
from keywright.server.entering import keywords_in
from keywright.server.parameters import Changed, Named, router
from keywright.server.places import places
from keywright.server.reviewing import Review, SureItem, Verdict
from keywright.server.service import Project

routes = router(f"{PROJECT}/queue", "Review queue")

_MOST_AT_ONCE = 1000  # items


class ReviewBody(BaseModel, extra="forbid"):
    """What an editor says of an item."""

    keywords: list[str] = Field([], description="Those accepted or added.")
    added: list[str] = Field([], description="Those of `keywords` that were not suggested.")
    rejected: list[str] = []
    category: str = ""
    cleared: list[Literal["category"]] = Field([], description="What is emptied on purpose.")


class Accepted(BaseModel, extra="forbid"):
    """An item, and the suggestions that are accepted for it."""

    number: int = Field(ge=1, lt=2**63)
    keywords: list[str] = Field(min_length=1)


@dataclass(frozen=True)
class SureItems:
    """Waiting items with sure suggestions, the most certain first."""

    items: list[SureItem]
    more: bool
    revision: int


@dataclass(frozen=True)
class Entered:
    """A keyword that an editor typed, under its preferred label and with its places."""

    keyword: str
    spans: list[Span]


@routes.get("/items/{number}")
def open_item(project: Named, number: Number, limit: KeywordLimit = 10) -> Review:
    """The document with its suggestions, which reflect every decision made so far."""
    review = project.reviews.open(number, limit)
    if review is None:
        raise _missing(number)
    return review


@routes.get("/items/{number}/keywords")
def read_typed_keywords(
    project: Named, number: Number, typed: Annotated[str, Query(max_length=2000)]
) -> list[Entered]:
    """The keywords in what an editor typed, such as `a, b; c`. A known one stays whole."""
    text = _document(project, number).text
    found = keywords_in(typed, project.model)
    spans = places(text, [*found, *found.values()])
    return [Entered(label, spans[name] or spans[label]) for name, label in found.items()]


@routes.post("/items/{number}/review")
def review_item(
    project: Changed, number: Number, said: ReviewBody, editor: Editor = "", revision: Seen = None
) -> Decision:
    """Record the decision, and add the document to the archive. 409 if it was reviewed meanwhile.

    With the `revision` of a reviewed item, the decision lies on top of the earlier ones.
    """
    _document(project, number)
    return project.reviews.decide(number, Verdict(**said.model_dump()), editor, revision)


@routes.post("/items/{number}/reopen")
def reopen_item(project: Changed, number: Number) -> list[Decision]:
    """Undo every decision made on an item since it was queued, so that it waits again."""
    _document(project, number)
    decisions = project.reviews.queue.decisions(number)
    return project.model.undo(*decisions) if decisions else []


@routes.delete("/items/{number}", status_code=204)
def discard_item(project: Changed, number: Number) -> None:
    """Erase an item from the queue for good."""
    _document(project, number)
    project.reviews.queue.discard(number)


@routes.get("/confident")
def list_sure_items(
    project: Named,
    selection: Selected,
    threshold: Annotated[float, Query(ge=0, le=1)] = 0.8,
    limit: Annotated[int, Query(ge=1, le=_MOST_AT_ONCE)] = 50,
    desk: Desk = "",
) -> SureItems:
    """Of the `limit` most certain items that no other desk has open, those to accept at once."""
    revision, taken = project.model.revision(), project.presence.taken(desk)
    waiting = replace(selection, state="waiting")
    return SureItems(*project.reviews.sure(waiting, threshold, limit, taken), revision)


@routes.post("/reviews")
def accept_items(
    project: Changed,
    items: Annotated[list[Accepted], Body(max_length=_MOST_AT_ONCE)],
    editor: Editor = "",
    revision: Seen = None,
) -> list[Decision]:
    """Save many items with these keywords and their own. One that no longer waits is skipped."""
    return project.reviews.accept({each.number: each.keywords for each in items}, editor, revision)


def _document(project: Project, number: int) -> Document:
    found = project.reviews.queue.find(number)
    if found is None:
        raise _missing(number)
    return found[1]


def _missing(number: int) -> HTTPException:
    return HTTPException(404, f"The queue has no item {number}.")
