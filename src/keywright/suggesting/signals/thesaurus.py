"""An imported vocabulary as evidence: its wordings, and what a concept's neighbours lend it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

import numpy as np

from keywright.arrays import U64, greatest
from keywright.records import Concept
from keywright.suggesting.keywords import Keywords, Mentions
from keywright.suggesting.signals.protocol import Proposed, Signal
from keywright.suggesting.thesaurus.coverage import Coverage
from keywright.suggesting.thesaurus.hierarchy import Hierarchy
from keywright.suggesting.thesaurus.senses import Senses, in_own_language
from keywright.suggesting.thesaurus.wordings import WordingKind, Wordings

if TYPE_CHECKING:
    from keywright.suggesting.index import Analysed

_SHAPE = ("broader links", "narrower links", "related links", "concepts below", "concepts above")
_LENDERS, _FAINT = 12, 1e-3


@dataclass
class Thesaurus(Signal):
    """Fitted to the vocabulary alone. With none it is empty and false, and adds no columns."""

    concepts: int = 0
    linked: float = 0.0  # the share of them that have a broader one
    languages: U64 = field(default_factory=lambda: np.zeros(0, np.uint64))  # by keyword, as bits
    senses: Senses = field(default_factory=Senses)
    coverage: Coverage = field(default_factory=Coverage)
    hierarchy: Hierarchy = field(default_factory=Hierarchy)
    uris: list[str] = field(default_factory=list)  # by keyword

    def __bool__(self) -> bool:
        return self.concepts > 0

    @property
    def ranker(self) -> str:
        """The name of the shipped ranker that knows the columns that an archive then has."""
        return "thesaurus" if self else "suggesting"

    @classmethod
    def of(cls, concepts: Sequence[Concept], keywords: Keywords, given: int) -> Self:
        """For concepts that are among the `keywords`, of which documents carry the first `given`.

        Concepts that say no more than the archive does, as merged keywords, make no thesaurus.
        """
        numbers, size = keywords.names.numbers([[c.label] for c in concepts]).items, len(keywords)
        telling = any(c.translations or c.broader or c.related for c in concepts)
        if not (telling or (numbers >= given).any()):
            return cls()
        wordings = Wordings.of(concepts, numbers)
        if not wordings.text:
            return cls()
        names, languages = wordings.kind <= int(WordingKind.SYNONYM), np.zeros(size, np.uint64)
        bits = np.uint64(1) << wordings.language[names].astype(np.uint64)
        np.bitwise_or.at(languages, wordings.keyword[names], bits)
        hierarchy = Hierarchy.fit(concepts, numbers, size)
        analysed = wordings.by_language(keywords.language)
        uris = dict(zip(numbers.tolist(), (concept.uri for concept in concepts), strict=True))
        return cls(
            len(concepts),
            float(np.mean(hierarchy.shape[numbers, 0] > 0)),
            languages,
            Senses.fit(wordings, analysed, keywords.language),
            Coverage.fit(wordings, analysed, size),
            hierarchy,
            [uris.get(number, "") for number in range(size)],
        )

    def mentions(self, batch: "Analysed", language: str) -> Mentions | None:
        """Where an archive in that `language` names concepts, with no regard to their sense."""
        if not self:
            return None
        own = in_own_language(batch.tokens, batch.documents, language)
        named = self.senses.named(batch.tokens, own, self.languages)
        return Mentions(named.start, named.end, named.keyword)

    def describe(self, proposed: Proposed) -> None:
        query, keywords, columns = proposed.query, proposed.keywords, proposed.of_keywords
        if (reading := query.reading) is None:
            return
        columns |= reading.covered(keywords) | reading.naming(keywords)
        evidence, promise = reading.evidence, columns["wording promise"]
        best = greatest(evidence.weights, evidence.rows, len(evidence), 0.02)
        total = evidence.sums(evidence.weights) + 0.02
        columns["wording promise against best"] = np.minimum(promise / best[keywords.rows], 2)
        lent = evidence.weighted(evidence.weights / np.sqrt(best * total)[evidence.rows])
        learned = (columns["votes"] + np.maximum(columns["margin"], 0)) ** 2 / 4
        examples = keywords.weighted(learned).where(learned > _FAINT)
        for source, lenders in (("words", lent), ("examples", examples)):
            support = self.hierarchy.support(lenders.best(_LENDERS), keywords)
            columns |= {f"{source} of {link}": np.sqrt(each) for link, each in support.items()}
        uses = query.index.keywords.uses
        columns["uses around"] = np.log1p(self.hierarchy.mean_around(uses, keywords))
        at = np.minimum(keywords.items, len(self.languages))
        columns |= dict(zip(_SHAPE, self.hierarchy.shape[at].T, strict=True))
        columns["concept"] = query.index.keywords.listed[keywords.items]
        proposed.of_documents |= {
            "best wording promise": best,
            "total wording promise": np.log1p(total),
            "vocabulary size": np.full(len(best), np.log(np.clip(self.concepts, 30, 30_000))),
            "share linked": np.full(len(best), self.linked),
        }
