"""Words that speak of a text and not of its subject, and phrases that a dictionary lists.

These lists are evidence for the ranker, and bar nothing: an article may be about journalists.
"""

from functools import cache

import numpy as np

from keywright.arrays import U64, Columns, HashTable
from keywright.text import Phrases, Shape, Tag, Tokens, variant_keys
from keywright.text.lexicon import dictionary

_FURNITURE = {
    "en": """chapter section subsection appendix preface foreword epigraph introduction summary
    conclusion abstract figure table page footnote paragraph example glossary
    overview paper article thesis dissertation author editor reader reporter correspondent
    spokesman spokeswoman spokesperson acknowledgment acknowledgement bibliography
    proceedings way sense regard respect fact thing""",
    "de": """kapitel abschnitt anhang vorwort einleitung zusammenfassung fazit abbildung abb tabelle
    seite beispiel überblick beitrag aufsatz vortrag poster autor verfasser herausgeber""",
    "fr": """chapitre section annexe préface introduction résumé conclusion figure tableau page
    exemple article thèse partie auteur lecteur""",
    "es": """capítulo sección apartado anexo prólogo introducción resumen conclusión figura tabla
    página ejemplo artículo tesis autor lector""",
    "zh": """章 节 章节 小节 小结 总结 目录 附录 前言 序言 引言 摘要 结论 概述 简介 图 表 如图 下图
    上图 所示 例子 示例 举例 如下 下节 一节 一章 上一章 下一章 上一节 下一节 内容 文章 论文 作者
    读者 笔者 记者 通讯员 编辑 责任编辑 责编 本报讯 日电 专家 负责人 发言人 人士 网友 原文 转载
    全文 最后 首先 我国 本报记者 新华社 中新网 报告 供图 图片 来源""",
}
_REPORTING = {
    "en": """say said says reported announce announced propose proposed present presented
    describe described discuss discussed show shown suggest suggested mention mentioned following
    given""",
    "de": "vorgestellt beschrieben gezeigt dargestellt vorliegend genannt folgend",
    "fr": "présente présenté propose proposé montre décrit étudié suivant",
    "es": "presenta presentado propone propuesto muestra describe siguiente",
    "zh": """介绍 强调 表示 认为 指出 提出 报道 宣布 透露 称 表明 说明 讲解 讲述 描写 描述 阐述 论述
    探讨 讨论 叙述 提到 看到 读到 了解 获悉 告诉 采用 使用 利用 支持 推动 推进 给出
    得到 大力发展 希望 喜欢""",
}


def _keys(lists: dict[str, str]) -> U64:
    return np.concatenate([variant_keys(words.split(), code) for code, words in lists.items()])


@cache
def _listed() -> tuple[HashTable, int]:
    """All the listed words, and how many of the first are furniture."""
    table = HashTable.of(_keys(_FURNITURE))
    furniture = table.size
    table.add(_keys(_REPORTING))
    return table, furniture


def describe_words(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    table, furniture = _listed()
    row = table.find(tokens.lemma)
    # A listed verb may be a noun too: a talk show.
    row[(row >= furniture) & (tokens.tag <= int(Tag.NAME)) & ~tokens.has(Shape.HAN)] = -1
    row[tokens.bound | np.append(tokens.bound[1:], False)] = -1
    counts = phrases.totals(stock=row >= 0, furniture=(row >= 0) & (row < furniture))
    first, end = phrases.first_start, phrases.first_end
    return {
        "furniture": counts["furniture"] > 0,
        "only stock words": counts["stock"] == end - first,
        "reporting verb": counts["stock"] > counts["furniture"],
        "in dictionary": dictionary().holds(phrases.key),
    }
