"""Each keyword's linear SVM."""

from dataclasses import dataclass, field

from keywright.arrays import Mask
from keywright.retrieval.svm import SVM
from keywright.suggesting.signals.protocol import Proposed, Signal, TrainingSet


@dataclass
class Margins(Signal):
    """Weights that wait for the next fit."""

    svm: SVM = field(default_factory=SVM)

    def refit(self, training: TrainingSet, used: Mask) -> None:
        examples = training.by_keyword.where(used[training.by_keyword.items])
        self.svm = SVM.fit(training.vectors, training.index.terms.table.size, examples)
        training.index.fitted_uses = examples.sums(examples.weights > 0)

    def describe(self, proposed: Proposed) -> None:
        keywords, columns = proposed.keywords, proposed.of_keywords
        # Documents learned since the fit stand in for the weights that they would have given.
        unfitted = (1 - columns["share fitted"]) * columns["nearest carrier"]
        columns["margin"] = keywords.weights + 1 + unfitted
        columns["margin without bias"] = keywords.weights - self.svm.biases(keywords) + unfitted
