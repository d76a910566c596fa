"""The paper's settings 1 to 5: which of InterestFinder's terms are offered."""

from dataclasses import replace
from typing import Literal

import numpy as np

from keywright.arrays import F32, HashTable, Mask, greatest, mix, owners
from keywright.readers.comments.chunks import Units, chunks, words
from keywright.readers.comments.threads import Threads, stem_keys
from keywright.readers.interestfinder.equations import Parameters, interestingness
from keywright.readers.selection import Selection
from keywright.retrieval.idf import Statistics
from keywright.text import Phrases

Setting = Literal["np+vp", "pn", "pn+wn", "w", "pn+wn+w"]

_LISTED = 50
"""The length of the paper's lists."""


def _offered(units: Units, setting: Setting) -> Mask:
    if setting == "np+vp":
        return units.phrase
    if setting == "pn":
        return units.noun & (units.end - units.start > 1)
    return units.content if setting == "w" else units.noun


def rank_terms(
    threads: Threads,
    setting: Setting,
    given: Parameters,
    statistics: Statistics | None,
    limit: int,
    *,
    merged: bool = False,
) -> Selection:
    """Step 9. A score is the term's PageRank over that of the document's best term.

    With `merged`, all the threads are ranked as one document.
    """
    tokens = threads.tokens
    units = words(tokens) if setting == "w" else chunks(tokens)
    scored = interestingness(threads, units, given, statistics, merged=merged)
    if merged:
        tokens = replace(tokens, offsets=tokens.offsets[[0, -1]])
    at = np.flatnonzero(_offered(units, setting))
    start, end = units.start[at].astype(np.int32), units.end[at].astype(np.int32)
    phrases = Phrases.of(tokens, start, end, units.key[at])
    term = scored.terms.of[at[phrases.groups.first]]
    # Equal PageRanks go by TF-IDF.
    score = (scored.score[term] * (1 + 1e-6 * np.tanh(scored.tfidf[term]))).astype(np.float32)
    lemmas = stem_keys(replace(tokens, stem=tokens.lemma), phrases.first_start, phrases.first_end)
    score[threads.is_blocked(lemmas)] = 0
    document = owners(phrases.offsets)
    score /= greatest(score, document, tokens.documents, 1e-30)[document]
    if setting == "pn+wn+w":
        score = _backed_by_words(threads, phrases, score, given, statistics, max(limit, _LISTED))
    return Selection.best(phrases, score, limit)


def _backed_by_words(
    threads: Threads,
    phrases: Phrases,
    score: F32,
    given: Parameters,
    statistics: Statistics | None,
    listed: int,
) -> F32:
    """Setting 5: setting 3's terms that hold a word of setting 4's list, by 3 and then by 4."""
    tokens = threads.tokens
    ranked = rank_terms(threads, "w", given, statistics, listed)
    keys = mix(tokens.document, tokens.stem)
    found = HashTable.of(keys[ranked.start]).find(keys)
    by_word = np.append(np.append(ranked.score, np.float32(0))[found], np.float32(0))
    bounds = np.stack([phrases.first_start, phrases.first_end], 1).ravel()
    backing = np.maximum.reduceat(by_word, bounds)[::2]
    backed: F32 = score * (backing > 0) * (1 - 1e-5 * (1 - backing))
    return backed
