"""The imported vocabulary as a thesaurus: its languages, its hierarchy, and all of it as SKOS."""

import io
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response

from keywright.model import Entry
from keywright.server.api.shapes import BYTES, PROJECT
from keywright.server.parameters import MOST_KEYWORDS, Named, router

routes = router(f"{PROJECT}/concepts", "Vocabulary")


@dataclass(frozen=True)
class ThesaurusSummary:
    """Whether a vocabulary was imported, and the languages of its labels."""

    imported: bool
    languages: list[str]


@routes.get("")
def look_up_concepts(
    project: Named,
    keyword: Annotated[list[str], Query(max_length=MOST_KEYWORDS, description="A name or URI.")],
    label_language: str = "",
) -> list[Entry | None]:
    """Each with its broader, narrower and related concepts; `null` for one that is not imported."""
    return [project.model.concept(each, label_language) for each in keyword]


@routes.get("/thesaurus")
def describe_thesaurus(project: Named) -> ThesaurusSummary:
    """Whether the model has a thesaurus, and the languages of its labels."""
    imported = project.model.vocabulary().imported
    return ThesaurusSummary(imported.exist, imported.languages())


@routes.get("/skos", response_class=Response, responses={200: {"content": {"text/turtle": BYTES}}})
def download_vocabulary(project: Named) -> Response:
    """The concepts and the public keywords, as SKOS in Turtle."""
    project.model.export_vocabulary(content := io.BytesIO())
    headers = {"Content-Disposition": 'attachment; filename="vocabulary.ttl"'}
    return Response(content.getvalue(), headers=headers, media_type="text/turtle")
