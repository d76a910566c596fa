"""An archive's index with its ranker: fitted once, then kept up by every decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from keywright.arrays import Sparse, Stored, grown, owners
from keywright.parallel import batches
from keywright.ranking import Ranker, probability
from keywright.records import Concept, Document, Progress, Result, quiet
from keywright.signals import decisions
from keywright.signals.spotting import Spotted
from keywright.signals.terms import Terms
from keywright.suggesting.candidates import Candidates, propose
from keywright.suggesting.explaining import reasons
from keywright.suggesting.index import Batch, Index
from keywright.suggesting.indexing import build_index, fit_linear
from keywright.suggesting.options import SuggestOptions
from keywright.suggesting.shortlist import Shortlist, results, says_something
from keywright.suggesting.training import tune_ranker

if TYPE_CHECKING:
    from keywright.suggesting.paper import PaperMethods

_SPARE = 20
"""Rows ranked beyond twice the limit, to fill the places of near-duplicates."""


@dataclass
class Suggester(Stored):
    LAYOUT: ClassVar[int] = 1
    """Raised with any change to the arrays, the text analysis or the shipped weights."""

    index: Index
    ranker: Ranker

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        concepts: Sequence[Concept] = (),
        progress: Progress = quiet,
    ) -> Self:
        index, examples = build_index(documents, concepts, progress)
        ranker = tune_ranker(index, examples, progress)
        progress("Weighing words for each keyword", 0.9)
        fit_linear(index, examples, np.ones(len(examples.documents), np.bool_))
        return cls(index, ranker)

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

    def suggest(self, documents: Sequence[Document], options: SuggestOptions) -> list[Result]:
        if not documents:
            return []
        batch = self.index.read(documents, options.language)
        rank = self._by_ranker if options.method == "auto" else self._by_paper
        rows, spotted, categories = rank(batch, options)
        said = says_something(batch.tokens, spotted)
        rows = rows.where((rows.score >= options.threshold) & said[owners(rows.offsets)])
        found = results(self.index, batch, spotted, rows, categories)
        if options.explain:
            suggestions = (suggestion for result in found for suggestion in result)
            for suggestion, why in zip(
                suggestions, reasons(self.index, batch, spotted, rows), strict=True
            ):
                suggestion.why = why
        return found

    def _finish(
        self, rows: Shortlist, batch: Batch, spotted: Spotted, options: SuggestOptions
    ) -> Shortlist:
        if options.closed:
            rows = rows.where(rows.keyword >= 0)
        rows = rows.best(2 * options.limit + _SPARE)
        return rows.without_repeats(self.index, batch.tokens, spotted, options.limit)

    def _by_ranker(
        self, batch: Batch, options: SuggestOptions
    ) -> tuple[Shortlist, Spotted, Sparse]:
        found = propose(self.index, batch, self.index.given_categories(batch.documents))
        chance = self._decided(found, probability(self.ranker.log_odds(found.features)))
        rows = Shortlist(found.offsets, found.keyword, found.phrase, chance)
        return self._finish(rows, batch, found.spotted, options), found.spotted, found.categories

    def _decided(self, found: Candidates, chance: np.ndarray) -> np.ndarray:
        index = self.index
        about = index.vocabulary.form, found.document, found.form
        if index.neighbours.size > index.fitted_neighbours:
            recent = decisions.closeness(
                found.near.where(found.near.items >= index.fitted_neighbours)
            )
            accepted = decisions.verdicts(recent, index.keywords_of, *about)
            floor = decisions.coined_chance(accepted, recent.sums(recent.weights)[found.document])
            coined = grown(index.fitted_uses, len(index.vocabulary) + 1)[found.keyword] == 0
            chance = np.maximum(chance, floor * (coined & (found.keyword >= 0)))
        if index.rejected_of.used:
            close = decisions.closeness(found.near)
            rejected, accepted = (
                decisions.verdicts(close, lists, *about)
                for lists in (index.rejected_of, index.keywords_of)
            )
            chance = decisions.after_rejections(chance, rejected, accepted)
        return chance

    @cached_property
    def _paper(self) -> "PaperMethods":
        from keywright.suggesting.paper import PaperMethods

        return PaperMethods(self.index)

    def _by_paper(self, batch: Batch, options: SuggestOptions) -> tuple[Shortlist, Spotted, Sparse]:
        from keywright.suggesting import paper

        index = self.index
        vectors, _ = index.terms.vectors(batch.bags)
        given = index.given_categories(batch.documents)
        categories = index.categories.predict(vectors, index.neighbours.nearest(vectors), given)
        mentions = index.vocabulary.mentions(batch.tokens)
        spotted = index.spot(
            batch, mentions, index.vocabulary.known[mentions.keyword], everything=True
        )

        def ranked(method: str) -> Shortlist:
            if method == "hybrid":
                lists = ranked("probability"), ranked("textrank")
                return paper.hybrid(*lists, options.limit, options.share)
            if method == "textrank":
                rows = paper.extracted(index, batch, spotted)
            elif method == "similarity":
                keywords = self._paper.by_similarity(batch, options.neighbours)
                rows = paper.recommended(index, spotted, keywords)
            else:
                keywords = self._paper.by_probability(batch, categories)
                rows = paper.recommended(index, spotted, keywords)
            return self._finish(rows, batch, spotted, options)

        return ranked(options.method), spotted, categories
