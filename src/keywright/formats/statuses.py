"""Whether a record is public. A status that is not known to be public is not."""

import re
from datetime import date
from typing import Any

from keywright.formats.field_names import plain_name
from keywright.formats.sources import Source
from keywright.formats.values import as_date
from keywright.records import keyword_key

_YES = "true yes y 1 x on 是 wahr ja vrai oui sí si verdadero"
_NO = "false no n 0 off 否 falsch nein faux non falso"
_PUBLIC = """publish published public publicly live online released active visible open openaccess
已发布 已發布 已發佈 发布 發布 發佈 已发表 已發表 已出版 公开 公開 已上线 已上線 正常
approved 已审核 已審核 审核通过 審核通過 veröffentlicht publié publicado"""
_NOT_PUBLIC = """draft autodraft pending private future scheduled unpublished hidden protected
草稿 未发布 未發布 未發佈 私密 待审 待审核 待審 待審核"""
_TRASHED = "trash trashed deleted 回收站 已删除 已刪除"
_WORDS = {
    word: meaning
    for words, meaning in ((_YES, "yes"), (_NO, "no"), (_PUBLIC, "public"))
    for word in words.split()
}
_WORDS |= dict.fromkeys(_NOT_PUBLIC.split(), "not public") | dict.fromkeys(
    _TRASHED.split(), "trash"
)
_UNKNOWN_HINT = (
    "They are kept as unpublished, and so out of every answer about another. "
    "Name the statuses that are public with --public."
)
PARTS = ("published", "status", "draft", "private", "password")
"""The parts of a record that bear on whether it is public."""


def _meaning(value: Any) -> str:
    return _WORDS.get(re.sub(r"(?<=\w)[\s_-]|[.。]0?$", "", keyword_key(str(value))), "")


def is_no(value: Any) -> bool:
    """Whether a flag is off, as people and programs write that."""
    return _meaning(value) == "no"


def is_trashed(status: Any) -> bool:
    """Whether a status says that the record was deleted at its source."""
    return _meaning(status) == "trash"


def is_among(status: Any, public: str | None) -> bool:
    """Whether a status is one of the user's own public ones, which commas separate."""
    return bool(public and plain_name(str(status)) in map(plain_name, public.split(",")))


def is_public(part: str, value: Any, public: str | None, source: Source | None = None) -> bool:
    """What a value that is not blank says, in one of `PARTS`. `source` hears of an unknown one."""
    meaning = _meaning(value)
    if part not in ("published", "status"):
        return meaning == "no"
    if is_among(value, public):
        return True
    if meaning:
        return meaning in ("yes", "public")
    if part == "published" and (day := as_date(value)):
        return day <= date.today().isoformat()
    if source:
        source.leave_out("document", "not known to be public", str(value), hint=_UNKNOWN_HINT)
    return False
