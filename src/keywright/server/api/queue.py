"""The review queue as a list: filling it, finding one's way in it, and taking the results away."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import Query, Response

from keywright.server.api.shapes import (
    BYTES,
    PROJECT,
    Desk,
    Editor,
    Given,
    Limit,
    Offset,
    Queued,
    Seen,
    Selected,
    Whole,
)
from keywright.server.downloads import MEDIA_TYPES, Format, attachment, results_file
from keywright.server.parameters import Changed, Named, router
from keywright.store.listing import Item, State

routes = router(f"{PROJECT}/queue", "Review queue")


@dataclass(frozen=True)
class QueuePage:
    """A stretch of the selected items, with the counts of the whole queue."""

    waiting: int
    reviewed: int
    cleared: int
    matching: int
    """How many items are selected."""
    offset: int
    items: list[Item]
    sources: dict[str, int]
    """How many items in the selected state came from each file."""
    revision: int


@dataclass(frozen=True)
class Next:
    """The item that a desk is led to, unless colleagues have all open or there is none."""

    number: int | None


@dataclass(frozen=True)
class Cleared:
    """How many items were cleared, and the `clearing` by which to restore them."""

    items: int
    revision: int


@routes.get("")
def list_queue(
    project: Named,
    selection: Selected,
    limit: Limit = 100,
    offset: Offset = 0,
    around: Annotated[Whole, Query(description="An item to centre on.")] = 0,
) -> QueuePage:
    """A page of the items that match, in the order asked for."""
    listing = project.reviews.listing
    with project.reviews.database.reading() as revision:
        sources, matching = listing.sources(), listing.count(selection)
        if around:
            offset = max(0, listing.position(selection, around) - limit // 2)
        items = listing.items(listing.numbers(selection, limit, offset))
    waiting, reviewed, cleared = (each.total() for each in sources.values())
    own = sources[selection.state]
    return QueuePage(waiting, reviewed, cleared, matching, offset, items, own, revision)


@routes.post("")
def queue_documents(project: Changed, documents: list[Given]) -> Queued:
    """Put documents in the queue for review."""
    return Queued.of(project.reviews.add(documents, source=""))


@routes.post("/next")
def lead_to_next(
    project: Named,
    selection: Selected,
    desk: Desk,
    editor: Editor = "",
    after: Annotated[Whole, Query(description="The item to go on from.")] = 0,
    backwards: bool = False,
) -> Next:
    """The next item that no other desk has open. It then counts as open at this one."""
    beside = project.reviews.listing.beside
    return Next(
        project.presence.lead(
            desk, editor, lambda taken: beside(selection, after, backwards, taken)
        )
    )


@routes.post("/clear")
def clear_queue(project: Changed, selection: Selected, revision: Seen = None) -> Cleared:
    """Set the selected items aside, as they were at `revision`. Decisions stay."""
    return Cleared(*project.reviews.listing.clear(replace(selection, seen=revision)))


@routes.post("/restore", status_code=204)
def restore_items(
    project: Changed,
    selection: Selected,
    clearing: Annotated[Whole, Query(description="Only those that this `/clear` took.")] = 0,
    number: Annotated[Whole, Query(description="Only this item.")] = 0,
) -> None:
    """Bring cleared items back."""
    project.reviews.listing.restore(replace(selection, state="cleared"), clearing, number)


@routes.delete("", status_code=204)
def erase_items(project: Changed, selection: Selected, state: State, revision: Seen = None) -> None:
    """Erase the selected items from the queue for good. Decisions stay."""
    project.reviews.queue.erase(replace(selection, state=state, seen=revision))


@routes.post("/rank", status_code=204)
def rank_queue(project: Changed, wait: bool = True) -> None:
    """Work out anew how certain the model is of each waiting item. A refit does so too."""
    if wait:
        project.reviews.rank()
    else:
        project.ranking.start()


@routes.get(
    "/results",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(MEDIA_TYPES.values(), BYTES)}},
)
def download_results(
    project: Named, state: Literal["waiting", "reviewed"] = "reviewed", format: Format = "jsonl"
) -> Response:
    """The keywords of the reviewed items, or the suggestions for the waiting ones."""
    return attachment(results_file(project.model, project.reviews, state, format), state, format)
