"""Keywords into JATS, BITS, DocBook and WordPress exports, where their schemas allow them."""

import html
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import takewhile
from urllib.parse import quote

from keywright.formats.sections import slug
from keywright.formats.writeback.edits import Edit
from keywright.formats.writeback.layout import Layout, New, leaves
from keywright.formats.xml.parsing import Element, local

# A group of their own, so that they are never taken for the authors' keywords.
_GROUP_TYPE = "suggested"
_AFTER_KEYWORDS = (
    "funding-group support-group conference counts custom-meta-group notes content-language"
)
_JATS_METADATA = {"article": "article-meta", "book": "book-meta", "sec": "sec-meta"}
_TITLES = ("title", "subtitle", "titleabbrev")


def _last_before(parent: Element, names: Collection[str]) -> Element | None:
    """The last child that comes before all those of these names."""
    before = list(takewhile(lambda child: local(child) not in names, parent))
    return before[-1] if before else None


def _last_of_opening(parent: Element, names: Collection[str]) -> Element | None:
    """The last of the children of these names with which the element opens."""
    opening = list(takewhile(lambda child: local(child) in names, parent))
    return opening[-1] if opening else None


def into_jats(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    wrapped = item.find("{*}book-part") if local(item) == "book-part-wrapper" else None
    name = _JATS_METADATA.get(local(item), "book-meta" if wrapped is not None else "book-part-meta")
    metadata = item.find("{*}front/{*}article-meta" if name == "article-meta" else f"{{*}}{name}")
    words = leaves(layout.prefixed(item, "kwd"), keywords)
    group = New(layout.prefixed(item, "kwd-group"), words, f' kwd-group-type="{_GROUP_TYPE}"')
    if metadata is None:
        place = _last_of_opening(item, ("object-id", "processing-meta", "collection-meta"))
        return layout.inside(item, [New(layout.prefixed(item, name), [group])], place)
    groups = metadata.findall("{*}kwd-group")
    if own := [found for found in groups if found.get("kwd-group-type") == _GROUP_TYPE]:
        return layout.inside(own[-1], words, _last_before(own[-1], ()))
    later = ("subj-group", "permissions") if name == "sec-meta" else _AFTER_KEYWORDS.split()
    return layout.inside(metadata, [group], groups[-1] if groups else _last_before(metadata, later))


def into_docbook(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    words = leaves(layout.prefixed(item, "keyword"), keywords)
    group = New(layout.prefixed(item, "keywordset"), words)
    older = f"{local(item)}info"
    info = next(item.iterchildren("{*}info", f"{{*}}{older}"), None)
    if info is None:
        version_5 = "docbook.org/ns" in str(item.tag)
        # In version 4, only a book's or an article's metadata follows its title.
        follows = version_5 or local(item) in ("set", "book", "article")
        place = _last_of_opening(item, _TITLES if follows else ())
        new = New(layout.prefixed(item, "info" if version_5 else older), [group])
        return layout.inside(item, [new], place)
    if (existing := info.find("{*}keywordset")) is not None:
        return layout.inside(existing, words, _last_before(existing, ()))
    return layout.inside(info, [group], _last_before(info, ()))


def into_wordpress(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    terms = [
        New(
            "category",
            f"<![CDATA[{html.escape(keyword, quote=False)}]]>",
            f' domain="post_tag" nicename="{_nicename(item, keyword)}"',
        )
        for keyword in keywords
    ]
    others = item.findall("category")
    place = others[-1] if others else _last_before(item, ("postmeta", "comment"))
    return layout.inside(item, terms, place)


def _nicename(item: Element, keyword: str) -> str:
    """WordPress knows a tag by this name, so a tag that the site has must keep its own."""
    made = quote(slug(keyword.replace("+", " plus").replace("#", " sharp"))).lower()
    return html.escape(_nicenames(item.getroottree().getroot()).get(keyword, made))


@lru_cache(maxsize=1)
def _nicenames(root: Element) -> dict[str, str]:
    tags = root.iterfind(".//category[@domain='post_tag'][@nicename]")
    return {html.unescape(tag.text or ""): tag.get("nicename", "") for tag in tags}
