"""Comments as they come: in a Disqus export, a table, JSON or a text file."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from keywright.errors import InputError
from keywright.formats import delimited, json_records
from keywright.formats.field_names import listed, plain_name
from keywright.formats.fields import as_text, comments_in, is_no, placed, without_markup
from keywright.formats.options import ReadOptions
from keywright.formats.reading import explained, opened, reader_of, unpacked
from keywright.formats.rows import Table, split_header
from keywright.formats.sources import Source
from keywright.formats.threads import Comment

Addressed = tuple[Sequence[str], Comment]
"""A comment, after whatever names its article: an id, an address, a title."""

_COLUMNS = {
    "text": "comment comments commenttext commentcontent commentbody message text body content "
    "评论 評論 评论内容 評論內容 留言 内容 內容 正文",
    "article": "articleid postid documentid docid commentpostid pageid threadid article post "
    "document page thread slug file url link permalink articleurl posturl pageurl title "
    "articletitle posttitle 文章 文章id 文章编号 文章标题 标题 標題 链接 网址",
    "reader": "email authoremail commentauthoremail userid username author authorname "
    "commentauthor user name commenter nickname 邮箱 用户 用户名 作者 昵称 评论者",
    "time": "date time createdat created commentdate timestamp 时间 時間 日期",
    "state": "status approved commentapproved commenttype type 状态",
    "unwanted": "spam isspam deleted isdeleted",
}
_NAMES = {part: names.split() for part, names in _COLUMNS.items()}
_REFUSED = {"0", "false", "no", "spam", "trash", "deleted", "pending", "hold", "unapproved"}
_REFUSED |= {"pingback", "trackback"}


def read_comments(path: str | os.PathLike[str], encoding: str | None) -> Iterator[Addressed]:
    options = ReadOptions(encoding=encoding)
    with opened(path) as packed, explained(packed):
        source = unpacked(packed)
        match reader_of(source, options):
            case "xml":
                from keywright.formats.xml import disqus

                yield from disqus.addressed(source, options)
            case "delimited":
                yield from _from_table(delimited.table(source, options, _header_score))
            case "workbook":
                from keywright.formats import workbook

                yield from _from_table(next(workbook.tables(source, options)))
            case "json_records":
                yield from _from_json(source, options)
            case "plain" | "markdown":
                yield from (((), Comment(text)) for text in comments_in(source.text(encoding)))
            case _:
                hint = "Give a Disqus export, a table, or a text file with a comment on each line."
                raise source.error("comments cannot be read from this format", hint=hint)


def _header_score(cells: Sequence[str]) -> int:
    names = set(map(plain_name, cells))
    parts = [part for part, usual in _NAMES.items() if names.intersection(usual)]
    return len(parts) if "text" in parts else 0


def _from_table(table: Table) -> Iterator[Addressed]:
    (number, names), rows = split_header(table, _header_score)
    if names and not _header_score(names):
        raise placed(_no_comment(names), table.file, table.place(number))
    for _, cells in rows:
        yield from _from_record(dict(zip(names, cells, strict=False)))


def _from_json(source: Source, options: ReadOptions) -> Iterator[Addressed]:
    records, unit = json_records.records(source, options)
    for number, record in records:
        try:
            if isinstance(record, InputError):
                raise record
            record = record if isinstance(record, dict) else {"text": record}
            if not _header_score(list(record)):
                raise _no_comment(list(record))
            yield from _from_record(record)
        except TypeError:
            raise source.error("a comment must be text", f"{unit} {number}") from None
        except InputError as error:
            raise placed(error, source.name, f"{unit} {number}") from None


def _no_comment(names: Sequence[str]) -> InputError:
    return InputError(f"there is no comment among {listed(names)}", hint="Call it 'comment'.")


def _from_record(record: Mapping[str, Any]) -> Iterator[Addressed]:
    by_name = {plain_name(name): value for name, value in record.items() if value not in (None, "")}

    def values(part: str) -> list[str]:
        found = (by_name[name] for name in _NAMES[part] if name in by_name)
        return [str(value).strip() for value in found if not isinstance(value, dict | list)]

    if _REFUSED.intersection(map(str.lower, values("state"))):
        return
    if not all(map(is_no, values("unwanted"))):
        return
    # Where nothing else names the article, `id` does; otherwise it is the comment's own.
    articles = values("article") or ([as_text(by_name["id"])] if "id" in by_name else [])
    texts: Any = next((by_name[name] for name in _NAMES["text"] if name in by_name), [])
    for text in texts if isinstance(texts, list) else [texts]:
        words = without_markup(as_text(text))
        yield articles, Comment(words, tuple(values("reader")), "".join(values("time")[:1]))
