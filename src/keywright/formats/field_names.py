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
    "摘要 简介 簡介 内容简介 內容簡介 内容摘要 描述 提要 概要",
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
    "published": "published",
    "status": "status poststatus 状态 狀態",
    "draft": "draft",
}
NAMES = {part: names.split() for part, names in _NAMES.items()}
PARTS = [part for part in NAMES if part not in ("summary", "topics", "accepted")]
"""What a column can be taken for."""
_PART_OF = {name: part for part, names in NAMES.items() for name in names}

Layout = dict[str, list[int]]
"""For each part of a document, the positions of the names that hold it."""


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def usual_name(name: str) -> str:
    """The usual name behind `Tag 2`, `Title (English)`, `dc.title` or `Keyword-关键词`."""
    name = unicodedata.normalize("NFKC", name)
    readings = [name, re.sub(r"\(.*\)|\[.*\]|^dc(terms)?[.:]", "", name)]
    if both := re.fullmatch(r"[A-Za-z ]+[-/ ]\s*([\u4e00-\u9fff]+)", name.strip()):
        readings.append(both[1])
    for reading in map(plain_name, readings):
        if reading in _PART_OF:
            return reading
    unnumbered = plain_name(name).rstrip("0123456789")
    return unnumbered if _PART_OF.get(unnumbered) in ("keywords", "comments") else ""


def part_of(name: str) -> str:
    return _PART_OF.get(usual_name(name), "")


def layout_of(names: Sequence[str], options: ReadOptions) -> Layout:
    """Which names hold which part. One that the user gave and is not there holds nothing."""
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
    usual: Layout = {}
    for at, name in enumerate(names):
        if at not in taken and (part := part_of(name)):
            usual.setdefault(part, []).append(at)
    for part, positions in usual.items():
        if part not in ("keywords", "topics", "accepted", "comments"):
            usual[part] = [min(positions, key=lambda at: NAMES[part].index(usual_name(names[at])))]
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
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:20]) + (", …" if len(shown) > 20 else "")
