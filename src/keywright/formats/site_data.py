"""Data files for the templates of a static site, keyed by the paths that the templates know."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import orjson

from keywright.formats.generators import HUGO, page_at
from keywright.records import FILE_ID, Document, as_record


def site_path(document: Document) -> str:
    """A file's path as Hugo's `.File.Path` or Jekyll's `page.path` gives it; none for a record.

    It never tells where the site is on this machine: a file in no site has its folder and name.
    """
    if not document.path:
        return ""
    page = page_at(Path(document.path))
    if page.root:
        return "/".join(page.parts[page.generator is HUGO :])
    # The site may have moved since the model was trained, or have no settings of its own.
    for at in reversed(range(len(page.parts) - 1)):
        if page.parts[at] in ("_posts", "content"):
            return "/".join(page.parts[at + (page.parts[at] == "content") :])
    named = FILE_ID.fullmatch(document.id)
    return named["file"] if named else page.path.name


def write_site_data(results: Iterable[Any], stream: IO[bytes]) -> None:
    """One JSON object that has each document's `related` under its path, address or id."""
    data: dict[str, list[dict[str, Any]]] = {}
    for result in results:
        key = result.path or result.url or result.id
        if key in data:  # The sections of one file, or the same path in two sites.
            logging.getLogger("keywright").warning(
                "%s stands for several documents, so %s is listed under its id.", key, result.id
            )
            key = result.id
        data[key] = [as_record(post) for post in result.related]
        for post in data[key]:
            if "path" in post:  # A file's id differs with the folder that the site is kept in.
                del post["id"]
    stream.write(orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
