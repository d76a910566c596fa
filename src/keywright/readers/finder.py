"""The steps from a batch of articles and their comments to their readers' interests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from os import PathLike
from typing import Literal, get_args

import numpy as np

from keywright.errors import A_COUNT, A_SHARE, check, one_of
from keywright.ranking import Ranker, probability
from keywright.readers.comments.small_talk import opinions
from keywright.readers.comments.threads import Threads
from keywright.readers.evidence import Ranked, as_interests
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import Setting, rank_terms
from keywright.readers.ranking.choosing import choose
from keywright.readers.ranking.comment_statistics import Uptake
from keywright.readers.ranking.subjects import CANDIDATES, Subjects, read_threads
from keywright.readers.related.external import externals, paper_externals
from keywright.readers.related.further_reading import further_reading, merged
from keywright.readers.related.query import Enquiry
from keywright.readers.results import Interest, Interests
from keywright.readers.site import Archive, Site, site_of
from keywright.records import Document
from keywright.text import analyse, variant_keys

Method = Literal["auto", "interestfinder"]


@dataclass(frozen=True, kw_only=True)
class Finder:
    model: Archive | None = None
    external: Archive | None = None
    limit: int = 10
    threshold: float = 0.0
    reading: int = 5
    method: Method = "auto"
    candidates: Setting = "pn+wn"
    parameters: Parameters = field(default_factory=Parameters)
    language: str | None = None

    def __post_init__(self) -> None:
        opened = (lambda model: not isinstance(model, str | PathLike), "Give Model.open(folder).")
        check(
            self,
            limit=A_COUNT,
            threshold=A_SHARE,
            reading=(lambda count: count >= 0, "Ask for 0 documents or more."),
            method=one_of(get_args(Method)),
            candidates=one_of(get_args(Setting)),
            model=opened,
            external=opened,
        )

    def __call__(self, documents: Sequence[Document]) -> list[Interests]:
        with site_of(self.model) as site:
            threads = read_threads(documents, self.language, site.language if site else None)
            results = self._inside(documents, threads, site)
            if self.model and site:
                for result, reactions in zip(
                    results, site.reactions.of(documents, site.language), strict=True
                ):
                    result.reactions = reactions
                if self.reading:
                    enquiry = Enquiry(
                        documents, threads.tokens, self.model, site.library(self.model)
                    )
                    self._add_reading(results, enquiry, "archive")
        with site_of(self.external) as site:
            if self.external and site:
                tokens = analyse(
                    documents, language=self.language, stemming=site.language, comments=True
                )
                self._add_outside(
                    results, Enquiry(documents, tokens, self.external, site.library(self.external))
                )
        return results

    def _inside(
        self, documents: Sequence[Document], threads: Threads, site: Site | None
    ) -> list[Interests]:
        found = self._allowed(as_interests(threads, self._ranked(threads, site)))
        return [
            Interests(document.id, interests, opinions=said)
            for document, interests, said in zip(documents, found, opinions(threads), strict=True)
        ]

    def _ranked(self, threads: Threads, site: Site | None) -> Ranked:
        limit = self._depth()
        if self.method == "interestfinder":
            terms = site.library(self.model).terms if site and self.model else None
            return rank_terms(threads, self.candidates, self.parameters, terms, limit)
        subjects = Subjects.of(threads, max(CANDIDATES, 4 * limit))
        features = subjects.describe() | subjects.describe_uptake(site.uptake if site else Uptake())
        ranker = site.ranker if site else Ranker.shipped("interests")
        return choose(subjects, probability(ranker.log_odds(features)), limit)

    def _add_outside(self, results: Sequence[Interests], enquiry: Enquiry) -> None:
        if self.method == "interestfinder":
            inside = [result.keywords for result in results]
            found = paper_externals(enquiry, inside, self.parameters, self._depth())
        else:
            found = externals(enquiry, self._depth())
        for result, interests in zip(results, self._allowed(found), strict=True):
            result.external = interests if result.keywords else []
        if self.reading:
            self._add_reading(results, enquiry, "outside")

    def _add_reading(
        self, results: Sequence[Interests], enquiry: Enquiry, source: Literal["archive", "outside"]
    ) -> None:
        interests = [[*result.keywords, *result.external] for result in results]
        found = further_reading(enquiry, interests, self.reading, source)
        for result, links in zip(results, found, strict=True):
            result.reading = merged([*result.reading, *links], self.reading)

    def _blocked(self) -> list[str]:
        return list(self.model.vocabulary().blocked.values()) if self.model else []

    def _depth(self) -> int:
        """How many to rank so that `limit` are left when the blocked ones are out."""
        return self.limit + min(len(self._blocked()), 3 * self.limit)

    def _allowed(self, found: list[list[Interest]]) -> list[list[Interest]]:
        """Without those under the threshold, and those that the model's editors have blocked."""
        barred: set[str] = set()
        if blocked := self._blocked():
            shown = list({interest.keyword for own in found for interest in own})
            barred.update(compress(shown, np.isin(variant_keys(shown), variant_keys(blocked))))
        return [
            [i for i in own if i.score >= self.threshold and i.keyword not in barred][: self.limit]
            for own in found
        ]
