"""The service and its models: whether it is up, what it holds, and refitting."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal

from fastapi import HTTPException

from keywright import __version__
from keywright.server.api.shapes import PROJECT
from keywright.server.bodies import LARGEST_FILE
from keywright.server.jobs import JobStatus
from keywright.server.parameters import Changed, Named, Served, Worded, router
from keywright.server.served import ServedDocument

routes = router("", "Service and models")


@dataclass(frozen=True)
class Health:
    """The answer of a server that can read every model."""

    status: Literal["ok"]


@dataclass(frozen=True)
class ServiceSummary:
    """What this server serves, and what it allows."""

    version: str
    projects: list[str]
    external: bool
    """Whether there is an outside collection."""
    read_only: bool
    largest_file: int
    site: bool
    """Whether it was started with a WordPress site."""


@dataclass(frozen=True)
class ProjectFigures:
    """A model in figures."""

    documents: int
    tagged: int
    keywords: int
    blocked: int
    categories: dict[str, int]
    decisions: int
    fitted: datetime | None
    reviewed_since_fit: int
    refit_advice: str


@routes.get("/health")
def check_health(service: Served) -> Health:
    """Answers 200 while every model's folder can be read, and needs no token."""
    for project in service.projects.values():
        project.model.history(1)
    return Health("ok")


@routes.get("/api/projects")
async def describe_service(service: Served) -> ServiceSummary:
    """The projects that are served, and what the server allows."""
    names, external = list(service.projects), service.external is not None
    site = any(project.site for project in service.projects.values())
    return ServiceSummary(__version__, names, external, service.read_only, LARGEST_FILE, site)


@routes.get(PROJECT)
def describe_model(project: Named) -> ProjectFigures:
    """The model in figures."""
    info = project.model.info(unpublished=project.unpublished)
    return ProjectFigures(*(getattr(info, field.name) for field in fields(ProjectFigures)))


@routes.get(f"{PROJECT}/document")
def show_document(
    service: Served, project: Named, id: str, outside: bool = False
) -> ServedDocument:
    """A document of the archive with the decisions on it, or one of the outside collection.

    An unpublished one is served only if the server was started with `--unpublished`.
    """
    model = service.external if outside else project.model
    document = model.document(id) if model else None
    if document is None or not (document.published or (project.unpublished and not outside)):
        raise HTTPException(404, f"The archive has no published document {id!r}.")
    return document


@routes.post(f"{PROJECT}/refit", status_code=202)
def start_refit(project: Changed, wording: Worded, again: bool = False) -> JobStatus:
    """Fit the model anew in the background. Until that ends, the old fit answers and learns.

    While one is running no other starts, but with `again` another follows it.
    """
    project.refit.start(again=again)
    return project.refit.status(wording)


@routes.get(f"{PROJECT}/refit")
async def follow_refit(project: Named, wording: Worded) -> JobStatus:
    """How far the latest refit has come."""
    return project.refit.status(wording)
