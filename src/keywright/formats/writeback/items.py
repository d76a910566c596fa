"""Keywords into the items of an XML file: a standard's way, or the house's own."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from xml.sax.saxutils import escape

from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback import standards
from keywright.formats.writeback.edits import Edit, Place, insertion, list_ending
from keywright.formats.writeback.layout import Layout, New, leaves
from keywright.formats.xml import kind_of
from keywright.formats.xml.house import Value, entries, holds_one, keyword_holders
from keywright.formats.xml.parsing import Element, local, opening, tree

Writer = Callable[[Layout, Element, Sequence[str]], Edit | None]

_QUOTES = {'"': "&quot;", "'": "&apos;"}
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_WRITERS: dict[str, Writer] = {
    "jats": standards.into_jats,
    "docbook": standards.into_docbook,
    "wordpress": standards.into_wordpress,
}


def places(text: str, source: Source, options: ReadOptions) -> Iterator[Place] | None:
    """None for XML that has no place for keywords, such as a feed."""
    start = opening(source, options.encoding)
    if local(start) in ("disqus", "html", "urlset"):
        return None
    kind = kind_of(start, source, options)
    if kind.name == "feed":
        return None
    root = tree(source, options.encoding)
    layout, pattern = Layout(text, root, source), f"{{*}}{kind.unit}"
    units = [unit for unit in root.iter(pattern) if next(unit.iterancestors(pattern), None) is None]
    items = [item for unit in units for item in kind.items(unit)]
    write = _WRITERS.get(kind.name) or _House([element for _, element in items], options).add
    return (Place(document, partial(write, layout, element)) for document, element in items)


class _House:
    """Follows the item's own way of listing keywords, or else that of the file's other items."""

    def __init__(self, items: list[Element], options: ReadOptions) -> None:
        self.options = options
        holders = (pair for item in items for pair in keyword_holders(item, options))
        self.model = next((pair for pair in holders if _is_filled(pair[1])), None)

    def add(self, layout: Layout, item: Element, keywords: Sequence[str]) -> Edit | None:
        holders = keyword_holders(item, self.options)
        if not holders:
            return self._first_keywords(layout, item, keywords)
        name, holder = holders[-1]
        if isinstance(holder, str):
            return self._into_attribute(layout, item, name, holder, keywords)
        if entries(holder):
            return layout.after(holder[-1], _like(layout, holder[-1], keywords))
        listing = "".join(holder.itertext()).strip()
        if holds_one(name, listing) and not self.options.separator:
            return layout.after(holder, leaves(layout.name(holder), keywords))
        if listing:
            return self._into_listing(layout, holder, listing, keywords)
        content = self._content(layout, item, keywords)
        if isinstance(content, str):
            return layout.at_start(holder, content) if content else None
        return layout.inside(holder, content, None)

    def _content(self, layout: Layout, item: Element, keywords: Sequence[str]) -> str | list[New]:
        model = self.model[1] if self.model else None
        if model is None and not self.options.separator:
            return leaves(layout.prefixed(item, "keyword"), keywords)
        if model is not None and not isinstance(model, str) and entries(model):
            return _like(layout, model[-1], keywords)
        return escape(self._ending("", keywords), _QUOTES)

    def _ending(self, listing: str, keywords: Sequence[str]) -> str:
        model = self.model[1] if self.model else ""
        usual = model if isinstance(model, str) else model.text or ""
        return list_ending(listing, keywords, self.options.separator, usual)

    def _first_keywords(
        self, layout: Layout, item: Element, keywords: Sequence[str]
    ) -> Edit | None:
        usual = self.options.named_fields().get("keywords", ["keywords"])[0]
        name, model = self.model or (usual, None)
        if not (content := self._content(layout, item, keywords)):
            return None
        if isinstance(model, str):
            extent = layout.extents[item]
            return insertion(extent.start + 1 + len(extent.name), f' {name}="{content}"')
        if model is not None and not len(model) and holds_one(name, model.text or ""):
            new = leaves(layout.name(model), keywords)
        elif model is not None and local(model) != name:
            new = [New(layout.name(model), content, f' name="{name}"')]
        else:
            new = [New(layout.prefixed(item if model is None else model, name), content)]
        wrapper = None if model is None else model.getparent()
        home = None if wrapper is None or wrapper.tag == item.tag else item.find(str(wrapper.tag))
        home = item if home is None else home
        # Among bare text, an element at the end cannot come between two words.
        if (home.text or "").strip() or any((child.tail or "").strip() for child in home):
            return layout.at_end(home, new)
        return layout.inside(home, new, home[-1] if len(home) else None)

    def _into_listing(
        self, layout: Layout, holder: Element, listing: str, keywords: Sequence[str]
    ) -> Edit | None:
        extent = layout.extents[holder]
        written = layout.text[extent.inner : extent.inner_end].rstrip()
        ending = self._ending(listing, keywords)
        return insertion(extent.inner + len(written), escape(ending)) if ending else None

    def _into_attribute(
        self, layout: Layout, item: Element, name: str, listing: str, keywords: Sequence[str]
    ) -> Edit | None:
        extent = layout.extents[item]
        written = _ATTRIBUTE.finditer(layout.text, extent.start, extent.inner)
        found = next(found for found in written if found[1].rpartition(":")[2] == name)
        ending = self._ending(listing, keywords)
        return insertion(found.end() - 1, escape(ending, _QUOTES)) if ending else None


def _is_filled(holder: Value) -> bool:
    return bool(holder if isinstance(holder, str) else len(holder) or (holder.text or "").strip())


def _like(layout: Layout, entry: Element, keywords: Sequence[str]) -> list[New]:
    """Entries in the form of this one, which has its keyword as text or in an attribute."""
    key = next((key for key in ("name", "value") if entry.get(key)), None)
    if key is None or entry.text or len(entry):
        return leaves(layout.name(entry), keywords)
    return [New(layout.name(entry), "", f' {key}="{escape(word, _QUOTES)}"') for word in keywords]
