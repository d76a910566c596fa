"""The suggester's results as the vocabulary stands now: renamed, merged, blocked, with URIs."""

from collections.abc import Sequence
from dataclasses import replace

from keywright.model.cache import OpenPart
from keywright.model.renaming import Renaming
from keywright.model.thesaurus import check_language, label_in
from keywright.records import Document, Result, Span, Suggestion, keyword_key
from keywright.suggesting import SuggestOptions


def suggest(held: OpenPart, documents: Sequence[Document], options: SuggestOptions) -> list[Result]:
    """A result for each document of a batch, from the suggester that is `held`."""
    vocabulary, renaming = held.vocabulary, held.replay.renaming
    if options.label_language:
        check_language(vocabulary, options.label_language)
    if renaming.blocked or vocabulary.terms or vocabulary.stop_words:
        options = replace(
            options,
            blocked=(*options.blocked, *renaming.blocked),
            terms=(*options.terms, *vocabulary.terms),
            stop_words=(*options.stop_words, *vocabulary.stop_words),
        )
    results: list[Result] = held.part.suggest(documents, options, renaming.spare)
    if vocabulary.revision > held.replay.fitted:
        for result in results:
            kept = _renamed(result.keywords, renaming)[: options.limit]
            result.keywords = sorted(kept, key=lambda suggestion: -suggestion.score)
    if vocabulary.has_uris:
        unchanged = vocabulary.revision <= held.replay.fitted  # so the fitted URIs still hold
        for suggestion in (each for result in results for each in result if each.known):
            if not (unchanged and suggestion.uri):
                suggestion.uri = vocabulary.uri(suggestion.keyword)
    if options.label_language:
        for suggestion in (each for result in results for each in result if each.known):
            concept = vocabulary.concept(suggestion.keyword)
            suggestion.keyword = label_in(concept, options.label_language)
    return results


def _renamed(suggestions: Sequence[Suggestion], renaming: Renaming) -> list[Suggestion]:
    """Merged keywords take the best of their scores and all of their places."""
    kept: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        label = renaming.label(suggestion.keyword)
        if label != suggestion.keyword:
            suggestion.keyword, suggestion.known = label, True
        best = kept.setdefault(keyword_key(label), suggestion)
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
