"""Tags into a Markdown post's front matter, in the style that it already has."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

import yaml

from keywright.formats import markdown
from keywright.formats.front_matter import (
    TextLoader,
    front_matter,
    keyword_fields,
    tags_in,
)
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.writeback.edits import Edit, Place, insertion, line_ending, list_ending

_BARE = re.compile(r"[^\W\d_][\w .+#&/'-]*(?<! )")
_NOT_TEXT = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_TOML_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_TOML_ARRAY_PART = re.compile(rf"({_TOML_STRING}|[^\s,#\[\]]+)|#.*|\]")


def places(text: str, source: Source, options: ReadOptions) -> Iterator[Place]:
    for document in markdown.read(source, replace(options, depth=0)):
        yield Place(document, partial(_add, text, source, options))


def _add(text: str, source: Source, options: ReadOptions, keywords: Sequence[str]) -> Edit | None:
    matter, newline = front_matter(text, source), line_ending(text)
    names = keyword_fields(matter.fields, options) if matter else []
    usual = options.named_fields().get("keywords", ["tags"])[0]
    name = usual if usual in names or not names else names[0]
    if matter is None:
        lines = ("---", f"{name}: {_yaml_list(keywords)}", "---", "")
        return insertion(text.startswith("\ufeff"), newline.join(lines))
    block = text[matter.start : matter.end]
    old = tags_in(matter.fields.get(name, []), source, options)
    edit: Edit | None
    if matter.toml:
        edit = _into_toml(block, name, old, keywords, newline)
    elif not names:
        indent = re.search(r"(?m)^( *)[^\s#]|\Z", block)
        line = f"{(indent and indent[1]) or ''}{name}: {_yaml_list(keywords)}{newline}"
        edit = insertion(len(block), line)
    else:
        edit = _into_yaml(block, _yaml_entry(block, name), old, keywords, newline, options)
    if edit is None:
        problem = "its tags are shared with another field by a YAML anchor"
        raise source.error(problem, "front matter", "Write them out as [a, b].")
    return (
        Edit(matter.start + edit.start, matter.start + edit.end, edit.text) if edit.text else None
    )


def _quoted(keyword: str) -> str:
    return json.dumps(keyword, ensure_ascii=False)


def _yaml_word(keyword: str, quote: str | None = None) -> str:
    if quote == "'":
        return "'" + keyword.replace("'", "''") + "'"
    bare = _BARE.fullmatch(keyword) and " #" not in keyword and keyword.lower() not in _NOT_TEXT
    return keyword if bare and not quote else _quoted(keyword)


def _yaml_list(keywords: Sequence[str]) -> str:
    return f"[{', '.join(map(_yaml_word, keywords))}]"


def _yaml_entry(block: str, name: str) -> tuple[yaml.Node, yaml.Node]:
    """The key and the value, with their places. Of two with one name, the last counts."""
    entries = cast(yaml.MappingNode, yaml.compose(block, TextLoader)).value
    inner = [pair for key, value in entries if key.value == "taxonomies" for pair in value.value]
    return [(key, value) for key, value in entries + inner if key.value == name][-1]


def _into_yaml(
    block: str,
    entry: tuple[yaml.Node, yaml.Node],
    old: list[str],
    keywords: Sequence[str],
    newline: str,
    options: ReadOptions,
) -> Edit | None:
    key, value = entry
    start, end = value.start_mark.index, value.end_mark.index
    if start < key.end_mark.index or block[start : start + 1] == "&":
        return None
    if isinstance(value, yaml.SequenceNode) and value.value:
        return _extend_yaml_list(block, value, keywords, newline)
    if isinstance(value, yaml.ScalarNode) and value.style in (None, '"', "'") and len(old) > 1:
        ending = _scalar_ending(value, old, keywords, options)
        if ending is not None:
            return insertion(end - bool(value.style), ending)
    written = block[start:end].rstrip()
    return Edit(start, start + len(written), " " * (not written) + _yaml_list([*old, *keywords]))


def _scalar_ending(
    value: yaml.ScalarNode, old: list[str], keywords: Sequence[str], options: ReadOptions
) -> str | None:
    """What to add to `tags: a, b` or Jekyll's `tags: a b`; None if it must become a list."""
    if value.value.split() == old:
        fits = all(re.fullmatch(r"\w[\w.+#-]*", keyword) for keyword in keywords)
        return " " + " ".join(keywords) if fits else None
    # A theme may need this field to stay a string, so what does not fit is left out.
    fitting = [word for word in keywords if not re.search(r"""["'\\]|: |:$|(^| )#""", word)]
    return list_ending(value.value, fitting, options.separator)


def _extend_yaml_list(
    block: str, value: yaml.SequenceNode, keywords: Sequence[str], newline: str
) -> Edit:
    last = value.value[-1]
    start, end = last.start_mark.index, last.end_mark.index
    quotes = {getattr(item, "style", None) for item in value.value}
    quote = quotes.pop() if quotes in ({'"'}, {"'"}) else None
    words = [_yaml_word(keyword, quote) for keyword in keywords]
    if value.flow_style:
        previous = value.value[-2].end_mark.index if len(value.value) > 1 else start
        gap = _gap(block, previous, start, newline)
        return insertion(end, "".join(gap + word for word in words))
    dash = re.match(r" *- +", block[start - last.start_mark.column :])
    lead = dash[0] if dash else " " * value.start_mark.column + "- "
    line_end = re.compile(r"[\r\n]|\Z").search(block, end - 1)
    at = line_end.start() if line_end else end
    return insertion(at, "".join(newline + lead + word for word in words))


def _gap(block: str, previous_end: int, last_start: int, newline: str) -> str:
    """What stands between the items of a list in brackets: a comma, and spaces or a new line."""
    line = re.split(r"[\r\n]", block[:last_start])[-1]
    if not line.strip():
        return f",{newline}{line}"
    return "," if block[previous_end:last_start] == "," else ", "


def _into_toml(
    block: str, name: str, old: list[str], keywords: Sequence[str], newline: str
) -> Edit:
    tables = list(re.finditer(r"(?m)^[ \t]*\[+([\w.-]+)\]+[ \t]*(?:#.*)?\r?\n", block))
    spans = [(0, tables[0].start() if tables else len(block))]
    for table, following in zip(tables, [*tables[1:], None], strict=False):
        if table[1] == "taxonomies":
            spans.insert(0, (table.end(), following.start() if following else len(block)))
    key = re.compile(rf"""(?m)^[ \t]*(?:taxonomies\.)?["']?{re.escape(name)}["']?[ \t]*=[ \t]*""")
    found = next(filter(None, (key.search(block, *span) for span in spans)), None)
    whole = f"[{', '.join(map(_quoted, [*old, *keywords]))}]"
    if found is None:
        start, end = spans[0]
        at = start + len(block[start:end].rstrip())
        at = block.index("\n", at) + 1 if at > start else start
        return insertion(at, f"{name if name.isascii() else _quoted(name)} = {whole}{newline}")
    if string := re.compile(_TOML_STRING).match(block, found.end()):
        return Edit(*string.span(), whole)
    return _extend_toml_array(block, found.end(), keywords, newline)


def _extend_toml_array(block: str, start: int, keywords: Sequence[str], newline: str) -> Edit:
    items: list[re.Match[str]] = []
    for part in _TOML_ARRAY_PART.finditer(block, start):
        if part[0] == "]":
            break
        if part[1]:
            items.append(part)
    if not items:
        return insertion(start + 1, ", ".join(map(_quoted, keywords)))
    gap = _gap(block, items[-2:][0].end(), items[-1].start(), newline)
    return insertion(items[-1].end(), "".join(gap + _quoted(keyword) for keyword in keywords))
