"""The overview of the archive, or of a book or export that is sent along. Nothing is stored."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import orjson
from fastapi import Depends, Query, Response
from selectolax.lexbor import LexborHTMLParser, LexborNode

from keywright.collection import Kind, Overview, overview
from keywright.collection.report import OverviewReport, stylesheet
from keywright.collection.words import Phrasebook, ReportLanguage
from keywright.collection.writing import write_overview
from keywright.formats import as_record
from keywright.server.api.files import UPLOAD, Uploaded
from keywright.server.api.shapes import BYTES, PROJECT, KeywordLimit
from keywright.server.downloads import MEDIA_TYPES, attachment
from keywright.server.parameters import Named, router

routes = router(PROJECT, "Overview")

_FILES: dict[int | str, Any] = {200: {"content": dict.fromkeys(MEDIA_TYPES.values(), BYTES)}}


@dataclass(frozen=True)
class _Asked:
    limit: KeywordLimit = 10
    kind: Kind | None = None
    format: Annotated[
        Literal["json", "embedded", "html", "jsonl", "csv", "xlsx"],
        Query(description="`embedded` is JSON with the report's `element`, as JsonML, and `css`."),
    ] = "json"
    report_language: Annotated[
        ReportLanguage | None, Query(description="The collection's own, if not given.")
    ] = None

    def answer(self, found: Overview, losses: Mapping[str, Any]) -> Response:
        if self.format == "json":
            shown = as_record(found)
        elif self.format == "embedded":
            report = OverviewReport(found, Phrasebook.of(found, self.report_language))
            article = LexborHTMLParser(report.article()).css("article")[0]
            shown = {"element": _jsonml(article), "css": stylesheet()}
        else:
            file = io.BytesIO()
            write_overview(found, file, self.format, self.report_language)
            return attachment(file.getvalue(), "overview", self.format)
        return Response(orjson.dumps({**shown, **losses}), media_type="application/json")


Asked = Annotated[_Asked, Depends()]


def _jsonml(node: LexborNode) -> str | list[Any]:
    """`[tag, attributes, *children]`, since the desk makes no markup from strings."""
    if node.is_text_node:
        return node.text()
    return [node.tag, node.attributes, *map(_jsonml, node.iter(include_text=True))]


@routes.get("/overview", responses=_FILES)
def overview_of_archive(project: Named, project_id: str, asked: Asked) -> Response:
    """The subjects of the archive's published documents, its trends and what readers want next."""
    found = overview(model=project.model, title=project_id, kind=asked.kind, limit=asked.limit)
    return asked.answer(found, {})


@routes.post("/files/overview", responses=_FILES, openapi_extra=UPLOAD)
def overview_of_file(
    project: Named,
    upload: Uploaded,
    asked: Asked,
    house: Annotated[bool, Query(description="Give the subjects in the model's keywords.")] = False,
) -> Response:
    """The same for a file, and for a book its chapters and a draft index.

    As JSON, it also says what of the file was not read, as a preview does.
    """
    upload.check()
    found = overview(
        upload.documents,
        model=project.model if house else None,
        title=upload.name,
        kind=asked.kind,
        limit=asked.limit,
    )
    return asked.answer(found, upload.losses)
