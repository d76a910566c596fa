"""Clearing a ranked list of phrases that say again what a better one has said."""

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Mask, inline, kernel
from keywright.text import Phrases, Tokens
from keywright.text.phrases import MOST_PARTS, PhraseArrays

_OWN_SHARE = 0.25
"""A phrase needs more than this share of its occurrences to itself."""

_MUCH_LIKELIER = 1.0
"""In log-odds."""

_LONG = 4
"""A phrase of this many words that occurs once must not take half of them from better ones."""


@inline
def _repeats(occurrence: int, later: I32, start: I32, end: I32, taken: I32) -> bool:
    """Whether a phrase is a fragment of those taken, or merely lengthens one of them."""
    count = inside = touching = rival = size = covered = 0
    while occurrence >= 0:
        size, covered = end[occurrence] - start[occurrence], 0
        for word in range(start[occurrence], end[occurrence]):
            covered += taken[word] > 0
            rival = max(rival, taken[word])
        count += 1
        inside += covered == size
        touching += covered > 0
        occurrence = later[occurrence]
    fragment = count - inside <= _OWN_SHARE * count
    same_places = touching == count and rival <= count
    return fragment or same_places or (count == 1 and size >= _LONG and 2 * covered >= size)


@kernel
def _distinct(
    offsets: I64, ranked: I64, exempt: Mask, phrases: PhraseArrays, later: I32, limit: int,
    taken: I32, ends: I64, kept: I64,
) -> None:  # fmt: skip
    (_, first, count, start, end, _), size = phrases, 0
    for document in range(len(offsets) - 1):
        for row in range(offsets[document], offsets[document + 1]):
            if size - ends[document] == limit:
                break
            occurrence = first[ranked[row]] if ranked[row] >= 0 else -1
            if occurrence < 0 or exempt[row] or not _repeats(occurrence, later, start, end, taken):
                kept[size] = row
                size += 1
                while occurrence >= 0:
                    for word in range(start[occurrence], end[occurrence]):
                        taken[word] = count[ranked[row]]
                    occurrence = later[occurrence]
        ends[document + 1] = size


def distinct(
    tokens: Tokens,
    phrases: Phrases,
    offsets: I64,
    ranked: Array,
    limit: int,
    exempt: Mask | None = None,
) -> tuple[I64, I64]:
    """Each document's first `limit` rows that are no near-duplicates: (offsets, rows).

    `ranked` gives each row's phrase, best first within each document's `offsets`, or -1 for a
    keyword that is not in the text. Those rows and the `exempt` ones are never dropped.
    """
    exempt = np.zeros(len(ranked), np.bool_) if exempt is None else exempt
    taken = np.zeros(len(tokens.start), np.int32)  # how often the phrase that holds a word occurs
    ends, kept = np.zeros(len(offsets), np.int64), np.empty(len(ranked), np.int64)
    rows, limit = (offsets, ranked.astype(np.int64), exempt), min(limit, len(ranked))
    _distinct(*rows, phrases.arrays, phrases.later, limit, taken, ends, kept)
    return ends, kept[: ends[-1]]


@kernel
def _shelter(start: I32, end: I32, of: I64, log_odds: F32, shelter: F32) -> None:
    """For each phrase, the least over its occurrences of the best log-odds of a run around it."""
    for run in range(len(start)):
        best, other = -np.inf, run
        while other > 0 and start[other - 1] + MOST_PARTS >= end[run]:
            other -= 1
        while other < len(start) and start[other] <= start[run]:
            if end[other] >= end[run]:
                best = max(best, log_odds[of[other]])
            other += 1
        shelter[of[run]] = min(shelter[of[run]], best)


def fragments(phrases: Phrases, log_odds: F32) -> Mask:
    """The phrases that occur only within much likelier ones, like `panels` in `solar panels`.

    A job that ranks by other evidence leaves them out first, or they would crowd out the whole.
    """
    shelter = np.full(len(log_odds), np.inf, np.float32)
    _shelter(phrases.start, phrases.end, phrases.groups.of, log_odds, shelter)
    return shelter > log_odds + _MUCH_LIKELIER
