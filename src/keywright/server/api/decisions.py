"""Editors' decisions: making, listing and undoing them."""

from keywright.model import Acceptance, Decision
from keywright.server.api.shapes import PROJECT, Decided, Editor, Limit, Number
from keywright.server.parameters import Changed, Named, router

routes = router(PROJECT, "Decisions")


@routes.post("/decisions")
def learn(project: Changed, documents: list[Decided], editor: Editor = "") -> list[Decision]:
    """Record `keywords` and `rejected`, all or none. They are on disk and in effect at once."""
    return project.model.learn(documents, editor=editor)


@routes.get("/decisions")
def list_decisions(project: Named, limit: Limit = 50, document: str = "") -> list[Decision]:
    """The newest first: all of them, or those on the document with this id."""
    return project.model.history(limit, document=document or None)


@routes.post("/decisions/{number}/undo")
def undo_decision(project: Changed, number: Number) -> Decision:
    return project.model.undo(number)[0]


@routes.get("/acceptance")
def count_acceptance(project: Named) -> list[Acceptance]:
    """How many suggestions were accepted and rejected, and keywords added, day by day (UTC)."""
    return project.model.acceptance()
