"""A Disqus export: threads, which name articles, and then the comments on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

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
            yield Document(id=address, title=found.title, url=found.url, comments=comments)


def addressed(source: Source, options: ReadOptions) -> Iterator[tuple[list[str], Comment]]:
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
            found.deleted = child_text(element, "isDeleted") == "true"
        elif (home := element.find("{*}thread")) is not None and _is_shown(element):
            threads.setdefault(home.get(_ID), _Thread()).comments.append(_comment(element))
    return [found for found in threads.values() if not found.deleted]


def _is_shown(post: Element) -> bool:
    removed = "true" in (child_text(post, "isDeleted"), child_text(post, "isSpam"))
    return not removed and child_text(post, "isApproved") != "false"


def _comment(post: Element) -> Comment:
    names = (
        post.findtext(f"{{*}}author/{{*}}{part}", "") for part in ("email", "username", "name")
    )
    words = html_text(child_text(post, "message"), without="blockquote")
    return Comment(words, tuple(names), child_text(post, "createdAt"))
