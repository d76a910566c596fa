"""The user's own stop words, and terms that must stay whole."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keywright.arrays import I32, I64, U8, U64, HashTable, find, kernel, ranges
from keywright.records import Document
from keywright.text.analysis import analyse, variant_keys
from keywright.text.languages import LANGUAGES
from keywright.text.phrases import MOST_PARTS, extended
from keywright.text.tokens import Gap, Tag, Tokens


def analyse_with_terms(
    documents: Sequence[Document],
    terms: Sequence[str],
    stop_words: Sequence[str],
    *,
    language: str | None = None,
    stemming: str | None = None,
    comments: bool = False,
) -> Tokens:
    """As `analyse`, but no phrase can split one of the `terms` or hold one of the `stop_words`."""
    tokens = analyse(
        documents, language=language, stemming=stemming, comments=comments, whole=terms
    )
    if stop_words:
        tokens = without_words(tokens, stop_words, stemming)
    return with_terms(tokens, terms, stemming) if terms else tokens


def without_words(tokens: Tokens, stop_words: Sequence[str], stemming: str | None) -> Tokens:
    """Tokens in which no phrase can hold one of the stop words, in any of its forms."""
    start, size = _runs(tokens, stop_words, stemming)
    tag = tokens.tag.copy()
    tag[ranges(start, size)] = Tag.EXCLUDED
    return replace(tokens, tag=tag)


def with_terms(tokens: Tokens, terms: Sequence[str], stemming: str | None) -> Tokens:
    """Tokens in which each term is one compound name, which no phrase can split."""
    start, size = _runs(tokens, terms, stemming)
    prose = tokens.tag[start] != int(Tag.EXCLUDED)
    start, size = start[prose], size[prose]
    tag, gap = tokens.tag.copy(), tokens.gap.copy()
    tag[ranges(start, size)] = Tag.NAME
    gap[ranges(start + 1, size - 1)] = Gap.HYPHEN
    return replace(tokens, tag=tag, gap=gap)


@kernel
def _longest(lemma: U64, shift: U64, gap: U8, slots: I32, terms: U64, sizes: I64) -> None:
    for start in range(len(lemma)):
        key = lemma[start]
        for at in range(start, min(start + MOST_PARTS, len(lemma))):
            if at > start:
                if gap[at] == Gap.FIELD.value:
                    break
                key = extended(key, lemma, shift, gap, at)
            if find(slots, terms, key) >= 0:
                sizes[start] = at - start + 1


def _runs(tokens: Tokens, terms: Sequence[str], stemming: str | None) -> tuple[I64, I64]:
    """The first word and the length of each run that spells a term, by its document's rules."""
    sizes = np.zeros(len(tokens.tag), np.int64)
    for number in np.unique(tokens.language).tolist():
        table = HashTable.of(variant_keys(terms, stemming or LANGUAGES[number].code))
        found = np.zeros_like(sizes)
        _longest(tokens.lemma, tokens.shift, tokens.gap, table.slots, table.keys, found)
        sizes += found * (tokens.language[tokens.document] == number)
    start = np.flatnonzero(sizes)
    return start, sizes[start]
