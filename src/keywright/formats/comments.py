"""Readers' comments from a file of their own, joined to their articles."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from urllib.parse import unquote

from keywright.errors import InputError
from keywright.formats.threads import Comment, thread
from keywright.records import FILE_ID, Document, keyword_key


def attach_comments(
    documents: Iterable[Document], path: str | os.PathLike[str], *, encoding: str | None = None
) -> Iterator[Document]:
    """The documents, each with its comments from the file after those that it had.

    A comment finds its article by id, address, the address's last part or title, in that order.
    Comments that name no article can only belong to a single document.
    """
    from keywright.formats.comment_files import read_comments

    index: dict[tuple[str, str], list[Comment]] = defaultdict(list)
    comments = list(read_comments(path, encoding))
    for names, comment in comments:
        for key in {key for name in names for key in _keys(name)}:
            index[key].append(comment)
    if comments and not index:
        yield _with(_only(documents, path), [comment for _, comment in comments])
        return
    joined = not comments
    for document in documents:
        found = next((index[key] for key in _keys_of(document) if key in index), [])
        joined = joined or bool(found)
        yield _with(document, found)
    if not joined:
        raise InputError(
            f"no comment belongs to any of the articles: the first is for {comments[0][0][:1]}",
            file=str(path),
            hint="Give each comment the id, address, file name or title of its article.",
        )


def _with(document: Document, comments: list[Comment]) -> Document:
    known = set(document.comments)
    added = [text for text in thread(comments) if text not in known]
    return replace(document, comments=[*document.comments, *added])


def _only(documents: Iterable[Document], path: str | os.PathLike[str]) -> Document:
    first = list(islice(documents, 2))
    if len(first) != 1:
        raise InputError(
            "the comments do not say which article they belong to",
            file=str(path),
            hint="Give one article, or a table of comments with an 'article_id' column.",
        )
    return first[0]


def _keys(name: str) -> Iterator[tuple[str, str]]:
    """The ways in which a name may match, from the most exact."""
    if name := keyword_key(name):
        yield "name", name
    if "/" in name and " " not in name:
        # A site's scheme and host change over the years, and its paths seldom do.
        address = unquote(re.sub(r"^(https?:)?//[^/]*|#.*|[?&]utm_.*", "", name)).casefold()
        address = re.sub(r"(/index)?\.(html?|aspx|php)/?$", "", address).strip("/")
        if address:
            yield "path", address
            yield "slug", address.rpartition("/")[2]


def _keys_of(document: Document) -> Iterator[tuple[str, str]]:
    by_address = dict(_keys(document.url))
    if document.id != document.url:
        yield "name", keyword_key(document.id)
    yield from ((kind, by_address[kind]) for kind in ("path", "name") if kind in by_address)
    if post := re.search(r"\?p=(\d+)$", document.id):
        yield "name", post[1]
    if (found := FILE_ID.fullmatch(document.id)) and not found["section"]:
        file = PurePosixPath(keyword_key(found["file"]))
        stem = file.parent.name if file.stem == "index" else file.stem
        slug = re.sub(r"^\d{4}-\d\d-\d\d-", "", stem)
        yield from (("name", name) for name in (str(file), file.name, stem, slug))
        yield from (("slug", stem), ("slug", slug))
    if not by_address.get("slug", "0").isdigit():
        yield "slug", by_address["slug"]
    yield "name", keyword_key(document.title)
