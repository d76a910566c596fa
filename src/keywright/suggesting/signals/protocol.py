"""What a signal is given, and when. `Signals`, in this package, is the table of them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from keywright.arrays import I32, Columns, Mask, Sparse, Stored
from keywright.records import Document
from keywright.retrieval.knn import Votes
from keywright.suggesting.matching import Matches
from keywright.text import Tokens

if TYPE_CHECKING:
    from keywright.suggesting.index import Index, SuggestQuery


@dataclass(frozen=True)
class Tagged:
    """A batch of archive documents, with what the editors gave them."""

    index: "Index"
    tokens: Tokens
    vectors: Sparse  # empty until the terms have been fitted
    keywords: Sparse
    categories: Sparse
    matches: Matches
    picked: Mask  # (matches) given as a keyword
    published: Mask  # (documents)


@dataclass(frozen=True)
class TrainingSet:
    """The archive's labelled documents, numbered as neighbours."""

    index: "Index"
    documents: list[Document]
    vectors: Sparse
    keywords: Sparse
    by_keyword: Sparse  # its documents weighted +1, and hard negatives -1
    by_category: Sparse


@dataclass
class Proposed:
    """A batch's candidates, and the columns that the signals have given so far."""

    query: "SuggestQuery"
    keywords: Sparse  # the archive's, weighted by their SVM margins
    match: I32  # (keywords) where the text has each, or -1
    votes: Votes
    of_keywords: Columns = field(default_factory=dict)
    of_matches: Columns = field(default_factory=dict)
    of_documents: Columns = field(default_factory=dict)


@dataclass
class Signal(Stored):
    """One kind of evidence. Its fields are its stored state; it overrides the steps it needs."""

    def count(self, tagged: Tagged, sign: int) -> None:
        """Count documents in, or with a sign of -1 out. The one must exactly undo the other."""

    def enter(self, index: "Index", first: int) -> None:
        """Take in the keywords numbered from `first` on, which are new."""

    def fit(self, training: TrainingSet) -> None:
        """Fit what needs no holding out, once the whole archive has been counted."""

    def refit(self, training: TrainingSet, used: Mask) -> None:
        """Fit weights to the `used` documents: for each fold held out, and at last to all."""

    def describe(self, proposed: Proposed) -> None:
        """Add named columns to `proposed`. Those of the signals before this one are there."""
