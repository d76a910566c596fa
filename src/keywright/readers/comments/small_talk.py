"""What readers say under any article: thanks and courtesies, and their opinion of it."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, U64, HashTable, Mask, best_of_each, group, mix, offsets_of
from keywright.readers.comments.threads import Threads
from keywright.readers.ranking.frequencies import Frequencies
from keywright.readers.results import Opinion
from keywright.text import Gap, Phrases, Tag, Tokens, variant_keys

_COURTESIES = """
thanks thank thx thanx cheers kudos congrats congratulations regards hi hello hey wow lol btw imo
imho fyi ok okay yeah yes please sorry bookmarked condolences rip r.i.p r.i.p.
谢谢 感谢 多谢 谢谢分享 感谢分享 支持一下 学习了 受教 受益匪浅 收藏 转载 沙发 板凳 路过 顶 赞
点赞 加油 哈哈 呵呵 哈哈哈 你好 您好 辛苦 好文 mark 非常感谢 一路走好 节哀
"""
_EMPTY_WORDS = """
post article blog comment writeup read reading job work stuff thing something anything nothing
everything someone anyone everyone lot bit way kind sort point idea question answer example case
time day year today people guy man folk one info information tip fact reason part luck author
gonna wanna gotta sharing
楼主 lz 小编 贵站 楼上 博主 大神 大牛 大佬
文章 博文 博客 本文 评论 作者 分享 支持 学习 东西 问题 时候 感觉 觉得 认为 知道 看到 看看 可能
应该 可以 需要 没有 喜欢 希望 事情 地方 内容 意思 有点 大家 朋友 同学 同意 文
"""
_OPINIONS = """
amazing annoying awesome awful bad beautiful biased boring brave brilliant clear clever confusing
convincing cool courageous creative depressing disappointing dull elegant enlightening entertaining
excellent exciting fantastic fascinating funny good great handy helpful hilarious horrible
impressive informative ingenious insightful inspiring inspirational interesting lovely misleading
nice outdated persuasive pointless ridiculous sad scary shallow silly stupid superb terrible
thorough thoughtful unclear unconvincing unfair useful useless valuable wonderful wrong
不错 精彩 有用 实用 有趣 有意思 好玩 搞笑 幽默 感动 感人 励志 震撼 深刻 透彻 清晰 清楚 详细
易懂 通俗易懂 精辟 厉害 佩服 优秀 漂亮 很棒 太棒了 棒 很好 给力 中肯 客观 启发 无聊 失望 片面
肤浅 误导 过时 难懂 糟糕 扯淡 偏激 可笑 可怕
"""
_DENIALS = "not never hardly isn't wasn't aren't 不 没 没有 不太 不是 不够 并不 毫无 没什么"
_VERY = [ord("很"), ord("挺")]
"""A Chinese phrase that opens so is an opinion, even where it is cut as one unknown word."""
_MOST_OPINIONS = 5
_POLITE_USES, _EMPTY_USES = 1, 4
"""So many uses in the article make it even that a courtesy, or an empty word, is a subject."""


@cache
def _table(words: str) -> HashTable:
    return HashTable.of(variant_keys(words.split()))


def _among(keys: U64, words: str) -> Mask:
    return _table(words).find(keys) >= 0


@dataclass(frozen=True)
class SmallTalk:
    """For each phrase, whether the word lists know it, and how surely it is only small talk here.

    A listed word can be a subject: 沙发 is a sofa as well as the first comment.
    """

    listed: Mask  # and no title has it
    chance: F32

    @classmethod
    def of(cls, threads: Threads, phrases: Phrases, frequencies: Frequencies) -> Self:
        """The chance falls as the article uses the phrase, or readers do so within sentences."""
        tokens = threads.tokens
        first, last = tokens.lemma[phrases.first_start], tokens.lemma[phrases.first_end - 1]
        polite = _among(first, _COURTESIES) | _among(last, _COURTESIES)
        empty = _among(first, _EMPTY_WORDS) & _among(last, _EMPTY_WORDS)
        empty |= _among(last, _OPINIONS)
        empty |= np.isin(tokens.folded[tokens.start[phrases.first_start]], _VERY)
        # A courtesy opens its clause or nearly so, and a subject mostly stands deeper in one.
        joined = tokens.gap < int(Gap.PAUSE)
        deep = (joined & np.roll(joined, 1) & threads.in_comment)[phrases.start]
        share = phrases.groups.sum(deep) / np.maximum(frequencies.in_comments, 1)
        discussed = polite & (share > 0.5) & (frequencies.comments >= 2)
        uses = frequencies.in_text + 6 * frequencies.in_title + 2 * discussed
        listed = polite | empty | _among(first, _OPINIONS)
        chance = listed / (1 + (uses / np.where(empty, _EMPTY_USES, _POLITE_USES)) ** 3)
        return cls(listed & (frequencies.in_title == 0), chance.astype(np.float32))


def opinions(threads: Threads) -> list[list[Opinion]]:
    """For each thread, the evaluative words that most comments use."""
    tokens = threads.tokens
    at = np.flatnonzero(threads.in_comment & (tokens.tag != int(Tag.EXCLUDED)))
    at = at[_among(tokens.lemma[at], _OPINIONS)]
    denial = _denials(tokens, at)
    keys = mix(tokens.lemma[at], denial >= 0)
    once = group(mix(threads.passage[at], keys)).first
    at, denial = at[once], denial[once]
    words = group(keys[once], offsets_of(tokens.document[at], tokens.documents))
    counts = words.sum()
    offsets, best = best_of_each(counts, words.offsets, _MOST_OPINIONS)
    word, denial = at[words.first[best]], denial[words.first[best]]
    written = tokens.written(np.where(denial >= 0, denial, word), word + 1)
    found = [
        Opinion(" ".join(w.lower().split()), int(n))
        for w, n in zip(written, counts[best], strict=True)
    ]
    return [found[first:end] for first, end in pairwise(offsets.tolist())]


def _denials(tokens: Tokens, at: I64) -> I64:
    """The word that denies each of these, as in `not very clear`, or -1."""
    found = np.full(len(at), -1)
    reached = np.ones(len(at), np.bool_)
    for step in (1, 2):
        reached &= tokens.gap[np.maximum(at - step + 1, 0)] < int(Gap.PAUSE)
        denies = reached & _among(tokens.lemma[np.maximum(at - step, 0)], _DENIALS)
        found[denies] = at[denies] - step
    return found
