"""Comments as they come: in a Disqus export, a table, JSON or a text file."""

from collections.abc import Iterator, Sequence

from keywright.errors import InputError
from keywright.formats import delimited, json_records
from keywright.formats.comment_records import articles_of, comment_header_score, comments_of
from keywright.formats.field_names import listed
from keywright.formats.fields import placed
from keywright.formats.options import ReadOptions
from keywright.formats.reading import reader_of
from keywright.formats.rows import Table, headed_rows
from keywright.formats.sources import Source
from keywright.formats.threads import Comment
from keywright.formats.values import comments_in

Addressed = tuple[Sequence[str], Comment]
"""A comment, after whatever names its article: an id, an address, a title."""


def read_comments(source: Source, encoding: str | None) -> Iterator[Addressed]:
    """Each comment in the file that its site shows."""
    options = ReadOptions(encoding=encoding)
    match reader_of(source, options):
        case "xml":
            from keywright.formats.xml import disqus

            yield from disqus.addressed(source, options)
        case "delimited":
            yield from _from_table(delimited.table(source, options, comment_header_score))
        case "workbook":
            from keywright.formats import workbook

            yield from _from_table(workbook.first_table(source, options, comment_header_score))
        case "json_records":
            records, unit = json_records.records(source, options)
            for number, record in records:
                yield from _from_record(record, source, f"{unit} {number}")
        case "plain" | "markdown":
            yield from (((), Comment(text)) for text in comments_in(source.text(encoding)))
        case _:
            hint = "Give a Disqus export, a table, or a text file with a comment on each line."
            raise source.error("comments cannot be read from this format", hint=hint)


def _from_table(table: Table) -> Iterator[Addressed]:
    (number, names), rows = headed_rows(table, comment_header_score)
    if names and not comment_header_score(names):
        raise placed(_no_comment(names), table.file, table.place(number))
    for number, cells in rows:
        record = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
        yield from _from_record(record, table.source, table.place(number))


def _from_record(record: object, source: Source, place: str) -> Iterator[Addressed]:
    try:
        if isinstance(record, InputError):
            raise record
        if isinstance(record, dict) and not comment_header_score(list(record)):
            raise _no_comment(list(record))
        articles = articles_of(record) if isinstance(record, dict) else []
        yield from ((articles, comment) for comment in comments_of(record, source, place))
    except TypeError:
        raise source.error("a comment must be text", place) from None
    except InputError as error:
        raise source.error(error.problem, place, error.hint or "Correct it.") from None


def _no_comment(names: Sequence[str]) -> InputError:
    return InputError(f"there is no comment among {listed(names)}", hint="Call it 'comment'.")
