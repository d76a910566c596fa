"""The user's own stop words, and terms that must stay whole."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keywright.arrays import HashTable, mix, ranges
from keywright.records import Document
from keywright.text.analysis import analyse, variant_keys
from keywright.text.compounds import Runs, bound, longest_runs
from keywright.text.languages import LANGUAGES
from keywright.text.tokens import Tag, Tokens


def analyse_with_terms(
    documents: Sequence[Document],
    terms: Sequence[str],
    stop_words: Sequence[str],
    *,
    language: str | None = None,
    stemming: str | None = None,
    comments: bool = False,
    sought: Sequence[str] = (),
) -> Tokens:
    """As `analyse`, but no phrase can split one of the `terms` or hold one of the `stop_words`.

    No Chinese word reaches across the edge of a phrase that is `sought`.
    """
    tokens = analyse(
        documents, language=language, stemming=stemming, comments=comments, whole=(*terms, *sought)
    )
    if stop_words:
        tokens = without_words(tokens, stop_words, stemming)
    return with_terms(tokens, terms, stemming) if terms else tokens


def without_words(tokens: Tokens, stop_words: Sequence[str], stemming: str | None) -> Tokens:
    """Tokens in which no phrase can hold one of the stop words, in any of its forms."""
    start, end = _runs(tokens, stop_words, stemming)
    tag = tokens.tag.copy()
    tag[ranges(start, end - start)] = Tag.EXCLUDED
    return replace(tokens, tag=tag)


def with_terms(tokens: Tokens, terms: Sequence[str], stemming: str | None) -> Tokens:
    """Tokens in which each term is one compound name, which no phrase can split."""
    start, end = _runs(tokens, terms, stemming)
    # The user's word is better than the text's evidence for a term that reaches across its edge.
    free = np.append(tokens.bound, False)
    free[start] = free[end] = False
    return bound(replace(tokens, bound=free[:-1]), start, end)


def _runs(tokens: Tokens, terms: Sequence[str], stemming: str | None) -> Runs:
    """The runs that spell a term, by the rules of their document's language."""
    languages = np.unique(tokens.language)
    codes = [stemming or LANGUAGES[number].code for number in languages.tolist()]
    keys = [mix(languages[[at]], variant_keys(terms, code)) for at, code in enumerate(codes)]
    table = HashTable.of(np.concatenate([tokens.lemma[:0], *keys]))
    every = np.arange(len(tokens.tag))
    return longest_runs(tokens, every, table, mix(tokens.language[tokens.document], 0))
