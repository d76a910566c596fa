"""Chinese words that the segmenter's dictionary lacks, found by how firmly their pieces cohere.

The segmenter leaves such a word as stray characters, or as a guess and a character: 元|宇宙,
碳中|和. Pieces are `bound` again if a text or an archive hardly ever has them apart.
"""

from dataclasses import replace
from typing import Protocol

import numpy as np

from keywright.arrays import F32, I64, U64, Mask, ranges
from keywright.text.characters import decode, encode
from keywright.text.chinese import is_word, marks
from keywright.text.repeats import run_counts, word_counts
from keywright.text.tokens import Gap, Shape, Tag, Tokens

_ENDS_NO_WORD = encode("的了是在地得着过")
_PREFIXES, _SUFFIXES = encode("元微亚泛"), encode("侧端性率度器者型式论学权链")
_SURNAMES = marks(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕"
    "丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛阎段雷侯龙史陶黎贺顾毛郝龚邵小老阿"
)
_FRAGMENT_ZIPF = 5.0
"""A character that is commoner than this as a word does not open a new one."""

_FEWEST_DOCUMENTS, _FIRM = 3, 0.8
"""An archive must have a pair this often, and in this share of the uses of its rarer piece."""


class Pairs(Protocol):
    """An archive's counts of documents."""

    def document_frequency(self, stems: U64) -> F32:
        """In how many of the documents each stem occurs."""

    def pair_frequency(self, first: U64, second: U64) -> F32:
        """In how many each of the `first` stems is followed by the `second`."""


def with_new_words(tokens: Tokens) -> Tokens:
    """Tokens in which the pieces of the words that each document's own text shows are bound."""
    if not tokens.any_chinese:
        return tokens
    at = _loose_pairs(tokens, tokens.content)
    together = run_counts(tokens, at - 1, at + 1)
    firm, together = at[together > 1], together[together > 1]
    firm = firm[together >= np.maximum(word_counts(tokens, firm - 1), word_counts(tokens, firm))]
    single = tokens.end[at] - tokens.start[at] == 1
    suffixed = at[single & np.isin(tokens.folded[tokens.start[at]], _SUFFIXES)]
    return _bound(tokens, np.concatenate([firm, suffixed, _prefixed(tokens), _cut_short(tokens)]))


def with_words_of(archive: Pairs, tokens: Tokens) -> Tokens:
    """The same for the words that an archive shows, which a text may then have only once."""
    at = _loose_pairs(tokens, tokens.tag <= int(Tag.NUMBER))
    at = at[tokens.content[at - 1] | tokens.content[at]]
    first, second = tokens.stem[at - 1], tokens.stem[at]
    together = archive.pair_frequency(first, second)
    rarer = np.minimum(archive.document_frequency(first), archive.document_frequency(second))
    return _bound(tokens, at[together >= np.maximum(_FIRM * rarer, _FEWEST_DOCUMENTS)])


def _bound(tokens: Tokens, at: I64) -> Tokens:
    """Tokens in which each of these words makes one noun with the word before it."""
    tag, bound = tokens.tag.copy(), tokens.bound.copy()
    at = at[~bound[at] & (np.maximum(tag[at - 1], tag[at]) != int(Tag.EXCLUDED))]
    tag[at - 1] = tag[at] = Tag.NOUN
    bound[at] = True
    return replace(tokens, tag=tag, bound=bound)


def _single(tokens: Tokens) -> Mask:
    single: Mask = tokens.has(Shape.HAN) & (tokens.end - tokens.start == 1)
    return single


def _loose_pairs(tokens: Tokens, usable: Mask) -> I64:
    """The second of two usable Chinese words, of which one is a lone character."""
    word, single = tokens.has(Shape.HAN) & usable, _single(tokens)
    touching = tokens.gap[1:] == int(Gap.NONE)
    return 1 + np.flatnonzero(word[:-1] & word[1:] & touching & (single[:-1] | single[1:]))


def _prefixed(tokens: Tokens) -> I64:
    """Nouns after a prefix, as in 元|宇宙, unless it belongs to the word before: 十|元|门票."""
    noun = (tokens.tag[1:] <= int(Tag.NAME)) & (tokens.gap[1:] == int(Gap.NONE))
    at = np.flatnonzero(_single(tokens)[:-1] & noun & (tokens.shape[1:] == int(Shape.HAN)))
    at = at[(tokens.folded[tokens.start[at], None] == _PREFIXES).any(1)]
    before = tokens.tag[at - 1]
    claimed = (before == int(Tag.NUMBER)) | (before == int(Tag.ADJECTIVE))
    nouns: I64 = at[~claimed | (tokens.gap[at] >= int(Gap.PAUSE))] + 1
    return nouns


def _cut_short(tokens: Tokens) -> I64:
    """The later pieces of words whose last character was taken for a function word.

    In 碳中|和 the characters beside the cut make a word too. The three are one if they always come
    together, or if the conjunction would join nothing. One use is enough where the rest is no word
    or name.
    """
    tag, zipf, single = tokens.tag, tokens.zipf, _single(tokens)
    joined = np.append(tokens.gap == int(Gap.NONE), False)
    last = np.flatnonzero(single & joined[:-1] & ~tokens.content)
    guessed = (tokens.end[last - 1] - tokens.start[last - 1] == 2) & (zipf[last - 1] == 0)
    first = last - 2 + guessed
    scattered = single[last - 1] & joined[last - 1] & single[first] & (zipf[first] < _FRAGMENT_ZIPF)
    kept = (guessed | scattered) & (tokens.shape[first] == int(Shape.HAN)) & tokens.content[first]
    kept &= ~np.isin(tokens.folded[tokens.start[last]], _ENDS_NO_WORD)
    first, end = first[kept], last[kept] + 1
    together = run_counts(tokens, first, end)
    # A conjunction joins a noun to a noun.
    joins = joined[end] & (tag.take(end, mode="clip") <= int(Tag.GERUND))
    conjunction = tag[end - 1] == int(Tag.CONJUNCTION)
    stranded = conjunction & ~joins
    scrap = conjunction & ~_SURNAMES.take(tokens.folded[tokens.start[first]], mode="clip")
    # It may also join two like phrases: 酸|中|和|碱|中.
    scrap &= tokens.lemma[end - 2] != tokens.lemma.take(end + 1, mode="clip")
    at = np.flatnonzero(stranded | scrap | (together > 1))
    threes = [decode(tokens.folded[stop - 3 : stop]) for stop in tokens.end[end[at] - 1].tolist()]
    at = at[[is_word(three[1:]) and not is_word(three[:2]) for three in threes]]
    at = at[stranded[at] | (together[at] >= word_counts(tokens, first[at]))]
    return ranges(first[at] + 1, end[at] - first[at] - 1)
