"""A model's review queue, as the desk works through it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee

from keywright.model import Model
from keywright.records import Document, Result
from keywright.store.queue import Item, Queue

_LEADING = 3
"""An item's certainty is the mean score of this many of its best suggestions."""


@dataclass(frozen=True, slots=True)
class Review:
    """An item with all that an editor needs to decide on it."""

    item: Item
    document: Document
    """With the keywords that its file, the archive or an earlier review gave it."""
    result: Result


class Reviews:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._database = model.connect()
        self.queue = Queue(self._database)

    def revision(self) -> int:
        return self._database.revision()

    def close(self) -> None:
        self.queue.close()

    def add(self, documents: Sequence[Document], source: str) -> list[int | None]:
        return self.queue.add(documents, list(self._certainties(documents)), source)

    def rank(self) -> None:
        """Work out anew how certain the model is of each waiting item."""
        found, again = tee(self.queue.documents("waiting"))
        certainties = self._certainties(document for _, document in found)
        self.queue.rate(zip(certainties, (item.number for item, _ in again), strict=True))

    def open(self, item: Item, document: Document, limit: int) -> Review:
        document = self._as_it_stands(item, document)
        return Review(item, document, self._model.suggest(document, limit=limit, explain=True))

    def decided(self) -> Iterator[Document]:
        """The reviewed documents with their keywords, under the ids that they came with."""
        for item, document in self.queue.documents("reviewed"):
            yield replace(self._as_it_stands(item, document), id=item.given_id)

    def suggested(self) -> Iterator[Result]:
        """The suggestions for the waiting documents, under the ids that they came with."""
        waiting = self.queue.documents("waiting")
        return self._model.suggest_many(replace(d, id=item.given_id) for item, d in waiting)

    def _certainties(self, documents: Iterable[Document]) -> Iterator[float]:
        for result in self._model.suggest_many(documents, limit=_LEADING):
            yield round(sum(suggestion.score for suggestion in result) / _LEADING, 4)

    def _as_it_stands(self, item: Item, given: Document) -> Document:
        """What the archive holds outweighs what the file said, and after a review replaces it."""
        held = self._model.document(item.id) or Document()
        if item.reviewed:
            given = replace(given, keywords=(), rejected=(), category="")
        labels = self._model.vocabulary().labels
        refused = labels(held.rejected)
        kept = {
            k: v for k, v in labels([*held.keywords, *given.keywords]).items() if k not in refused
        }
        refused |= {k: v for k, v in labels(given.rejected).items() if k not in kept}
        return replace(
            given,
            keywords=list(kept.values()),
            rejected=list(refused.values()),
            category=held.category or given.category,
        )
