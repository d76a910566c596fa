"""Editors' decisions: making, listing and undoing them."""

from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from fastapi import Body, Query
from pydantic import Field

from keywright.errors import InputError
from keywright.model import Acceptance, Decision
from keywright.server.api.shapes import PROJECT, Decided, Editor, Limit, Number, Seen, Whole
from keywright.server.parameters import Changed, Named, router
from keywright.server.service import Project
from keywright.store.history import Action

routes = router(PROJECT, "Decisions")

_zones = cache(available_timezones)

Numbers = Annotated[list[Annotated[int, Field(ge=1, lt=2**63)]], Body(min_length=1)]


@routes.post("/decisions")
def learn(
    project: Changed,
    documents: list[Decided],
    editor: Editor = "",
    revision: Seen = None,
    replace: Annotated[bool, Query(description="Let another text take a known id.")] = False,
) -> list[Decision]:
    """Record `keywords` and `rejected`, all or none. They are on disk and in effect at once."""
    made = project.model.learn(documents, editor=editor, seen=revision, replace=replace)
    return _shown(project, made)


@routes.get("/decisions")
def list_decisions(
    project: Named,
    limit: Limit = 50,
    document: str = "",
    editor: str | None = None,
    action: Action | None = None,
    search: Annotated[str, Query(description="Words of the title, source or keywords.")] = "",
    before: Annotated[Whole, Query(description="A decision's number.")] = 0,
) -> list[Decision]:
    """The decisions that pass every filter, the newest first."""
    return project.model.history(
        limit,
        document=document or None,
        editor=editor,
        action=action,
        search=search,
        before=before or None,
        unpublished=project.unpublished,
    )


@routes.post("/decisions/{number}/undo")
def undo_decision(project: Changed, number: Number) -> Decision:
    """Undo one decision, and no other."""
    return _undo(project, [number])[0]


@routes.post("/decisions/undo")
def undo_decisions(project: Changed, numbers: Numbers) -> list[Decision]:
    """Undo several decisions, all or none."""
    return _undo(project, numbers)


@routes.get("/editors")
def list_editors(project: Named) -> list[str]:
    """The names under which decisions were made."""
    return project.model.editors()


@routes.get("/acceptance")
def count_acceptance(
    project: Named, zone: Annotated[str, Query(examples=["Asia/Shanghai"])] = "UTC"
) -> list[Acceptance]:
    """How many suggestions were accepted and rejected, and keywords added, day by day."""
    if zone not in _zones():
        raise InputError(f"there is no time zone {zone!r}")
    return project.model.acceptance(ZoneInfo(zone))


def _undo(project: Project, numbers: list[int]) -> list[Decision]:
    """The fit holds what an import taught until it is made anew."""
    undone = project.model.undo(*numbers)
    if any(decision.action == "import" for decision in undone):
        project.refit.start(again=True)
    return _shown(project, undone)


def _shown(project: Project, decisions: list[Decision]) -> list[Decision]:
    return decisions if project.unpublished else project.model.screened(decisions)
