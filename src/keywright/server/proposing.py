"""Proposed merges that stay at hand while an editor works through them."""

import threading
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from keywright.model import Model, Proposal
from keywright.model.parts import SUGGESTER
from keywright.records import keyword_key
from keywright.store import fits
from keywright.store.database import Database


@dataclass(frozen=True, slots=True)
class _Search:
    """One search of the archive for pairs, with what it had to go on."""

    archive: tuple[int, int]
    """The revisions of the last import and the last fit."""
    labels: frozenset[str]
    declined: frozenset[frozenset[str]]
    proposals: list[Proposal]

    def covers(self, labels: Collection[str], declined: Collection[frozenset[str]]) -> bool:
        """Whether keywords and pairs have only dropped out since, and no keyword needs another."""
        orphaned = any(p.keyword in labels and p.into not in labels for p in self.proposals)
        return self.labels.issuperset(labels) and self.declined.issubset(declined) and not orphaned


class Proposals:
    """Finding pairs reads every text, so after a merge or a refusal the last list is sifted."""

    def __init__(self, model: Model, database: Database, unpublished: bool) -> None:
        self._model = model
        self._database = database
        self._unpublished = unpublished
        self._lock = threading.Lock()
        self._last: _Search | None = None

    def current(self) -> list[Proposal]:
        """The open proposals. A new keyword, an import or a refit brings a new search."""
        with self._lock:
            keywords = self._model.keywords(unpublished=self._unpublished)
            counts = {each.label: each.documents for each in keywords if not each.blocked}
            declined = frozenset(self._model.vocabulary().declined)
            last, archive = self._last, self._archive()
            if not (last and last.archive == archive and last.covers(counts, declined)):
                found = self._model.propose_merges(unpublished=self._unpublished)
                last = self._last = _Search(archive, frozenset(counts), declined, found)
        return _sifted(last.proposals, counts, declined)

    def _archive(self) -> tuple[int, int]:
        with self._database.reading():
            fit = fits.find(self._database, SUGGESTER)
            return self._database.revision("imported"), fit.revision if fit else 0


def _sifted(
    proposals: list[Proposal], counts: Mapping[str, int], declined: Collection[frozenset[str]]
) -> list[Proposal]:
    return [
        replace(p, documents=counts[p.keyword], into_documents=counts[p.into])
        for p in proposals
        if p.keyword in counts and p.into in counts
        if frozenset(map(keyword_key, (p.keyword, p.into))) not in declined
    ]
