"""A model's review queue, as the desk works through it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import tee

from keywright.errors import ConflictError
from keywright.model import Decision, Model
from keywright.model.parts import SUGGESTER
from keywright.records import Document, Result, Span
from keywright.server.places import places
from keywright.server.served import ServedDocument
from keywright.store import fits, history
from keywright.store.listing import Item, QueueListing, QueueSelection
from keywright.store.queue import Queue

_LEADING = 3
"""An item's certainty is the mean score of this many of its best suggestions."""


@dataclass(frozen=True, slots=True)
class Review:
    """An item with all that an editor needs to decide on it."""

    item: Item
    document: ServedDocument
    """With the keywords that its file, the archive or an earlier review gave it."""
    result: Result
    places: dict[str, list[Span]]
    """Where those keywords stand in the text, and the words that speak for the suggestions."""
    decision: Decision | None
    """The latest review that stands."""
    revision: int
    """The one that all this shows, to be named by a review."""
    edition: int
    """It rises with each refit and each edit of the vocabulary."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What an editor says of an item."""

    keywords: Sequence[str] = ()
    added: Sequence[str] = ()
    rejected: Sequence[str] = ()
    category: str = ""
    cleared: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class SureItem:
    """A waiting item, with the suggestions for it that the model is sure of."""

    item: Item
    keywords: list[str]


class Reviews:
    """The queue of one model, with that model's suggestions and decisions."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.database = model.connect()
        self.queue = Queue(self.database)
        self.listing = QueueListing(self.database)

    def close(self) -> None:
        """Let go of the queue's connection."""
        self.database.close()

    def add(self, documents: Sequence[Document], source: str) -> list[int | None]:
        """Queue documents. Gives each one's number, or None if it is there already, unchanged."""
        return self.queue.add(documents, list(self._certainties(documents)), source)

    def rank(self) -> None:
        """Work out anew how certain the model is of each waiting item."""
        found, again = tee(self.queue.documents("waiting"))
        certainties = self._certainties(document for _, document in found)
        self.listing.rate(zip(certainties, (item.number for item, _ in again), strict=True))

    def open(self, number: int, limit: int) -> Review | None:
        """An item as it stands now, with so many suggestions; None if there is none."""
        with self.database.reading() as revision:
            found = self.queue.find(number)
            standing = history.find(self.database, self.queue.decisions(number)[-1:])
            fit = fits.find(self.database, SUGGESTER)
            edition = self.database.revision("vocabulary") + (fit.revision if fit else 0)
        if found is None:
            return None
        [document] = self.as_they_stand([found])
        result = self._model.suggest(document, limit=limit, explain=True)
        phrases = [*document.keywords, *document.rejected]
        for suggestion in result:
            if why := suggestion.why:
                others = [other for other in why.documents if other.id != document.id]
                suggestion.why = replace(why, documents=others)
                phrases += why.words
        found_at, decision = places(document.text, phrases), next(iter(standing), None)
        return Review(found[0], document, result, found_at, decision, revision, edition)

    def sure(
        self, selection: QueueSelection, threshold: float, limit: int, taken: Collection[int]
    ) -> tuple[list[SureItem], bool]:
        """Of the `limit` most certain items, those with a suggestion at the threshold or above.

        Also gives whether more items may have one. Those that are `taken` are passed over.
        """
        numbers = self.listing.numbers(replace(selection, order="certainty"), limit + 1)
        found = self.queue.find_all(n for n in numbers[:limit] if n not in taken)
        documents = self.as_they_stand(found)
        results = self._model.suggest_many(documents, threshold=threshold)
        sure = [
            SureItem(item, keywords)
            for (item, _), document, result in zip(found, documents, results, strict=True)
            if (keywords := [s.keyword for s in result if s.keyword not in document.rejected])
        ]
        return sure, len(numbers) > limit and bool(sure)

    def decide(self, number: int, verdict: Verdict, editor: str, seen: int | None) -> Decision:
        """Review an item as it was at the revision `seen`; with none, it must still be waiting."""
        with self.database.reading() as revision:
            found = self.queue.find_all([number], queued_by=seen)
        if not found:
            raise ConflictError(f"item {number} was changed or removed meanwhile")
        [(item, _)] = found
        if item.reviewed and seen is None:
            hint = "To review it again, name the `revision` that you saw."
            raise ConflictError(f"item {number} is reviewed already", hint=hint)
        [decision] = self._record(found, {number: verdict}, editor, seen or revision)
        if item.cleared:
            self.listing.restore(QueueSelection("cleared"), number=number)
        return decision

    def accept(
        self, keywords: Mapping[int, Sequence[str]], editor: str, seen: int | None
    ) -> list[Decision]:
        """Save items with these keywords beside their own, but for any that no longer wait."""
        with self.database.reading() as revision:
            found = self.queue.find_all(keywords, queued_by=seen)
        found = [(item, given) for item, given in found if not (item.reviewed or item.cleared)]
        verdicts = {
            item.number: Verdict(
                [*own.keywords, *keywords[item.number]], (), own.rejected, own.category
            )
            for (item, _), own in zip(found, self.as_they_stand(found), strict=True)
        }
        return self._record(found, verdicts, editor, seen or revision) if found else []

    def as_they_stand(self, found: Sequence[tuple[Item, Document]]) -> list[Document]:
        """What the archive holds outweighs what a file said, and after a review replaces it."""
        archived = {d.id: d for d in self._model.documents(item.id for item, _ in found)}
        labels = self._model.vocabulary().labels

        def as_it_stands(item: Item, given: Document) -> Document:
            held = archived.get(item.id) or Document()
            if item.reviewed:
                given = replace(given, keywords=(), rejected=(), category="")
            refused = labels(held.rejected)
            carried = labels([*held.keywords, *given.keywords], given.uris)
            kept = {key: label for key, label in carried.items() if key not in refused}
            refused |= {k: label for k, label in labels(given.rejected).items() if k not in kept}
            return replace(
                given,
                keywords=list(kept.values()),
                rejected=list(refused.values()),
                category=held.category or given.category,
            )

        return [as_it_stands(item, given) for item, given in found]

    def _record(
        self,
        found: Sequence[tuple[Item, Document]],
        verdicts: Mapping[int, Verdict],
        editor: str,
        seen: int,
    ) -> list[Decision]:
        said = [(item, given, verdicts[item.number]) for item, given in found]
        return self._model.learn(
            [
                replace(
                    given,
                    keywords=verdict.keywords,
                    rejected=verdict.rejected,
                    category=verdict.category,
                    cleared=[*given.cleared, *verdict.cleared],
                )
                for _, given, verdict in said
            ],
            editor=editor,
            added={item.id: verdict.added for item, _, verdict in said},
            given={item.id: [*given.keywords, *given.rejected] for item, given, _ in said},
            source={item.id: item.source for item, _, _ in said},
            seen=seen,
        )

    def _certainties(self, documents: Iterable[Document]) -> Iterable[float]:
        for result in self._model.suggest_many(documents, limit=_LEADING):
            yield round(sum(suggestion.score for suggestion in result) / _LEADING, 4)
