"""Where each element lies in an XML file's text, and new ones laid out like their neighbours."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

from keywright.formats.sources import Source
from keywright.formats.writeback.edits import (
    Edit,
    WrittenKeyword,
    insertion,
    line_ending,
    renamings,
)
from keywright.formats.xml.parsing import Element, local

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_MARKUP = re.compile(
    r"""(?sx) <!--.*?--> | <!\[CDATA\[.*?\]\]> | <\?.*?\?>
    | <![A-Z]+ (?: "[^"]*" | '[^']*' | [^"'>\[]++ )*+ [>\[]
    | <(/?)([^\s/>]+) (?: "[^"]*" | '[^']*' | [^"'>]++ )*+ >"""
)


@dataclass(slots=True)
class Extent:
    """An element is `text[start:end]`, and its content `text[inner:inner_end]`."""

    name: str
    start: int
    inner: int
    inner_end: int
    end: int


@dataclass(frozen=True, slots=True)
class New:
    """An element to be written. Its content is escaped text, or other elements."""

    name: str
    content: "str | Sequence[New]"
    attributes: str = ""


def leaves(name: str, keywords: Sequence[str]) -> list[New]:
    """An element of this name for each keyword."""
    return [New(name, escape(keyword)) for keyword in keywords]


def _extents(text: str) -> list[Extent]:
    found: list[Extent] = []
    unclosed: list[Extent] = []
    for tag in _MARKUP.finditer(text):
        if tag[1]:
            extent = unclosed.pop()
            extent.inner_end, extent.end = tag.span()
        elif tag[2]:
            found.append(Extent(tag[2], tag.start(), tag.end(), tag.end(), tag.end()))
            if not tag[0].endswith("/>"):
                unclosed.append(found[-1])
    return found


class Layout:
    """An XML text with the extent of each element. It makes edits that keep to its indentation."""

    def __init__(self, text: str, root: Element, source: Source) -> None:
        self.text = text
        self.newline = line_ending(text)
        elements, extents = list(root.iter()), _extents(text)
        if len(elements) != len(extents):
            hint = "Expand them first, with `xmllint --noent`."
            raise source.error("some of its elements stand inside entities", hint=hint)
        self.extents = dict(zip(elements, extents, strict=True))

    def name(self, element: Element) -> str:
        """As it is written, with its prefix."""
        return self.extents[element].name

    def prefixed(self, element: Element, name: str) -> str:
        """A name in the element's own namespace."""
        return self.name(element).removesuffix(local(element)) + name

    def after(self, sibling: Element, new: Sequence[New]) -> Edit:
        """The edit that puts new elements after this one."""
        return insertion(self.extents[sibling].end, self.written(new, *self._margins(sibling)))

    def inside(self, parent: Element, new: Sequence[New], after: Element | None) -> Edit:
        """After that child, or at the very start."""
        if after is not None:
            return self.after(after, new)
        if len(parent):
            return self.at_start(parent, self.written(new, *self._margins(parent[0])))
        return self.at_start(parent, self.written(new))

    def at_end(self, element: Element, new: Sequence[New]) -> Edit:
        """The edit that puts new elements at the end of this one's content."""
        return insertion(self.extents[element].inner_end, self.written(new))

    def at_start(self, element: Element, content: str) -> Edit:
        """The edit that puts escaped text at the start of this element's content."""
        extent = self.extents[element]
        if extent.inner == extent.end:  # It was written `<keywords/>`.
            return Edit(extent.end - 2, extent.end, f">{content}</{extent.name}>")
        return insertion(extent.inner, content)

    def entry(self, element: Element, keyword: str, whole: bool = False) -> WrittenKeyword:
        """An element that stands for a keyword, which its content holds, or all of it."""
        extent = self.extents[element]
        removal = Edit(extent.start - len(self._margin(element)), extent.end, "")
        span = (extent.start, extent.end) if whole else (extent.inner, extent.inner_end)
        return WrittenKeyword(keyword, *span, removal)

    def renamed(self, elements: Sequence[Element], renamed: Mapping[str, str]) -> Iterator[Edit]:
        """Renames elements that each hold a keyword, but none that also has a code for it."""
        plain = [
            self.entry(element, element.text)
            for element in elements
            if element.text and not len(element) and set(element.attrib) <= {_LANGUAGE}
        ]
        return renamings(plain, renamed, escape)

    def _margin(self, element: Element | None) -> str:
        """The line break and indentation before an element; nothing if it is within a line."""
        if element is None:
            return ""
        start = self.extents[element].start
        before = self.text[max(0, start - 200) : start]
        line = before.rstrip(" \t")
        newline = next((mark for mark in ("\r\n", "\n", "\r") if line.endswith(mark)), "")
        return newline and newline + before[len(line) :]

    def _margins(self, element: Element) -> tuple[str, str]:
        """An element's margin, and what one more level adds to it."""
        own, outer = self._margin(element), self._margin(element.getparent()) or self.newline
        return own, own.removeprefix(outer) if own.startswith(outer) else ""

    def written(self, new: Sequence[New], margin: str = "", step: str = "") -> str:
        """The elements as text, each after `margin`, and their children a `step` further in."""
        pieces = []
        for element in new:
            content = element.content
            if not isinstance(content, str):
                content = self.written(content, margin + step, step) + margin
            pieces.append(f"{margin}<{element.name}{element.attributes}>{content}</{element.name}>")
        return "".join(pieces)
