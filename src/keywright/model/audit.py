"""Finding archive documents that probably lack a keyword or carry a wrong one."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from keywright.model.fitting import stretch
from keywright.parallel import batches
from keywright.records import Document, Progress, keyword_key
from keywright.store.vocabulary import Vocabulary

THRESHOLD = 0.7

_FOLDS = 5
_DEPTH = 50  # a keyword that is not this high in a document's list has nothing speaking for it
_DOUBT = 2  # misses added to every keyword's record, so that a rare one is seldom called wrong


@dataclass(frozen=True, slots=True)
class Finding:
    """A keyword that a document probably lacks, or probably should not carry."""

    id: str
    title: str
    keyword: str
    problem: Literal["missing", "doubtful"]
    score: float
    """If missing, the chance that an editor would accept it. If doubtful, how reliably the
    keyword is found for the other documents that carry it."""


def audit(
    documents: Sequence[Document],
    vocabulary: Vocabulary,
    confirmed: Collection[tuple[str, str]],
    threshold: float,
    progress: Progress,
) -> list[Finding]:
    """The surest findings first. `confirmed` holds the (id, key) pairs that editors accepted."""
    findings, unfound = [], []
    carried, found = Counter[str](), Counter[str]()
    for document, scores in _unseen_scores(documents, vocabulary, progress):
        own = vocabulary.labels(document.keywords)
        settled = own.keys() | vocabulary.labels(document.rejected).keys()
        for key, (label, score) in scores.items():
            if score >= threshold and key not in settled and key not in vocabulary.blocked:
                findings.append(Finding(document.id, document.title, label, "missing", score))
        carried.update(own.keys())
        found.update(own.keys() & scores.keys())
        if scores:
            unfound += [(document, key, own[key]) for key in own if key not in scores]
    for document, key, label in unfound:
        score = found[key] / (carried[key] + _DOUBT)
        if score >= threshold and (document.id, key) not in confirmed:
            findings.append(Finding(document.id, document.title, label, "doubtful", score))
    progress("Done", 1.0)
    return sorted(findings, key=lambda finding: (-finding.score, finding.id, finding.keyword))


def _unseen_scores(
    documents: Sequence[Document], vocabulary: Vocabulary, progress: Progress
) -> Iterator[tuple[Document, dict[str, tuple[str, float]]]]:
    """Each document with labels and scores by key, from a suggester that never saw it."""
    from keywright.suggesting import Suggester, SuggestOptions

    options = SuggestOptions(limit=_DEPTH, closed=True)
    concepts = list(vocabulary.concepts.values())
    for fold in range(min(_FOLDS, len(documents))):
        rest = [document for n, document in enumerate(documents) if n % _FOLDS != fold]
        suggester = Suggester.fit(rest, concepts, stretch(progress, fold / _FOLDS, 0.7 / _FOLDS))
        progress("Checking documents", (fold + 0.7) / _FOLDS)
        for batch in batches(documents[fold::_FOLDS]):
            bare = [replace(document, keywords=(), rejected=()) for document in batch]
            for document, result in zip(batch, suggester.suggest(bare, options), strict=True):
                yield document, {keyword_key(s.keyword): (s.keyword, s.score) for s in result}
