"""A collection in the keywords of a model: its editors' own, else those that it suggests."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keywright.collection.keyphrases import Keyphrases
from keywright.model import Model
from keywright.model.thesaurus import label_in
from keywright.records import Document

_LEAST_SCORE, _TREATED = 0.1, 0.3


def house_keywords(
    model: Model,
    documents: Sequence[Document],
    language: str,
    label_language: str | None,
    jobs: int,
    scheduler: str | None,
) -> Keyphrases:
    """A row for each of the model's keywords that a document carries, or is suggested."""
    vocabulary = model.vocabulary()
    labels = vocabulary.labels
    known = {keyword.label for keyword in model.keywords() if not keyword.blocked}
    rows = [{k: 1.0 for k in labels(d.keywords).values() if k in known} for d in documents]
    untagged = [at for at, own in enumerate(rows) if not own]
    results = model.suggest_many(
        (documents[at] for at in untagged),
        closed=True,
        threshold=_LEAST_SCORE,
        jobs=jobs,
        scheduler=scheduler,
    )
    for at, result in zip(untagged, results, strict=True):
        rows[at] = {suggestion.keyword: suggestion.score for suggestion in result}
    if label_language:
        shown = {
            k: label_in(vocabulary.concept(k), label_language) for k in set[str]().union(*rows)
        }
        rows = [{shown[k]: score for k, score in own.items()} for own in rows]
    chance = np.array([score for own in rows for score in own.values()], np.float32)
    found = Keyphrases.of_keywords(list(map(list, rows)), language)
    return replace(found, chance=chance, treated=chance >= _TREATED)
