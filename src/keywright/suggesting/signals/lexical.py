"""How a text treats the keywords and new phrases that it holds: how often, where, in what shape."""

import math

import numpy as np

from keywright.arrays import F32, I32, I64, U8, Mask, blank, inline, kernel
from keywright.extraction.shape import describe_shape
from keywright.suggesting.matching import ILL_FORMED
from keywright.suggesting.signals.protocol import Proposed, Signal
from keywright.text import TITLE, Gap

_SHAPE = ["log words", "log letters", "set apart", "capitalised", "opens with name"]
_SHAPE += ["ends with name", "opens with verb", "ends with verb"]
_SHAPE += ["Zipf of first word", "Zipf of last word"]
_PLACES = ["present", "count", "earliness", "share after", "in title", "share of title"]
_PLACES += ["spread", "inside keyword", "count in text"]
AMONG_PHRASES = ["count against most", "extraction", "extraction against best", "phrases expected"]
AMONG_PHRASES += ["rivals", "rivals for first word", "rivals for last word", "rivals beside"]
"""The columns that need the text's own phrases to have been found and scored."""
_FIRST_RIVAL = len(_PLACES)

Occurrences = tuple[I64, I64, I64, F32, I32, I32]
"""Each document's phrases, each phrase's first run, each run's phrase, counts, starts and ends."""


class Lexical(Signal):
    """Has no state: it goes by the text alone."""

    def describe(self, proposed: Proposed) -> None:
        tokens, matches = proposed.query.tokens, proposed.query.matches
        phrases, groups = matches.phrases, matches.phrases.groups
        runs = groups.offsets, groups.first, groups.of, phrases.count, phrases.start, phrases.end
        matrix, columns = blank(_PLACES + AMONG_PHRASES, len(phrases.key))
        claims = np.zeros(len(tokens.gap), np.float32)
        words = tokens.offsets, tokens.field, tokens.gap
        _describe(runs, *words, matches.mentioned, matches.log_odds, claims, matrix)
        proposed.of_matches |= describe_shape(tokens, phrases, _SHAPE) | columns
        proposed.of_documents["length"] = np.log1p(tokens.offsets[1:] - tokens.offsets[:-1])
        proposed.of_documents["keywords mentioned"] = np.log1p(proposed.query.mentioned.sizes)


@inline
def _describe_places(
    runs: Occurrences, words: I64, field: I32, keyword: Mask, columns: F32
) -> None:
    offsets, first, of, count, start, end = runs
    reach = before = 0  # how far the keywords go that start here or earlier, and earlier only
    for run, phrase in enumerate(of):
        if run == 0 or start[run] > start[run - 1]:
            before, other = reach, run
            while other < len(of) and start[other] == start[run]:
                reach = max(reach, end[other] * keyword[of[other]])
                other += 1
        columns[6, phrase] = start[run] - start[first[phrase]]
        columns[7, phrase] += (reach > end[run] or before >= end[run]) / count[phrase]
        columns[8, phrase] += field[start[run]] != TITLE
    for document in range(len(offsets) - 1):
        length, title = words[document + 1] - words[document], 0
        while title < length and field[words[document] + title] == TITLE:
            title += 1
        for phrase in range(offsets[document], offsets[document + 1]):
            run = first[phrase]
            position = start[run] - words[document]
            columns[0, phrase], columns[1, phrase] = 1, math.log1p(count[phrase])
            columns[2, phrase], columns[3, phrase] = 1 / (1 + 0.1 * position), 1 - position / length
            if position < title:
                columns[4, phrase], columns[5, phrase] = 1, (end[run] - start[run]) / title
            columns[6, phrase] /= length
            columns[8, phrase] = math.log1p(columns[8, phrase])


@inline
def _describe_rivals(runs: Occurrences, gap: U8, log_odds: F32, claims: F32, columns: F32) -> None:
    """How likely the other phrases are: all of them, and those that claim the same words."""
    offsets, _, of, count, start, end = runs
    for document in range(len(offsets) - 1):
        most, best, expected = 0.0, ILL_FORMED, 0.0
        for phrase in range(offsets[document], offsets[document + 1]):
            most, best = max(most, count[phrase]), max(best, log_odds[phrase])
            expected += 1 / (1 + math.exp(-log_odds[phrase]))
        for phrase in range(offsets[document], offsets[document + 1]):
            columns[0, phrase] = count[phrase] / most
            columns[1, phrase] = log_odds[phrase] - ILL_FORMED
            columns[2, phrase] = math.exp(log_odds[phrase] - best)
            columns[3, phrase] = math.log1p(expected)
    for run, phrase in enumerate(of):
        for word in range(start[run], end[run]):
            claims[word] += 1 / (1 + math.exp(-log_odds[phrase]))
    for run, phrase in enumerate(of):
        own, share = 1 / (1 + math.exp(-log_odds[phrase])), 1 / count[phrase]
        for word in range(start[run], end[run]):
            columns[4, phrase] += share * (claims[word] - own) / (end[run] - start[run])
        columns[5, phrase] += share * (claims[start[run]] - own)
        columns[6, phrase] += share * (claims[end[run] - 1] - own)
        if gap[start[run]] < Gap.PAUSE.value:
            columns[7, phrase] += share * claims[start[run] - 1]
        if end[run] < len(gap) and gap[end[run]] < Gap.PAUSE.value:
            columns[7, phrase] += share * claims[end[run]]


@kernel
def _describe(
    runs: Occurrences, words: I64, field: I32, gap: U8, keyword: Mask, log_odds: F32, claims: F32,
    columns: F32,
) -> None:  # fmt: skip
    _describe_places(runs, words, field, keyword, columns)
    _describe_rivals(runs, gap, log_odds, claims, columns[_FIRST_RIVAL:])
