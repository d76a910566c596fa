"""A Disqus export: threads, which name articles, and then the comments on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from keywright.formats.dates import iso_date
from keywright.formats.html_text import html_text
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.threads import Comment, thread
from keywright.formats.xml.parsing import Element, elements, local, opening
from keywright.formats.xml.prose import child_text
from keywright.records import Document

_ID = "{http://disqus.com/disqus-internals}id"


@dataclass(slots=True)
class _Thread:
    id: str = ""
    url: str = ""
    title: str = ""
    date: str = ""
    deleted: bool = False
    comments: list[Comment] = field(default_factory=list)


def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    """A document for each address that has comments. The export does not hold the articles."""
    by_address: dict[str, _Thread] = {}
    for found in _threads(source, options):
        first = by_address.setdefault(found.url or found.id, found)
        if first is not found:
            first.comments += found.comments
    for address, found in by_address.items():
        if comments := thread(found.comments):
            yield Document(
                id=address, title=found.title, url=found.url, comments=comments, date=found.date
            )


def addressed(source: Source, options: ReadOptions) -> Iterator[tuple[list[str], Comment]]:
    """Each comment, with the names by which its article may be known."""
    if local(opening(source, options.encoding)) != "disqus":
        hint = "A WordPress export brings its comments along: give it as the input."
        raise source.error("it is not a Disqus export", hint=hint)
    for found in _threads(source, options):
        # The WordPress plug-in's id is the post's number, a space and its first address.
        names = [found.url, found.id, *found.id.split()[1:], found.title]
        yield from ((names, comment) for comment in found.comments)


def _threads(source: Source, options: ReadOptions) -> list[_Thread]:
    threads: dict[str | None, _Thread] = {}
    for element in elements(source, options.encoding, "thread", "post"):
        if local(element) == "thread":
            found = threads.setdefault(element.get(_ID), _Thread())
            found.id, found.url = child_text(element, "id"), child_text(element, "link")
            found.title = html_text(child_text(element, "title"))
            found.deleted = bool(_says(element, "isDeleted"))
            found.date = iso_date(child_text(element, "createdAt"))
        elif why := _why_hidden(element):
            source.leave_out("comment", why, place=f"line {element.sourceline}")
        else:
            home = element.find("{*}thread")
            key = None if home is None else home.get(_ID)
            threads.setdefault(key, _Thread()).comments.append(_comment(element))
    kept = []
    for found in threads.values():
        if not found.deleted and (found.id or found.url or found.title):
            kept.append(found)
        elif found.comments:
            why = "part of a deleted or missing thread"
            source.leave_out("comment", why, found.url, count=len(found.comments))
    return kept


def _says(element: Element, name: str) -> bool | None:
    """The schema's booleans may be words or digits. None if the element is absent."""
    value = child_text(element, name).lower()
    return value in ("true", "1") if value else None


def _why_hidden(post: Element) -> str:
    if _says(post, "isSpam"):
        return "spam"
    if _says(post, "isDeleted"):
        return "deleted"
    return "not approved" if _says(post, "isApproved") is False else ""


def _comment(post: Element) -> Comment:
    names = (
        post.findtext(f"{{*}}author/{{*}}{part}", "") for part in ("email", "username", "name")
    )
    words = html_text(child_text(post, "message"), without="blockquote")
    return Comment(words, tuple(names), child_text(post, "createdAt"))
