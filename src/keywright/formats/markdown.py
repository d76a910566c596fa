"""Markdown: a post with front matter, a chapter, or a whole book."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborNode

from keywright.errors import InputError
from keywright.formats import sections
from keywright.formats.field_names import layout_of
from keywright.formats.fields import Fields, placed
from keywright.formats.html_text import parse, sections_of
from keywright.formats.options import ReadOptions
from keywright.formats.posts import Post
from keywright.formats.sources import Source
from keywright.records import UNSTATED, Document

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
_LIQUID_COMMENT = re.compile(r"(?s)\{%-?\s*comment\s*-?%\}.*?(\{%-?\s*endcomment\s*-?%\}|\Z)")
_VAULT_COMMENT = re.compile(r"(?s)%%.*?%%")
# An embedded file, a callout's kind, and the id of a block.
_VAULT_MARK = re.compile(r"!\[\[[^\[\]\n]*\]\]|(?<=> )\[![\w-]+\][+-]?| \^[A-Za-z\d-]+$", re.M)
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]")
_MDX_IMPORT = re.compile(r"^(?:import|export) .*", re.M)
# CommonMark wants a space after `#`, and none inside `**`; Chinese writers seldom oblige.
_TIGHT_HEADING = re.compile(r"^(#{2,6}(?=[^#\s])|#(?=[\u4e00-\u9fff][^#\n]*$))", re.M)
_DESCRIBING = ("title", "category", "rejected", "comments")
_SUMMARIES = ("description", "summary", "abstract", "excerpt")


def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    """The documents of a Markdown file: the post, or its sections."""
    return documents(Post.read(source.text(options.encoding), source, options), source)


def documents(post: Post, source: Source) -> Iterator[Document]:
    """The post as one document; or the sections of a book."""
    body, asked = post.body, post.options.depth
    parts = _sections(_as_shown_in_vault(body) if post.page.vault else body, source)
    # A post is one document however long it is.
    depth = (asked or 0) if post.matter else sections.depth_for(parts, asked)
    found = sections.documents(parts, _described(post, source), depth)
    for first in islice(found, 1):
        yield replace(first, text=_with_summary(first.text, post, source))
    yield from found


def _described(post: Post, source: Source) -> Document:
    fields, options = {path[-1]: value for path, value in post.named()} | post.fields, post.options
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
        keywords = post.keywords()
    except TypeError:
        raise source.error("the tags must be a list of words", "front matter") from None
    except InputError as error:
        raise placed(error, source.name, "front matter") from None
    # A header is the whole truth: a post that no longer says `draft` is published.
    published = post.is_published(source) and (bool(post.matter or post.fields) or UNSTATED)
    return replace(
        document,
        id=document.id or source.id,
        keywords=keywords,
        published=published,
        date=post.date(),
        url=post.address(),
    )


def _with_summary(text: str, post: Post, source: Source) -> str:
    """The post's own description leads its text, unless it only repeats a part of that."""
    own = {name.lower(): value for name, value in post.matter.fields.items()} if post.matter else {}
    given = (value for name in _SUMMARIES if isinstance(value := own.get(name), str))
    written = next(filter(None, given), "")
    summary = sections.text_of(_sections(written, source)) if written else ""
    return text if summary.rstrip(".…") in text else f"{summary}\n\n{text}".rstrip()


def _as_shown_in_vault(body: str) -> str:
    """Obsidian hides a comment, and shows a link by its alias or else by its target."""
    body = _VAULT_MARK.sub("", _VAULT_COMMENT.sub("", body))
    return _WIKILINK.sub(lambda link: link[1].replace("#", " > ").strip("> "), body)


def _sections(body: str, source: Source) -> list[sections.Section]:
    body = _LIQUID_COMMENT.sub(lambda found: "" if found[1] else found[0], body)
    if source.ending in ("html", "htm", "xhtml"):
        body = _TEMPLATE_CODE.sub("<pre>", _TEMPLATE_CODE_END.sub("</pre>", body))
        return sections_of(parse("<body>" + _TEMPLATE_TAG.sub("", body)).body)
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
