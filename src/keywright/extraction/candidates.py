"""The caller's own candidates, found in the texts whatever their parts of speech."""

from functools import lru_cache

import numpy as np

from keywright.arrays import I32, I64, U8, U64, HashTable, group, mix, starts
from keywright.text import Phrases, Tag, Tokens, variant_keys
from keywright.text.languages import LANGUAGES
from keywright.text.phrases import MOST_PARTS
from keywright.text.repeats import run_keys


def with_candidates(
    tokens: Tokens, phrases: Phrases, candidates: tuple[str, ...], stemming: str | None
) -> tuple[Phrases, I32]:
    """The phrases and each occurrence of a candidate; and each phrase's candidate, or -1.

    The other phrases stay, since a score depends on those around it.
    """
    language, excluded = tokens.language[tokens.document], starts(tokens.has(Tag.EXCLUDED))
    runs = [(phrases.start, phrases.end)]
    for size in range(1, MOST_PARTS + 1):
        start = np.arange(len(tokens.tag) - size + 1)
        last = start + size - 1
        within = tokens.document[start] == tokens.document[last]
        within &= tokens.field[start] == tokens.field[last]
        start = start[within & (excluded[start] == excluded[last + 1])]
        keys = run_keys(tokens, start, start + size)
        start = start[_positions(keys, language[start], candidates, stemming) >= 0]
        runs.append((start.astype(np.int32), (start + size).astype(np.int32)))
    first, end = (np.concatenate(edges) for edges in zip(*runs, strict=True))
    kept = group(mix(first, end)).first
    kept = kept[np.lexsort((end[kept], first[kept]))]
    first, end = first[kept], end[kept]
    keys = run_keys(tokens, first.astype(np.int64), end.astype(np.int64))
    found = Phrases.of(tokens, first, end, keys)
    return found, _positions(found.key, language[found.first_start], candidates, stemming)


def _positions(keys: U64, language: U8, candidates: tuple[str, ...], stemming: str | None) -> I32:
    """Where each key stands among the candidates, by the rules of its language; or -1."""
    positions = np.full(len(keys), -1, np.int32)
    for number in np.unique(language).tolist():
        table, first = _table(candidates, stemming or LANGUAGES[number].code)
        own = language == number
        positions[own] = first[table.find(keys[own])]
    return positions


@lru_cache(maxsize=8)
def _table(candidates: tuple[str, ...], language: str) -> tuple[HashTable, I64]:
    """The candidates' keys, and for each the first candidate that has it. Last comes a -1."""
    table = HashTable()
    numbers = table.add(variant_keys(candidates, language)) if candidates else np.zeros(0)
    return table, np.append(np.unique(numbers, return_index=True)[1], -1)
