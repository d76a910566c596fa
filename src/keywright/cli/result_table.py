"""A result as a person reads it."""

from collections.abc import Iterator
from typing import Any

from keywright.cli.terminal import aligned, one_line
from keywright.formats import as_record
from keywright.records import Result

_IN_COLUMNS = ("keyword", "score", "spans", "known", "uri")


def heading(id: str, title: str) -> str:
    """The line that names a document: its title and its id, or the one that it has."""
    return one_line(f"{title} ({id})" if title and id and title != id else title or id)


def table_of(result: Result, title: str = "") -> str:
    """A result's lines, under its document's title."""
    record = as_record(result)
    lines = [heading(record.pop("id"), title), *_suggestions(record.pop("keywords"))]
    lines += _details(record, "  ")
    return "\n".join(lines) + "\n"


def _suggestions(suggestions: list[dict[str, Any]]) -> Iterator[str]:
    if not suggestions:
        yield "  (no keywords)"
    keywords = aligned(suggestion["keyword"] for suggestion in suggestions)
    for keyword, suggestion in zip(keywords, suggestions, strict=True):
        known = {True: "known", False: "new  ", None: ""}[suggestion.get("known")]
        cells = (keyword, known, one_line(suggestion.get("uri", "")))
        yield f"  {suggestion['score']:.2f}  {'  '.join(filter(None, cells))}".rstrip()
        more = {name: value for name, value in suggestion.items() if name not in _IN_COLUMNS}
        yield from _details(more.pop("why", {}) | more, " " * 10)


def _details(record: dict[str, Any], indent: str) -> Iterator[str]:
    """Whatever else is known, a line each; a list of documents or the like has a line for each."""
    for name, value in record.items():
        label = f"{indent}{name.replace('_', ' ')}:"
        if isinstance(value, list) and isinstance(value[0], dict):
            yield label
            yield from (f"{indent}  {_shown(item)}" for item in value)
        else:
            yield f"{label} {_shown(value)}"


def _shown(value: Any) -> str:
    if isinstance(value, dict) and "score" in value:
        named = {name: item for name, item in value.items() if name not in ("score", "spans")}
        if "title" in named:
            named.pop("id", None)
        return "  ".join(map(_shown, [value["score"], *named.values()]))
    if isinstance(value, dict):
        return ", ".join(f"{one_line(name)} {_shown(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.2f}" if isinstance(value, float) else one_line(str(value))
