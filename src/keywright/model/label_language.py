"""The language in which `train` takes a vocabulary's labels when the user names none."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from keywright.model.model import Model
from keywright.records import Concept, Document, keyword_key
from keywright.store.folder import is_model


def usual_label_language(
    concepts: Sequence[Concept], documents: Iterable[Document], folder: Path
) -> str | None:
    """That of the model's labels so far, or else of the documents' keywords.

    None if the concepts are labelled in it already, or nothing tells.
    """
    counts = Counter[str]()
    if is_model(folder):
        with Model.open(folder) as model:
            imported = model.vocabulary().imported
            kept = (imported.find(concept.uri) for concept in concepts[:100] if concept.uri)
            counts.update(concept.language for concept in kept if concept)
    if not counts and (given := {keyword_key(k) for d in documents for k in d.keywords}):
        labels = (pair for concept in concepts for pair in concept.translations.items())
        counts.update(tag for tag, label in labels if keyword_key(label) in given)
    [(present, _)] = Counter(concept.language for concept in concepts).most_common(1)
    best = max([present, *counts], key=counts.__getitem__)
    return best if best and best != present else None
