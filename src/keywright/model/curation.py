"""The suggester's results as the vocabulary stands now: renamed, merged, blocked, with URIs."""

from collections.abc import Sequence
from dataclasses import replace

from keywright.model.cache import OpenPart
from keywright.records import Document, Result, Span, Suggestion
from keywright.store.vocabulary import Vocabulary
from keywright.suggesting import SuggestOptions


def suggest(held: OpenPart, documents: Sequence[Document], options: SuggestOptions) -> list[Result]:
    """A result for each document of a batch, from the suggester that is `held`."""
    vocabulary, fitted = held.vocabulary, held.replay.fitted
    options = replace(options, blocked=(*options.blocked, *vocabulary.blocked_names))
    # Each rename or merge since the fit can make two suggestions one.
    spare = sum(revision > fitted for revision, *_ in vocabulary.moves)
    results: list[Result] = held.part.suggest(documents, options, spare)
    if vocabulary.revision > fitted:
        for result in results:
            kept = _renamed(result.keywords, vocabulary)[: options.limit]
            result.keywords = sorted(kept, key=lambda suggestion: -suggestion.score)
    if vocabulary.has_concepts:
        for result in results:
            for suggestion in result:
                suggestion.uri = vocabulary.uri(suggestion.keyword) if suggestion.known else ""
    return results


def _renamed(suggestions: Sequence[Suggestion], vocabulary: Vocabulary) -> list[Suggestion]:
    """Merged keywords take the best of their scores and all of their places."""
    kept: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        label = vocabulary.label(suggestion.keyword)
        if label != suggestion.keyword:
            suggestion.keyword, suggestion.known = label, True
        best = kept.setdefault(vocabulary.key(label), suggestion)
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
