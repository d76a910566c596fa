"""An archive's index with its ranker: fitted once, then kept up by every decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from keywright.arrays import F32, Sparse, Stored, padded
from keywright.caching import cached_property
from keywright.parallel import batches
from keywright.ranking import Ranker, probability
from keywright.ranking.familiarity import FAMILIAR, STRANGE
from keywright.records import Concept, Document, Progress, Result, quiet
from keywright.retrieval.tfidf import Terms
from keywright.suggesting import decisions
from keywright.suggesting.candidates import Candidates, propose
from keywright.suggesting.explaining import reasons
from keywright.suggesting.index import Index, SuggestQuery
from keywright.suggesting.indexing import build_index, refit_signals
from keywright.suggesting.options import SuggestOptions
from keywright.suggesting.shortlist import Shortlist, new_places, results
from keywright.suggesting.training import tune_ranker

if TYPE_CHECKING:
    from keywright.suggesting.paper.hybrid import PaperMethods

_COINED_ENOUGH = 30
_LEAST_TRUST = 0.45, 0.05
"""In what the text holds, and in what it lacks."""
_DOUBT, _CEILINGS = (0, FAMILIAR, 0.7), (0.1, 0.45, 1)
"""By a text's familiarity, the most that a keyword which it lacks can score."""


@dataclass
class Suggester(Stored):
    """The part of a model that suggests keywords. It reads no file and knows no revision."""

    LAYOUT: ClassVar[int] = 8

    index: Index
    ranker: Ranker
    closed_ranker: Ranker  # the same, or one as good that needs no phrases extracted
    biases: F32  # what the ranker over- or underrates each keyword by

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        concepts: Sequence[Concept] = (),
        progress: Progress = quiet,
    ) -> Self:
        """The suggester for an archive and a vocabulary, either of which may be empty."""
        training = build_index(documents, concepts, progress)
        tuned = tune_ranker(training, progress)
        progress("Weighing words for each keyword", 0.9)
        refit_signals(training, training.index.neighbours.present)
        return cls(training.index, *tuned)

    @property
    def statistics(self) -> Terms:
        """How many of the archive's documents hold each word."""
        return self.index.terms

    def learn(self, removed: Sequence[Document], added: Sequence[Document]) -> None:
        """Forget documents, as they were given, and take in others. Nothing is refitted."""
        self.__dict__.pop("_paper", None)
        for batch in batches(removed):
            self.index.remove(batch)
        for batch in batches(added):
            self.index.add(batch)

    def suggest(
        self, documents: Sequence[Document], options: SuggestOptions, spare: int = 0
    ) -> list[Result]:
        """A result for each document of a batch, with `spare` suggestions beyond the limit."""
        if not documents:
            return []
        index, auto = self.index, options.method == "auto"
        ranker = self.closed_ranker if options.closed else self.ranker
        batch = index.read(documents, options, extract=not auto or "extraction" in ranker.names)
        given, limit = index.given_categories(documents), options.limit
        if auto:
            query = SuggestQuery(index, batch, given, limit if index.wants_more(options) else None)
            found = propose(query, limit + min(len(options.blocked) + spare, limit), options.closed)
            every = self._scored(query, found, ranker).allowed(query, options)
            rows = every.chosen(query, limit, spare, new_places(limit))
        else:
            query = SuggestQuery(index, batch, given, phrases=len(batch.log_odds))
            deeper = replace(options, limit=limit + spare)
            rows = self._paper.ranked(query, deeper).allowed(query, options)
        shown = results(query, rows)
        if options.explain:
            whys = reasons(query, rows)
            for suggestion in (suggestion for result in shown for suggestion in result):
                suggestion.why = next(whys)
        return shown

    @cached_property
    def _paper(self) -> "PaperMethods":
        from keywright.suggesting.paper.hybrid import PaperMethods  # only these need SciPy

        return PaperMethods(self.index)

    def _scored(self, query: SuggestQuery, found: Candidates, ranker: Ranker) -> Shortlist:
        bias = padded(self.biases, 0).take(found.bias, mode="clip")
        chance = probability(ranker.log_odds(found.features) + bias + self._by_the_text(found))
        if query.reading:
            at = np.flatnonzero(found.keyword >= 0)
            known = Sparse.of(len(query.near), found.document[at], found.keyword[at], chance[at])
            chance[at] = np.minimum(chance[at], query.reading.ceilings(known))
        chance = self._after_decisions(query, found, self._trusted(query, found, chance))
        return Shortlist(found.offsets, found.keyword, found.phrase, chance)

    def _trusted(self, query: SuggestQuery, found: Candidates, chance: F32) -> F32:
        """The chances, lowered where they rest on the habits of an archive unlike the text."""
        if not self.index.tagged or not np.count_nonzero(query.familiarity < _DOUBT[-1]):
            return chance
        keywords, present = self.index.keywords, found.phrase >= 0
        familiarity = query.familiarity[found.document]
        trust = np.clip(familiarity / (2 * STRANGE), np.where(present, *_LEAST_TRUST), 1)
        # A keyword that the text lacks is no likelier than that the text belongs here at all.
        ceiling = np.where(present, 1, np.interp(familiarity, _DOUBT, _CEILINGS))
        lowered = chance * trust / (1 + chance * trust * (1 / ceiling - 1))
        # A vocabulary speaks for itself, where the text names a concept or no document has it.
        listed = padded(keywords.listed, False)[found.keyword]
        unused = padded(keywords.uses, 0)[found.keyword] == 0
        return np.where(listed & (present | unused), chance, lowered).astype(np.float32)

    def _by_the_text(self, found: Candidates) -> F32:
        """Until the editors have coined enough keywords, the text alone orders the new phrases."""
        coined = np.count_nonzero(self.index.keywords.uses == 1)
        behind, new = np.zeros(len(found.keyword), np.float32), found.keyword < 0
        np.log(found.features["extraction against best"], out=behind, where=new)
        return behind / np.float32(1 + coined / _COINED_ENOUGH)

    def _after_decisions(self, query: SuggestQuery, found: Candidates, chance: F32) -> F32:
        index, fitted = self.index, self.index.fitted_neighbours
        if index.neighbours.size == fitted and not index.rejected_of.used:
            return chance
        about = index.keywords.form, found.document, found.form
        close = decisions.by_worth(query.precedents)
        recent = close.where(close.items >= fitted)
        fresh = decisions.verdicts(recent, index.keywords_of, *about)
        known = found.keyword >= 0
        coined = known & (index.uses_at_fit(found.keyword) == 0)
        chance = np.maximum(chance, coined * decisions.coined_chance(fresh, recent, found.document))
        chance = np.maximum(chance, known * decisions.settled_chance(fresh))
        rejected = decisions.verdicts(close, index.rejected_of, *about)
        accepted = decisions.verdicts(close, index.keywords_of, *about)
        return np.asarray(chance * decisions.lowering(rejected, accepted, fitted), np.float32)
