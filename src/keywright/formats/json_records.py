"""JSON Lines and JSON: one document, a list of them, or an object that holds such a list."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from keywright.errors import InputError
from keywright.formats.field_names import check_named, listed, part_of, plain_name
from keywright.formats.fields import Objects, placed, report_columns
from keywright.formats.json_syntax import KeyPath, Numbered, line_values, outline, values_at
from keywright.formats.limits import check_piece
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Found, Source


def read(source: Source, options: ReadOptions) -> Found:
    """The documents of a file, with an error in place of each record that is none."""
    objects = Objects(options, source)
    numbered, unit = records(source, options)
    try:
        for number, record in numbered:
            try:
                if isinstance(record, InputError):
                    raise record
                yield objects.document(record)
            except InputError as error:
                yield placed(error, source.name, f"{unit} {number}")
    finally:
        report_columns(source, "", list(objects.columns.values()), "key")
    if objects.columns:
        check_named(list(objects.columns), options, source.name)


def records(source: Source, options: ReadOptions) -> tuple[Numbered, str]:
    """The numbered records, and what their numbers count. The layout counts, not the ending."""
    opening = next(filter(None, map(str.lstrip, source.blocks(options.encoding))), "")
    if opening.startswith("["):
        return values_at(source, options.encoding, ()), "line"
    if _is_line_by_line(opening, source, options):
        return line_values(source.lines(options.encoding)), "line"
    shape = outline(source, options.encoding)
    if isinstance(shape, dict) and (path := _path_of_list(shape, source, options)):
        return values_at(source, options.encoding, path), "line"
    check_piece(source.size, source.name)
    [(_, content)] = values_at(source, options.encoding, None)
    return enumerate(_by_id(content) or [content], 1), "record"


def _is_line_by_line(opening: str, source: Source, options: ReadOptions) -> bool:
    if not opening or (options.input_format or source.ending) in ("jsonl", "ndjson"):
        return opening.partition("\n")[0].strip() != "{"
    if "\n" not in opening.rstrip():
        return False  # One line, perhaps of any length.
    lines = list(islice(filter(str.strip, source.lines(options.encoding)), 2))
    return len(lines) == 2 and isinstance(next(line_values(lines))[1], dict)


def _path_of_list(shape: dict[str, Any], source: Source, options: ReadOptions) -> KeyPath | None:
    """Where an export's wrapping has its documents. None if the object is itself a document."""
    lists = dict(_lists_in(shape))
    named = {plain_name(name) for name in options.named_fields().get("text", ())}
    usual = [key for key in lists if key in ("documents", "posts", "items", "articles")]
    if options.item and options.item in lists:
        chosen = options.item
    elif any(part_of(key) == "text" or plain_name(key) in named for key in shape):
        return None
    elif len(usual) == 1 and not options.item:
        chosen = usual[0]
    elif (
        not lists
        or any(part_of(key) in ("title", "summary") for key in shape)
        or all(map(_is_document, shape.values()))
    ):
        return None
    elif len(lists) > 1 or options.item:
        hint = f"Choose one with --item: {listed(list(lists))}."
        raise source.error("it is not clear which list holds the documents", hint=hint)
    else:
        [chosen] = lists
    for key in lists:
        if key != chosen:
            source.leave_out("list", "not the documents", key, hint="Read one with --item.")
    return lists[chosen]


def _is_document(value: Any) -> bool:
    return isinstance(value, dict) and any(part_of(key) == "text" for key in value)


def _by_id(content: Any) -> list[Any]:
    """The documents of an object that has each under its id."""
    if not isinstance(content, dict) or any(part_of(key) in ("text", "title") for key in content):
        return []
    keyed = all(isinstance(value, dict) for value in content.values())
    return [{"id": key} | value for key, value in content.items() if keyed]


def _lists_in(shape: dict[str, Any], above: KeyPath = ()) -> Iterator[tuple[str, KeyPath]]:
    """The key and the path of each list of objects in an export's wrapping, the outermost last."""
    for key, value in shape.items():
        if isinstance(value, dict):
            yield from _lists_in(value, (*above, key))
    for key, value in shape.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield key, (*above, key)
