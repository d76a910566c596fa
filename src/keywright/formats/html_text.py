"""HTML to sections of prose, leaving out code, scripts and what a reader does not see."""

import html as entities
import re
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from keywright.formats.limits import DEEPEST_HTML
from keywright.formats.sections import BLANK_LINE, Section, paragraph, plain_text, text_of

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
_REFERENCE = re.compile(r"&#?\w+;")
_VERSE = re.compile(r"(?i)(?<![a-z])(?:verse|poem|poetry|stanza|lyrics)")
_CODE_SIGN = re.compile(r"[{}=<>$_/\\#|%]|\w[(\[]|[a-z][.:]\w|\s--?\w")
_SENTENCE_END = re.compile(r"[^\W\d]{2}[.!?，。]")
# What sites call their links to other articles.
TEASER = re.compile(
    r"(?i)\W*(?:read (?:more|also|next)|(?:also|must) read|see also|continue reading|up next"
    r"|(?:related|recommended|similar|more|popular)(?: (?:stories|story|articles?|posts?|reading"
    r"|news|links?|content|coverage|for you|on this(?: story| topic)?))?|most (?:read|popular)"
    r"|you (?:may|might) also (?:like|enjoy)|(?:previous|next) (?:post|article|story)"
    r"|(?:相[关關]|延伸|推[荐薦]|扩展|擴展|更多)(?:[阅閱][读讀]|文章|新[闻聞]|[报報]道|[链鏈]接|推[荐薦])"
    r"|猜你喜[欢歡]|[上下]一篇)\W*"
)


def unescaped(text: str) -> str:
    """Plain text that was stored as HTML, as `R&amp;D` is. `Q&notes` holds no reference."""
    return _REFERENCE.sub(lambda found: entities.unescape(found[0]), text) if "&" in text else text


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
        return plain_text(html)
    body = parse("<body>" + BLANK_LINE.sub("<br>", html)).body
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
        self.links: list[str] = []
        """The texts of the links among the words."""
        self.teasing = False
        """Whether the last words read were a label such as `Related stories`, or its links."""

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
        if tag in self.skipped and not (tag == "pre" and _is_prose(node)):
            if tag in BLOCKS:
                self._end_paragraph()
            return False
        if tag == "a" and node.attributes.get("href"):
            self.links.append(node.text())
        if self.starts is not None:
            if node.id and (start := self.starts.get(node.id)):
                self._begin(Section(start.heading, start.level, element=node))
            return True
        heading = node.css_first("h1,h2,h3,h4,h5,h6") if tag == "hgroup" else node
        if heading is None or heading.tag not in _LEVELS:
            return True
        if title := heading_text(node):
            self._begin(Section(title, _LEVELS[heading.tag], element=node))
        return False

    def _begin(self, section: Section) -> None:
        self._end_paragraph()
        self.sections.append(section)
        self.teasing = bool(TEASER.fullmatch(section.heading))

    def _end_paragraph(self) -> None:
        if self.words:
            section, text = self.sections[-1], paragraph("".join(self.words))
            if text and (section.paragraphs or text != section.heading) and not self._teases(text):
                section.paragraphs.append(text)
            self.words.clear()
        self.links.clear()

    def _teases(self, text: str) -> bool:
        """Whether a paragraph is only other articles' headlines, after a label that says so."""
        rest = text
        for link in self.links if len(self.links) < 30 else ():
            rest = rest.replace(paragraph(link), "", 1)
        listed = self.teasing and not any(map(str.isalpha, rest))
        self.teasing = listed or bool(TEASER.fullmatch(rest) or TEASER.fullmatch(text))
        if listed:  # The label goes with its links.
            last = self.sections[-1]
            if last.paragraphs and TEASER.fullmatch(last.paragraphs[-1]):
                last.paragraphs.pop()
            elif not last.paragraphs and TEASER.fullmatch(last.heading):
                self.sections.pop()
        return self.teasing and bool(self.links)


def _is_prose(block: LexborNode) -> bool:
    """Whether a `pre` holds verse or sentences, and not a program or what one printed."""
    marked = [node.attributes for node in (block, block.parent) if node]
    if _VERSE.search(" ".join(f"{each.get('class')} {each.get('epub:type')}" for each in marked)):
        return True
    if block.css_first("code") or marked[0].get("class") not in (None, "wp-block-preformatted"):
        return False
    text = block.text()
    return bool(_SENTENCE_END.search(text)) and not _CODE_SIGN.search(text)


def heading_text(node: LexborNode) -> str:
    """Without the mark that links to the heading. A number and a title are joined by a colon."""
    lines = _Walk(UNSEEN, {}).over(node)[0].paragraphs
    return (": " if node.tag == "hgroup" else " ").join(lines).removesuffix(" #").strip("¶ \u200b")
