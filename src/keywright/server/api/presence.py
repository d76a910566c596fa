"""How a desk keeps in touch with the others."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query

from keywright.server.api.shapes import PROJECT, Desk, Editor, Whole
from keywright.server.jobs import JobStatus
from keywright.server.parameters import Named, Worded, router
from keywright.server.presence import Seat

routes = router(PROJECT, "Review queue")


@dataclass(frozen=True)
class News:
    """What a desk needs to know of all that happens elsewhere."""

    revision: int
    """It rises with every change to the model or its queue."""
    colleagues: list[Seat]
    refit: JobStatus


@routes.post("/presence")
def keep_in_touch(
    project: Named,
    wording: Worded,
    desk: Desk,
    editor: Editor = "",
    item: Annotated[Whole, Query(description="The one that is open, or 0.")] = 0,
) -> News:
    """Say which item a desk has open, which holds for 90 seconds, and hear what is new."""
    colleagues = project.presence.sit(desk, editor, item)
    return News(project.model.revision(), colleagues, project.refit.status(wording))
