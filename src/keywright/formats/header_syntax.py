"""The languages of front matter. Each gives a block's values, and where in it they are written."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, cast

import yaml

_MOST_VALUES = 100_000
"""YAML's aliases could otherwise make billions of values from a few lines."""
_STRING = r'''"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\]|\\.)*"''' + r"""|'''.*?'{3,5}|'[^']*'"""
_TOKEN = re.compile(rf"(?s)#[^\r\n]*|({_STRING}|[\[\]{{}},=:\n]|[^\s\[\]{{}},=:#\"']+)")
META_LINE = re.compile(r" {0,3}([A-Za-z0-9_-]+):[ \t]*(.*?)[ \t]*(?:\r\n?|\n|\Z)")
"""A line of the header that Python-Markdown, and so Pelican and MkDocs, take from MultiMarkdown."""
META_CONTINUED = re.compile(r"(?: {4}|\t)[ \t]*(\S.*?)[ \t]*(?:\r\n?|\n|\Z)")


@dataclass(slots=True)
class Spot:
    """A value is written at `block[start:end]`. A list has `items`, and a table `entries`."""

    start: int
    end: int
    items: "list[Spot] | None" = None
    entries: "dict[str, Spot] | None" = None
    bracketed: bool = False
    """It is a list in brackets or a table in braces, and not laid out by lines."""
    key: int = 0
    """Where its name starts."""
    prefix: str = ""
    """In TOML, the dotted names that lead each of a table's keys."""


Parsed = tuple[Any, Spot]


class Malformed(Exception):
    """A block that its language does not allow: what is wrong, the line from 0, and the hint."""

    def __init__(self, problem: str, line: int, hint: str = "Correct it.") -> None:
        super().__init__(problem)
        self.problem, self.line, self.hint = problem, line, hint


class _Alias(yaml.Node):
    """`*name` where it stands. The library would give only the place of what it stands for."""


class _Composer(yaml.BaseLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        node = super().compose_node(parent, index)
        alias = isinstance(event, yaml.AliasEvent)
        return _Alias("", node, event.start_mark, event.end_mark) if alias else node


def _yaml(block: str) -> Parsed:
    """Reads values as typed, so that the tags `no` and `1.10` are not false and 1.1."""
    try:
        # Hexo allows tabs for indenting.
        root = yaml.compose(re.sub(r"(?m)^\t+", lambda tabs: " " * len(tabs[0]), block), _Composer)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Malformed(
            f"not valid YAML ({getattr(error, 'problem', 'a control code')})",
            mark.line if mark else 0,
            "Put quotation marks around a value that holds a colon or starts with a sign.",
        ) from None
    if root is None:
        return {}, Spot(0, 0, entries={})
    return _yaml_value(root, count()), _yaml_spot(root, block)


def _yaml_value(node: yaml.Node, counter: Iterator[int]) -> Any:
    if next(counter) > _MOST_VALUES:
        raise Malformed(f"over {_MOST_VALUES:,} values long", 0, "Shorten it.")
    if isinstance(node, _Alias):
        return _yaml_value(node.value, counter)
    if isinstance(node, yaml.ScalarNode):
        return "" if not node.style and node.value in ("~", "null", "Null", "NULL") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_yaml_value(item, counter) for item in node.value]
    table = {
        str(_yaml_value(key, counter)): _yaml_value(value, counter) for key, value in node.value
    }
    merged = table.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if isinstance(other, dict):
            table = other | table
    return table


def _yaml_spot(node: yaml.Node, block: str) -> Spot:
    start, end = node.start_mark.index, node.end_mark.index
    spot = Spot(start, start + len(block[start:end].rstrip()))
    if isinstance(node, yaml.SequenceNode):
        inner = spot.items = [_yaml_spot(item, block) for item in node.value]
    elif isinstance(node, yaml.MappingNode):
        inner, spot.entries = [], {}
        for key, value in node.value:
            inner.append(_yaml_spot(value, block))
            inner[-1].key = key.start_mark.index
            spot.entries[str(key.value)] = inner[-1]
    else:
        return spot
    spot.bracketed = bool(node.flow_style)
    if not spot.bracketed:  # The library's end lies beyond the comments that follow.
        spot.end = inner[-1].end
    return spot


class _Scanner:
    """Finds the places in a block that is known to be sound TOML or JSON."""

    def __init__(self, block: str, names: Callable[[str], list[str]]) -> None:
        self.block, self.names = block, names
        self.tokens = [token for token in _TOKEN.finditer(block) if token[1]][::-1]

    def upcoming(self, past: str = "") -> str:
        """The next token, once any of these signs are passed."""
        while self.tokens and self.tokens[-1][0] in tuple(past):
            self.tokens.pop()
        return self.tokens[-1][0] if self.tokens else ""

    def run(self, until: str) -> tuple[int, int]:
        """Takes the tokens before one of these signs, and gives where they lie."""
        first = last = self.tokens.pop()
        while self.upcoming() not in ("", *until):
            last = self.tokens.pop()
        return first.start(), last.end()

    def value(self) -> Spot:
        opening = self.upcoming("\n")
        if opening not in ("[", "{"):
            return Spot(*self.run(",]}\n"))
        spot = Spot(self.tokens.pop().start(), 0, bracketed=True)
        if opening == "[":
            spot.items = []
            while self.upcoming(",\n") != "]":
                spot.items.append(self.value())
        else:
            spot.entries = {}
            while self.upcoming(",\n") != "}":
                self.entry(spot)
        spot.end = self.tokens.pop().end()
        return spot

    def entry(self, table: Spot) -> None:
        start, end = self.run("=:")
        self.tokens.pop()
        *outer, name = self.names(self.block[start:end])
        value = self.value()
        value.key, table.end = start, value.end
        for depth, part in enumerate(outer, 1):
            table = _inner_table(table, part)
            table.end, table.prefix = value.end, ".".join([*outer[:depth], ""])
        cast(dict[str, Spot], table.entries)[name] = value

    def lines(self) -> Spot:
        """A whole TOML block, where a line such as `[menu.main]` opens a table."""
        root = table = Spot(0, 0, entries={})
        while upcoming := self.upcoming("\n"):
            if upcoming != "[":
                self.entry(table)
                continue
            start, end = self.run("\n")
            table = root
            for name in self.names(self.block[start:end].strip("[]")):
                table = _inner_table(table, name)
            table.start, table.end = start, end
        return root


def _inner_table(table: Spot, name: str) -> Spot:
    return cast(dict[str, Spot], table.entries).setdefault(name, Spot(0, 0, entries={}))


def _toml_names(key: str) -> list[str]:
    names, table = [], tomllib.loads(f"{key} = 0")
    while table:
        [(name, table)] = table.items()
        names.append(name)
    return names


def _toml(block: str) -> Parsed:
    try:
        values = tomllib.loads(block)
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise Malformed(f"not valid TOML ({problem})", int(line[1]) - 1 if line else 0) from None
    return values, _Scanner(block, _toml_names).lines()


def _json(block: str) -> Parsed:
    try:
        values = json.loads(block)
    except ValueError as error:
        line = getattr(error, "lineno", 1) - 1
        raise Malformed(f"not valid JSON ({getattr(error, 'msg', error)})", line) from None
    return values, _Scanner(block, lambda key: [json.loads(key)]).value()


def _meta(block: str) -> Parsed:
    """A value that is continued or given again has a line for each part, and the first's place."""
    values: dict[str, str] = {}
    entries: dict[str, Spot] = {}
    at = 0
    while line := META_LINE.match(block, at):
        name, at = line[1].lower(), line.end()
        entries.setdefault(name, Spot(*line.span(2), key=line.start(1)))
        parts = [values.get(name), line[2]]
        while more := META_CONTINUED.match(block, at):
            parts.append(more[1])
            at = more.end()
        values[name] = "\n".join(filter(None, parts))
    return values, Spot(0, len(block.rstrip()), entries=entries)


SYNTAXES: dict[str, Callable[[str], Parsed]] = {
    "yaml": _yaml,
    "toml": _toml,
    "json": _json,
    "meta": _meta,
}
