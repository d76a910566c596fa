"""The queue's results as a file: each row with its title and source, under an id of its own."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, Literal

from fastapi import Response

from keywright.formats import write_results
from keywright.model import Model
from keywright.records import Document, Result
from keywright.server.reviewing import Reviews
from keywright.server.served import served_comments
from keywright.store.listing import Item, QueueSelection

Format = Literal["jsonl", "csv", "xlsx"]

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
}
_AT_A_TIME = 500  # items


@dataclass(frozen=True, slots=True)
class _Whole(Document):
    """A reviewed document, fit to be trained on."""

    source: str = ""
    given_id: str = ""


@dataclass(frozen=True, slots=True)
class _Decided:
    """A reviewed document's row in a table, whose cells cannot hold a chapter's text."""

    id: str
    title: str
    source: str
    chapter: str
    keywords: list[str]
    rejected: list[str]
    category: str
    url: str
    given_id: str


@dataclass(slots=True)
class _Suggested(Result):
    title: str = ""
    source: str = ""
    chapter: str = ""
    given_id: str = ""


def attachment(content: bytes, name: str, format: str) -> Response:
    """A reply that a browser saves as `name` with the format's ending. The name is no user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"'}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[format])


def results_file(
    model: Model, reviews: Reviews, state: Literal["waiting", "reviewed"], format: Format
) -> bytes:
    """The keywords of the reviewed items, or the suggestions for the waiting ones.

    An item has the id that it came with. Where several share that, each has its id in the archive,
    and the shared one as `given_id`.
    """
    items = reviews.listing.items(reviews.listing.numbers(QueueSelection(state)))
    uses = Counter(item.given_id for item in items)

    def named(item: Item) -> dict[str, Any]:
        shared = uses[item.given_id] > 1
        ids = (item.id, item.given_id) if shared else (item.given_id, "")
        return {"id": ids[0], "given_id": ids[1], "source": item.source}

    def rows() -> Iterator[Any]:
        for at in range(0, len(items), _AT_A_TIME):
            found = reviews.queue.find_all(item.number for item in items[at : at + _AT_A_TIME])
            documents = reviews.as_they_stand(found)
            results = model.suggest_many(documents)
            for (item, _), d in zip(found, documents, strict=True):
                shown: Any = named(item) | {
                    "title": d.title or item.caption,
                    "chapter": item.chapter,
                }
                if state == "waiting":
                    result = next(results)
                    yield _Suggested(keywords=result.keywords, category=result.category, **shown)
                elif format == "jsonl":
                    said = {f.name: getattr(d, f.name) for f in fields(d) if f.repr}
                    said["comments"] = served_comments(d)
                    yield _Whole(**said | named(item))
                else:
                    verdicts: Any = {"keywords": d.keywords, "rejected": d.rejected}
                    yield _Decided(category=d.category, url=d.url, **verdicts, **shown)

    file = io.BytesIO()
    write_results(rows(), file, format)
    return file.getvalue()
