"""Finding archive documents that probably lack a keyword or carry a wrong one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from keywright.model.fitting import stretch
from keywright.parallel import batches
from keywright.records import Document, Progress, keyword_key
from keywright.store.vocabulary import Vocabulary

THRESHOLD = 0.7

_FOLDS = 5
_DEPTH = 50  # a keyword that is not this high in a document's list scores 0
_FOUND = 0.02  # the score from which a keyword counts as found for a document that carries it
_CONTRAST = 20  # how many times better it must do there than on a doubtful document
_DOUBT = 2  # misses added to every keyword's record, so that a rare one is seldom called wrong


@dataclass(frozen=True, slots=True)
class Finding:
    """A keyword that a document probably lacks, or probably should not carry."""

    id: str
    title: str
    keyword: str
    problem: Literal["missing", "doubtful"]
    score: float
    """If missing, the chance that an editor would accept it. If doubtful, the share of the
    keyword's documents that it suits far better."""


def audit(
    documents: Sequence[Document],
    vocabulary: Vocabulary,
    confirmed: Collection[tuple[str, str]],
    threshold: float,
    progress: Progress,
) -> list[Finding]:
    """The surest findings first. `confirmed` holds the (id, key) pairs that editors accepted."""
    findings = []
    carriers: defaultdict[str, list[tuple[float, Document, str]]] = defaultdict(list)
    for document, scores in _unseen_scores(documents, vocabulary, progress):
        own = vocabulary.labels(document.keywords)
        settled = own.keys() | vocabulary.labels(document.rejected).keys()
        for key, (label, score) in scores.items():
            if score >= threshold and key not in settled and key not in vocabulary.blocked:
                findings.append(Finding(document.id, document.title, label, "missing", score))
        for key, label in own.items() if scores else ():
            carriers[key].append((scores[key][1] if key in scores else 0.0, document, label))
    for key, carrying in carriers.items():
        for finding in _doubts(carrying):
            if finding.score >= threshold and (finding.id, key) not in confirmed:
                findings.append(finding)
    progress("Done", 1.0)
    return sorted(findings, key=lambda finding: (-finding.score, finding.id, finding.keyword))


def _doubts(carriers: Sequence[tuple[float, Document, str]]) -> Iterator[Finding]:
    """Each document of one keyword, by the share of the others on which it does far better."""
    scores = sorted(score for score, _, _ in carriers)
    for score, document, label in carriers:
        if better := len(scores) - bisect_left(scores, max(_FOUND, _CONTRAST * score)):
            share = better / (len(scores) + _DOUBT)
            yield Finding(document.id, document.title, label, "doubtful", share)


def _unseen_scores(
    documents: Sequence[Document], vocabulary: Vocabulary, progress: Progress
) -> Iterator[tuple[Document, dict[str, tuple[str, float]]]]:
    """Each document with labels and scores by key, from a suggester that never saw it."""
    from keywright.suggesting import Suggester, SuggestOptions

    options = SuggestOptions(limit=_DEPTH, closed=True)
    concepts = vocabulary.listed(documents)
    for fold in range(min(_FOLDS, len(documents))):
        rest = [document for n, document in enumerate(documents) if n % _FOLDS != fold]
        suggester = Suggester.fit(rest, concepts, stretch(progress, fold / _FOLDS, 0.7 / _FOLDS))
        progress("Checking documents", (fold + 0.7) / _FOLDS)
        for batch in batches(documents[fold::_FOLDS]):
            bare = [replace(document, keywords=(), rejected=()) for document in batch]
            for document, result in zip(batch, suggester.suggest(bare, options), strict=True):
                yield document, {keyword_key(s.keyword): (s.keyword, s.score) for s in result}
