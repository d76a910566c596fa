"""The steps from a batch of articles and their comments to their readers' interests."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Literal, get_args

from keywright.arrays import offsets_of
from keywright.errors import A_COUNT, A_LIST, A_SHARE, AN_OPEN_MODEL, check, one_of
from keywright.ranking import Ranker, as_shown, probability
from keywright.ranking.word_lists import WordLists
from keywright.readers.comments.small_talk import opinions
from keywright.readers.comments.threads import Threads
from keywright.readers.evidence import as_interests
from keywright.readers.interestfinder.equations import Parameters
from keywright.readers.interestfinder.settings import Setting, rank_terms
from keywright.readers.ranking.candidates import CANDIDATES, InterestCandidates
from keywright.readers.ranking.choosing import choose
from keywright.readers.ranking.comment_statistics import CommentStatistics
from keywright.readers.related.external import Outside, externals, paper_externals
from keywright.readers.related.further_reading import add_reading
from keywright.readers.related.query import Leads, Query
from keywright.readers.results import Interests
from keywright.readers.selection import Selection
from keywright.readers.site import Site
from keywright.records import Archive, Document
from keywright.text.scripts import unreadable

Method = Literal["auto", "interestfinder"]


@dataclass(frozen=True, kw_only=True)
class Finder:
    """Gives a batch of documents' `Interests`. `InterestArguments` tells what its fields mean."""

    model: Archive | None = None
    external: Archive | None = None
    limit: int = 10
    threshold: float = 0.0
    reading: int = 5
    method: Method = "auto"
    candidates: Setting = "pn+wn"
    parameters: Parameters = field(default_factory=Parameters)
    language: str | None = None
    terms: Sequence[str] = ()
    stop_words: Sequence[str] = ()

    def __post_init__(self) -> None:
        check(
            self,
            limit=A_COUNT,
            threshold=A_SHARE,
            reading=(lambda count: count >= 0, "Ask for 0 documents or more."),
            method=one_of(get_args(Method)),
            candidates=one_of(get_args(Setting)),
            terms=A_LIST,
            stop_words=A_LIST,
            model=AN_OPEN_MODEL,
            external=AN_OPEN_MODEL,
        )

    def __call__(self, documents: Sequence[Document]) -> list[Interests]:
        site: Site | None = None
        if self.model:
            with self.model.part("readers") as site:
                pass  # nothing changes it, so threads may use it side by side
        blocked = self.model.vocabulary().blocked_names if self.model else ()
        lists = WordLists.of(self.terms, self.stop_words, self.model)
        read = partial(Threads.read, documents, self.language, blocked=blocked, lists=lists)
        threads = read(site.language if site else None)
        ranked, readable = self._ranked(threads, site), ~unreadable(threads.tokens, documents)
        wanted = as_shown(ranked.score) >= self.threshold
        ranked = ranked.where(wanted & readable[ranked.document])
        found = as_interests(threads, ranked)
        results = [
            Interests(document.id, found[first:end], opinions=said)
            for document, (first, end), said in zip(
                documents, pairwise(ranked.offsets.tolist()), opinions(threads), strict=True
            )
        ]
        if site:
            for result, reactions in zip(results, site.reactions.of(threads.tokens), strict=True):
                result.reactions = reactions
        if self.model and self.reading:
            with self.model.part("search") as index:
                query = Query(threads, self.model, index)
                add_reading(results, query, [query.leads(ranked, found)], self.reading)
        if self.external:
            with self.external.part("search") as index:
                if threads.stemming != {index.terms.language}:
                    threads = read(index.terms.language)
                query = Query(threads, self.external, index, outside=True)
                leads = [query.leads(ranked, found), self._outside(results, query, ranked)]
                add_reading(results, query, leads, self.reading)
        return results

    def _ranked(self, threads: Threads, site: Site | None) -> Selection:
        if self.method == "interestfinder":
            with self.model.part("search") if self.model else nullcontext() as index:
                terms = index.terms if index else None
                return rank_terms(threads, self.candidates, self.parameters, terms, self.limit)
        candidates = InterestCandidates.of(threads, max(CANDIDATES, 4 * self.limit))
        statistics = site.statistics if site else CommentStatistics()
        features = candidates.describe() | candidates.describe_site(statistics)
        ranker = site.ranker if site else Ranker.shipped("interests")
        return choose(candidates, probability(ranker.log_odds(features)), self.limit)

    def _outside(self, results: Sequence[Interests], query: Query, inside: Selection) -> Leads:
        """Give the results their external interests."""
        subjects = Outside(query, [self.limit * bool(result) for result in results], self.threshold)
        if self.method == "interestfinder":
            leads = paper_externals(subjects, inside, self.parameters)
        else:
            leads = externals(subjects)
        bounds = pairwise(offsets_of(leads.article, len(results)).tolist())
        for result, (first, end) in zip(results, bounds, strict=True):
            result.external = leads.interests[first:end]
        return leads
