"""The YAML or TOML block that opens a Markdown post."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

import yaml

from keywright.formats.field_names import layout_of
from keywright.formats.fields import as_keywords
from keywright.formats.keyword_lists import distinct
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source

_OPENING = re.compile(r"\ufeff?\s*?^(---|\+\+\+)[ \t]*(?:\r\n?|\n)", re.M)
_CLOSING = {
    "---": re.compile(r"(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)"),
    "+++": re.compile(r"(?<=[\r\n])\+\+\+[ \t]*(?:\r\n?|\n|\Z)"),
}
_FIELD = re.compile(r"[\w-]+:\s")
_JEKYLL_POST = re.compile(r"\d{4}-\d\d-\d\d-")


@dataclass(frozen=True, slots=True)
class FrontMatter:
    fields: dict[str, Any]
    toml: bool
    start: int
    end: int
    """The block between its fences is `text[start:end]`."""
    body: int


class TextLoader(yaml.BaseLoader):
    """Reads values as typed, so that the tags `no` and `1.10` are not false and 1.1."""

    def construct_scalar(self, node: Any) -> Any:
        absent = node.style is None and node.value in ("~", "null", "Null", "NULL")
        return "" if absent else super().construct_scalar(node)


def front_matter(text: str, source: Source) -> FrontMatter | None:
    marked = text.startswith("\ufeff")
    opening = _OPENING.match(text[marked:])
    if not opening:
        return None
    start, toml = opening.end() + marked, opening[1] == "+++"
    closing = _CLOSING[opening[1]].search(text, start)
    if not closing:
        if _FIELD.match(text, start):
            hint = f"End it with a line of {opening[1]}."
            raise source.error("the front matter is never closed", "line 1", hint)
        return None
    fields = _load(text[start : closing.start()], toml, source, text.count("\n", 0, start))
    if not isinstance(fields, dict):  # Prose between two rules.
        return None
    # Zola keeps tags in a table of their own.
    if isinstance(fields.get("taxonomies"), dict):
        fields |= fields.pop("taxonomies")
    return FrontMatter(fields, toml, start, closing.start(), closing.end())


def _load(block: str, toml: bool, source: Source, lines_above: int) -> Any:
    try:
        fields = tomllib.loads(block) if toml else yaml.load(block, TextLoader)
    except tomllib.TOMLDecodeError as error:
        raise source.error(
            f"it is not valid TOML ({error})", "front matter", "Correct it."
        ) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise source.error(
            f"the front matter is not valid YAML ({getattr(error, 'problem', 'a control code')})",
            f"line {lines_above + 1 + (mark.line if mark else 0)}",
            "Put quotation marks around a value that holds a colon or starts with a sign.",
        ) from None
    return {} if fields is None else fields


def keyword_fields(fields: dict[str, Any], options: ReadOptions) -> list[str]:
    # A post's `subject` or `terms` is seldom its tags.
    names = [name for name in fields if options.keywords_field or name not in ("subject", "terms")]
    return [names[at] for at in layout_of(names, options).get("keywords", ())]


def tags_in(value: Any, source: Source, options: ReadOptions) -> list[str]:
    """Jekyll, whose posts are named by date, reads `tags: a b` as two tags."""
    tags = as_keywords(value, options.separator)
    spaced = isinstance(value, str) and tags == [value] and not options.separator
    return distinct(value.split() if spaced and _JEKYLL_POST.match(source.path.name) else tags)
