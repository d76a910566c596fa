"""Evidence about a document's candidate keywords: one module, and one row below, a signal."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from keywright.arrays import Stored
from keywright.suggesting.signals.category import Categories
from keywright.suggesting.signals.centroids import Centroids
from keywright.suggesting.signals.cooccurrence import Cooccurrence
from keywright.suggesting.signals.keyphraseness import Keyphraseness
from keywright.suggesting.signals.label_words import LabelWords
from keywright.suggesting.signals.labels import Labels
from keywright.suggesting.signals.lexical import Lexical
from keywright.suggesting.signals.margins import Margins
from keywright.suggesting.signals.neighbourhood import Neighbourhood
from keywright.suggesting.signals.priors import Priors
from keywright.suggesting.signals.protocol import Signal
from keywright.suggesting.signals.rocchio import Rocchio
from keywright.suggesting.signals.thesaurus import Thesaurus


@dataclass
class Signals(Stored):
    """The table of signals. They run in this order, and are stored under these names."""

    lexical: Lexical = field(default_factory=Lexical)
    keyphraseness: Keyphraseness = field(default_factory=Keyphraseness)
    priors: Priors = field(default_factory=Priors)
    neighbourhood: Neighbourhood = field(default_factory=Neighbourhood)
    centroids: Centroids = field(default_factory=Centroids)
    labels: Labels = field(default_factory=Labels)
    categories: Categories = field(default_factory=Categories)
    margins: Margins = field(default_factory=Margins)
    cooccurrence: Cooccurrence = field(default_factory=Cooccurrence)
    thesaurus: Thesaurus = field(default_factory=Thesaurus)
    label_words: LabelWords = field(default_factory=LabelWords)
    rocchio: Rocchio = field(default_factory=Rocchio)

    def __iter__(self) -> Iterator[Signal]:
        return iter(vars(self).values())
