"""What the routes of both APIs take from a request."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Request

from keywright.server.bodies import JsonRoute
from keywright.server.problems import DOCUMENTED, wording_for
from keywright.server.service import Project, Service
from keywright.server.wording import Wording

MOST_KEYWORDS = 1000
"""For one document. The work grows with the number asked for, however few there are to give."""


def router(prefix: str, tag: str) -> APIRouter:
    """A router for routes that share a prefix, and a heading in the API's docs."""
    return APIRouter(prefix=prefix, tags=[tag], route_class=JsonRoute, responses=DOCUMENTED)


# These are coroutines only so that they are not each sent to a thread.
async def service_of(request: Request) -> Service:
    """The service whose application took the request."""
    service: Service = request.app.state.service
    return service


async def _project(
    request: Request, project_id: Annotated[str, Path(description="The model folder's name.")]
) -> Project:
    projects = (await service_of(request)).projects
    if project_id not in projects:
        raise HTTPException(404, f"Project {project_id!r} not found")
    return projects[project_id]


async def _wording(request: Request) -> Wording:
    return wording_for(request)


Worded = Annotated[Wording, Depends(_wording)]
Served = Annotated[Service, Depends(service_of)]
Named = Annotated[Project, Depends(_project)]


async def _changeable(service: Served, project: Named) -> Project:
    if service.read_only:
        raise HTTPException(403, "This server is read-only.")
    return project


Changed = Annotated[Project, Depends(_changeable)]
"""The named project, for a request that changes it."""
