"""The shape of phrases: length, parts of speech, the look of their words, what stands beside them.

This is the one set of such features. Each job names those that its ranker takes.
"""

from collections.abc import Collection

import numpy as np

from keywright.arrays import F32, I64, U8, Columns, Mask, inline, kernel, rows_by_name
from keywright.text import Gap, Phrases, Shape, Tag, Tokens
from keywright.text.languages import ENGLISH
from keywright.text.phrases import PhraseArrays
from keywright.text.tokens import TokenArrays, near

_MOSTLY_CHINESE = 0.3
_S, _APOSTROPHE = ord("s"), ord("'")

_OF_EXTRACTOR = (
    *("words", "one word", "letters", "hyphens", "possessives", "plural inside", "links", "verbs"),
    *("numbers", "ends with name", "names", "Chinese words", "Chinese text", "English text"),
    *("set apart as a term", "bound", "identifier", "unlisted", "ends in capitals"),
    *("opens with one character", "ends with one character", "opens with gerund"),
    *("opens with adjective", "opens with participle or verb", "ends with plural"),
    *("ends with gerund", "ends with no noun"),
)
_FEATURES = (
    *_OF_EXTRACTOR,
    *("log words", "log letters", "nouns", "opens with name", "opens with verb", "ends with verb"),
    *("ends with acronym", "Zipf of words", "Zipf of first word", "Zipf of last word"),
    # The rest are shares of a phrase's occurrences.
    *("capitalised", "as name", "as gerund", "as no noun", "after determiner", "open left"),
    *("open right", "set apart"),
)
_row = rows_by_name(_FEATURES)
_ROWS = {name: row for row, name in enumerate(_FEATURES)}
_EXTRACTOR_ROWS = len(_OF_EXTRACTOR)


@inline
def _count_words(
    tokens: TokenArrays, bound: Mask, zipf: F32, english: bool, first: int, last: int, out: F32
) -> None:
    """The extractor's features that go by all the words of a phrase."""
    tag, shape, gap, start, end, folded = tokens
    hyphens = possessives = plurals = links = verbs = numbers = names = han = tied = unlisted = 0
    identifier = plural = False
    for at in range(np.uint64(first), np.uint64(last + 1)):
        stop, hyphen = end[at], gap[at] == Gap.HYPHEN.value
        plural = (folded[stop - 1] == _S) & (folded[stop - 2] != _S)
        plural &= english & (tag[at] == Tag.NOUN.value)
        hyphens, plurals, tied = hyphens + hyphen, plurals + plural, tied + bound[at]
        possessives += folded[stop] == _APOSTROPHE
        links += (tag[at] == Tag.LINK.value) & (not hyphen)
        verbs += (tag[at] == Tag.VERB.value) | (tag[at] == Tag.PARTICIPLE.value)
        numbers += tag[at] == Tag.NUMBER.value
        names += tag[at] == Tag.NAME.value
        han += shape[at] == Shape.HAN.value
        unlisted += zipf[at] == 0
        identifier |= (shape[at] == Shape.MIXED.value) & (zipf[at] == 0) & (stop - start[at] > 7)
    words = last + 1 - first
    whole = (tied == words - 1) & (words > 1)
    out[_row("hyphens")], out[_row("possessives")] = hyphens, possessives
    # A plural seldom qualifies a noun, so it is more likely a verb that the tagger missed.
    out[_row("plural inside")], out[_row("ends with plural")] = plurals - plural, plural
    out[_row("links")], out[_row("verbs")], out[_row("numbers")] = links, verbs, numbers
    out[_row("names")], out[_row("Chinese words")] = names / words, han / words
    out[_row("unlisted")], out[_row("identifier")] = unlisted / words, identifier
    out[_row("bound")] = whole
    out[_row("set apart as a term")] = whole & (tag[last] == Tag.NAME.value)


@inline
def _describe_ends(tokens: TokenArrays, first: int, last: int, out: F32) -> None:
    """The extractor's features that go by the first word and the last."""
    tag, shape, _, start, end, _ = tokens
    opening, ending = tag[first], tag[last]
    out[_row("words")], out[_row("one word")] = last + 1 - first, first == last
    out[_row("letters")] = np.log(np.float32(end[last] - start[first]))
    out[_row("opens with one character")] = end[first] - start[first] == 1
    out[_row("opens with gerund")] = opening == Tag.GERUND.value
    out[_row("opens with adjective")] = opening == Tag.ADJECTIVE.value
    out[_row("opens with participle or verb")] = opening >= Tag.PARTICIPLE.value
    out[_row("ends with one character")] = end[last] - start[last] == 1
    out[_row("ends in capitals")] = shape[last] == Shape.UPPER.value
    out[_row("ends with name")] = ending == Tag.NAME.value
    out[_row("ends with gerund")] = ending == Tag.GERUND.value
    out[_row("ends with no noun")] = ending >= Tag.ADJECTIVE.value


@inline
def _describe_further(tokens: TokenArrays, zipf: F32, first: int, last: int, out: F32) -> None:
    """What only the other jobs ask of a phrase's words."""
    tag, shape, _, start, end, _ = tokens
    words, nouns, total = last + 1 - first, 0, 0.0
    for at in range(first, last + 1):
        nouns, total = nouns + (tag[at] <= Tag.GERUND.value), total + zipf[at]
    out[_row("log words")] = np.log(np.float32(words + 1))
    out[_row("log letters")] = np.log(np.float32(end[last] - start[first] + 1))
    out[_row("nouns")], out[_row("Zipf of words")] = nouns / words, total / words
    out[_row("Zipf of first word")], out[_row("Zipf of last word")] = zipf[first], zipf[last]
    out[_row("opens with name")] = tag[first] == Tag.NAME.value
    out[_row("opens with verb")] = tag[first] == Tag.VERB.value
    out[_row("ends with verb")] = tag[last] == Tag.VERB.value
    out[_row("ends with acronym")] = Shape.MIXED.value <= shape[last] <= Shape.UPPER.value


@inline
def _count_occurrence(tokens: TokenArrays, first: int, last: int, out: F32) -> None:
    tag, shape, gap, _, _, _ = tokens
    left, right = near(gap, first), near(gap, last + 1)
    out[_row("capitalised")] += Shape.LOWER.value < shape[first] < Shape.NUMBER.value
    out[_row("as name")] += tag[last] == Tag.NAME.value
    out[_row("as gerund")] += tag[last] == Tag.GERUND.value
    out[_row("as no noun")] += tag[last] > Tag.GERUND.value
    out[_row("after determiner")] += left and tag[first - 1] == Tag.DETERMINER.value
    out[_row("open left")] += left and tag[first - 1] <= Tag.PARTICIPLE.value
    out[_row("open right")] += right and tag[last + 1] <= Tag.GERUND.value
    out[_row("set apart")] += not (left or right)


@kernel
def _describe(
    tokens: TokenArrays, bound: Mask, zipf: F32, words: I64, language: U8, phrases: PhraseArrays,
    columns: F32,
) -> None:  # fmt: skip
    """Fill in the extractor's features, and the rest too if `columns` has rows for them."""
    offsets, first_run, count, start, end, of = phrases
    further = len(columns) > _EXTRACTOR_ROWS
    for run in range(len(start) if further else 0):
        _count_occurrence(tokens, start[run], end[run] - 1, columns[:, of[run]])
    for document in range(len(language)):
        han, english = 0, language[document] == ENGLISH
        for at in range(words[document], words[document + 1]):
            han += tokens[1][at] == Shape.HAN.value
        chinese = han > _MOSTLY_CHINESE * (words[document + 1] - words[document])
        for phrase in range(offsets[document], offsets[document + 1]):
            first, last = start[first_run[phrase]], end[first_run[phrase]] - 1
            out = columns[:, phrase]
            out[_row("Chinese text")], out[_row("English text")] = chinese, english
            _count_words(tokens, bound, zipf, english, first, last, out)
            _describe_ends(tokens, first, last, out)
            if further:
                _describe_further(tokens, zipf, first, last, out)
                for share in range(_row("capitalised"), len(out)):
                    out[share] /= count[phrase]


def describe_shape(tokens: Tokens, phrases: Phrases, names: Collection[str] = ()) -> Columns:
    """The named features, by default the extractor's, with an entry a phrase."""
    matrix = np.zeros((len(_FEATURES if names else _OF_EXTRACTOR), len(phrases.key)), np.float32)
    texts = tokens.offsets, tokens.language
    _describe(tokens.arrays, tokens.bound, tokens.zipf, *texts, phrases.arrays, matrix)
    return {name: matrix[_ROWS[name]] for name in names or _OF_EXTRACTOR}
