"""The suggester's results as the vocabulary stands now: renamed, merged, blocked, with URIs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from keywright.model.cache import OpenPart
from keywright.records import Document, Result, Span, Suggestion
from keywright.store.vocabulary import Vocabulary
from keywright.suggesting import Suggester, SuggestOptions
from keywright.text import variant_keys


def suggest(held: OpenPart, documents: Sequence[Document], options: SuggestOptions) -> list[Result]:
    suggester: Suggester = held.part
    vocabulary = held.vocabulary
    if vocabulary.blocked or vocabulary.revision > held.replay.fitted:
        results = _filled(suggester, vocabulary, documents, options)
    else:
        results = suggester.suggest(documents, options)
    if vocabulary.has_concepts:
        for result in results:
            for suggestion in result:
                suggestion.uri = vocabulary.uri(suggestion.keyword) if suggestion.known else ""
    return results


def _filled(
    suggester: Suggester,
    vocabulary: Vocabulary,
    documents: Sequence[Document],
    options: SuggestOptions,
) -> list[Result]:
    """Ask again, for more, only about the documents whose lists came up short by the edits."""
    results: dict[int, Result] = {}
    short, asked = list(range(len(documents))), options.limit
    while short:
        found = suggester.suggest([documents[n] for n in short], replace(options, limit=asked))
        barred = _variants_of_blocked(found, vocabulary)
        for n, result in zip(short, found, strict=True):
            kept = _curated([s for s in result if s.keyword not in barred], vocabulary)
            results[n] = replace(result, keywords=kept[: options.limit])
        full = (n for n, result in zip(short, found, strict=True) if len(result) == asked)
        short, asked = [n for n in full if len(results[n]) < options.limit], 2 * asked + 4
    return list(results.values())


def _variants_of_blocked(results: Sequence[Result], vocabulary: Vocabulary) -> set[str]:
    """New phrases are shown as written, so a blocked one could come back as its plural."""
    if not vocabulary.blocked:
        return set()
    phrases = list({s.keyword for result in results for s in result if not s.known})
    blocked = _blocked_keys(tuple(vocabulary.blocked.values()))
    keys = variant_keys(phrases).tolist()
    return {phrase for phrase, key in zip(phrases, keys, strict=True) if key in blocked}


@lru_cache(maxsize=8)
def _blocked_keys(labels: tuple[str, ...]) -> frozenset[int]:
    return frozenset(variant_keys(labels).tolist())


def _curated(suggestions: Sequence[Suggestion], vocabulary: Vocabulary) -> list[Suggestion]:
    """Merged keywords take the best of their scores and all of their places."""
    kept: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        label = vocabulary.label(suggestion.keyword)
        key = vocabulary.key(label)
        if key in vocabulary.blocked:
            continue
        if label != suggestion.keyword:
            suggestion.keyword, suggestion.known = label, True
        best = kept.setdefault(key, suggestion)
        if best is not suggestion:
            best.spans = _apart([*best.spans, *suggestion.spans])
            best.known = True
    return list(kept.values())


def _apart(spans: Sequence[Span]) -> list[Span]:
    """The spans in order, keeping the earlier or longer of two that overlap."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or kept[-1][1] <= span[0]:
            kept.append(span)
    return kept
