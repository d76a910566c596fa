"""The header that opens a Markdown post, in each form that site generators give it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from keywright.errors import InputError
from keywright.formats.header_syntax import META_CONTINUED, META_LINE, SYNTAXES, Malformed, Spot
from keywright.formats.sources import Source

_BREAK = r"[ \t]*(?:\r\n?|\n|\Z)"
_OPENING = re.compile(rf"\s*?(?<![^\r\n\ufeff])(-{{3,}}|\+\+\+|;{{3,}})[ \t]*([A-Za-z]*){_BREAK}")
_LANGUAGES = {"": "yaml", "yaml": "yaml", "yml": "yaml", "json": "json", "toml": "toml"}
_SCRIPTS = ("js", "javascript", "node", "coffee", "coffeescript", "cson")
_FIELD = re.compile(r"""\s*["']?[\w-]+["']?(?::\s|\s*=)""")
_BARE_JSON = re.compile(r'\s*(?=\{\s*(?:"|\}\s))')
_JSON_FIELD = re.compile(r'\s*"[^"\n]+"\s*:')
_NAME = re.compile(r"(?m)^ {0,3}([\w-]+):")
_USUAL = (
    r"title|tags?|keywords|date|status|draft|published|slug|authors?|category|categories"
    r"|layout|template|summary|description|permalink"
)
_USUAL_NAMES = re.compile(_USUAL, re.I)
# A full-width colon, no space after a colon, a long dash, or an unseen character before it all.
_MISTYPED = re.compile(rf"[\s\u200b\u2060\ufeff]*+[-—–]++\s*[\r\n](?i:{_USUAL}) ?[:：]")
# These may say that the post is a draft, so a post that opens with one is not read without it.
_NOT_READ = re.compile(
    r"(?i)\s*(?:(#\+\w+:)|<!--\s*\.\. \w+:|<!--(?s:(?!-->).)*+-->\s*(?:---\s+[\w-]+:|\+\+\+\s))"
)
_LIKE_A_HEADER = re.compile(
    r"""(?x) \s* (?:
      -{3} | \+{3} | ;{3} | ={3,}\s*\w+:           # a fence
    | %[ ]\S                                       # Pandoc's title block
    | \{(?![{%:\#/])                               # a brace that opens no template tag
    | export[ ](?:const|let)[ ](?:meta|front)      # MDX
    | <!--\s*[\w-]+:[ ].*\s+[\w-]+:[ ]             # fields in a comment
    | [\w-]+ (?: ::[ ] | [ ]*=[ ]*["'\[] )         # Logseq; TOML with no fence
    | [\w-]+:[ ].*(?:\r\n?|\n)[\w-]+:[ ]           # two fields
    | [\w-]+:(?:[ ]+\S+){1,3}(?<![.!?。])[ ]*[\r\n] # one that is too short for a sentence
    )"""
)
_FORMS = "Use YAML, TOML or JSON, at the very top of the file."


@dataclass(frozen=True, slots=True)
class FrontMatter:
    """A post's header: its fields, and where they are written."""

    fields: dict[str, Any]
    syntax: str
    block: str
    """What lies between the fences. Hexo's JSON has the braces that it leaves out."""
    outline: Spot
    """The places of the fields in `block`."""
    origin: int
    """Where `block` starts in the post."""
    body: int
    """Where the post's text starts."""


def front_matter(text: str, source: Source, expected: Sequence[str] = ()) -> FrontMatter | None:
    """The header of a post, or None if it has none. One that cannot be read is an error.

    `expected` has the syntaxes that the post's generator reads, the likeliest first.
    """
    found = _front_matter(text, source, expected)
    if found is None and _MISTYPED.match(text):  # It may say that the post is a draft.
        hint = "Open it with --- alone, and write each field as `name: value`, with a plain colon."
        raise source.error("its front matter is mistyped", "line 1", hint)
    return found


def _front_matter(text: str, source: Source, expected: Sequence[str]) -> FrontMatter | None:
    start = int(text.startswith("\ufeff"))
    if opening := _OPENING.match(text, start):
        return _fenced(text, opening, source, expected)
    if opening := _BARE_JSON.match(text, start):
        end = len(text)
        with suppress(ValueError):  # What is wrong with it is told below.
            end = json.JSONDecoder().raw_decode(text, opening.end())[1]
        return _header(text, opening.end(), end, end, "json", source)
    if other := _NOT_READ.match(text, start):
        form = "is in Org mode" if other[1] else "is in or below a comment"
        raise source.error(f"its header {form}, which is not read", "line 1", _FORMS)
    if _JSON_FIELD.match(text, start) and (closing := _closing(";{3,}", text, start)):
        return _header(text, start, *closing.span(), "json", source)
    return _unfenced(text, start, source, expected)


def opens_like_a_header(text: str) -> bool:
    """Whether some program may take the first lines for a header, which a new one would hide."""
    return bool(_LIKE_A_HEADER.match(text.removeprefix("\ufeff")))


def _closing(fence: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(rf"(?<=[\r\n])(?:{fence}){_BREAK}").search(text, start)


def _fenced(
    text: str, opening: re.Match[str], source: Source, expected: Sequence[str]
) -> FrontMatter | None:
    fence, language, start = opening[1], opening[2].lower(), opening.end()
    if language in _SCRIPTS:
        raise source.error("its front matter is a program, which is never run", "line 1", _FORMS)
    if language not in _LANGUAGES:
        return None
    syntax = {"+": "toml", ";": "json"}.get(fence[0]) or _LANGUAGES[language]
    closing = _closing(r"-{3,}|\.\.\." if fence[0] == "-" else re.escape(fence), text, start)
    if not closing:
        if _FIELD.match(text, start):
            hint = f"End it with a line of {fence}."
            raise source.error("the front matter is never closed", "line 1", hint)
        return None
    end = closing.start()
    # Without a plug-in, Pelican reads what is between the fences as its own kind of header.
    plain = _meta_end(text, start) == end > start and not re.search(r":\s*[\[\"']", text[start:end])
    if syntax == "yaml" and plain and tuple(expected[:1]) == ("meta",):
        syntax = "meta"
    return _header(text, start, end, closing.end(), syntax, source)


def _meta_end(text: str, start: int) -> int:
    end = start
    while line := META_LINE.match(text, end) or (end > start and META_CONTINUED.match(text, end)):
        end = line.end()
    return end


def _unfenced(text: str, start: int, source: Source, expected: Sequence[str]) -> FrontMatter | None:
    """Hexo's YAML, which needs only its closing fence; or Pelican's and MkDocs's plain lines."""
    end = _meta_end(text, start)
    usual = any(map(_USUAL_NAMES.fullmatch, _NAME.findall(text[start:end])))
    if not usual and not (end > start and "meta" in expected):
        return None
    closing = _closing("-{3,}", text, start)
    if closing and "meta" not in expected:
        try:
            return _header(text, start, *closing.span(), "yaml", source)
        except InputError:
            if not re.search(r"\n\s*\n|\r\r", text[start : closing.start()]):
                raise
    body = closing.end() if closing and closing.start() == end else end
    return _header(text, start, end, body, "meta", source)


def _header(
    text: str, start: int, end: int, body: int, syntax: str, source: Source
) -> FrontMatter | None:
    block, above = text[start:end], text.count("\n", 0, start)
    if syntax == "json" and not block.lstrip().startswith("{"):
        block, start = f"{{{block}}}", start - 1
    fields, outline = parsed(block, syntax, source, above, "the front matter")
    if not isinstance(fields, dict):  # Prose between two rules.
        return None
    return FrontMatter(fields, syntax, block, outline, start, body)


def parsed(
    block: str, syntax: str, source: Source, lines_above: int = 0, called: str = "it"
) -> tuple[Any, Spot]:
    """The values in a block of `yaml`, `toml`, `json` or `meta`, and their places in it."""
    try:
        return SYNTAXES[syntax](block)
    except Malformed as fault:
        place = f"line {lines_above + fault.line + 1}"
        raise source.error(f"{called} is {fault.problem}", place, fault.hint) from None
