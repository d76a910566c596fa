"""Where in a text a phrase occurs: whether it runs through the whole, and in what kind of line."""

import numpy as np

from keywright.arrays import F32, I32, I64, U8, Columns, blank, inline, kernel, rows_by_name
from keywright.text import TITLE, Gap, Phrases, Shape, Tokens
from keywright.text.characters import encode
from keywright.text.phrases import PhraseArrays
from keywright.text.tokens import TokenArrays, near

_PARTS = 10
"""A text is cut into this many parts of equal length."""

_OPENING = 200
"""Words that a reader takes in before deciding what a text is about."""

_LONGEST_HEADING = 14
_HEADING, _HEADLINE, _CAPITAL, _IN_CODE = 1, 2, 4, 8
_LINE_FEED, _SPACE = ord("\n"), ord(" ")
_LINE_ENDS = _LINE_FEED, ord("\r")
_OPERATORS = np.zeros(128, np.bool_)
_OPERATORS[encode("={}_\\|^$<>*`")] = True

_FEATURES = (
    *("parts", "last position", "mean position", "count in opening", "count in headings"),
    *("in headline", "whole heading", "whole headline", "with a capital", "beside an operator"),
    "opens a sentence",
)
_row = rows_by_name(_FEATURES)


@inline
def _mark_words(tokens: TokenArrays, field: I32, marks: U8) -> None:
    """Mark the words of titles, those with a capital, and those beside an operator."""
    _, shape, _, start, end, folded = tokens
    for at in range(len(marks)):
        capital = (shape[at] > Shape.LOWER.value) & (shape[at] < Shape.NUMBER.value)
        before, after = folded[start[at] - 1], folded[end[at] + (folded[end[at]] == _SPACE)]
        beside = _OPERATORS[min(before, 127)] | _OPERATORS[min(after, 127)]
        marks[at] = (field[at] == TITLE) * _HEADLINE | capital * _CAPITAL | beside * _IN_CODE


@inline
def _mark_lines(tokens: TokenArrays, offsets: I64, marks: U8) -> None:
    """Mark the words of short lines that end with no punctuation, and of each first such line."""
    _, _, gap, start, end, folded = tokens
    for document in range(len(offsets) - 1):
        first = offsets[document]
        for word in range(first + 1, offsets[document + 1] + 1):
            if word < len(gap) and gap[word] < Gap.SENTENCE.value:
                continue
            closed = folded[end[word - 1]] in _LINE_ENDS
            if first == offsets[document] and word - first <= 2 * _LONGEST_HEADING and closed:
                for at in range(first, word):
                    marks[at] |= _HEADLINE
            elif closed and word - first <= _LONGEST_HEADING:
                before = start[first]
                if folded[before - 1] == _LINE_FEED or folded[before - 2] == _LINE_FEED:
                    for at in range(first, word):
                        marks[at] |= _HEADING
            first = word


@kernel
def _describe(
    tokens: TokenArrays, field: I32, document: I64, offsets: I64, phrases: PhraseArrays,
    marks: U8, columns: F32,
) -> None:  # fmt: skip
    gap, (_, _, count, start, end, of) = tokens[2], phrases
    _mark_words(tokens, field, marks)
    _mark_lines(tokens, offsets, marks)
    for run in range(len(start)):
        word, out = start[run], columns[:, of[run]]
        first, opening, ending = offsets[document[word]], marks[word], marks[end[run] - 1]
        share = np.float32(word - first) / np.float32(offsets[document[word] + 1] - first)
        further = int(share * _PARTS) > int(out[_row("last position")] * _PARTS)
        out[_row("parts")] += (out[_row("parts")] == 0) | further
        out[_row("last position")] = share
        out[_row("mean position")] += share
        out[_row("count in opening")] += word - first < _OPENING
        out[_row("with a capital")] += ending & _CAPITAL > 0
        out[_row("beside an operator")] += (opening | ending) & _IN_CODE > 0
        out[_row("opens a sentence")] += gap[word] >= Gap.SENTENCE.value
        if opening & _HEADING:
            out[_row("count in headings")] += 1
        if opening & _HEADLINE:
            out[_row("in headline")] = 1
        if opening & (_HEADING | _HEADLINE) and not (near(gap, word) or near(gap, end[run])):
            out[_row("whole headline") if opening & _HEADLINE else _row("whole heading")] = 1
    for phrase, times in enumerate(count):
        out = columns[:, phrase]
        out[_row("parts")] /= _PARTS
        out[_row("count in opening")] = np.log(out[_row("count in opening")] + np.float32(1))
        out[_row("count in headings")] = np.log(
            np.float32(min(out[_row("count in headings")], 10) + 1)
        )
        out[_row("mean position")] /= times
        out[_row("with a capital")] /= times
        out[_row("beside an operator")] /= times
        out[_row("opens a sentence")] /= times


def describe_spread(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    matrix, columns = blank(_FEATURES, len(phrases.key))
    places, marks = (tokens.field, tokens.document, tokens.offsets), np.empty_like(tokens.tag)
    _describe(tokens.arrays, *places, phrases.arrays, marks, matrix)
    return columns
