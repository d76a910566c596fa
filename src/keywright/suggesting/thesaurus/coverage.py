"""How much of a concept's wordings a text holds, in any order, inflected or compounded."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    U8,
    U64,
    Columns,
    HashTable,
    Mask,
    Postings,
    Sparse,
    SparseArrays,
    Stored,
    best_of_each,
    group,
    inline,
    kernel,
    mix,
    offsets_of,
    prefetch,
)
from keywright.retrieval.search import search
from keywright.suggesting.thesaurus.roots import Held, compound_parts, own_units
from keywright.suggesting.thesaurus.wordings import ANY, WordingKind, Wordings
from keywright.text import Tag, Tokens

_STEM, _ROOT, _HEAD, _TAIL = range(4)
_WEIGHT, _SPREAD, _ZIPF = range(3)
_PART = 0.35
"""What a compound is worth by each of its two parts."""
_LISTED = 96
"""The concepts that a unit leads to: those of which it is most. Rarer units lead to the others."""
_MOST_UNITS, _BUDGET = 300, 3000
"""A document's strongest units that are followed, and the entries read of their lists."""

_OF_BEST = (
    "wording promise",
    "wording often",
    "wording's rarest count",
    "wording in one sentence",
    "wording close together",
    "wording earliness",
    "wording length",
    "wording weight",
    "wording is synonym",
    "held words' spread",
    "missing words' spread",
    "missing words' Zipf",
)
"""Of the most promising wording that names a concept."""
_OF_KINDS = tuple(f"{kind.name.lower()} held" for kind in WordingKind)
_COLUMNS = (*_OF_BEST, *_OF_KINDS, "wording in title", "clause in title")
_KINDS = len(_OF_BEST)
_IN_TITLE = _KINDS + len(_OF_KINDS)


@inline
def _log_bits(mask: Any) -> float:
    count = 0
    while mask:
        mask &= mask - np.uint64(1)
        count += 1
    return float(np.log1p(count))


@inline
def _weigh(
    units: I32, facts: F32, kind: int, place: I32, oldest: int,
    text: tuple[F32, F32, F32, F32, U64, U64], out: F32,
) -> None:  # fmt: skip
    """One wording against one text, whose entries `place` finds from `oldest` on."""
    worths, counts, titles, earliness, sentences, windows = text
    total = held = often = title = spread = missed = zipf = 0.0
    rarest, early = 1e3, 1.0
    sentence = window = ~np.uint64(0)
    for word in range(len(units)):
        worth = count = titled = first = 0.0
        own_sentences = own_windows = np.uint64(0)
        for role in range(4):
            at = place[units[word, role]]
            if at < oldest:
                continue
            if role <= _ROOT:
                worth, titled = max(worth, worths[at]), max(titled, titles[at])
                count, first = max(count, counts[at]), max(first, earliness[at])
                own_sentences |= sentences[at]
                own_windows |= windows[at]
            elif not own_sentences:
                worth, titled = worth + _PART * worths[at], titled + _PART * titles[at]
                count += _PART * counts[at]
        weight = facts[word, _WEIGHT]
        total, held, title = total + weight, held + weight * worth, title + weight * titled
        often += weight * np.log1p(count) if count else 0.0
        spread += weight * worth * facts[word, _SPREAD]
        missed += weight * (1 - worth) * facts[word, _SPREAD]
        zipf += weight * (1 - worth) * facts[word, _ZIPF]
        rarest, early = min(rarest, count), min(early, first)
        sentence &= own_sentences
        window &= own_windows
    if not held:
        return
    held, often, title = held / total, often / total, title / total
    out[_KINDS + kind] = max(out[_KINDS + kind], held)
    if kind <= WordingKind.CLAUSE.value:
        column = _IN_TITLE + (kind == WordingKind.CLAUSE.value)
        out[column] = max(out[column], title)
    together = _log_bits(sentence)
    promise = held**3 * (1 + often + 2 * title + together) * np.sqrt(total) / 10
    if kind <= WordingKind.PART.value and promise > out[0]:
        out[0], out[1], out[2], out[3] = promise, often, np.log1p(rarest), together
        out[4], out[5], out[6] = _log_bits(window), early, np.log(len(units))
        out[7], out[8] = np.log(total), kind != WordingKind.PREFERRED.value
        out[9], out[10], out[11] = spread / total / held, missed / total, zipf / total


@kernel
def _cover(
    asked: SparseArrays, spoken: U8, held: tuple[I64, I32],
    text: tuple[F32, F32, F32, F32, U64, U64], concepts: tuple[I64, U64],
    wordings: tuple[I64, U8, U8], units: I32, facts: F32, place: I32, out: F32,
) -> None:  # fmt: skip
    (offsets, keywords, named), (held_offsets, held_units) = asked, held
    (own, languages), (words, language, kind) = concepts, wordings
    for row in range(len(spoken)):
        oldest = held_offsets[row] + 1  # entries count from 1, so that `place` can start as zeros
        for at in range(held_offsets[row], held_offsets[row + 1]):
            place[held_units[at]] = at + 1
        # A large thesaurus is not in the cache, so each level is fetched for all concepts at once.
        listed = keywords[offsets[row] : offsets[row + 1]]
        for keyword in listed:
            if keyword < len(languages):
                prefetch(languages, keyword)
                prefetch(words, own[keyword])
                prefetch(language, own[keyword])
                prefetch(kind, own[keyword])
        for keyword in listed:
            if keyword < len(languages):
                for word in range(words[own[keyword]], words[own[keyword + 1]], 4):
                    prefetch(units[min(word, len(units) - 1)], 0)
                    prefetch(facts[min(word, len(units) - 1)], 0)
        for at in range(offsets[row], offsets[row + 1]):
            keyword = keywords[at]
            if keyword >= len(languages):
                continue
            every = named[at] > 0 or not (languages[keyword] >> spoken[row]) & 1
            for wording in range(own[keyword], own[keyword + 1]):
                if every or language[wording] == spoken[row] or language[wording] == ANY:
                    span = slice(words[wording], words[wording + 1])
                    _weigh(units[span], facts[span], kind[wording], place, oldest, text, out[at])


@dataclass
class Coverage(Stored):
    """Concepts to wordings to words to units, and from each unit back to a few concepts."""

    table: HashTable = field(default_factory=HashTable)  # of the units
    concepts: Postings = field(default_factory=Postings.empty)  # by unit
    wordings: I64 = field(default_factory=lambda: np.zeros(1, np.int64))  # offsets by keyword
    words: I64 = field(default_factory=lambda: np.zeros(1, np.int64))  # offsets by wording
    language: U8 = field(default_factory=lambda: np.zeros(0, np.uint8))  # by wording
    kind: U8 = field(default_factory=lambda: np.zeros(0, np.uint8))
    units: I32 = field(default_factory=lambda: np.zeros((0, 4), np.int32))  # by word; -1 for none
    facts: F32 = field(default_factory=lambda: np.zeros((0, 3), np.float32))  # by word

    @classmethod
    def fit(cls, wordings: Wordings, analysed: list[tuple[I64, Tokens]], size: int) -> Self:
        """From the wordings of `size` keywords, and their groups by language."""
        table, units, owners, zipfs = HashTable(), [], [], []
        content = [np.flatnonzero(tokens.tag <= int(Tag.NUMBER)) for _, tokens in analysed]
        for (at, tokens), words in zip(analysed, content, strict=True):
            units.append(np.stack([table.add(keys[words]) for keys in own_units(tokens)], 1))
            owners.append(at[tokens.document[words]])
            zipfs.append(tokens.zipf[words])
        parts = [compound_parts(t, w, table) for (_, t), w in zip(analysed, content, strict=True)]
        order = wordings.keyword.argsort(kind="stable")
        wording = order.argsort()[np.concatenate(owners)]
        at = wording.argsort(kind="stable")
        unit = np.concatenate([np.concatenate(units), np.concatenate(parts)], 1)[at]
        wording, zipf = wording[at], np.concatenate(zipfs)[at]
        keyword, kind = wordings.keyword[order], wordings.kind[order]

        # A word weighs more, the fewer concepts are named with it and the rarer it is in general.
        names = np.flatnonzero(kind[wording] <= int(WordingKind.CLAUSE))
        once = names[group(mix(unit[names, _STEM], keyword[wording[names]])).first]
        spread = np.log1p(np.bincount(unit[once, _STEM], minlength=table.size))[unit[:, _STEM]]
        weight = np.clip((7.5 - zipf) / 3, 0.3, 1.3) * 4 / (1 + 0.25 * spread)
        share = (weight / np.bincount(wording, weight)[wording])[names]
        share *= np.where(kind[wording[names]] == int(WordingKind.CLAUSE), 0.6, 1)
        return cls(
            table,
            _inverted(unit[names], keyword[wording[names]], share, table.size),
            offsets_of(keyword, size),
            offsets_of(wording, len(order)),
            wordings.language[order],
            kind,
            unit,
            np.stack([weight, spread, zipf], 1, dtype=np.float32),
        )

    def retrieve(self, held: Held, known: Mask, limit: int) -> Sparse:
        """Each document's `limit` known concepts that it holds most of, roughly."""
        strength = held.units.weights * (2 + np.log1p(held.count) + held.title)
        queries = held.units.weighted(strength).best(_MOST_UNITS)
        return search(queries, self.concepts, known, limit=limit, budget=_BUDGET)

    def describe(self, held: Held, spoken: U8, asked: Sparse, languages: U64) -> Columns:
        """Columns for the concepts asked of documents whose languages are `spoken`.

        A concept is judged by its wordings in the document's language, if it has any. One with an
        asked weight above 0 is judged by all.
        """
        out = np.zeros((len(asked.items), len(_COLUMNS)), np.float32)
        columns = held.units.weights, held.count, held.title, held.earliness
        text = tuple(np.append(c[:1], c) for c in (*columns, held.sentences, held.windows))
        _cover(
            asked.arrays,
            spoken,
            (held.units.offsets, held.units.items),
            text,  # type: ignore[arg-type]
            (self.wordings, languages),
            (self.words, self.language, self.kind),
            self.units,
            self.facts,
            np.zeros(self.table.size + 1, np.int32),
            out,
        )
        return dict(zip(_COLUMNS, np.ascontiguousarray(out.T), strict=True))


def _inverted(units: I32, keyword: I32, share: F32, size: int) -> Postings:
    """For each unit, the concepts with the greatest share that it has of any of their wordings."""
    word, role = np.nonzero(units >= 0)
    unit = units[word, role]
    weight = (share[word] * np.array([0.5, 0.5, 0.2, 0.2])[role]).astype(np.float32)
    order = np.lexsort((-weight, unit))
    order = order[group(mix(unit[order], keyword[word[order]])).first]
    order = order[best_of_each(weight[order], offsets_of(unit[order], size), _LISTED)[1]]
    return Postings.of(size, unit[order], keyword[word[order]], weight[order])
