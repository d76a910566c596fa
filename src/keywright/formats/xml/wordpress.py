"""A WordPress export: its posts and pages, with tags, a category and approved comments."""

import re
from collections.abc import Iterator

from keywright.formats.dates import iso_date
from keywright.formats.html_text import html_text, unescaped
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.sections import paragraph
from keywright.formats.sources import Source
from keywright.formats.statuses import is_among
from keywright.formats.threads import Comment, thread
from keywright.formats.xml.kinds import XmlItem, XmlKind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import child_text
from keywright.formats.xml.shortcodes import without_shortcodes
from keywright.records import UNSTATED, Document

# What WordPress and its common plug-ins store as posts, though nobody reads it as one.
_MACHINERY = re.compile(
    r"attachment|nav_menu_item|revision|custom_css|customize_changeset|oembed_cache|user_request"
    r"|feedback|wp_.*|acf-.*|wpcf7_.*|flamingo_.*|elementor_.*|shop_.*|product_variation"
    r"|wpforms.*|nf_sub|tablepress_table|et_.*|scheduled-action|jp_.*|edd_(?:payment|log|discount)"
)
_TAGS = re.compile(r"(?:.*[_-])?(?:tag|keyword)s?")
_CATEGORIES = re.compile(r"(?:.*[_-])?(?:cat|category|categories)")
_SETTINGS = re.compile(
    r"post_format|product_(?:type|visibility|shipping_class)|pa_.*|.*translations"
)
NO_CATEGORY = ("uncategorized", "uncategorised", "未分类", "未分類")


def recognise(root: Element, source: Source, options: ReadOptions) -> XmlKind | None:
    """How to read the file, if it is a WordPress export."""
    if local(root) != "rss" or not any(
        "wordpress.org/export" in uri for uri in root.nsmap.values()
    ):
        return None
    site = root.findtext("channel/{*}base_blog_url") or root.findtext("channel/link") or ""
    site = re.sub(r"^https?://", "", site.strip()).rstrip("/") or source.id
    return XmlKind("wordpress", "item", lambda item: _post(item, site, source, options.public))


def _post(item: Element, site: str, source: Source, public: str | None) -> Iterator[XmlItem]:
    status, number = child_text(item, "status"), child_text(item, "post_id")
    id = f"{site}/?p={number}" if number else child_text(item, "guid")
    kind = child_text(item, "post_type")
    if _MACHINERY.fullmatch(kind) or status == "auto-draft":
        source.leave_out(
            "item", "not a post or page", kind if _MACHINERY.fullmatch(kind) else status
        )
        return
    if status == "trash":
        if id:
            yield Document(id=id, published=False, withdrawn=True), item
        return
    for taxonomy in dict.fromkeys(term.get("domain", "") for term in item.iterfind("category")):
        if taxonomy and not any(use.fullmatch(taxonomy) for use in (_TAGS, _CATEGORIES, _SETTINGS)):
            count = len(_terms(item, re.compile(re.escape(taxonomy))))
            source.leave_out("term", "neither tag nor category", taxonomy, count=count)
    categories = [name for name in _terms(item, _CATEGORIES) if name.lower() not in NO_CATEGORY]
    # A status that a plug-in has added is not known to be public.
    shown = status in ("publish", "") or is_among(status, public)
    hidden = not shown or child_text(item, "post_password")
    comments = thread(_comments(item, source))
    document = Document(
        id=id,
        title=paragraph(unescaped(item.findtext("title", ""))),
        text=_text(item),
        keywords=_terms(item, _TAGS),
        url=child_text(item, "link"),
        published=False if hidden else bool(status) or UNSTATED,
        date=iso_date(child_text(item, "post_date")) or iso_date(child_text(item, "pubDate")),
        category=categories[0] if categories else "",
        comments=comments,
        # Comments that the site has since taken down are not to stay in an archive.
        cleared=("comments",) if not comments and item.find("{*}comment") is not None else (),
    )
    yield document, item


def _text(item: Element) -> str:
    """The content, after the excerpt unless that only repeats a part of it."""
    found = {"excerpt" in str(part.tag): part.text or "" for part in item.iterfind("{*}encoded")}
    excerpt, content = (html_text(without_shortcodes(found.get(key, ""))) for key in (True, False))
    repeated = " ".join(excerpt.split())[:80].rstrip("[].… ") in " ".join(content.split())
    return content if repeated else "\n\n".join(filter(None, (excerpt, content)))


def _terms(item: Element, taxonomy: re.Pattern[str]) -> list[str]:
    terms = (
        term for term in item.iterfind("category") if taxonomy.fullmatch(term.get("domain", ""))
    )
    return distinct(unescaped(term.text or "") for term in terms)


def _comments(item: Element, source: Source) -> Iterator[Comment]:
    for comment in item.iterfind("{*}comment"):
        field = {local(child).removeprefix("comment_"): child.text or "" for child in comment}
        if field.get("approved") == "1" and field.get("type", "") in ("", "comment", "review"):
            yield Comment(
                html_text(field.get("content", ""), without="blockquote"),
                (field.get("author_email", ""), field.get("author", "")),
                field.get("date", ""),
            )
        else:
            why = "not approved" if field.get("approved") != "1" else "not a reader's words"
            source.leave_out("comment", why, place=f"line {comment.sourceline}")
