"""Keywords into JATS, BITS, DocBook and WordPress exports, where their schemas allow them."""

import html
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from urllib.parse import quote

from keywright.formats.sections import slug
from keywright.formats.writeback.edits import Edit, insertion, renamings
from keywright.formats.writeback.layout import Layout, New, leaves
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import child_text

# A group of their own, so that they are never taken for the authors' keywords.
_GROUP_TYPE = "suggested"
_AFTER_KEYWORDS = (
    "funding-group support-group conference counts custom-meta-group notes content-language "
    "contract-num contract-sponsor grant-num grant-sponsor custom-meta-wrap"
)
_JATS_METADATA = {"article": "article-meta", "book": "book-meta"}
_JATS_METADATA |= {"sec": "sec-meta", "app": "sec-meta", "glossary": ""}
_TITLES = ("title", "subtitle", "titleabbrev")


def _last_before(parent: Element, names: Collection[str]) -> Element | None:
    """The last child that comes before all those of these names."""
    before = list(takewhile(lambda child: local(child) not in names, parent))
    return before[-1] if before else None


def _last_of_opening(parent: Element, names: Collection[str]) -> Element | None:
    """The last of the children of these names with which the element opens."""
    opening = list(takewhile(lambda child: local(child) in names, parent))
    return opening[-1] if opening else None


@lru_cache(maxsize=1)
def _may_be_authoring(root: Element) -> bool:
    """JATS's tag set for authors has no journal's metadata, and none for sections."""
    declared = root.getroottree().docinfo
    names = " ".join(map(str, (declared.public_id, declared.system_url, *root.values()))).lower()
    if any(name in names for name in ("archiv", "publishing", "bits")):
        return False
    signs = root.iter("{*}journal-meta", "{*}sec-meta", "{*}book-meta", "{*}book-part", "{*}book")
    return next(signs, None) is None


def into_jats(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    """The edit that adds keywords to an article, a book or a section, in a group of their own."""
    wrapped = item.find("{*}book-part") if local(item) == "book-part-wrapper" else None
    name = _JATS_METADATA.get(local(item), "book-meta" if wrapped is not None else "book-part-meta")
    if not name:
        return insertion(0, "", left_out=keywords)
    metadata = item.find("{*}front/{*}article-meta" if name == "article-meta" else f"{{*}}{name}")
    words = leaves(layout.prefixed(item, "kwd"), keywords)
    group = New(layout.prefixed(item, "kwd-group"), words, f' kwd-group-type="{_GROUP_TYPE}"')
    authoring = _may_be_authoring(item.getroottree().getroot())
    if metadata is None and (name == "article-meta" or (name == "sec-meta" and authoring)):
        return insertion(0, "", left_out=keywords)
    if metadata is None:
        place = _last_of_opening(item, ("object-id", "processing-meta", "collection-meta"))
        return layout.inside(item, [New(layout.prefixed(item, name), [group])], place)
    groups = metadata.findall("{*}kwd-group")
    if own := [found for found in groups if found.get("kwd-group-type") == _GROUP_TYPE]:
        return layout.inside(own[-1], words, _last_before(own[-1], ()))
    later = ("subj-group", "permissions") if name == "sec-meta" else _AFTER_KEYWORDS.split()
    return layout.inside(metadata, [group], groups[-1] if groups else _last_before(metadata, later))


def into_docbook(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    """The edit that adds keywords to the item's `keywordset`, which it makes if need be."""
    words = leaves(layout.prefixed(item, "keyword"), keywords)
    group = New(layout.prefixed(item, "keywordset"), words)
    older = f"{local(item)}info"
    info = next(item.iterchildren("{*}info", f"{{*}}{older}"), None)
    if info is None:
        version_5 = "docbook.org/ns" in str(item.tag)
        if not version_5 and local(item) in ("dedication", "colophon", "acknowledgements"):
            return insertion(0, "", left_out=keywords)
        # In version 4, only a book's or an article's metadata follows its title.
        follows = version_5 or local(item) in ("set", "book", "article")
        place = _last_of_opening(item, _TITLES if follows else ("beginpage",))
        new = New(layout.prefixed(item, "info" if version_5 else older), [group])
        return layout.inside(item, [new], place)
    if (existing := info.find("{*}keywordset")) is not None:
        return layout.inside(existing, words, _last_before(existing, ()))
    return layout.inside(info, [group], _last_before(info, ()))


def rename_in_jats(layout: Layout, item: Element, renamed: Mapping[str, str]) -> Iterator[Edit]:
    """The authors' own keywords stay as they gave them."""
    for holder in ("*", "{*}front/*"):
        for group in item.iterfind(f"{holder}/{{*}}kwd-group[@kwd-group-type='{_GROUP_TYPE}']"):
            yield from layout.renamed(group.findall("{*}kwd"), renamed)


def rename_in_docbook(layout: Layout, item: Element, renamed: Mapping[str, str]) -> Iterator[Edit]:
    """Subjects and index terms stay as they are."""
    for info in item.iterchildren("{*}info", f"{{*}}{local(item)}info"):
        yield from layout.renamed(info.findall("{*}keywordset/{*}keyword"), renamed)


def _taxonomy(item: Element) -> str:
    return "product_tag" if child_text(item, "post_type") == "product" else "post_tag"


def _term(item: Element, keyword: str) -> New:
    content = f"<![CDATA[{html.escape(keyword, quote=False)}]]>"
    attributes = f' domain="{_taxonomy(item)}" nicename="{_nicename(item, keyword)}"'
    return New("category", content, attributes)


def rename_in_wordpress(
    layout: Layout, item: Element, renamed: Mapping[str, str]
) -> Iterator[Edit]:
    """The edits that give a post's tags their new names."""
    tags = item.findall(f"category[@domain='{_taxonomy(item)}']")
    entries = [layout.entry(tag, html.unescape(tag.text or ""), whole=True) for tag in tags]
    return renamings(entries, renamed, lambda keyword: layout.written([_term(item, keyword)]))


def into_wordpress(layout: Layout, item: Element, keywords: Sequence[str]) -> Edit:
    """The edit that adds keywords to a post as tags."""
    terms = [_term(item, keyword) for keyword in keywords]
    others = item.findall("category")
    place = others[-1] if others else _last_before(item, ("postmeta", "comment"))
    return layout.inside(item, terms, place)


def _nicename(item: Element, keyword: str) -> str:
    """WordPress knows a tag by this name, so a tag that the site has must keep its own."""
    made = quote(slug(keyword.replace("+", " plus").replace("#", " sharp"))).lower()
    return html.escape(_nicenames(item.getroottree().getroot(), _taxonomy(item)).get(keyword, made))


@lru_cache(maxsize=2)
def _nicenames(root: Element, taxonomy: str) -> dict[str, str]:
    tags = root.iterfind(f".//category[@domain='{taxonomy}'][@nicename]")
    return {html.unescape(tag.text or ""): tag.get("nicename", "") for tag in tags}
