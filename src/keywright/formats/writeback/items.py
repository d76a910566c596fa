"""Keywords into the items of an XML file: a standard's way, or the house's own."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from xml.sax.saxutils import escape

from keywright.formats.catalogues.xml_files import frame_of
from keywright.formats.declared import declared_encoding
from keywright.formats.field_names import part_of
from keywright.formats.html_text import unescaped
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback import catalogue_xml, standards
from keywright.formats.writeback.edits import (
    Edit,
    Editable,
    LeftAlone,
    Place,
    Retagging,
    exact_text,
    insertion,
    list_ending,
    listed_entries,
    renamings,
)
from keywright.formats.writeback.layout import Layout, New, leaves
from keywright.formats.xml import kind_of
from keywright.formats.xml.house import Holder, entries, holds_one, keyword_holders
from keywright.formats.xml.kinds import XmlItem
from keywright.formats.xml.parsing import Element, local, opening, tree

Writer = Callable[[Layout, Element, Sequence[str]], Edit]
Renamer = Callable[[Layout, Element, Mapping[str, str]], Iterable[Edit]]

# By the name of the kind of XML. Where there is no renamer, old names stay.
_WRITERS: dict[str, tuple[Writer, Renamer | None]] = {
    "jats": (standards.into_jats, standards.rename_in_jats),
    "docbook": (standards.into_docbook, standards.rename_in_docbook),
    "wordpress": (standards.into_wordpress, standards.rename_in_wordpress),
}
_QUOTES = {'"': "&quot;", "'": "&apos;"}
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_DECLARED = re.compile(r"""\ufeff?\s*<\?xml\s[^<>]*encoding\s*=\s*["']([\w.-]+)""")
_NO_PLACE = "having no place for keywords"


def opened(source: Source, options: ReadOptions) -> Editable:
    """An XML file's text, and a place for each of its items."""
    named = options.encoding or declared_encoding(source)
    text, encoding = exact_text(source.content(), named, source)
    options = replace(options, encoding=encoding)
    allowed = _references(text, encoding)
    if frame := frame_of(source, options):
        return catalogue_xml.editable(frame, text, encoding, allowed, source, options)
    start = opening(source, encoding)
    if local(start) in ("disqus", "html", "urlset", "sitemapindex"):
        raise LeftAlone(_NO_PLACE)
    kind = kind_of(start, source, options)
    if kind.name != "house" and kind.name not in _WRITERS:
        raise LeftAlone(_NO_PLACE)
    root = tree(source, encoding)
    layout, pattern = Layout(text, root, source), f"{{*}}{kind.unit}"
    units = [unit for unit in root.iter(pattern) if next(unit.iterancestors(pattern), None) is None]
    items = [item for unit in units for item in kind.items(unit)]
    add, rename = _WRITERS.get(kind.name) or _house_writers(root, items, text, options)

    def edits(element: Element, retagging: Retagging) -> Iterator[Edit]:
        made = [*rename(layout, element, retagging.renamed)] if rename and retagging.renamed else []
        made += [add(layout, element, retagging.added)] if retagging.added else []
        return (e if e.text.isascii() else replace(e, text=allowed(e.text)) for e in made)

    places = [Place(document, partial(edits, element)) for document, element in items]
    return Editable(text, encoding, places)


def _references(text: str, encoding: str) -> Callable[[str], str]:
    """Writes as references the characters that the encoding which the file declares lacks.

    Files are read by a larger set than they declare, such as Windows-1252 for Latin-1.
    """
    declared = found[1] if (found := _DECLARED.match(text)) else encoding
    if encoding.startswith(("utf-16", "utf-32")):
        declared = encoding

    def allowed(sign: re.Match[str]) -> str:
        try:
            same = sign[0].encode(declared) == sign[0].encode(encoding)
        except (UnicodeError, LookupError):
            same = False
        return sign[0] if same else f"&#{ord(sign[0])};"

    return partial(re.compile(r"[^\0-\x7f]").sub, allowed)


def _house_writers(
    root: Element, items: list[XmlItem], text: str, options: ReadOptions
) -> tuple[Writer, Renamer]:
    """An element is made up only for a file of texts, and never against its schema."""
    house = _House([element for _, element in items], options)
    if not house.has_holders and not options.keywords_field:
        alone = len(items) == 1 and not items[0][0].title
        # A project's or a program's settings have a description, and nothing else to read.
        if alone and not options.text_field and "summary" in map(part_of, map(local, items[0][1])):
            raise LeftAlone(_NO_PLACE)
        schema = any(name.endswith("chemaLocation") for name in root.attrib)
        if schema or re.search(r"<!DOCTYPE\s+\S+\s+(SYSTEM|PUBLIC)|<!ELEMENT|<\?xml-model", text):
            hint = "Name the element that it has for them with --keywords-field."
            raise LeftAlone("bound by a schema that may not allow keywords", hint)
    return house.add, house.rename


class _House:
    """Follows the item's own way of listing keywords, or else that of the file's other items."""

    def __init__(self, items: list[Element], options: ReadOptions) -> None:
        self.options = options
        holders = (pair for item in items for pair in keyword_holders(item, options))
        first = list(islice(holders, 1))
        self.has_holders = bool(first)
        self.model = next((pair for pair in chain(first, holders) if _is_filled(pair[1])), None)

    def rename(self, layout: Layout, item: Element, renamed: Mapping[str, str]) -> Iterator[Edit]:
        singles: list[Element] = []
        for name, holder in keyword_holders(item, self.options):
            if isinstance(holder, str):
                yield from self._rename_listing(layout, _span(layout, item, name), holder, renamed)
            elif entries(holder):
                singles += holder
            elif holds_one(name, holder.text or "") and not self.options.separator:
                singles.append(holder)
            elif not len(holder):
                span = layout.extents[holder].inner, layout.extents[holder].inner_end
                yield from self._rename_listing(layout, span, holder.text or "", renamed)
        yield from layout.renamed(singles, renamed)

    def _rename_listing(
        self, layout: Layout, span: tuple[int, int], listing: str, renamed: Mapping[str, str]
    ) -> Iterator[Edit]:
        def written(keyword: str) -> str | None:
            whole = split_keywords(keyword, self.options.separator) == [keyword]
            return escape(keyword, _QUOTES) if whole else None

        words = {escape(word): word for word in split_keywords(listing, self.options.separator)}
        if "<" not in layout.text[slice(*span)]:
            yield from renamings(listed_entries(layout.text, *span, words), renamed, written)

    def add(self, layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
        holders = keyword_holders(item, self.options)
        name, holder = holders[-1] if holders else self.model or ("", "")
        text = "" if isinstance(holder, str) or len(holder) else (holder.text or "")
        single = text.strip() and holds_one(name, text) and not self.options.separator
        fit = [k for k in keywords if unescaped(k) == k and (not single or holds_one(name, k))]
        edit = self._add(layout, item, holders, fit) if fit else insertion(0, "")
        return replace(edit, left_out=[*edit.left_out, *(k for k in keywords if k not in fit)])

    def _add(
        self, layout: Layout, item: Element, holders: list[tuple[str, Holder]], keywords: list[str]
    ) -> Edit:
        if not holders:
            return self._first_keywords(layout, item, keywords)
        name, holder = holders[-1]
        if isinstance(holder, str):
            return insertion(_span(layout, item, name)[1], *self._ending(holder, keywords))
        if entries(holder):
            return layout.after(holder[-1], _like(layout, holder[-1], keywords))
        listing = "".join(holder.itertext()).strip()
        if holds_one(name, listing) and not self.options.separator:
            return layout.after(holder, leaves(layout.name(holder), keywords))
        if listing:
            return self._into_listing(layout, holder, listing, keywords)
        content, left_out = self._content(layout, item, keywords)
        if not content:
            return insertion(0, "", left_out)
        if isinstance(content, str):
            return replace(layout.at_start(holder, content), left_out=left_out)
        return layout.inside(holder, content, None)

    def _content(
        self, layout: Layout, item: Element, keywords: Sequence[str]
    ) -> tuple[str | list[New], list[str]]:
        """What a holder with no keywords yet is to hold, and the keywords that are left out."""
        model = self.model[1] if self.model else None
        if model is None and not self.options.separator:
            return leaves(layout.prefixed(item, "keyword"), keywords), []
        if model is not None and not isinstance(model, str) and entries(model):
            return _like(layout, model[-1], keywords), []
        return self._ending("", keywords)

    def _ending(self, listing: str, keywords: Sequence[str]) -> tuple[str, list[str]]:
        model = self.model[1] if self.model else ""
        usual = model if isinstance(model, str) else model.text or ""
        ending, left_out = list_ending(listing, keywords, self.options.separator, usual)
        return escape(ending, _QUOTES), left_out

    def _first_keywords(self, layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
        usual = self.options.named_fields().get("keywords", ["keywords"])[0]
        name, model = self.model or (usual, None)
        content, left_out = self._content(layout, item, keywords)
        if isinstance(model, str):
            extent, attribute = layout.extents[item], f' {name}="{content}"' if content else ""
            return insertion(extent.start + 1 + len(extent.name), attribute, left_out)
        if model is not None and not len(model) and holds_one(name, model.text or ""):
            new, left_out = leaves(layout.name(model), keywords), []
        elif not content:
            return insertion(0, "", left_out)
        elif model is not None and local(model) != name:
            new = [New(layout.name(model), content, f' name="{name}"')]
        else:
            new = [New(layout.prefixed(item if model is None else model, name), content)]
        wrapper = None if model is None else model.getparent()
        home = None if wrapper is None or wrapper.tag == item.tag else item.find(str(wrapper.tag))
        home = item if home is None else home
        # Among bare text, an element at the end cannot come between two words.
        if (home.text or "").strip() or any((child.tail or "").strip() for child in home):
            return replace(layout.at_end(home, new), left_out=left_out)
        return replace(layout.inside(home, new, home[-1] if len(home) else None), left_out=left_out)

    def _into_listing(
        self, layout: Layout, holder: Element, listing: str, keywords: Sequence[str]
    ) -> Edit:
        extent = layout.extents[holder]
        written = layout.text[extent.inner : extent.inner_end].rstrip()
        return insertion(extent.inner + len(written), *self._ending(listing, keywords))


def _span(layout: Layout, item: Element, attribute: str) -> tuple[int, int]:
    """Where an attribute's value is written, within its quotation marks."""
    extent = layout.extents[item]
    written = _ATTRIBUTE.finditer(layout.text, extent.start, extent.inner)
    found = next(found for found in written if found[1].rpartition(":")[2] == attribute)
    return found.start(2) + 1, found.end(2) - 1


def _is_filled(holder: Holder) -> bool:
    return bool(holder if isinstance(holder, str) else len(holder) or (holder.text or "").strip())


def _like(layout: Layout, entry: Element, keywords: Sequence[str]) -> list[New]:
    """Entries in the form of this one, which has its keyword as text or in an attribute."""
    key = next((key for key in ("name", "value") if entry.get(key)), None)
    if key is None or entry.text or len(entry):
        return leaves(layout.name(entry), keywords)
    return [New(layout.name(entry), "", f' {key}="{escape(word, _QUOTES)}"') for word in keywords]
