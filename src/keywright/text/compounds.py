"""Runs of words that the text itself shows to be one term, so that no phrase may split them.

The evidence is a title's marks, quotes, the dot of a foreign name in Chinese, or a slash that
recurs. A run found once is bound wherever its document has it.
"""

from dataclasses import replace

import numpy as np

from keywright.arrays import (
    I32,
    I64,
    U8,
    U64,
    HashTable,
    among,
    find,
    kernel,
    mix,
    ranges,
)
from keywright.text.characters import encode
from keywright.text.phrases import MOST_PARTS, extended
from keywright.text.repeats import run_counts, run_keys, word_counts
from keywright.text.tokens import Gap, Shape, Tag, Tokens

Runs = tuple[I64, I64]
"""The first word of each run, and the word past its last."""

# Opening marks, their closing marks, and the most characters between them. More are a saying.
_MARKS = [("《", "》", 24), ("〈", "〉", 24), ("“", "”", 6), ("「", "」", 6), ('"', '"', 6)]
_SOUNDS = encode(
    "阿埃艾爱安昂奥澳巴芭拜班邦保鲍贝本比彼毕宾波伯勃博布查茨达戴黛丹道德登邓迪狄蒂丁东杜顿多朵厄恩尔"
    "法凡范菲斐费芬丰冯佛夫弗福芙傅盖甘冈高戈哥格葛根贡古圭哈海罕汉豪赫黑亨洪胡华怀惠霍基吉季加嘉贾简"
    "杰捷金津居卡喀凯坎康考柯科可克肯孔库夸奎昆拉莱赖兰朗劳勒雷蕾里理丽利莉历连廉良列烈林琳隆龙卢鲁露"
    "路伦罗洛吕马玛迈麦曼芒梅门蒙孟米密敏明摩莫默墨姆穆拿纳娜奈南内妮尼涅宁纽努诺欧帕派潘庞培佩彭皮珀"
    "普浦齐奇契恰钱乔切钦琴琼丘让热芮瑞若撒萨塞赛桑瑟森沙莎珊尚舍申圣施什史士舒斯思丝松苏索塔泰坦汤唐"
    "陶特滕提田铁廷汀通图吐托瓦娃万旺威薇韦维卫魏温文翁沃乌伍武西希悉锡夏香肖歇谢辛欣逊休雅亚娅扬耶叶"
    "伊依易因茵英尤犹约泽扎詹哲珍芝治朱兹孜卓佐"
)
"""The characters that foreign names are spelled with."""
_FRAGMENT_ZIPF = 5.0


def with_compounds(tokens: Tokens) -> Tokens:
    """Tokens in which the runs that are evidently one term are `bound`."""
    found = [_slashed(tokens)] if np.count_nonzero(tokens.folded == ord("/")) else []
    if tokens.any_chinese:
        found += [*_enclosed(tokens), _foreign_names(tokens)]
    if not found:
        return tokens
    start, end = (np.concatenate(edges) for edges in zip(*found, strict=True))
    if not len(start):
        return tokens
    document, initial = tokens.document, tokens.folded.take(tokens.start)
    terms = HashTable.of(mix(document[start], run_keys(tokens, start, end)))
    likely = np.flatnonzero(among(document, initial, document[start], initial[start]))
    return bound(tokens, *longest_runs(tokens, likely, terms, mix(document[likely], 0)))


def bound(tokens: Tokens, start: I64, end: I64) -> Tokens:
    """Tokens in which each run of prose is one name."""
    prose = tokens.tag[start] != int(Tag.EXCLUDED)
    start, end = start[prose], end[prose]
    tag, joined = tokens.tag.copy(), tokens.bound.copy()
    tag[start] = tag[end - 1] = Tag.NAME
    joined[ranges(start + 1, end - start - 1)] = True
    return replace(tokens, tag=tag, bound=joined)


@kernel
def _longest(
    lemma: U64, shift: U64, gap: U8, slots: I32, terms: U64, starts: I64, salts: U64, ends: I64
) -> None:
    for run, start in enumerate(starts):
        key = lemma[start]
        for at in range(start, min(start + MOST_PARTS, len(lemma))):
            if at > start:
                if gap[at] == Gap.FIELD.value:
                    break
                key = extended(key, lemma, shift, gap, at)
            if find(slots, terms, key + salts[run]) >= 0:
                ends[run] = at + 1


def longest_runs(tokens: Tokens, start: I64, terms: HashTable, salts: U64) -> Runs:
    """From each `start`, the longest run whose key plus the start's salt is one of the `terms`."""
    end = np.zeros(len(start), np.int64)
    _longest(tokens.lemma, tokens.shift, tokens.gap, terms.slots, terms.keys, start, salts, end)
    return start[end > 0], end[end > 0]


def _slashed(tokens: Tokens) -> Runs:
    """Two words that a slash joins again and again, and that seldom come apart: `TCP/IP`."""
    at = np.flatnonzero(tokens.folded.take(tokens.end[:-1]) == ord("/"))
    plain = np.maximum(tokens.shape[at], tokens.shape[at + 1]) < int(Shape.NUMBER)
    nouns = np.maximum(tokens.tag[at], tokens.tag[at + 1]) <= int(Tag.VERB)
    at = at[plain & nouns & (tokens.start[at + 1] == tokens.end[at] + 1)]
    together = run_counts(tokens, at, at + 2)
    at, together = at[together > 1], together[together > 1]
    if len(at):
        at = at[2 * together > np.minimum(word_counts(tokens, at), word_counts(tokens, at + 1))]
    return at, at + 2


def _enclosed(tokens: Tokens) -> list[Runs]:
    """Chinese titles and quoted terms with no punctuation inside."""
    pauses = np.append(np.flatnonzero(tokens.gap >= int(Gap.PAUSE)), len(tokens.gap))
    start, end = pauses[:-1], pauses[1:]
    first, last = tokens.start[start], tokens.end[end - 1]
    before, after = tokens.folded[first - 1], tokens.folded[last]
    han = np.maximum(tokens.shape[start], tokens.shape[end - 1]) == int(Shape.HAN)
    spoken = tokens.folded[first - 2] == ord(":")
    nouns = np.add.reduceat(tokens.tag <= int(Tag.NAME), start) > 0
    found = []
    for opening, closing, most in _MARKS:
        marked = (before == ord(opening)) & (after == ord(closing)) & (last - first <= most)
        marked &= end - start <= MOST_PARTS
        if opening not in "《〈":
            marked &= han & nouns & ~spoken
        found.append((start[marked], end[marked]))
    return found


def _foreign_names(tokens: Tokens) -> Runs:
    """The pieces into which the segmenter has cut a name on either side of its dots."""
    han = tokens.has(Shape.HAN)
    dotted = han & (tokens.folded.take(tokens.start - 1) == ord("·"))
    dotted &= tokens.gap == int(Gap.HYPHEN)
    if not dotted.any():
        return np.flatnonzero(dotted), np.flatnonzero(dotted)
    others = np.append(0, np.cumsum(~np.isin(tokens.folded, _SOUNDS)))
    sounds = han & (others[tokens.end] == others[tokens.start])
    # A common word may happen to be spelled with the same characters.
    sounds &= (tokens.tag <= int(Tag.ADJECTIVE)) | (tokens.zipf < _FRAGMENT_ZIPF)
    sounds &= (tokens.zipf < 4) | (tokens.end - tokens.start == 1)
    piece = sounds | dotted | np.roll(dotted, -1)
    goes_on = dotted | (piece & np.roll(piece, 1) & (tokens.gap == int(Gap.NONE)))
    edges = np.append(np.flatnonzero(~goes_on), len(han))
    named = (np.add.reduceat(dotted, edges[:-1]) > 0) & (np.diff(edges) <= MOST_PARTS)
    return edges[:-1][named], edges[1:][named]
