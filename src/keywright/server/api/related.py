"""Related posts for documents that are sent along. Nothing is stored."""

from typing import Annotated

from fastapi import Query

from keywright.readers.related.posts import related, related_many
from keywright.readers.results import RelatedPosts
from keywright.server.api.shapes import PROJECT, Given, KeywordLimit, OneGiven
from keywright.server.parameters import Named, router

routes = router(PROJECT, "Related posts")

LeastCosine = Annotated[float, Query(ge=0, le=1)]


@routes.post("/related")
def find_related(
    project: Named, document: OneGiven, limit: KeywordLimit = 5, threshold: LeastCosine = 0.0
) -> RelatedPosts:
    """The archive's published documents that are most like this one, with their cosines."""
    return related(document, project.model, limit=limit, threshold=threshold)


@routes.post("/related-batch")
def find_related_batch(
    project: Named, documents: list[Given], limit: KeywordLimit = 5, threshold: LeastCosine = 0.0
) -> list[RelatedPosts]:
    """The related posts of many documents, in their order."""
    return list(related_many(documents, project.model, limit=limit, threshold=threshold))
