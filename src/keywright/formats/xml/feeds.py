"""RSS 0.9 to 2.0 and Atom, as their specifications and RFC 4287 define them."""

from collections import Counter
from collections.abc import Iterator
from urllib.parse import urljoin

from keywright.formats.dates import iso_date
from keywright.formats.html_text import html_text, unescaped
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sections import plain_text
from keywright.formats.sources import Source
from keywright.formats.xml.kinds import XmlItem, XmlKind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import line_of, paragraphs_of
from keywright.records import UNSTATED, Document

# By a part of its address, the prefix by which each module is known. Feeds choose their own.
_MODULES = {
    "w3.org/2005/atom": "atom:",
    "purl.org/atom/ns": "atom:",
    "/modules/content": "content:",
    "purl.org/dc/": "dc:",
    "itunes.com/dtds": "itunes:",
    "search.yahoo.com/mrss": "media:",
    "schemas.google.com/blogger": "blogger:",
}
_BODIES = (
    "content:encoded content atom:content description summary atom:summary dc:description "
    "itunes:summary media:description itunes:subtitle"
)
_DATES = "pubDate published issued dc:date atom:published updated modified atom:updated"
_BLOGGER_KIND = "http://schemas.google.com/g/2005#kind"
_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"


def recognise(root: Element, source: Source, options: ReadOptions) -> XmlKind | None:
    """How to read the file, if it is a feed."""
    if local(root) == "rss" or (local(root) == "RDF" and root.find("{*}channel") is not None):
        unit, channel = "item", root.find("{*}channel")
    elif local(root) == "feed" and root.find("{*}item") is None:
        unit, channel = "entry", root
    else:
        return None
    links = Counter(_Entry(entry).link() for entry in root.iter(f"{{*}}{unit}"))
    home = "" if channel is None else _Entry(channel).link()
    feed = _Feed(source, home, {home, *(link for link, count in links.items() if count > 1)})
    return XmlKind("feed", unit, feed.items)


class _Entry:
    """An entry's children by name: the feed's own bare, and a module's with its usual prefix."""

    def __init__(self, entry: Element) -> None:
        self.is_atom = local(entry) in ("entry", "feed")
        self._own = str(entry.tag).rpartition("}")[0]
        self._children: dict[str, list[Element]] = {}
        for child in entry:
            name = self._name(child)
            self._children.setdefault(name, []).append(child)
            for inner in (
                child.iterdescendants() if name in ("media:group", "media:content") else ()
            ):
                self._children.setdefault(self._name(inner), []).append(inner)

    def _name(self, child: Element) -> str:
        space, _, name = str(child.tag).rpartition("}")
        if space == self._own:
            return name
        return next((to for part, to in _MODULES.items() if part in space.lower()), "?:") + name

    def all(self, names: str) -> list[Element]:
        """The children of these names, which spaces part, in the order of the names."""
        return [child for name in names.split() for child in self._children.get(name, ())]

    def line(self, names: str) -> str:
        return next(filter(None, map(line_of, self.all(names))), "")

    def text(self, names: str, usually_html: bool) -> str:
        texts = (self._text(child, usually_html) for child in self.all(names))
        return next(filter(None, texts), "")

    def _text(self, element: Element, usually_html: bool) -> str:
        """Atom and Media RSS say when a text is HTML. RSS leaves it to custom."""
        if len(element):
            return "\n\n".join(paragraphs_of(element, ("pre", "script", "style")))
        name, text = self._name(element), element.text or ""
        says = name.startswith(("atom:", "media:")) or (self.is_atom and ":" not in name)
        kind = element.get("type", "text" if says else "html" if usually_html else "escaped")
        if "html" in kind:
            return html_text(text)
        if "/" in kind and not kind.startswith("text/"):
            return ""  # A picture or the like, in Base64.
        return plain_text(unescaped(text) if kind == "escaped" else text)

    def link(self) -> str:
        for link in self.all("link atom:link"):
            address = link.get("href") or line_of(link)
            if address and link.get("rel", "alternate") == "alternate":
                return _absolute(address, link.base or "")
        guids = (line_of(g) for g in self.all("guid") if g.get("isPermaLink", "true") == "true")
        return next((guid for guid in guids if guid.startswith("http")), "")

    def keywords(self) -> list[str]:
        labels = [
            label.get("label") or label.get("term") or line_of(label)
            for label in self.all("category atom:category dc:subject")
            if label.get("scheme") != _BLOGGER_KIND
        ]
        lists = map(line_of, self.all("keywords itunes:keywords media:keywords"))
        words = (word for listing in lists for word in split_keywords(unescaped(listing)))
        return distinct([*map(unescaped, labels), *words])

    def is_post(self) -> bool:
        """Blogger exports its comments, settings and templates as entries too."""
        labels = (label for label in self.all("category") if label.get("scheme") == _BLOGGER_KIND)
        kinds = [label.get("term", "").rpartition("#")[2] for label in labels]
        return {*kinds, self.line("blogger:type").lower()} <= {"post", "page", ""}


def _absolute(address: str, base: str) -> str:
    try:
        return urljoin(base, address) if "://" in base else address
    except ValueError:
        return address


class _Feed:
    def __init__(self, source: Source, home: str, shared: set[str]) -> None:
        self.source = source
        self.home = home
        self.shared = shared
        """The links that do not tell one entry from another."""

    def items(self, element: Element) -> Iterator[XmlItem]:
        entry = _Entry(element)
        title = " ".join(entry.text("title dc:title itunes:title media:title", False).split())
        if not entry.is_post():
            self.source.leave_out("item", "not a post", title, f"line {element.sourceline}")
            return
        draft = element.findtext("{*}control/{*}draft", "").strip() == "yes"
        hidden = draft or entry.line("blogger:status") not in ("", "LIVE")
        document = Document(
            id=self._id(entry, entry.line("guid id") or element.get(_ABOUT, "")),
            title=title,
            text=entry.text(_BODIES, True),
            keywords=entry.keywords(),
            url=entry.link(),
            published=False if hidden else UNSTATED,
            date=iso_date(entry.line(_DATES)),
        )
        yield document, element

    def _id(self, entry: _Entry, name: str) -> str:
        """A bare name is unique only within its feed, so an address goes before it."""
        link = entry.link()
        if ":" in name:
            return name
        if link and link not in self.shared:
            self.shared.add(link)
            return link
        if name and (link or self.home):
            return f"{link or self.home}#{name}"
        return next((file.get("url", "") for file in entry.all("enclosure")), "")
