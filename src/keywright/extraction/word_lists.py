"""Words that speak of a text and not of its subject, and phrases that a dictionary lists.

These lists are evidence for the ranker, and bar nothing: an article may be about journalists.
"""

from functools import cache

import numpy as np

from keywright.arrays import F32, I32, U64, Columns, HashTable, Mask, blank, kernel, rows_by_name
from keywright.text import Phrases, Shape, Tag, Tokens, variant_keys
from keywright.text.lexicon import dictionary
from keywright.text.phrases import PhraseArrays
from keywright.text.tokens import TokenArrays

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
_VAGUE = {
    "en": """of last next first second third previous past recent better best worse good day week
    month year night morning half case lot couple""",
    "zh": "开始 产生 实现 进行 改变 加快 各地 很长",
}
"""These count only in a phrase that has no other words: `last month`, but not `case law`."""
_FEATURES = "furniture", "only stock words", "reporting verb"
_row = rows_by_name(_FEATURES)


def _keys(lists: dict[str, str]) -> U64:
    return np.concatenate([variant_keys(words.split(), code) for code, words in lists.items()])


@cache
def _listed() -> tuple[HashTable, tuple[int, int]]:
    """All the listed words, and where the furniture and the reporting verbs end among them."""
    table = HashTable.of(_keys(_FURNITURE))
    furniture = table.size
    table.add(_keys(_REPORTING))
    reporting = table.size
    table.add(_keys(_VAGUE))
    return table, (furniture, reporting)


@kernel
def _describe(
    tokens: TokenArrays,
    bound: Mask,
    listed: I32,
    ends: tuple[int, int],
    phrases: PhraseArrays,
    columns: F32,
) -> None:
    """`listed` gives each word's place in the lists, or -1."""
    (tag, shape, _, _, _, _), (_, first_run, _, start, end, _) = tokens, phrases
    furniture, reporting = ends
    for phrase, run in enumerate(first_run):
        stock = 0
        for at in range(start[run], end[run]):
            if listed[at] < 0 or bound[at] or (at + 1 < len(bound) and bound[at + 1]):
                continue
            if listed[at] < furniture:
                columns[_row("furniture"), phrase], stock = 1, stock + 1
            elif listed[at] >= reporting:
                stock += tag[at] != Tag.NAME.value
            # A listed verb may be a noun too: a talk show.
            elif tag[at] > Tag.NAME.value or shape[at] == Shape.HAN.value:
                columns[_row("reporting verb"), phrase], stock = 1, stock + 1
        columns[_row("only stock words"), phrase] = stock == end[run] - start[run]


def describe_words(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    (table, ends), (matrix, columns) = _listed(), blank(_FEATURES, len(phrases.key))
    listed = table.find(tokens.lemma)
    _describe(tokens.arrays, tokens.bound, listed, ends, phrases.arrays, matrix)
    return columns | {"in dictionary": dictionary().holds(phrases.key)}
