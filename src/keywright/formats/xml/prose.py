"""The paragraphs of XML in any vocabulary."""

from collections.abc import Callable, Collection

from keywright.formats.sections import paragraph
from keywright.formats.xml.parsing import Element, local

_INLINE = (
    "a abbr acronym b bold citetitle code em emphasis ext-link firstterm font foreignphrase i "
    "italic link literal monospace named-content phrase quote rb ruby sc span strong "
    "styled-content subscript sub sup superscript u ulink underline xref"
)
_BLOCKS = (
    "blockquote boxed-text br break caption def-list disp-quote div fig figure fn footnote "
    "itemizedlist li list list-item listitem orderedlist p para simpara table table-wrap title"
)
INLINE, BLOCKS = frozenset(_INLINE.split()), frozenset(_BLOCKS.split())
_NOTES = frozenset({"fn", "footnote"})
_READINGS = frozenset({"rt", "rp"})  # What ruby prints above a word, to say how it sounds.
_MARKS_IN_A_LINE = frozenset({"indexterm", "index-term", "footnote", "fn", "xref"})


class Prose:
    """Gathers text. An element is part of a sentence if it stands among bare text.

    `enter` sees each element first, and keeps it out of the text by answering False.
    """

    def __init__(self, enter: Callable[[Element], bool]) -> None:
        self.paragraphs: list[str] = []
        self._enter = enter
        self._words: list[str] = []
        self._notes: list[Element] = []

    def of(self, element: Element) -> list[str]:
        """The paragraphs gathered so far, with this element's added."""
        self._add(element)
        self._end_paragraph()
        return self.paragraphs

    def _add(self, element: Element) -> None:
        bare = [element.text or "", *(child.tail or "" for child in element)]
        mixed = any(map(str.strip, bare))
        self._words.append(bare[0])
        for child, tail in zip(element, bare[1:], strict=True):
            name = local(child)
            if name in _READINGS or not self._enter(child):
                pass
            elif name in _NOTES and mixed:
                self._notes.append(child)  # It follows the paragraph, whose sentence goes on.
            elif name not in BLOCKS and (mixed or name in INLINE):
                marks = ("“", "”") if name == "quote" else ("", "")
                self._words.append(marks[0])
                self._add(child)
                self._words.append(marks[1])
            else:
                self._end_paragraph()
                self.of(child)
            self._words.append(tail)

    def _end_paragraph(self) -> None:
        if text := paragraph("".join(self._words)):
            self.paragraphs.append(text)
        self._words.clear()
        notes, self._notes = self._notes, []
        for note in notes:
            self.of(note)


def paragraphs_of(element: Element, without: Collection[str] = ()) -> list[str]:
    """An element's paragraphs, less those inner elements that `without` names."""
    return Prose(lambda child: local(child) not in without).of(element)


def line_of(element: Element | None) -> str:
    """The text of a title, a keyword or the like."""
    if element is None:
        return ""
    if not len(element):
        return paragraph(element.text or "")
    return " ".join(paragraphs_of(element, _MARKS_IN_A_LINE))


def child_text(element: Element, name: str) -> str:
    """The text of the first child of this name, in any namespace, just as it stands."""
    return element.findtext(f"{{*}}{name}", "").strip()
