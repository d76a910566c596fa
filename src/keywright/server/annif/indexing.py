"""Suggesting and learning, in Annif's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError

from keywright.formats.language_tags import closest_language
from keywright.model.thesaurus import label_in, uri_of
from keywright.records import Document, Suggestion
from keywright.server.annif.projects import described
from keywright.server.annif.uris import keyword_of
from keywright.server.bodies import expect_type, read_body
from keywright.server.parameters import MOST_KEYWORDS, Changed, Named, router
from keywright.server.service import Project
from keywright.store.vocabulary import Vocabulary

routes = router("/v1/projects/{project_id}", "Annif")

_FORM = "application/x-www-form-urlencoded"
_MOST_FIELDS = 1000


class Wanted(BaseModel, frozen=True):
    """How many subjects to give, from what score, and in which language."""

    limit: int = Field(10, ge=0, lt=2**31)
    threshold: float = Field(0.0, ge=0, le=1)
    language: str = Field("", description="The language of the labels.")


class SuggestForm(Wanted, frozen=True):
    """The form that asks for one text's subjects."""

    text: str
    metadata_title: str = ""


class AnnifDocument(BaseModel):
    """A text to be indexed."""

    text: str
    document_id: str | None = None
    metadata: dict[str, Any] | None = Field(None, description="Its `title` is used.")

    def document(self, keywords: Sequence[str] = ()) -> Document:
        """It as a `Document` that has these keywords."""
        title = (self.metadata or {}).get("title")
        return Document(self.text, title if isinstance(title, str) else "", keywords=keywords)


class AnnifDocuments(BaseModel):
    """A batch of texts to be indexed."""

    documents: list[AnnifDocument]


class AnnifSubject(BaseModel):
    """A subject, by its URI or its label."""

    uri: str = ""
    label: str | None = None


class IndexedDocument(AnnifDocument):
    """A text with the subjects to be learned for it."""

    subjects: list[AnnifSubject] | None = Field(None, description="With none, it is skipped.")


@dataclass(slots=True)
class Hit:
    """A suggested subject, with its score in 0..1."""

    uri: str
    label: str
    notation: str | None
    score: float


@dataclass(slots=True)
class Hits:
    """A text's suggested subjects, best first."""

    results: list[Hit]


@dataclass(slots=True)
class DocumentHits:
    """The suggested subjects of one text of a batch, with the id that it came with."""

    results: list[Hit]
    document_id: str | None


# The form is read here, since FastAPI would take an empty `text` for a missing one.
_BODY = {"required": True, "content": {_FORM: {"schema": SuggestForm.model_json_schema()}}}


@routes.post("/suggest", openapi_extra={"requestBody": _BODY})
async def suggest_subjects(request: Request, project: Named) -> Hits:
    """The subjects for one text, which is sent as a form."""
    expect_type(request, _FORM)
    form = _form(await read_body(request))
    document = Document(form.text, form.metadata_title)
    wanted = Wanted(limit=form.limit, threshold=form.threshold, language=form.language)
    return Hits(await project.gathering.ask(_hits, document, wanted))


@routes.post("/suggest-batch")
def suggest_subjects_for_batch(
    project: Named, batch: AnnifDocuments, wanted: Annotated[Wanted, Query()]
) -> list[DocumentHits]:
    """The subjects for each of the texts, in their order."""
    found = _hits(project, [each.document() for each in batch.documents], wanted)
    pairs = zip(found, batch.documents, strict=True)
    return [DocumentHits(hits, document.document_id) for hits, document in pairs]


@routes.post("/learn", status_code=204)
def learn_subjects(project: Changed, documents: list[IndexedDocument]) -> None:
    """Each document becomes a decision, which is on disk and in effect when the answer comes."""
    model = project.model
    model.learn(
        each.document([keyword_of(s.uri, s.label or "", each.text, model) for s in each.subjects])
        for each in documents
        if each.subjects
    )


def _form(body: bytes) -> SuggestForm:
    try:
        fields = parse_qsl(body.decode(), True, errors="strict", max_num_fields=_MOST_FIELDS)
        return SuggestForm.model_validate(dict(fields))
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    except ValueError as error:
        raise HTTPException(400, f"The body is not a form in UTF-8: {error}") from None


def _hits(project: Project, documents: list[Document], wanted: Wanted) -> list[list[Hit]]:
    model = project.model
    if not project.is_trained():
        raise HTTPException(503, f"Project {project.name!r} has no keywords yet. Train it first.")
    language = wanted.language
    if language and not closest_language(described(project).vocab.languages, language):
        raise HTTPException(400, f'language "{wanted.language}" not supported by vocabulary')
    if not wanted.limit:
        return [[] for _ in documents]
    limit = min(wanted.limit, MOST_KEYWORDS)
    results = model.suggest_many(documents, limit=limit, threshold=wanted.threshold)
    vocabulary = model.vocabulary()
    return [[_hit(each, vocabulary, language) for each in result] for result in results]


def _hit(suggestion: Suggestion, vocabulary: Vocabulary, language: str) -> Hit:
    concept = vocabulary.concept(suggestion.keyword)
    label = label_in(concept, language)
    return Hit(uri_of(concept.label, vocabulary), label, concept.notation or None, suggestion.score)
