"""The review queue: filling it, working through it, and taking the results away."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from keywright.errors import InputError
from keywright.formats import read_bytes, write_results
from keywright.model import Decision
from keywright.records import Document
from keywright.server.api.shapes import PROJECT, Editor, Given, KeywordLimit, Limit, Number
from keywright.server.bodies import LARGEST_FILE, read_body
from keywright.server.parameters import Changed, Named, router
from keywright.server.reviewing import Review
from keywright.server.service import Project
from keywright.store.queue import Item, Order, State

routes = router(f"{PROJECT}/queue", "Review queue")

_REPORTED = 20  # of a file's bad records
_BYTES = {"schema": {"type": "string", "format": "binary"}}
_UPLOAD = {"requestBody": {"required": True, "content": {"application/octet-stream": _BYTES}}}
_MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Page:
    waiting: int
    reviewed: int
    offset: int
    items: list[Item]


@dataclass(frozen=True)
class Queued:
    """What became of the documents that were sent."""

    numbers: list[int]
    """The items that are new, or whose documents changed."""
    unchanged: int
    skipped: int = 0
    problems: Sequence[str] = ()
    """Why the first few skipped records could not be read."""


class Verdict(BaseModel, extra="forbid"):
    keywords: list[str] = Field([], description="Those accepted or added.")
    added: list[str] = Field([], description="Those of `keywords` that were not suggested.")
    rejected: list[str] = []
    category: str = ""


@routes.get("")
def list_queue(
    project: Named,
    state: State = "waiting",
    order: Order = "arrival",
    limit: Limit = 100,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    around: Annotated[int, Query(ge=0, lt=2**63, description="An item to centre on.")] = 0,
) -> Page:
    queue = project.reviews.queue
    if around:
        offset = max(0, queue.position(state, order, around) - limit // 2)
    items = queue.items(state, order, limit, offset)
    return Page(queue.count("waiting"), queue.count("reviewed"), offset, items)


@routes.post("")
def queue_documents(project: Changed, documents: list[Given]) -> Queued:
    return _queued(project, documents, source="")


@routes.post("/files", openapi_extra=_UPLOAD)
async def queue_file(
    request: Request,
    project: Changed,
    name: Annotated[str, Query(max_length=1000, description="Tells the format; never opened.")],
    text_field: Annotated[str, Query(description="The column or key that holds the text.")] = "",
) -> Queued:
    """Queue the documents of any file that Keywright reads. The body is the file itself."""
    content = await read_body(request, LARGEST_FILE)
    return await run_in_threadpool(_queued_file, project, content, name, text_field)


@routes.delete("", status_code=204)
def clear_queue(project: Changed, state: State) -> None:
    """Take the waiting or the reviewed items out of the queue. Decisions stay."""
    project.reviews.queue.clear(state)


@routes.post("/rank", status_code=204)
def rank_queue(project: Changed) -> None:
    """Work out anew how certain the model is of each waiting item. A refit does so too."""
    project.reviews.rank()


@routes.get(
    "/results",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(_MEDIA_TYPES.values(), _BYTES)}},
)
def download_results(
    project: Named, state: State = "reviewed", format: Literal["jsonl", "csv", "xlsx"] = "jsonl"
) -> Response:
    """The keywords of the reviewed items, or the suggestions for the waiting ones."""
    file = io.BytesIO()
    if state == "waiting":
        write_results(project.reviews.suggested(), file, format)
    else:
        decided = project.reviews.decided()
        write_results(decided if format == "jsonl" else map(_for_table, decided), file, format)
    headers = {"Content-Disposition": f'attachment; filename="{state}.{format}"'}
    return Response(file.getvalue(), headers=headers, media_type=_MEDIA_TYPES[format])


@routes.get("/items/{number}")
def open_item(project: Named, number: Number, limit: KeywordLimit = 10) -> Review:
    """The document with its suggestions, which reflect every decision made so far."""
    return project.reviews.open(*_found(project, number), limit)


@routes.post("/items/{number}/review")
def review_item(
    project: Changed, number: Number, verdict: Verdict, editor: Editor = ""
) -> Decision:
    """Record the decision, and add the document to the archive."""
    _, document = _found(project, number)
    decided = replace(document, **verdict.model_dump(exclude={"added"}))
    return project.model.learn(decided, editor=editor, added=set(verdict.added))[0]


@routes.post("/items/{number}/reopen")
def reopen_item(project: Changed, number: Number) -> list[Decision]:
    """Undo the decisions made on an item since it was queued, so that it waits again."""
    _found(project, number)
    decisions = project.reviews.queue.decisions(number)
    return project.model.undo(*decisions) if decisions else []


@routes.delete("/items/{number}", status_code=204)
def discard_item(project: Changed, number: Number) -> None:
    _found(project, number)
    project.reviews.queue.discard(number)


def _found(project: Project, number: int) -> tuple[Item, Document]:
    found = project.reviews.queue.find(number)
    if found is None:
        raise HTTPException(404, f"The queue has no item {number}.")
    return found


def _queued(project: Project, documents: list[Document], source: str) -> Queued:
    numbers = project.reviews.add(documents, source)
    return Queued(list(dict.fromkeys(filter(None, numbers))), unchanged=numbers.count(None))


def _queued_file(project: Project, content: bytes, name: str, text_field: str) -> Queued:
    bad: list[InputError] = []
    found = read_bytes(content, name, on_bad=bad.append, text_field=text_field or None)
    documents = [document for document in found if (document.title + document.text).strip()]
    if not documents:
        raise _for_editors(bad[0]) if bad else InputError("it holds no text", file=name)
    problems = [str(_for_editors(error)) for error in bad[:_REPORTED]]
    return replace(_queued(project, documents, name), skipped=len(bad), problems=problems)


def _for_editors(error: InputError) -> InputError:
    """Without advice on the command line's options, which an upload does not have."""
    hint = " ".join(part for part in re.split(r"(?<=\.) ", error.hint) if " --" not in part)
    return InputError(error.problem, file=error.file, place=error.place, hint=hint)


def _for_table(document: Document) -> Document:
    """A table gets the verdicts and what names the document; a cell cannot hold a chapter."""
    opening = "" if document.title else document.text[:200]
    return replace(document, text=opening, comments=(), reactions={})
