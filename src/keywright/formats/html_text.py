"""HTML to sections of prose, leaving out code, scripts and what a reader does not see."""

import re
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from keywright.formats.limits import DEEPEST_HTML
from keywright.formats.sections import Section, paragraph, text_of

_UNSEEN = "script style template noscript svg math iframe object button select textarea rt rp nav"
_BLOCKS = (
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hr li main ol p pre section summary table td th tr ul"
)
UNSEEN, BLOCKS = frozenset(_UNSEEN.split()), frozenset(_BLOCKS.split())
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_NESTING = re.compile(
    r"(?i)<(/?)(?:div|section|article|aside|blockquote|center|ul|ol|dl|table|span|b|i|em)[\s>]"
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def parse(html: str) -> LexborHTMLParser:
    """Raises RecursionError for nesting on which the parser's time would grow as its square."""
    depth = 0
    if html.count("<") > DEEPEST_HTML:
        for tag in _NESTING.finditer(html):
            depth = max(0, depth - 1) if tag[1] else depth + 1
            if depth > DEEPEST_HTML:
                raise RecursionError
    return LexborHTMLParser(html)


def html_text(html: str, *, without: str = "") -> str:
    """The prose of a fragment, in which, as in a blog's editor, a blank line ends a paragraph."""
    if "<" not in html and "&" not in html:
        return "\n\n".join(filter(None, map(paragraph, _BLANK_LINE.split(html))))
    body = parse("<body>" + _BLANK_LINE.sub("<br>", html)).body
    return text_of(sections_of(body, without=without)) or text_of(sections_of(body))


def sections_of(
    root: LexborNode | None, *, without: str = "", starts: Mapping[str, Section] | None = None
) -> list[Section]:
    """Sections start at headings or, where `starts` is given, at the elements with those ids."""
    sections = _Walk(UNSEEN | {"pre", without}, starts).over(root)
    if len(sections) == 1 and not sections[0].paragraphs and root and not root.css_first("code"):
        return _Walk(UNSEEN | {without}, starts).over(root)  # A whole text set as preformatted.
    return sections


class _Walk:
    def __init__(self, skipped: frozenset[str], starts: Mapping[str, Section] | None) -> None:
        self.skipped = skipped
        self.starts = starts
        self.sections = [Section()]
        self.words: list[str] = []

    def over(self, root: LexborNode | None) -> list[Section]:
        # A stack of nodes to visit; None stands for the end of a block.
        waiting: list[LexborNode | None] = [None, root]
        while waiting:
            node = waiting.pop()
            if node is None:
                self._end_paragraph()
            elif node.is_text_node:
                self.words.append(node.text_content or "")
            elif node.is_element_node and self._enter(node, node.tag or ""):
                if node.tag in BLOCKS or node.tag in _LEVELS:
                    self._end_paragraph()
                    waiting.append(None)
                waiting += reversed(list(node.iter(include_text=True)))
        return self.sections

    def _enter(self, node: LexborNode, tag: str) -> bool:
        if tag in self.skipped:
            if tag in BLOCKS:
                self._end_paragraph()
            return False
        if self.starts is not None:
            if node.id and (start := self.starts.get(node.id)):
                self._begin(Section(start.heading, start.level))
            return True
        heading = node.css_first("h1,h2,h3,h4,h5,h6") if tag == "hgroup" else node
        if heading is None or heading.tag not in _LEVELS:
            return True
        if title := heading_text(node):
            self._begin(Section(title, _LEVELS[heading.tag]))
        return False

    def _begin(self, section: Section) -> None:
        self._end_paragraph()
        self.sections.append(section)

    def _end_paragraph(self) -> None:
        if self.words:
            section, text = self.sections[-1], paragraph("".join(self.words))
            if text and (section.paragraphs or text != section.heading):
                section.paragraphs.append(text)
            self.words.clear()


def heading_text(node: LexborNode) -> str:
    """Without the mark that links to the heading. A number and a title are joined by a colon."""
    lines = _Walk(UNSEEN, {}).over(node)[0].paragraphs
    return (": " if node.tag == "hgroup" else " ").join(lines).removesuffix(" #").strip("¶ \u200b")
