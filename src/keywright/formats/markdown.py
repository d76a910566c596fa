"""Markdown: a post with front matter, a chapter, or a whole book."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborNode

from keywright.errors import InputError
from keywright.formats import sections
from keywright.formats.field_names import layout_of
from keywright.formats.fields import Fields, placed
from keywright.formats.front_matter import front_matter, keyword_fields, tags_in
from keywright.formats.html_text import parse, sections_of
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.records import Document

_DEEPEST = 100
_RENDERER = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
_TEMPLATE_CODE = re.compile(
    r"\{%-?\s*(highlight|codeblock)\b[^%\n]*%\}|\{\{<\s*highlight\b[^>\n]*>\}\}"
)
_TEMPLATE_CODE_END = re.compile(
    r"\{%-?\s*end(highlight|codeblock)\s*-?%\}|\{\{<\s*/highlight\s*>\}\}"
)
# Liquid and Hugo tags, kramdown's attributes, heading ids and the marks of footnotes.
_TEMPLATE_TAG = re.compile(
    r"\{%[^{}]*%\}|\{\{[^{}]*\}\}|\{[:#][^{}\n]*\}|\[\^[^\[\]\s]+\]:?|^:::.*", re.M
)
_MDX_IMPORT = re.compile(r"^(?:import|export) .*", re.M)
# CommonMark wants a space after `#`, and none inside `**`; Chinese writers seldom oblige.
_TIGHT_HEADING = re.compile(r"^(#{2,6}(?=[^#\s])|#(?=[\u4e00-\u9fff][^#\n]*$))", re.M)
_DESCRIBING = ("title", "category", "url", "published", "draft", "status", "rejected", "comments")


def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    text = source.text(options.encoding)
    matter = front_matter(text, source)
    parts = _sections(text[matter.body :] if matter else text, source)
    whole = _described(matter.fields if matter else {}, source, options)
    # A post is one document however long it is.
    depth = (options.depth or 0) if matter else sections.depth_for(parts, options.depth)
    yield from sections.documents(parts, whole, depth)


def _described(fields: dict[str, Any], source: Source, options: ReadOptions) -> Document:
    names = list(fields)
    layout = layout_of(names, options)
    # A post's own `id` is often unique only within its folder, so it counts only when asked for.
    parts = (*_DESCRIBING, "id") if options.id_field else _DESCRIBING
    wanted = [names[at] for part in parts for at in layout.get(part, ())]
    record = {name: fields[name] for name in wanted}
    for at in layout.get("comments", ()):
        if not isinstance(record[names[at]], list):  # `comments: true` only allows them.
            del record[names[at]]
    try:
        document = Fields(list(record), options).document(list(record.values()))
        tags = [
            tag
            for name in keyword_fields(fields, options)
            for tag in tags_in(fields[name], source, options)
        ]
    except TypeError:
        raise source.error("the tags must be a list of words", "front matter") from None
    except InputError as error:
        raise placed(error, source.name, "front matter") from None
    published = document.published and "_drafts" not in source.path.parts
    return replace(document, id=document.id or source.id, keywords=tags, published=published)


def _sections(body: str, source: Source) -> list[sections.Section]:
    body = _TEMPLATE_CODE.sub("\n```\n", _TEMPLATE_CODE_END.sub("\n```\n", body))
    body = _TIGHT_HEADING.sub(r"\1 ", _TEMPLATE_TAG.sub("", body))
    if source.ending == "mdx":
        body = _MDX_IMPORT.sub("", body)
    tokens = _RENDERER.parse(body)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise RecursionError  # The parser has dropped what lies deeper, without a word.
    html = _RENDERER.renderer.render(tokens, _RENDERER.options, {})
    root = parse("<body>" + html.replace("**", "")).body
    if root:
        _drop_navigation(root)
    return sections_of(root)


def _drop_navigation(root: LexborNode) -> None:
    """Removes a chapter's closing list of links to the contents and to its neighbours."""
    blocks = [node for node in root.iter() if node.is_element_node]
    if len(blocks) < 3 or blocks[-1].tag != "ul" or blocks[-2].tag not in ("h2", "h3", "h4"):
        return
    entries = blocks[-1].css("li")
    if len(entries) <= 4 and all(entry.css_first('a[href$=".md"]') for entry in entries):
        blocks[-1].decompose()
        blocks[-2].decompose()
