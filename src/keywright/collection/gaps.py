"""What a site's readers raise across it, and which of those subjects no article covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keywright.arrays import U64, Array, Mask, offsets_of
from keywright.caching import cached_property
from keywright.collection.choosing import varied
from keywright.collection.discussion import Discussion
from keywright.collection.keyphrases import commonest
from keywright.collection.results import Quote, Raised
from keywright.ranking import Ranker, probability
from keywright.ranking.word_lists import NO_LISTS, WordLists
from keywright.readers.comments.threads import Threads
from keywright.readers.evidence import as_interests
from keywright.readers.related.search_index import SearchIndex
from keywright.readers.selection import Selection
from keywright.records import Document, Related
from keywright.retrieval.tfidf import count_terms
from keywright.text import analyse, find_phrases

FEWEST_THREADS = 10
_LEAST_RAISED, _LEAST_GAP = 0.2, 0.11
"""The chance of being a subject that a phrase needs."""
_LEAST_DEMAND = 0.35
"""The least for a gap of that chance times the evidence that readers want it."""
_KEPT_UP = 3
"""Readers keep raising what so many threads hold."""
_HOST = re.compile(r"[a-z\d.-]+\.(com|org|edu|gov|cn|de|fr|uk)")
"""A reader who types an address gives a link, and raises no subject."""
_DOUBTFUL = -4.8
"""Below these log-odds in a comment, the extractor's doubt of a phrase counts again."""
_PART = 0.8
"""A phrase that so often lies in a longer one is only a part of that."""
_EXAMPLES, _QUOTES, _NEAREST = 6, 3, 3
_LEAST_COSINE, _BUDGET = 0.05, 100_000


@dataclass(frozen=True)
class GapFinder:
    """Ranks the phrases that several of a site's threads hold."""

    documents: Sequence[Document]
    discussion: Discussion
    keywords: U64  # the keys of the articles' own keywords
    language: str | None
    lists: WordLists = NO_LISTS

    @cached_property
    def keys(self) -> U64:
        """The phrases to choose among."""
        return self.discussion.shared()

    @cached_property
    def chance(self) -> Array:
        """For each, that the site's editors would make it a title's subject or a tag."""
        features = self.discussion.describe(self.keys)
        # Three sites do not teach the ranker that a word which opens comments addresses the author.
        prior = -2 * features["opens comment"] ** 2 - 3 * (features["lengthened"] > _PART)
        prior += np.minimum(features["keyphrase"] - _DOUBTFUL, 0)
        chance = probability(Ranker.shipped("gaps").log_odds(features) + prior)
        return np.asarray(chance * (1 - features["small talk"]))

    @cached_property
    def uncovered(self) -> Mask:
        """For each, whether no article is titled or tagged with it, or dwells on it."""
        return ~(self.discussion.covered(self.keys) | np.isin(self.keys, self.keywords))

    def raised(self, limit: int) -> list[Raised]:
        """The subjects that most threads hold. The score is the share of the threads."""
        threads = self.discussion.counts(self.keys)[0]
        found = self._chosen(threads * self.chance**2 * (self.chance >= _LEAST_RAISED), limit)
        shares = (replace(r, score=round(r.threads / self.discussion.threads, 4)) for r in found)
        return sorted(shares, key=lambda raised: -raised.score)

    def gaps(self, limit: int) -> list[Raised]:
        """The uncovered subjects that are the likeliest to deserve an article."""
        threads, _, asked = self.discussion.counts(self.keys)
        weights = self.chance * (threads - _KEPT_UP / 2) ** 0.7 * (1 + 3 * asked / (threads + 1))
        # What the site's authors touch on now and then is within its field.
        weights *= (1 + self.discussion.mentions(self.keys)) ** 0.3
        eligible = self.uncovered & (threads >= _KEPT_UP) & (self.chance >= _LEAST_GAP)
        eligible &= weights >= _LEAST_DEMAND
        found = self._chosen(weights * eligible, limit)
        for gap, nearest in zip(found, self._nearest(found), strict=True):
            gap.nearest = nearest
        return found

    def _chosen(self, weights: Array, limit: int) -> list[Raised]:
        best = np.argsort(-weights, kind="stable")[: min(3 * limit, np.count_nonzero(weights))]
        found = self._quoted(self.keys[best])
        weights = weights[best] * [bool(r.quotes) and not _HOST.fullmatch(r.keyword) for r in found]
        chosen = varied(weights, lambda at: found[at].keyword, limit)
        return [replace(found[at], score=round(score, 4)) for at, score in chosen]

    def _quoted(self, keys: U64) -> list[Raised]:
        """Each phrase as readers write it, from a second reading of a few of its comments."""
        if not len(keys):
            return []
        examples = self.discussion.examples(keys, _EXAMPLES)
        articles = [self.documents[at] for own in examples for at, _ in own]
        comments = [self.documents[at].comments[n] for own in examples for at, n in own]
        owner = np.arange(len(keys)).repeat(list(map(len, examples)))
        threads = Threads.read(
            [Document(comments=[text]) for text in comments], None, self.language, lists=self.lists
        )
        phrases = find_phrases(threads.tokens)
        sought = phrases.key == keys[owner].repeat(np.diff(phrases.offsets))
        rows = Selection.best(phrases, sought.astype(np.float32), 1)
        said = list(zip(as_interests(threads, rows), rows.document.tolist(), strict=True))
        bounds, found = offsets_of(owner[rows.document], len(keys)), []
        for at, counts in enumerate(self.discussion.counts(keys).T.astype(int).tolist()):
            own = said[bounds[at] : bounds[at + 1]]
            quotes: dict[str, Quote] = {}
            for interest, n in own:
                quotes.setdefault(interest.quote, Quote(interest.quote, *_named(articles[n])))
            raised = Raised(commonest([interest.keyword for interest, _ in own] or [""]), 0)
            raised.threads, raised.comments, raised.questions = counts
            raised.quotes = list(quotes.values())[:_QUOTES]
            found.append(raised)
        return found

    def _nearest(self, gaps: Sequence[Raised]) -> list[list[Related]]:
        """The articles most like each gap and what readers said of it."""
        if not gaps:
            return []
        numbered = enumerate(self.documents)
        index = SearchIndex.fit([Document(d.text, d.title, str(at)) for at, d in numbered])
        queries = [
            Document(" ".join(quote.text for quote in gap.quotes), f"{gap.keyword}. " * 20)
            for gap in gaps
        ]
        tokens = analyse(queries, stemming=index.terms.language)
        near = index.vectors.nearest(index.terms.vectors(count_terms(tokens))[0], _NEAREST, _BUDGET)
        near = near.where(near.weights >= _LEAST_COSINE)
        found: list[list[Related]] = [[] for _ in gaps]
        for row, at, cosine in zip(near.rows, near.items, near.weights.tolist(), strict=True):
            article = self.documents[at]
            found[row].append(Related(article.id, round(cosine, 4), article.title, article.url))
        return found


def _named(article: Document) -> tuple[str, str, str]:
    return article.id, article.title, article.url
