"""The subjects of a whole collection and of each chapter, and a draft subject index."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keywright.arrays import I64, U64, Array, greatest, group, mix
from keywright.caching import cached_property
from keywright.collection.choosing import varied
from keywright.collection.keyphrases import Keyphrases
from keywright.collection.outline import Chapter, title_of
from keywright.collection.results import Listing, Subject
from keywright.records import Document, Related, keyword_key

_REFERENCES = 5
_TITLE_SHARE = 0.6
"""Of the leading subject's weight, the least for a phrase of the title that the book takes up."""
_WORDS_A_REFERENCE = 120
"""An index has about four references to a page of 500 words."""
_MOST_INDEX_REFERENCES = 8
_DEFINED = 0.5
"""The least worth of a reference to a definition: that of a section's leading subject."""


@dataclass(frozen=True)
class SubjectFinder:
    """Sums the documents' keyphrases over a collection, or a part of it."""

    documents: Sequence[Document]
    keyphrases: Keyphrases
    chapters: Sequence[Chapter] = ()

    @cached_property
    def weight(self) -> Array:
        """(rows) how much a document makes of a phrase."""
        return self.keyphrases.chance * np.log2(1 + self.keyphrases.count)

    @cached_property
    def total(self) -> Array:
        """(phrases) the same over the whole collection."""
        return np.bincount(self.keyphrases.phrase, self.weight)

    @cached_property
    def _chapter(self) -> I64:
        """(documents) positions in `chapters`."""
        chapter = np.zeros(len(self.documents), np.int64)
        for number, each in enumerate(self.chapters):
            chapter[each.sections] = number
        return chapter

    @cached_property
    def _titles(self) -> list[str]:
        """Each document's title, after its chapter's where a book has several of that title."""
        titles = list(map(title_of, self.documents))
        uses = Counter(titles)
        for chapter in self.chapters:
            for at in chapter.sections:
                if uses[titles[at]] > 1 and titles[at] != chapter.title:
                    titles[at] = f"{chapter.title} › {titles[at]}"
        return titles

    def whole(self, limit: int, in_title: U64) -> list[Subject]:
        """The leading subjects. `in_title` has the keys of the phrases in a book's title."""
        found, total = self.keyphrases, self.total
        if self.chapters:  # what runs through a book counts for more than one chapter's theme
            holding = group(mix(found.phrase, self._chapter[found.document])).first
            total = total * np.sqrt(np.bincount(found.phrase[holding]))
        taken_up = np.isin(found.keys, in_title) & (np.bincount(found.phrase) > 1)
        total = np.maximum(total, taken_up * _TITLE_SHARE * total.max(initial=0))
        return self._subjects(np.arange(len(total)), total, limit, None)

    def of_chapter(self, chapter: Chapter, limit: int) -> Listing:
        """The subjects that set a chapter apart: each weighs by the chapter's share of it."""
        rows = self.keyphrases.rows_in(np.array(chapter.sections))
        phrases, of = np.unique(self.keyphrases.phrase[rows], return_inverse=True)
        own = np.bincount(of, self.weight[rows])
        subjects = self._subjects(phrases, own * own / self.total[phrases], limit, chapter.sections)
        return Listing(chapter.id, subjects, title=chapter.title)

    def index(self) -> list[Subject]:
        """The terms that sections define or dwell on, each with those that make most of it."""
        found = self.keyphrases
        most = greatest(self.weight, found.phrase, len(self.total))
        # A term is looked up where it is treated, not wherever it is used.
        worth = self.weight * np.sqrt(self.weight / most[found.phrase])
        # What a book defines is one of its terms, there above all.
        is_term = np.bincount(found.phrase, found.defined)[found.phrase] > 0
        worth = np.maximum(worth * (1 + is_term), _DEFINED * found.defined)
        fewest = 2 * len(self.documents) + 8
        rows = np.argsort(-worth, kind="stable")[: max(found.words // _WORDS_A_REFERENCE, fewest)]
        worth = worth / (worth.max(initial=0) or 1)
        cited: dict[int, list[int]] = {}
        for row in rows.tolist():
            cited.setdefault(int(found.phrase[row]), []).append(row)
        entries = [
            self._subject(phrase, worth[own[0]], np.sort(own[:_MOST_INDEX_REFERENCES]), len(own))
            for phrase, own in cited.items()
        ]
        return sorted(entries, key=lambda entry: alphabetical(entry.keyword))

    def _subjects(
        self, phrases: Array, weights: Array, limit: int, within: Sequence[int] | None
    ) -> list[Subject]:
        found, subjects = self.keyphrases, []
        for at, score in varied(weights, lambda at: found.wording(phrases[at]), limit):
            rows = found.rows_of(phrases[at])
            rows = rows if within is None else rows[np.isin(found.document[rows], within)]
            rows = rows[np.argsort(-self.weight[rows], kind="stable")]
            rows = rows[found.treated[rows]] if found.treated[rows].any() else rows[:1]
            subjects.append(self._subject(phrases[at], score, rows[:_REFERENCES], len(rows)))
            if self.chapters and within is None:
                subjects[-1].by_chapter = self._by_chapter(phrases[at])
        return subjects

    def _by_chapter(self, phrase: int) -> list[float]:
        rows = self.keyphrases.rows_of(phrase)
        chapter = self._chapter[self.keyphrases.document[rows]]
        weights = np.bincount(chapter, self.weight[rows], len(self.chapters))
        return list((weights / weights.max()).round(2).tolist())

    def _subject(self, phrase: int, score: float, rows: I64, documents: int) -> Subject:
        found = self.keyphrases
        references = [
            Related(
                self.documents[at].id, round(chance, 4), self._titles[at], self.documents[at].url
            )
            for at, chance in zip(found.document[rows], found.chance[rows].tolist(), strict=True)
        ]
        keyword = found.wording(phrase)
        return Subject(keyword, round(float(score), 4), documents=documents, references=references)


def alphabetical(term: str) -> bytes:
    """A sort key that ignores case, accents and opening marks.

    GB 18030 has the 3,755 commonest Chinese characters in the order of their pinyin.
    """
    letters = unicodedata.normalize("NFKD", keyword_key(term))
    return "".join(c for c in letters if c.isalnum() or c == " ").encode("gb18030", "ignore")
