"""What a text says in so many words: the archive's keywords, and its own best phrases."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Mask, Table, best_of_each, greatest, mix, owners
from keywright.signals.vocabulary import Mentions
from keywright.text import TITLE, Gap, Phrases, Shape, Tokens

ILL_FORMED = -9.0
"""The log-odds given to a mention that the phrase finder would not have proposed."""


@dataclass(frozen=True)
class Spotted:
    """Keywords and new phrases alike, as phrases. A keyword's key is its form."""

    phrases: Phrases
    document: I64
    mentioned: Mask  # as a keyword
    log_odds: F32  # from the text alone

    def find(self, document: Array, form: Array) -> I32:
        """Each document's phrase of that form, or -1."""
        return Table.of(mix(self.document, self.phrases.key)).find(mix(document, form))


def spot(
    tokens: Tokens,
    mentions: Mentions,
    forms: Array,
    phrases: Phrases,
    log_odds: F32,
    limit: int,
) -> Spotted:
    """Join mentions, whose keys are `forms`, with each document's `limit` best phrases."""
    runs = Table.of(mix(mentions.start, mentions.end))
    same = runs.find(mix(phrases.start, phrases.end))
    own_odds = np.full(len(mentions.start) + 1, ILL_FORMED, np.float32)
    own_odds[same] = log_odds[phrases.groups.of]
    chosen = np.zeros(len(log_odds), np.bool_)
    chosen[best_of_each(log_odds, phrases.offsets, limit)[1]] = True
    new = np.flatnonzero(chosen[phrases.groups.of] & (same < 0))
    of = phrases.groups.of[new]

    names = _title_names(tokens)
    taken = Table.of(mix(np.append(mentions.start, phrases.start[new]), np.append(mentions.end, phrases.end[new])))
    names = [column[taken.find(mix(names[0], names[1])) < 0] for column in names]
    order = np.concatenate([mentions.start, phrases.start[new], names[0]]).argsort(kind="stable")
    start, end, key, odds = (
        np.concatenate(pair)[order]
        for pair in (
            (mentions.start, phrases.start[new], names[0]),
            (mentions.end, phrases.end[new], names[1]),
            (forms, phrases.key[of], names[2]),
            (own_odds[:-1], log_odds[of], np.full(len(names[0]), ILL_FORMED, np.float32)),
        )
    )
    found = Phrases.of(tokens, start, end, key)
    mentioned = found.groups.sum(order < len(forms)) > 0
    odds = greatest(odds, found.groups.of, len(found.key), ILL_FORMED)
    return Spotted(found, owners(found.offsets), mentioned, odds)


def _title_names(tokens: Tokens) -> list[Array]:
    """Short stretches of a title between pauses, which may name a work: (start, end, key)."""
    pauses = np.flatnonzero(np.append(tokens.gap, np.uint8(Gap.FIELD)) >= int(Gap.PAUSE))
    start, end = pauses[:-1], pauses[1:]
    short = (tokens.field[start] == TITLE) & (end - start <= 7) & (end - start > 1)
    start, end = start[short], end[short]
    key = tokens.lemma[start]
    for step in range(1, 7):
        at = np.minimum(start + step, end - 1)
        key = np.where(start + step < end, key * tokens.shift[at] + tokens.lemma[at], key)
    return [start.astype(np.int32), end.astype(np.int32), key]


def describe_spotted(tokens: Tokens, spotted: Spotted, of_keyword: Mask) -> dict[str, Array]:
    """`of_keyword` marks the phrases that are archive keywords."""
    phrases, document = spotted.phrases, spotted.document
    groups, count, start, end = phrases.groups, phrases.count, phrases.start, phrases.end
    first, size = phrases.first_start, len(phrases.key)
    length = np.diff(tokens.offsets)[document]
    position = first - tokens.offsets[document]
    title = tokens.field[start] == TITLE
    title_length = np.bincount(tokens.document[tokens.field == TITLE], minlength=tokens.documents)
    words = phrases.first_end - first
    gap = np.append(tokens.gap, np.uint8(Gap.FIELD))
    alone = (gap[start] >= int(Gap.PAUSE)) & (gap[end] >= int(Gap.PAUSE))
    capital = (tokens.shape[start] > int(Shape.LOWER)) & (tokens.shape[start] < int(Shape.NUMBER))
    best = greatest(spotted.log_odds, document, tokens.documents, ILL_FORMED)
    in_title = groups.sum(title) > 0
    return {
        "present": np.ones(size, np.float32),
        "count": np.log1p(count),
        "count against most": count / greatest(count, document, tokens.documents)[document],
        "earliness": 1 / (1 + 0.1 * position),
        "share after": 1 - position / length,
        "spread": (greatest(start, groups.of, size) - first) / length,
        "in title": in_title,
        "share of title": in_title * words / np.maximum(title_length[document], 1),
        "words": np.log1p(words),
        "letters": np.log1p(tokens.end[phrases.first_end - 1] - tokens.start[first]),
        "alone": groups.sum(alone) / count,
        "capital": groups.sum(capital) / count,
        "extraction": spotted.log_odds - ILL_FORMED,
        "extraction against best": np.exp(spotted.log_odds - best[document]),
        "inside keyword": groups.sum(_inside(start, end, of_keyword[groups.of], tokens)) / count,
    }


def _inside(start: I32, end: I32, outer: Mask, tokens: Tokens) -> Mask:
    """Whether each run lies within a longer one of the `outer` runs."""
    reach = np.zeros(len(tokens.tag) + 1, np.int32)
    np.maximum.at(reach, start[outer] + 1, end[outer])
    inside: Mask = (reach[start + 1] > end) | (np.maximum.accumulate(reach)[start] >= end)
    return inside
