"""An overview to JSON Lines, CSV, Excel or HTML."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any, Literal

from keywright.collection.report import OverviewReport
from keywright.collection.results import Listing, Overview
from keywright.collection.words import Phrasebook, ReportLanguage
from keywright.formats import as_record, json_line

OverviewFormat = Literal["jsonl", "csv", "xlsx", "html"]

_BESIDE = "chapters", "index", "raised", "gaps", "rising", "fading"


def write_overview(
    found: Overview,
    stream: IO[bytes],
    format: OverviewFormat = "html",
    language: ReportLanguage | None = None,
) -> None:
    """Write an overview to a binary stream. `language` is the report's, `en` or `zh`.

    JSON Lines has a result for the whole, then one for each chapter and each other list. A table
    has a row for each entry, and a workbook a sheet for each kind of list.
    """
    say = Phrasebook.of(found, language)
    if format == "html":
        stream.write(OverviewReport(found, say).page().encode(errors="replace"))
    elif format == "jsonl":
        whole = replace(found, **dict.fromkeys(_BESIDE, ()))  # type: ignore[arg-type]
        stream.writelines(map(json_line, (whole, *found.listings())))
    else:
        _write_table(found, stream, format, say)


def _write_table(found: Overview, stream: IO[bytes], format: str, say: Phrasebook) -> None:
    from keywright.formats.spreadsheets import write_csv, write_sheets

    parts = {"subjects": list(_rows(Listing("", found.keywords), found))}
    for listing in found.listings():
        parts.setdefault(listing.part, []).extend(_rows(listing, found))
    if format == "csv":
        write_csv(({"list": part} | row for part, rows in parts.items() for row in rows), stream)
        return
    if found.notes:
        parts["notes"] = [{"note": say.note(note)} for note in found.notes]
    write_sheets({say(part): rows for part, rows in parts.items()}, stream)


def _rows(listing: Listing, found: Overview) -> Iterator[dict[str, Any]]:
    for rank, entry in enumerate(listing, 1):
        row: dict[str, Any] = {"chapter": listing.title} if listing.title else {}
        row |= {"rank": rank} | as_record(entry)
        del row["spans"]
        row.pop("by_chapter", None)
        for name, shown in (("references", "title"), ("nearest", "title"), ("quotes", "text")):
            if name in row:
                row[name] = " | ".join(item.get(shown) or item["id"] for item in row[name])
        yield row | dict(zip((p.name for p in found.periods), row.pop("counts", ()), strict=False))
