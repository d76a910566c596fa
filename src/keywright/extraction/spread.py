"""Where in a text a phrase occurs: whether it runs through the whole, and in what kind of line."""

import numpy as np

from keywright.arrays import F32, I32, I64, U8, Columns, kernel
from keywright.text import TITLE, Gap, Phrases, Shape, Tokens
from keywright.text.characters import encode

_PARTS = 10
"""A text is cut into this many parts of equal length."""

_OPENING = 200
"""Words that a reader takes in before deciding what a text is about."""

_LONGEST_HEADING = 14
_HEADING, _HEADLINE, _CAPITAL, _IN_CODE = 1, 2, 4, 8
_LINE_FEED = ord("\n")
_LINE_ENDS = _LINE_FEED, ord("\r")
_OPERATORS = np.zeros(128, np.bool_)
_OPERATORS[encode("={}_\\|^$<>*`")] = True

_TOTALS = (
    "parts",
    "last",
    "middle",
    "opening",
    "headings",
    "headline",
    "capitals",
    "operators",
    "sentences opened",
    "whole headings",
    "whole headline",
)


@kernel
def _mark_lines(folded: I32, places: tuple[I32, I32], gap: U8, offsets: I64, marks: U8) -> None:
    """Mark the words of short lines that end with no punctuation, and of each first such line."""
    start, end = places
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
def _follow(
    runs: tuple[I32, I32, I64], document: I64, offsets: I64, gap: U8, marks: U8, totals: F32
) -> None:
    start, end, of = runs
    for run in range(len(start)):
        word, total = start[run], totals[of[run]]
        first = offsets[document[word]]
        share = np.float32(word - first) / np.float32(offsets[document[word] + 1] - first)
        total[0] += total[0] == 0 or int(share * _PARTS) > int(total[1] * _PARTS)
        total[1] = share
        total[2] += share
        total[3] += word - first < _OPENING
        total[4] += marks[word] & _HEADING > 0
        total[5] += marks[word] & _HEADLINE > 0
        total[6] += marks[end[run] - 1] & _CAPITAL > 0
        total[7] += (marks[word] | marks[end[run] - 1]) & _IN_CODE > 0
        total[8] += gap[word] >= Gap.SENTENCE.value
        if marks[word] & (_HEADING | _HEADLINE) and gap[word] >= Gap.PAUSE.value:
            whole = end[run] == len(gap) or gap[end[run]] >= Gap.PAUSE.value
            total[10 if marks[word] & _HEADLINE else 9] += whole


def describe_spread(tokens: Tokens, phrases: Phrases) -> Columns:
    """Features with an entry a phrase."""
    marks = _marks(tokens)
    totals = np.zeros((len(phrases.key), len(_TOTALS)), np.float32)
    runs = phrases.start, phrases.end, phrases.groups.of
    _follow(runs, tokens.document, tokens.offsets, tokens.gap, marks, totals)
    total, count = dict(zip(_TOTALS, totals.T, strict=True)), phrases.count
    return {
        "parts": total["parts"] / _PARTS,
        "last position": total["last"].copy(),
        "mean position": total["middle"] / count,
        "count in opening": np.log1p(total["opening"]),
        "count in headings": np.log1p(np.minimum(total["headings"], 10)),
        "in headline": total["headline"] > 0,
        "whole heading": total["whole headings"] > 0,
        "whole headline": total["whole headline"] > 0,
        "with a capital": total["capitals"] / count,
        "beside an operator": total["operators"] / count,
        "opens a sentence": total["sentences opened"] / count,
    }


def _marks(tokens: Tokens) -> U8:
    """What is notable about the place of each word."""
    capital = (tokens.shape > int(Shape.LOWER)) & (tokens.shape < int(Shape.NUMBER))
    marks: U8 = (tokens.field == TITLE) * np.uint8(_HEADLINE) | capital * np.uint8(_CAPITAL)
    after = tokens.folded.take(tokens.end)
    after = tokens.folded.take(tokens.end + (after == ord(" ")))
    before = tokens.folded.take(tokens.start - 1)
    beside = _OPERATORS.take(before, mode="clip") | _OPERATORS.take(after, mode="clip")
    marks |= beside * np.uint8(_IN_CODE)
    _mark_lines(tokens.folded, (tokens.start, tokens.end), tokens.gap, tokens.offsets, marks)
    return marks
