"""One pass over a collection, which counts all that an overview is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from keywright.arrays import U64
from keywright.collection.discussion import ArticlePhrases, CommentPhrases, Discussion
from keywright.collection.keyphrases import Keyphrases, for_overview
from keywright.extraction.extractor import Extractor
from keywright.ranking.blocking import is_blocked
from keywright.readers.comments.threads import Threads
from keywright.records import Document, Progress


@dataclass(frozen=True)
class Counted:
    """What one batch adds. It has `phrases` if any article of the collection has comments."""

    documents: int
    keyphrases: Keyphrases
    phrases: tuple[CommentPhrases, ArticlePhrases] | None


@dataclass(frozen=True)
class Survey:
    """Counts a batch of documents, here or in a worker."""

    extractor: Extractor
    language: str
    discussed: bool  # whether the collection has comments
    blocked: tuple[str, ...] = ()
    sought: U64 = field(default_factory=lambda: np.zeros(0, np.uint64))  # wherever they occur
    indexed: bool = False  # whether the collection is to have a subject index

    def __call__(self, documents: Sequence[Document]) -> list[Counted]:
        found, phrases = for_overview(self.extractor, documents), None
        if self.discussed:
            # An article is read again only beside its comments, to tell what they quote of it.
            given = [d if d.comments else replace(d, title="", text="") for d in documents]
            threads = Threads.read(
                given,
                self.extractor.language,
                self.language,
                self.blocked,
                self.extractor.word_lists,
            )
            phrases = CommentPhrases.of(threads), ArticlePhrases.of(found)
        rows = Keyphrases.of_extracted(found, documents, self.sought, self.indexed)
        rows = rows.take(~is_blocked(rows.key, self.blocked, self.language))
        return [Counted(len(documents), rows, phrases)]


def summed(
    batches: Iterable[Counted], size: int, progress: Progress
) -> tuple[Keyphrases, Discussion]:
    """The keyphrases of all `size` documents, and how their comments use each phrase."""
    parts, firsts, discussion = [], [0], Discussion()
    for counted in batches:
        parts.append(counted.keyphrases)
        firsts.append(firsts[-1] + counted.documents)
        if counted.phrases:
            discussion.add(*counted.phrases, counted.documents)
        progress("Reading the collection", firsts[-1] / size)
    return Keyphrases.stack(parts, firsts[:-1]), discussion
