"""Readers' comments from a file of their own, joined to their articles."""

import os
import pickle
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from urllib.parse import unquote

from keywright.formats.reading import explained, opened, unpacked
from keywright.formats.report import ReadReport, reporting
from keywright.formats.sources import Source
from keywright.formats.threads import Comment, thread, with_clean_comments
from keywright.records import FILE_ID, Document, keyword_key

Key = tuple[str, str]
Claims = dict[Key, list[tuple[int, int, str]]]
"""For each key, the documents that have it: how inexact it is of each, its number, its year."""

_BY_ID, _BY_ADDRESS, _BY_FILE, _BY_SLUG, _BY_TITLE = range(5)
_YEAR = re.compile(r"/((?:19|20)\d\d)(?:/|-\d\d-\d\d-)")
_HOW_TO_NAME = "Give each comment the id, address, file name or title of its article."


def attach_comments(
    documents: Iterable[Document],
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    report: ReadReport | None = None,
) -> Iterator[Document]:
    """The documents, each with its comments from the file after those that it had.

    A comment goes to the one article that it names most exactly: by id, address, file name, the
    address's last part or title, in that order. Comments that name no article can only belong to
    a single document. Those that find none, or two alike, are counted in `report` as by `read`.
    """
    from keywright.formats.comment_files import read_comments

    with reporting(report) as report, TemporaryFile() as waiting:
        with opened(path) as packed, explained(packed):
            source = replace(unpacked(packed), report=report)
            comments = list(read_comments(source, encoding))
        # The last document may be the one that a comment names best, so they all wait on disk.
        claims: Claims = defaultdict(list)
        numbers: dict[object, int] = {}
        count = 0
        for count, document in enumerate(documents, 1):
            number = numbers.setdefault(document.id or count, len(numbers))
            for inexact, key in _keys_of(document):
                claims[key].append((inexact, number, _year(f"{document.url} {document.id}")))
            pickle.dump((number, document), waiting)
        threads = _threads(comments, claims, count, source)
        waiting.seek(0)
        for _ in range(count):
            number, document = pickle.load(waiting)
            yield _with(document, threads.get(number, []), source)


def _threads(
    comments: Sequence[tuple[Sequence[str], Comment]], claims: Claims, count: int, source: Source
) -> dict[int, list[Comment]]:
    """The comments of each document, by its number."""
    if comments and not any(any(names) for names, _ in comments):
        if count != 1:
            hint = "Give one article, or a table of comments with an 'article_id' column."
            raise source.error("the comments do not say which article they belong to", hint=hint)
        return {0: [comment for _, comment in comments]}
    owners = {names: _owners(names, claims) for names in {tuple(names) for names, _ in comments}}
    threads: dict[int, list[Comment]] = defaultdict(list)
    for names, comment in comments:
        if len(found := owners[tuple(names)]) == 1:
            threads[found[0]].append(comment)
        else:
            why = "fitting several articles" if found else "belonging to no article in the input"
            source.leave_out("comment", why, next(filter(None, names), ""), hint=_HOW_TO_NAME)
    if comments and not any(owners.values()):
        problem = (
            f"no comment belongs to any of the articles: the first is for {comments[0][0][:1]}"
        )
        raise source.error(problem, hint=_HOW_TO_NAME)
    return threads


def _owners(names: Sequence[str], claims: Claims) -> list[int]:
    """The documents that the names fit best. Two years' posts may end in the same slug."""
    year = next(filter(None, map(_year, names)), "")
    fits = {
        (inexact, number)
        for name in names
        for key in _keys(name)
        for inexact, number, own in claims.get(key, ())
        if inexact <= _BY_ADDRESS or not (year and own) or year == own
    }
    best = min(fits, default=(0, 0))[0]
    return [number for inexact, number in fits if inexact == best]


def _year(address: str) -> str:
    found = _YEAR.search(address)
    return found[1] if found else ""


def _with(document: Document, comments: list[Comment], source: Source) -> Document:
    added = with_clean_comments(replace(document, comments=thread(comments)), source).comments
    known = set(document.comments)
    return replace(document, comments=[*document.comments, *(c for c in added if c not in known)])


def _keys(name: str) -> Iterator[tuple[str, str]]:
    """The ways in which a name may match, from the most exact."""
    if name := keyword_key(name):
        yield "name", name
    if re.fullmatch(r"\d+\.0", name):  # As a data frame writes a column of ids that has blanks.
        yield "name", name.removesuffix(".0")
    if "/" in name and " " not in name:
        # A site's scheme and host change over the years, and its paths seldom do.
        address = unquote(re.sub(r"^(https?:)?//[^/]*|#.*|[?&]utm_.*", "", name)).casefold()
        address = re.sub(r"(/index)?\.(html?|aspx|php)/?$", "", address).strip("/")
        if address:
            yield "path", address
            yield "slug", address.rpartition("/")[2]


def _keys_of(document: Document) -> Iterator[tuple[int, Key]]:
    """Each key that a comment may know the document by, after how inexact it is."""
    by_address = dict(_keys(document.url))
    yield _BY_ID, ("name", keyword_key(document.id))
    if post := re.search(r"\?p=(\d+)$", document.id):
        yield _BY_ID, ("name", post[1])
    for inexact, kind in ((_BY_ID, "name"), (_BY_ADDRESS, "path")):
        if kind in by_address:
            yield inexact, (kind, by_address[kind])
    if (found := FILE_ID.fullmatch(document.id)) and not found["section"]:
        file = PurePosixPath(keyword_key(found["file"]))
        stem = file.parent.name if file.stem == "index" else file.stem
        slug = re.sub(r"^\d{4}-\d\d-\d\d-", "", stem)
        yield _BY_ADDRESS, ("name", str(file))
        yield from ((_BY_FILE, ("name", name)) for name in (file.name, stem))
        yield from ((_BY_SLUG, key) for key in (("name", slug), ("slug", stem), ("slug", slug)))
    if not by_address.get("slug", "0").isdigit():
        yield from ((_BY_SLUG, (kind, by_address["slug"])) for kind in ("slug", "name"))
    yield _BY_TITLE, ("name", keyword_key(document.title))
