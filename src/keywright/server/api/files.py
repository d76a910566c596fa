"""Files that are sent as a request's body: to look at, to queue, or to learn as the archive."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter, ValidationError

from keywright.errors import InputError
from keywright.formats import read_bytes
from keywright.formats.report import Header, ReadReport
from keywright.records import Document
from keywright.server.api.shapes import BYTES, PROJECT, Editor, Losses, Omission, Queued
from keywright.server.bodies import LARGEST_FILE, read_body
from keywright.server.parameters import Changed, Named, Worded, router
from keywright.store.bodies import caption, check_length

routes = router(PROJECT, "Files")

_REPORTED = 20  # of a file's bad records
_EXAMPLES = 3
UPLOAD = {"requestBody": {"required": True, "content": {"application/octet-stream": BYTES}}}
_COLUMNS = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class Example:
    """The beginning of a document."""

    title: str
    opening: str
    keywords: Sequence[str]


@dataclass(frozen=True)
class Preview(Losses):
    """How a file is understood."""

    documents: int
    tagged: int
    examples: list[Example]
    tables: list[Header]


@dataclass(frozen=True)
class LearnedFile(Queued):
    """What became of a file's tagged documents, and of the others, which were queued."""

    learned: int
    known: int
    """Those that the archive had already, unchanged."""
    decision: int | None
    """The number by which to undo the import."""


@dataclass(frozen=True)
class _Upload:
    name: str
    documents: list[Document]
    withdrawn: list[Document]
    bad: list[InputError]
    tables: list[Header]
    losses: dict[str, Any]

    def check(self) -> None:
        if not self.documents and not self.withdrawn:
            raise self.bad[0]


async def _uploaded(
    request: Request,
    wording: Worded,
    name: Annotated[str, Query(max_length=1000, description="Tells the format; never opened.")],
    text_field: Annotated[str, Query(description="The column or key that holds the text.")] = "",
    columns: Annotated[
        str, Query(description='What columns hold, as JSON: `{"Body": "text", "Notes": ""}`.')
    ] = "{}",
    depth: Annotated[int | None, Query(ge=0, le=9, description="Levels to cut a book at.")] = None,
) -> _Upload:
    try:
        parts = _COLUMNS.validate_json(columns)
    except ValidationError:
        raise InputError("`columns` must be a JSON object of texts") from None
    options = {"text_field": text_field or None, "columns": parts, "depth": depth}
    content, report = await read_body(request, LARGEST_FILE), ReadReport()
    bad: list[InputError] = []
    found = await run_in_threadpool(_read, content, name, options, report, bad)
    documents = [each for each in found if not each.withdrawn]
    if not found and not bad:
        bad.append(InputError("it holds no text", file=name))
    losses = {
        "skipped": len(bad),
        "problems": [wording.error(error) for error in bad[:_REPORTED]],
        "left_out": [
            Omission(each.kind, each.why, each.count, each.named, wording.left_out(each))
            for each in report.left_out
        ],
    }
    return _Upload(name, documents, [d for d in found if d.withdrawn], bad, report.headers, losses)


def _read(
    content: bytes, name: str, options: dict[str, Any], report: ReadReport, bad: list[InputError]
) -> list[Document]:
    """The documents that can be stored. Each of the others costs only itself."""
    documents = []
    for document in read_bytes(content, name, on_bad=bad.append, report=report, **options):
        try:
            check_length(document)
        except InputError as error:
            bad.append(InputError(error.problem, file=name, hint=error.hint))
            continue
        if document.withdrawn or (document.title + document.text).strip():
            documents.append(document)
        else:
            report.leave_out("document", "empty", f"{document.id!r} in {name}")
    return documents


Uploaded = Annotated[_Upload, Depends(_uploaded)]


@routes.post("/files/preview", openapi_extra=UPLOAD)
def preview_file(project: Named, upload: Uploaded) -> Preview:
    """How a file is understood, and what of it cannot be read. Nothing is stored."""
    documents = upload.documents
    tagged = sum(bool(document.keywords) for document in documents)
    examples = [Example(d.title, caption("", d.text), d.keywords) for d in documents[:_EXAMPLES]]
    return Preview(len(documents), tagged, examples, upload.tables, **upload.losses)


@routes.post("/queue/files", openapi_extra=UPLOAD)
def queue_file(project: Changed, upload: Uploaded) -> Queued:
    """Queue the documents of any file that Keywright reads."""
    upload.check()
    queued = Queued.of(project.reviews.add(upload.documents, upload.name))
    return replace(queued, **upload.losses)


@routes.post("/files/learn", openapi_extra=UPLOAD)
def learn_file(
    project: Changed, upload: Uploaded, editor: Editor = "", refit: bool = True
) -> LearnedFile:
    """Add a file's tagged documents to the archive, queue the others, and start a refit."""
    upload.check()
    tagged = [each for each in upload.documents if each.keywords]
    done = project.model.add([*tagged, *upload.withdrawn], editor=editor, source=upload.name)
    others = [each for each in upload.documents if not each.keywords]
    queued = Queued.of(project.reviews.add(others, upload.name) if others else [])
    if refit and done.decision:
        project.refit.start(again=True)
    return LearnedFile(
        queued.numbers,
        queued.unchanged,
        learned=done.added + done.updated,
        known=done.unchanged,
        decision=done.decision,
        **upload.losses,
    )
