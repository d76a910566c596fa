"""A WordPress export: its posts and pages, with tags, a category and approved comments."""

import html
import re
from collections.abc import Iterator

from keywright.formats.html_text import html_text
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.threads import Comment, thread
from keywright.formats.xml.kinds import Item, Kind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import child_text
from keywright.records import Document

# What WordPress and its common plug-ins store as posts, though nobody reads it as one.
_MACHINERY = re.compile(
    r"attachment|nav_menu_item|revision|custom_css|customize_changeset|oembed_cache|user_request"
    r"|feedback|wp_.*|acf-.*|wpcf7_.*|flamingo_.*|elementor_.*|shop_.*|product_variation"
)
_CODE = re.compile(r"\[(/?)(?:sourcecode|code)\b[^\[\]]*\]")
_SHORTCODE = re.compile(
    r"""\[(?:/[\w-]+|[\w-]+\s+[\w-]+=[^\[\]]*|caption|gallery|embed|audio|video|\w+_\w+)\]"""
)
_NO_CATEGORY = ("uncategorized", "uncategorised", "未分类", "未分類")


def recognise(root: Element, source: Source, options: ReadOptions) -> Kind | None:
    if local(root) != "rss" or not any(
        "wordpress.org/export" in uri for uri in root.nsmap.values()
    ):
        return None
    site = root.findtext("channel/{*}base_blog_url") or root.findtext("channel/link") or ""
    site = re.sub(r"^https?://", "", site.strip()).rstrip("/") or source.id
    return Kind("wordpress", "item", lambda item: _post(item, site))


def _post(item: Element, site: str) -> Iterator[Item]:
    status, number = child_text(item, "status"), child_text(item, "post_id")
    if _MACHINERY.fullmatch(child_text(item, "post_type")) or status in ("trash", "auto-draft"):
        return
    content = item.findtext("{http://purl.org/rss/1.0/modules/content/}encoded")
    content = _SHORTCODE.sub(" ", _CODE.sub(r"<\1pre>", content or child_text(item, "encoded")))
    categories = [name for name in _terms(item, "category") if name.lower() not in _NO_CATEGORY]
    document = Document(
        id=f"{site}/?p={number}" if number else child_text(item, "guid"),
        title=html.unescape(child_text(item, "title")),
        text=html_text(content),
        keywords=_terms(item, "post_tag", "tag"),
        category=categories[0] if categories else "",
        comments=thread(_comments(item)),
        url=child_text(item, "link"),
        published=status in ("publish", "") and not child_text(item, "post_password"),
    )
    yield document, item


def _terms(item: Element, *taxonomies: str) -> list[str]:
    terms = (term for term in item.iterfind("category") if term.get("domain") in taxonomies)
    return distinct(html.unescape(term.text or "") for term in terms)


def _comments(item: Element) -> Iterator[Comment]:
    for comment in item.iterfind("{*}comment"):
        field = {local(child).removeprefix("comment_"): child.text or "" for child in comment}
        if field.get("approved") == "1" and field.get("type", "") in ("", "comment", "review"):
            yield Comment(
                html_text(field.get("content", ""), without="blockquote"),
                (field.get("author_email", ""), field.get("author", "")),
                field.get("date", ""),
            )
