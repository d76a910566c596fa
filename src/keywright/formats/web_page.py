"""A saved web page: its article, without the site around it."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from keywright.formats import sections
from keywright.formats.dates import iso_date
from keywright.formats.declared import page_text
from keywright.formats.html_text import TEASER, heading_text, parse, sections_of
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Found, Source
from keywright.records import Document

FENCE = re.compile(r"\ufeff?\s*(?:---|\+\+\+)[ \t]*[\r\n]")
"""How front matter opens a page."""
_ARTICLE = (
    "[itemprop=articleBody], .entry-content, .post-content, .article-content, #js_content",
    "article",
    "main, [role=main]",
    "#content",
)
_FURNITURE = (
    "nav, aside, footer, [role=navigation], [role=banner], [role=contentinfo], [hidden], "
    '[style*="display:none" i], [style*="display: none" i]'
)
_KEYWORDS = ("keywords", "news_keywords", "citation_keywords", "dc.subject")
_DATES = ("article:published_time", "citation_publication_date", "citation_date", "dc.date", "date")
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)')
_FURNITURE_NAME = re.compile(
    r"(?i)(?:(?:site|post|entry|article|page|main)[-_])?(?:nav|navbar|navigation|menu|sidebar"
    r"|footer|comments?(?:[-_](?:area|list))?|breadcrumbs?|share|sharing|newsletter"
    r"|(?:jp-|yarpp-)?related(?:[-_]?(?:posts|articles|stories|links|content))?|read[-_]?more"
    r"|cookies?(?:[-_]\w+)?|ads?|advert|tags|tags[-_]links|keywords|meta|byline|toc)"
)


def read(source: Source, options: ReadOptions) -> Found:
    """The page's article, or a long page's sections. One with front matter is a site's post."""
    text = page_text(source, options.encoding)
    if FENCE.match(text):
        # Imported here, as few pages need the parsers of Markdown and YAML.
        from keywright.formats import markdown
        from keywright.formats.posts import Post

        yield from markdown.documents(Post.read(text, source, options), source)
        return
    page = parse(text)
    tag_links = [link.text().lstrip("# ") for link in page.css("a[rel=tag]")]
    cells = [cell for name in _KEYWORDS for cell in _meta(page, name)]
    listed = [word for cell in cells for word in split_keywords(cell, options.separator)]
    canonical = page.css_first("link[rel=canonical]")
    whole = Document(
        id=source.id,
        title=_title(page),
        keywords=distinct([*listed, *_meta(page, "article:tag")] or tag_links),
        category=next(iter(_meta(page, "article:section")), ""),
        url=(canonical.attributes.get("href") if canonical else None) or "",
        date=_date(page),
    )
    parts = sections_of(_article(page))
    if not whole.title and not sections.text_of(parts):
        source.leave_out("file", "a page with no text")
        return
    yield from sections.documents(parts, whole, sections.depth_for(parts, options.depth))


def _meta(page: LexborHTMLParser, name: str) -> list[str]:
    tags = page.css(f'meta[name="{name}" i], meta[property="{name}"]')
    return [content.strip() for tag in tags if (content := tag.attributes.get("content"))]


def _date(page: LexborHTMLParser) -> str:
    dates = [date for name in _DATES for date in _meta(page, name)]
    for script in page.css('script[type="application/ld+json"]'):
        dates += _LINKED_DATE.findall(script.text())
    for selector in ("[itemprop=datePublished]", "time.published, article header time"):
        if node := page.css_first(selector):
            dates.append(node.attributes.get("datetime") or node.attributes.get("content") or "")
    return next(filter(None, map(iso_date, dates)), "")


def _title(page: LexborHTMLParser) -> str:
    """A heading is the cleanest title: the one in the browser's tab has the site's name too."""
    tab = page.css_first("title")
    named = next(iter(_meta(page, "og:title")), sections.paragraph(tab.text()) if tab else "")
    headings = [heading_text(node) for node in page.css("h1")]
    leading = [heading for heading in headings if heading and named.startswith(heading)]
    return leading[0] if leading else headings[0] if len(headings) == 1 else named


def _article(page: LexborHTMLParser) -> LexborNode | None:
    if page.body is None:
        return None
    page.strip_tags(["script", "style"], recursive=True)
    _clear_furniture(page.body)
    length = len(page.body.text(strip=True))
    for selector in _ARTICLE:
        found = page.css(selector)
        if len(found) == 1 and 4 * len(found[0].text(strip=True)) > length:
            return found[0]
    for banner in page.css("body > header, #header"):
        banner.decompose(recursive=False)
    return page.body


def _is_menu(listing: LexborNode) -> bool:
    """A list of nothing but links, which older sites do not mark in any way."""
    entries = [entry for entry in listing.iter() if entry.tag == "li"]
    links = [entry.css_first("a") for entry in entries]
    return len(entries) > 2 and all(
        link and link.text(strip=True) == entry.text(strip=True)
        for entry, link in zip(entries, links, strict=True)
    )


def _clear_furniture(body: LexborNode) -> None:
    half = len(body.text(strip=True)) / 2
    named = [
        node
        for node in body.css("div[class], div[id], section, ul, ol, p[class], span[class]")
        if any(map(_FURNITURE_NAME.fullmatch, f"{node.id} {node.attributes.get('class')}".split()))
    ]
    menus = filter(_is_menu, body.css("ul, ol"))
    for node in [*body.css(f"{_FURNITURE}, a[rel~=tag]"), *named, *menus]:
        # A layout's wrapper may be named for the sidebar that it holds beside the article.
        if not node.css_first("h1, main") and (
            len(node.text(strip=True)) < half
            or node.tag in ("nav", "aside", "footer", "a")
            or "comment" in f"{node.id} {node.attributes.get('class')}"
        ):
            label = node.prev
            label = label.prev if label and label.is_text_node else label
            if label and label.tag != "-text" and TEASER.fullmatch(label.text()):
                label.decompose(recursive=False)
            node.decompose(recursive=False)
