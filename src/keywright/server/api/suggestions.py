"""Keywords for documents that are sent along. Nothing is stored."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from keywright.extraction import extract
from keywright.readers import Interests, interests
from keywright.records import Document, Result
from keywright.server.api.shapes import PROJECT, Given, KeywordLimit, OneGiven
from keywright.server.parameters import MOST_KEYWORDS, Named, Served, router
from keywright.server.service import Project
from keywright.text.phrases import LONGEST, MOST_PARTS

routes = router("", "Keywords for a document")


class Options(BaseModel, frozen=True):
    """What a request may say about the suggestions that it wants."""

    limit: int = Field(10, ge=1, le=MOST_KEYWORDS)
    threshold: float = Field(0.0, ge=0, le=1)
    closed: bool = Field(False, description="Only keywords that the model knows.")
    explain: bool = Field(False, description="Say why each keyword is suggested.")
    label_language: str = Field("", description="The language of the keywords given.")


@routes.post(f"{PROJECT}/suggest")
async def suggest(
    project: Named, document: OneGiven, options: Annotated[Options, Query()]
) -> Result:
    """Keywords as the archive's editors would give them. Spans count code points."""
    return await project.gathering.ask(_results, document, options)


@routes.post(f"{PROJECT}/suggest-batch")
def suggest_batch(
    project: Named, documents: list[Given], options: Annotated[Options, Query()]
) -> list[Result]:
    """The results for many documents, in their order, at many times the rate."""
    return _results(project, documents, options)


@routes.post(f"{PROJECT}/interests")
def find_interests(
    service: Served, project: Named, document: OneGiven, limit: KeywordLimit = 10
) -> Interests:
    """What the readers in a document's `comments` care about, and what they could read next."""
    return interests(document, model=project.model, external=service.external, limit=limit)


@routes.post("/api/extract")
def extract_keyphrases(
    document: OneGiven,
    limit: KeywordLimit = 10,
    shortest: Annotated[int, Query(ge=1, le=MOST_PARTS, description="The fewest words.")] = 1,
    longest: Annotated[int, Query(ge=1, le=MOST_PARTS, description="The most words.")] = LONGEST,
    candidate: Annotated[
        list[str] | None, Query(description="Rank only this phrase. Repeat it for each.")
    ] = None,
) -> Result:
    """A document's keyphrases, with no archive."""
    return extract(document, limit=limit, shortest=shortest, longest=longest, candidates=candidate)


def _results(project: Project, documents: list[Document], options: Options) -> list[Result]:
    return list(project.model.suggest_many(documents, **options.model_dump()))
