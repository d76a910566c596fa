"""What Annif's clients ask of the service itself: its projects, vocabularies and languages."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Annotated

from pydantic import BaseModel, Field

from keywright import __version__
from keywright.model import Model
from keywright.server.annif.languages import shares, usual_languages
from keywright.server.parameters import Named, Served, router
from keywright.server.service import Project

routes = router("/v1", "Annif")

_SAMPLE = 200  # documents


@dataclass(frozen=True)
class ApiInfo:
    """The service's name and version."""

    title: str
    version: str


@dataclass(frozen=True)
class Vocab:
    """A project's keywords, as Annif describes a vocabulary."""

    vocab_id: str
    languages: list[str]
    size: int
    loaded: bool


@dataclass(frozen=True)
class Backend:
    """What makes a project's suggestions."""

    backend_id: str


@dataclass(frozen=True)
class AnnifProject:
    """A model, as Annif describes a project."""

    project_id: str
    name: str
    language: str
    backend: Backend
    vocab: Vocab
    vocab_language: str
    is_trained: bool
    modification_time: datetime | None


@dataclass(frozen=True)
class Vocabs:
    """The vocabularies of the projects."""

    vocabs: list[Vocab]


@dataclass(frozen=True)
class AnnifProjects:
    """Every project that is served."""

    projects: list[AnnifProject]


class LanguageQuestion(BaseModel):
    """A text, and the languages that it may be in."""

    text: str
    languages: Annotated[list[str], Field(min_length=1, max_length=5, examples=[["en", "zh"]])]


@dataclass(frozen=True)
class LanguageShare:
    """A language with its score. With no language, the score of all the others."""

    language: str | None
    score: float


@dataclass(frozen=True)
class LanguageShares:
    """The score of each language that was asked about."""

    results: list[LanguageShare]


@routes.get("/")
async def show_info() -> ApiInfo:
    """The name of this API, and Keywright's version."""
    return ApiInfo("Keywright's Annif-compatible REST API", __version__)


@routes.get("/vocabs")
def list_vocabs(service: Served) -> Vocabs:
    """Each project has a vocabulary of its own."""
    return Vocabs([described(project).vocab for project in service.projects.values()])


@routes.get("/projects")
def list_projects(service: Served) -> AnnifProjects:
    """Every project that is served."""
    return AnnifProjects([described(project) for project in service.projects.values()])


@routes.get("/projects/{project_id}")
def show_project(project: Named) -> AnnifProject:
    """The project of this name."""
    return described(project)


@routes.post("/detect-language")
def detect_language(question: LanguageQuestion) -> LanguageShares:
    """The share of the text's words that each language has; `null` stands for none of them."""
    found = shares(question.text, question.languages).items()
    ranked = sorted(found, key=lambda pair: -pair[1])
    return LanguageShares([LanguageShare(*pair) for pair in ranked])


def described(project: Project) -> AnnifProject:
    """A served model, as Annif describes a project."""
    name, model = project.name, project.model
    info = model.info()
    usual = _languages(model, info.fitted, min(info.documents, _SAMPLE))
    languages = sorted({*usual, *model.vocabulary().imported.languages()})
    vocab = Vocab(name, languages, info.keywords, loaded=True)
    changed = [info.fitted, *(decision.time for decision in model.history(1))]
    modified = max(filter(None, changed), default=None)
    return AnnifProject(
        name, name, usual[0], Backend("keywright"), vocab, usual[0], project.is_trained(), modified
    )


@lru_cache(maxsize=64)
def _languages(model: Model, fitted: datetime | None, documents: int) -> list[str]:
    """Judged by the first documents, and again after each fit."""
    sample = islice(model.documents(), documents)
    return usual_languages([f"{document.title}\n{document.text}" for document in sample])
