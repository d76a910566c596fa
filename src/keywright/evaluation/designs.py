"""The two ways to test: on documents held apart, and by cross-validation. No model is changed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from tempfile import TemporaryDirectory

from keywright.errors import InputError
from keywright.evaluation.results import Design, Evaluation
from keywright.evaluation.trial import EvaluationOptions, Examinee, Trial
from keywright.formats.given import Documents, as_collection
from keywright.model import Model
from keywright.model.fitting import stretch
from keywright.model.parts import SUGGESTER
from keywright.parallel import batches
from keywright.ranking.word_lists import NO_LISTS, WordLists
from keywright.records import Concept, Document, Progress, Result, content_id, keyword_key, quiet
from keywright.store.vocabulary import Vocabulary
from keywright.suggesting import Suggester, SuggestOptions

FOLDS = 10
_FITTING = 0.6  # its share of the progress bar
_DEFAULTS = EvaluationOptions()


@dataclass(frozen=True)
class _Archive:
    documents: Sequence[Document]
    concepts: Sequence[Concept] = ()
    blocked: Sequence[str] = ()
    lists: WordLists = NO_LISTS

    @classmethod
    def of(cls, source: Model | Documents) -> "_Archive":
        if isinstance(source, Model):
            vocabulary = source.vocabulary()
            documents = _as_named(source.documents(), vocabulary)
            concepts, lists = list(vocabulary.concepts.values()), WordLists.of((), (), source)
            return cls(documents, concepts, vocabulary.blocked_names, lists)
        # Which documents are one, and which are kept apart, is for training to say.
        with TemporaryDirectory() as folder, Model.open(folder, create=True) as model:
            model.add(as_collection(source))
            return cls.of(model)

    def known(self) -> set[str]:
        labels = chain((c.label for c in self.concepts), *(d.keywords for d in self.documents))
        return set(map(keyword_key, set(labels)))

    def fitted(self, progress: Progress) -> Examinee:
        suggester = Suggester.fit(self.documents, self.concepts, progress)

        def suggest(documents: list[Document], options: SuggestOptions) -> Iterable[Result]:
            terms = (*options.terms, *self.lists.terms)
            stop_words = (*options.stop_words, *self.lists.stop_words)
            options = replace(options, blocked=self.blocked, terms=terms, stop_words=stop_words)
            return suggester.suggest(documents, options)

        return Examinee(suggest, self.known(), suggester.index.keywords.language)


def hold_out(
    archive: Model | Documents,
    test: Documents,
    options: EvaluationOptions = _DEFAULTS,
    *,
    progress: Progress = quiet,
) -> Evaluation:
    """Test a model, or what an archive's documents teach, on other tagged documents."""
    model = archive if isinstance(archive, Model) else None
    tests = as_collection(test)
    given = _as_named(tests, model.vocabulary()) if model else list(map(_tidied, tests))
    tagged = [document for document in given if document.keywords]
    if not tagged:
        raise _no_keywords("no test document has keywords to compare suggestions with")
    tested = _shuffled(tagged)[: options.sample] if options.sample else tagged
    source = _Archive.of(archive)
    if not (known := source.known()):
        raise _no_keywords("the archive has no keywords to learn from")
    if model:
        examinee, spent = _examinee(model, known), 0.0
    else:
        examinee, spent = source.fitted(stretch(progress, 0, _FITTING)), _FITTING
    trial = Trial(options)
    _ask(trial, examinee, tested, stretch(progress, spent, 1 - spent))
    held = set(map(_content, source.documents))
    seen = sum(_content(document) in held for document in tested)
    return trial.evaluation(Design(len(source.documents), None, len(given) - len(tagged), seen))


def cross_validate(
    archive: Model | Documents,
    options: EvaluationOptions = _DEFAULTS,
    *,
    folds: int = FOLDS,
    progress: Progress = quiet,
) -> Evaluation:
    """Test each tagged document once, with a suggester fitted to the folds that it is not in."""
    if folds < 2:
        raise InputError(f"folds cannot be {folds}", hint="Give 2 or more.")
    source = _Archive.of(archive)
    parts = _folds(source.documents, folds)
    tagged = sum(bool(document.keywords) for document in source.documents)
    total = min(tagged, options.sample or tagged)
    trial, done = Trial(options), 0
    for number, fold in enumerate(parts, 1):
        tested = [document for document in fold if document.keywords][: total - done]
        if not tested:
            break
        step = _labelled(stretch(progress, done / total, len(tested) / total), number, len(parts))
        apart = {document.id for document in fold}
        rest = replace(source, documents=[d for d in source.documents if d.id not in apart])
        examinee = rest.fitted(stretch(step, 0, _FITTING))
        _ask(trial, examinee, tested, stretch(step, _FITTING, 1 - _FITTING))
        del examinee  # or two would be in memory while the next is fitted
        done += len(tested)
    size = len(source.documents)
    return trial.evaluation(Design(size, len(parts), untagged=size - tagged))


def _folds(documents: Sequence[Document], count: int) -> list[list[Document]]:
    """Copies of a text stay together, or each would give away the other's keywords."""
    copies: dict[int, list[Document]] = {}
    for document in _shuffled(documents):
        copies.setdefault(_content(document), []).append(document)
    tagged = [group for group in copies.values() if any(d.keywords for d in group)]
    if len(tagged) < 2:
        raise _no_keywords("cross-validation needs at least two different documents with keywords")
    return [list(chain(*tagged[first::count])) for first in range(min(count, len(tagged)))]


def _shuffled(documents: Sequence[Document]) -> list[Document]:
    """In order of a hash: as good as random, and the same however they were ordered before."""
    return sorted(documents, key=content_id)


def _content(document: Document) -> int:
    return hash(keyword_key(f"{document.title} {document.text}"))


def _tidied(document: Document) -> Document:
    return replace(document, keywords=[keyword for keyword in document.keywords if keyword.strip()])


def _as_named(documents: Iterable[Document], vocabulary: Vocabulary) -> list[Document]:
    """Synonyms, old names and URIs stand for their keyword, and a blocked one is not expected."""

    def expected(document: Document) -> list[str]:
        labels = vocabulary.labels(document.keywords, document.uris)
        return [label for key, label in labels.items() if key not in vocabulary.blocked]

    return [replace(document, keywords=expected(document)) for document in documents]


def _examinee(model: Model, known: set[str]) -> Examinee:
    with model.part(SUGGESTER) as suggester:
        language = suggester.index.keywords.language
    return Examinee(
        lambda batch, asked: model.suggest_many(batch, **asdict(asked)), known, language
    )


def _ask(trial: Trial, examinee: Examinee, tested: Sequence[Document], progress: Progress) -> None:
    done = 0
    for batch in batches(tested):
        progress("Suggesting", done / len(tested))
        trial.ask(examinee, batch)
        done += len(batch)


def _labelled(progress: Progress, fold: int, folds: int) -> Progress:
    return lambda step, share: progress(f"Fold {fold} of {folds}: {step}", share)


def _no_keywords(problem: str) -> InputError:
    return InputError(
        problem, hint="If they have keywords, name their field with --keywords-field."
    )
