"""What people call the parts of a document in their columns, keys and elements."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from keywright.errors import InputError
from keywright.formats.options import ReadOptions

# For each part, the likeliest name first. Names are compared as `plain_name` leaves them.
_NAMES = {
    "id": "id documentid docid articleid postid itemid recordid identifier uid uuid guid doi "
    "编号 編號 文章编号 文章編號 文章id 标识",
    "title": "title headline posttitle articletitle documenttitle heading "
    "标题 標題 题名 題名 题目 題目 篇名 文章标题 文章標題 书名 書名",
    "text": "text body content fulltext bodytext postcontent articlebody articletext contenttext "
    "contenthtml bodyhtml contents article transcript plaintext html "
    "正文 内容 內容 全文 文本 文章内容 文章內容 内文 內文",
    "summary": "abstract summary description synopsis abstractnote excerpt "
    "摘要 简介 簡介 内容简介 內容簡介 内容摘要 描述 提要 概要 "
    "内容提要 內容提要 內容摘要 内容介绍 內容介紹 图书简介 圖書簡介",
    "keywords": "keywords keyword tags tag keyphrases subjects subjecturis authorkeywords "
    "indexkeywords indexterms manualtags posttags subjectheadings "
    "关键词 關鍵詞 关键字 關鍵字 标签 標籤 標簽 主题词 主題詞",
    "topics": "topics labels terms subject 主题 主題",
    "accepted": "accepted accept added acceptedkeywords addedkeywords acceptedtags "
    "接受 采纳 採納 新增 添加",
    "rejected": "rejected rejectedkeywords rejectedtags reject 拒绝 拒絕 否决 否決 不采纳 不採納",
    "category": "category categories section 分类 分類 类别 類別 栏目 欄目 类目 学科 學科",
    "comments": "comments comment 评论 評論 留言 读者评论 讀者評論",
    "reactions": "reactions",
    "url": "url link permalink 链接 鏈接 連結 网址 網址",
    "headings": "headings",
    "date": "date datepublished publicationdate publishdate publisheddate publishedat publishedon "
    "pubdate postdate dateissued issued createdat created datecreated year publicationyear "
    "发布时间 發布時間 发布日期 發布日期 发表时间 發表時間 发表日期 出版日期 日期 年份 "
    "出版时间 出版時間 出版年月 出版年",
    "published": "published ispublished public ispublic 是否发布 是否公开",
    "status": "status poststatus publicationstatus publishstatus visibility 状态 狀態 发布状态 "
    "發布狀態 出版状态 出版狀態 文章状态 文章狀態 稿件状态 稿件狀態 审核状态 審核狀態 "
    "moderationstatus approvalstatus workflowstatus",
    "draft": "draft isdraft 草稿 是否草稿",
    "private": "private isprivate hidden ishidden unlisted deleted isdeleted "
    "私密 是否私密 是否删除 是否刪除 是否隐藏 是否隱藏 仅自己可见",
    "password": "password postpassword 密码 密碼",
    "chapter": "chapter 章 章节 章節",
    **{name: name for name in ("matter", "uris", "cleared", "withdrawn", "verbatim")},
}
# In XML and front matter these names mean other things.
_ONLY_IN_RECORDS = {"chapter", "matter", "uris", "cleared", "withdrawn", "verbatim"}
_MANY = {"keywords", "topics", "accepted", "rejected", "comments", "published", "status", "private"}
# Dublin Core's qualified names, as DSpace has them. Other qualifiers are not what they qualify.
_QUALIFIED = {"descriptionabstract": "abstract", "identifierdoi": "doi", "identifieruri": "url"}
_SUBJECT_SCHEME = re.compile(r"(?i)dc(?:terms)?\.subject(?!\.(?:ddc|lcc|udc|classif))\b")
NAMES = {part: names.split() for part, names in _NAMES.items()}
PARTS = [part for part in NAMES if part not in ("summary", "topics", "accepted", "verbatim")]
"""What a column can be taken for."""
_PART_OF = {name: part for part, names in NAMES.items() for name in names}

FieldLayout = dict[str, list[int]]
"""For each part of a document, the positions of the names that hold it."""


def plain_name(name: str) -> str:
    """A name without case, width, spaces or punctuation, as names are compared."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def usual_name(name: str) -> str:
    """The usual name behind `Tag 2`, `Title (English)`, `dc.title` or `Keyword-关键词`."""
    name = unicodedata.normalize("NFKC", name)
    readings = [name, re.sub(r"(?i)\(.*\)|\[.*\]|^dc(terms)?[.:]", "", name)]
    if both := re.fullmatch(r"[A-Za-z ]+[-/ ]\s*([\u4e00-\u9fff]+)", name.strip()):
        readings.append(both[1])
    if _SUBJECT_SCHEME.match(name):
        return "subjects"
    for reading in map(plain_name, readings):
        reading = _QUALIFIED.get(reading, reading)
        if reading in _PART_OF:
            return reading
    unnumbered = plain_name(name).rstrip("0123456789")
    return unnumbered if _PART_OF.get(unnumbered) in ("keywords", "topics", "comments") else ""


def part_of(name: str) -> str:
    """The part of a document that this name usually holds; empty if it is not known."""
    return _PART_OF.get(usual_name(name), "")


def layout_of(names: Sequence[str], options: ReadOptions, record: bool = False) -> FieldLayout:
    """Which names hold which part. One that the user gave and is not there holds nothing.

    `record` is for the columns of a table and the keys of JSON, which can say more.
    """
    plain = [plain_name(name) for name in names]
    named = {
        part: [at for name in given for at, own in enumerate(plain) if own == plain_name(name)]
        for part, given in options.named_fields().items()
    }
    taken = {at for positions in named.values() for at in positions}
    for at, name in enumerate(names):
        if options.columns and name in options.columns:
            taken.add(at)
            if part := options.columns[name]:
                if part not in PARTS:
                    raise InputError(
                        f"a column cannot hold {part!r}", hint=f"Use one of {listed(PARTS)}."
                    )
                named.setdefault(part, []).append(at)
    usual: FieldLayout = {}
    for at, name in enumerate(names):
        if at not in taken and (part := part_of(name)) and (record or part not in _ONLY_IN_RECORDS):
            usual.setdefault(part, []).append(at)
    for part, positions in usual.items():
        if part not in _MANY:
            best = min((usual_name(names[at]) for at in positions), key=NAMES[part].index)
            alike = [at for at in positions if usual_name(names[at]) == best]
            # One for each language, or a text too long for one cell.
            usual[part] = (
                alike
                if record and part in ("title", "text", "summary", "date", "url")
                else alike[:1]
            )
    if "subjecturis" in plain:  # In Annif's table every other column is metadata.
        usual["keywords"] = [at for at in usual.get("keywords", ()) if plain[at] == "subjecturis"]
    summary, topics = usual.pop("summary", []), usual.pop("topics", [])
    # A field called `text` is the whole text: spans point into it.
    if "text" not in plain:
        usual["text"] = summary + usual.get("text", [])
    usual.setdefault("keywords", topics)
    # Beside a list of keywords, or outside a decision, `accepted` and `added` are mostly dates.
    accepted = usual.pop("accepted", [])
    if options.by_id and not usual["keywords"]:
        usual["keywords"] = accepted
    return {part: positions for part, positions in (usual | named).items() if positions}


def check_named(names: Sequence[str], options: ReadOptions, file: str) -> None:
    """Refuse a name that the user gave and the file lacks: it is a slip, not an empty field."""
    present = set(map(plain_name, names))
    for part, given in options.named_fields().items():
        for name in given:
            if plain_name(name) not in present:
                raise InputError(
                    f"there is nothing called {name!r}",
                    file=file,
                    hint=f"Give --{part}-field one of: {listed(names)}.",
                )


def listed(names: Sequence[str]) -> str:
    """The first twenty names, quoted for a message."""
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:20]) + (", …" if len(shown) > 20 else "")
