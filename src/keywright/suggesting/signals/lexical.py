"""What a text says in so many words: the archive's keywords, and its own best phrases."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U64,
    Array,
    Columns,
    HashTable,
    Mask,
    best_of_each,
    greatest,
    mix,
    owners,
    ranges,
    starts,
)
from keywright.text import TITLE, Gap, Phrases, Shape, Tag, Tokens

_ILL_FORMED = -9.0
"""The log-odds of a run that the phrase finder would not have proposed."""
_LONGEST_NAME = 7


@dataclass(frozen=True)
class Runs:
    """Runs of words, in order of `start`."""

    start: I32
    end: I32
    key: U64

    @property
    def places(self) -> U64:
        return mix(self.start, self.end)


@dataclass(frozen=True)
class Spotted:
    """Keywords and new phrases alike, as phrases. A keyword's key is its form."""

    phrases: Phrases
    document: I64
    mentioned: Mask  # as an archive keyword
    log_odds: F32  # from the text alone

    def find(self, document: Array, form: Array) -> I32:
        """Each document's phrase of that form, or -1."""
        return HashTable.of(mix(self.document, self.phrases.key)).find(mix(document, form))


def spot(
    tokens: Tokens, mentions: Runs, phrases: Phrases, log_odds: F32, whole: Mask, limit: int
) -> Spotted:
    """The mentions, each document's `limit` best `whole` phrases, and the names in its title."""
    chosen = np.zeros(len(log_odds), np.bool_)
    at = np.flatnonzero(whole)
    chosen[at[best_of_each(log_odds[at], at.searchsorted(phrases.offsets), limit)[1]]] = True
    of = phrases.groups.of
    every, at = Runs(phrases.start, phrases.end, phrases.key[of]), np.flatnonzero(chosen[of])
    sources = mentions, Runs(every.start[at], every.end[at], every.key[at]), _title_names(tokens)
    start, end, key = (np.concatenate([getattr(s, n) for s in sources]) for n in vars(mentions))

    # Of runs over the same words the first is kept, so a synonym counts for its keyword.
    places = HashTable()
    place = places.add(mix(start, end))
    fresh = np.diff(np.maximum.accumulate(place), prepend=-1) > 0
    odds = np.full(places.size + 1, _ILL_FORMED, np.float32)
    odds[places.find(every.places)] = log_odds[of]
    kept = np.flatnonzero(fresh)
    kept = kept[start[kept].argsort(kind="stable")]

    found = Phrases.of(tokens, start[kept], end[kept], key[kept])
    mentioned = found.groups.sum(kept < len(mentions.key)) > 0
    best = greatest(odds[place[kept]], found.groups.of, len(found.key), _ILL_FORMED)
    return Spotted(found, owners(found.offsets), mentioned, best)


def _title_names(tokens: Tokens) -> Runs:
    """Short stretches of a Chinese title, which may name a work whatever their words are."""
    pauses = np.flatnonzero(np.append(tokens.gap, np.uint8(Gap.FIELD)) >= int(Gap.PAUSE))
    start, end = pauses[:-1], pauses[1:]
    short = (tokens.field[start] == TITLE) & (end - start <= _LONGEST_NAME) & (end - start > 1)
    short &= np.add.reduceat(np.append(tokens.has(Shape.HAN), False), pauses)[:-1] > 0
    start, end = start[short], end[short]
    if not len(start):
        return Runs(start.astype(np.int32), end.astype(np.int32), tokens.lemma[:0])
    key, telling, fit = np.zeros(len(start), np.uint64), False, True
    for step in range(_LONGEST_NAME):
        at = np.minimum(start + step, end - 1)
        key = np.where(start + step < end, key * tokens.shift[at] + tokens.lemma[at], key)
        telling |= (tokens.shape[at] == int(Shape.HAN)) & (tokens.tag[at] <= int(Tag.VERB))
        fit &= tokens.tag[at] != int(Tag.EXCLUDED)
    named = np.asarray(telling & fit)
    return Runs(start[named].astype(np.int32), end[named].astype(np.int32), key[named])


def describe_spotted(tokens: Tokens, spotted: Spotted) -> Columns:
    phrases, document = spotted.phrases, spotted.document
    groups, count, start, end = phrases.groups, phrases.count, phrases.start, phrases.end
    first, size = phrases.first_start, len(phrases.key)
    length = np.diff(tokens.offsets)[document]
    position = first - tokens.offsets[document]
    in_title = tokens.field[first] == TITLE
    title_length = np.bincount(tokens.document[tokens.field == TITLE], minlength=tokens.documents)
    words = phrases.first_end - first
    pause = np.append(tokens.gap >= int(Gap.PAUSE), True)
    capital = (tokens.shape[start] > int(Shape.LOWER)) & (tokens.shape[start] < int(Shape.NUMBER))
    best = greatest(spotted.log_odds, document, tokens.documents, _ILL_FORMED)
    inside = _inside(start, end, spotted.mentioned[groups.of], len(tokens.tag))
    return {
        "present": np.ones(size, np.float32),
        "count": np.log1p(count),
        "count against most": count / greatest(count, document, tokens.documents)[document],
        "earliness": 1 / (1 + 0.1 * position),
        "share after": 1 - position / length,
        "spread": (greatest(start - first[groups.of], groups.of, size)) / length,
        "in title": in_title,
        "share of title": in_title * words / np.maximum(title_length[document], 1),
        "words": np.log1p(words),
        "letters": np.log1p(tokens.end[phrases.first_end - 1] - tokens.start[first]),
        "alone": groups.sum(pause[start] & pause[end]) / count,
        "capital": groups.sum(capital) / count,
        "extraction": spotted.log_odds - _ILL_FORMED,
        "extraction against best": np.exp(spotted.log_odds - best[document]),
        "inside keyword": groups.sum(inside) / count,
        "count in text": np.log1p(groups.sum(tokens.field[start] != TITLE)),
        **_describe_edge("first", tokens, first),
        **_describe_edge("last", tokens, phrases.first_end - 1),
        **_describe_rivals(spotted, pause),
    }


def _describe_edge(name: str, tokens: Tokens, word: I64) -> Columns:
    return {
        f"{name} word's frequency": tokens.zipf[word],
        f"{name} word is a name": tokens.tag[word] == int(Tag.NAME),
        f"{name} word is a verb": tokens.tag[word] == int(Tag.VERB),
    }


def _describe_rivals(spotted: Spotted, pause: Mask) -> Columns:
    """How likely the other phrases are that claim the same words, or the words beside them."""
    phrases = spotted.phrases
    start, end, size = phrases.start, phrases.end, phrases.end - phrases.start
    chance = 1 / (1 + np.exp(-spotted.log_odds))
    own, run, word = chance[phrases.groups.of], owners(starts(size)), ranges(start, size)
    claims = np.bincount(word, own[run], len(pause))
    by_run = {
        "rivals": np.bincount(run, claims[word], len(size)) / size - own,
        "rivals for first word": claims[start] - own,
        "rivals for last word": claims[end - 1] - own,
        "rivals beside": claims[start - 1] * ~pause[start] + claims[end] * ~pause[end],
    }
    return {
        **{name: phrases.groups.sum(values) / phrases.count for name, values in by_run.items()},
        "phrases expected": np.log1p(np.bincount(spotted.document, chance))[spotted.document],
    }


def _inside(start: I32, end: I32, outer: Mask, words: int) -> Mask:
    """Whether each run lies within a longer one of the `outer` runs."""
    reach = np.zeros(words + 1, np.int32)
    np.maximum.at(reach, start[outer] + 1, end[outer])
    inside: Mask = (reach[start + 1] > end) | (np.maximum.accumulate(reach)[start] >= end)
    return inside
