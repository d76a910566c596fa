"""Which of a model's suggestions are written into a document."""

from collections.abc import Mapping

from keywright.model.model import Model
from keywright.records import Document, Result, Suggestion, keyword_key
from keywright.store.vocabulary import Vocabulary

_FEW = 100  # tagged documents


def usual_threshold(model: Model) -> float:
    """With hardly an example few scores pass a half, as much depends on the indexers' habits."""
    return 0.3 if model.vocabulary().has_concepts and model.info().tagged < _FEW else 0.5


def wanted(
    result: Result,
    document: Document,
    reviewed: Mapping[str, Document],
    vocabulary: Vocabulary,
) -> list[Suggestion]:
    """Not what an editor has rejected for this very document, nor a concept that it has already.

    It may have the concept by its URI, by a synonym or in another language.
    """
    held = reviewed.get(document.id)
    same = held and (held.text == document.text or (held.title and held.title == document.title))
    unwanted = set(map(keyword_key, held.rejected if held and same else ()))
    unwanted.update(vocabulary.labels(document.keywords, document.uris))
    keys = (vocabulary.labels([each.keyword], {each.keyword: each.uri}) for each in result)
    return [each for each, key in zip(result, keys, strict=True) if unwanted.isdisjoint(key)]
