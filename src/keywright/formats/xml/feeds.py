"""RSS 0.9 to 2.0, and Atom."""

import html
from collections.abc import Iterator

from keywright.formats.html_text import html_text
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.xml.kinds import Item, Kind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import child_text, line_of, paragraphs_of
from keywright.records import Document

_BODIES = ("encoded", "content", "description", "summary")
_BLOGGER_KIND = "http://schemas.google.com/g/2005#kind"


def recognise(root: Element, source: Source, options: ReadOptions) -> Kind | None:
    if local(root) == "rss" or (local(root) == "RDF" and root.find("{*}channel") is not None):
        return Kind("feed", "item", _entry)
    if local(root) == "feed" and root.find("{*}item") is None:
        return Kind("feed", "entry", _entry)
    return None


def _entry(entry: Element) -> Iterator[Item]:
    labels = entry.findall("{*}category") + entry.findall("{*}subject")
    kinds = [label for label in labels if label.get("scheme") == _BLOGGER_KIND]
    if any(not kind.get("term", "").endswith(("#post", "#page")) for kind in kinds):
        return  # Blogger exports its settings and templates as entries.
    bodies = (_text(body) for name in _BODIES for body in entry.iterfind(f"{{*}}{name}"))
    keywords = [
        html.unescape(label.get("label") or label.get("term") or line_of(label))
        for label in labels
        if label not in kinds
    ]
    url, name = _link(entry), child_text(entry, "guid") or child_text(entry, "id")
    document = Document(
        # A bare number is unique only within its own feed.
        id=name if ":" in name else url,
        title=_title(entry.find("{*}title")),
        text=next(filter(None, bodies), ""),
        keywords=distinct(keywords + split_keywords(child_text(entry, "keywords"))),
        url=url,
        published=entry.findtext("{*}control/{*}draft") != "yes",
    )
    yield document, entry


def _title(title: Element | None) -> str:
    if title is not None and title.get("type") == "html":
        return html_text(title.text or "")
    return html.unescape(line_of(title))


def _text(body: Element) -> str:
    if len(body) or body.get("type") == "text":
        return "\n\n".join(paragraphs_of(body, ("pre", "script", "style")))
    return html_text(body.text or "")


def _link(entry: Element) -> str:
    links = (link for link in entry.iterfind("{*}link") if link.get("rel") in (None, "alternate"))
    return next((link.get("href") or line_of(link) for link in links), "")
