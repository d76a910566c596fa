"""A row or a JSON object that is a reader's comment: its words, writer, time and article."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from keywright.formats.field_names import plain_name
from keywright.formats.sources import Source
from keywright.formats.statuses import is_no, is_public
from keywright.formats.threads import Comment
from keywright.formats.values import as_text, without_markup

_COLUMNS = {
    "text": "comment comments commenttext commentcontent commentbody message text body content "
    "评论 評論 评论内容 評論內容 留言 内容 內容 正文",
    "article": "articleid postid documentid docid commentpostid pageid threadid article post "
    "document page thread slug file url link permalink articleurl posturl pageurl title "
    "articletitle posttitle 文章 文章id 文章编号 文章标题 标题 標題 链接 网址",
    "reader": "email authoremail commentauthoremail userid username author authorname "
    "commentauthor user name commenter nickname 邮箱 用户 用户名 作者 昵称 评论者",
    "time": "date time createdat created commentdate timestamp 时间 時間 日期",
    "state": "status approved isapproved commentapproved 状态",
    "kind": "commenttype type",
    "unwanted": "spam isspam deleted isdeleted hidden",
    "replies": "replies children",
}
_NAMES = {part: names.split() for part, names in _COLUMNS.items()}
_APPROVED = "approved, approve, accepted, ok, 已审核, 已批准, 通过, 已通过, 审核通过"
_NO_READERS = {"pingback", "trackback", "spam"}


def comment_header_score(cells: Sequence[str]) -> int:
    """How many parts of a comment these names hold; 0 unless its words are among them."""
    names = set(map(plain_name, cells))
    parts = [part for part, usual in _NAMES.items() if names.intersection(usual)]
    return len(parts) if "text" in parts else 0


def articles_of(record: Mapping[str, Any]) -> list[str]:
    """Whatever names the comment's article: an id, an address, a title."""
    by_name = _by_name(record)
    # Where nothing else names the article, `id` does; otherwise it is the comment's own.
    return _values(by_name, "article") or ([as_text(by_name["id"])] if "id" in by_name else [])


def comments_of(record: Any, source: Source, place: str = "") -> Iterator[Comment]:
    """The record's comment and the replies within it, less those that the site does not show.

    Raises TypeError for what is no comment.
    """
    if not isinstance(record, Mapping):
        yield Comment(without_markup(as_text(record)))
        return
    if not comment_header_score(list(record)):
        raise TypeError("text, or objects with 'text'")
    by_name = _by_name(record)
    texts: Any = next((by_name[name] for name in _NAMES["text"] if name in by_name), [])
    if why := _refusal(by_name):
        source.leave_out("comment", why, place=place)
    elif isinstance(texts, list):
        yield from (each for text in texts for each in comments_of(text, source, place))
    else:
        readers, time = tuple(_values(by_name, "reader")), "".join(_values(by_name, "time")[:1])
        yield Comment(without_markup(as_text(texts)), readers, time)
    for name in _NAMES["replies"]:
        if isinstance(replies := by_name.get(name), list):
            inner = (reply for reply in replies if isinstance(reply, Mapping))
            yield from (each for reply in inner for each in comments_of(reply, source, place))


def _by_name(record: Mapping[str, Any]) -> dict[str, Any]:
    return {plain_name(name): value for name, value in record.items() if value not in (None, "")}


def _values(by_name: Mapping[str, Any], part: str) -> list[str]:
    found = (by_name[name] for name in _NAMES[part] if name in by_name)
    # An author is often an object, with a name and an account in it.
    nested = (_values(_by_name(v), part) if isinstance(v, dict) else [v] for v in found)
    return [str(v).strip() for values in nested for v in values if not isinstance(v, list)]


def _refusal(by_name: Mapping[str, Any]) -> str:
    if _NO_READERS.intersection(map(str.lower, _values(by_name, "kind"))):
        return "not written by a reader"
    approved = (is_public("status", state, _APPROVED) for state in _values(by_name, "state"))
    if not all(approved) or not all(map(is_no, _values(by_name, "unwanted"))):
        return "spam, deleted or not approved"
    return ""
