"""A model folder, opened: the one class behind the commands and the service."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace as changed
from datetime import UTC, tzinfo
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self, TypedDict, TypeVar, Unpack

from keywright.errors import InputError
from keywright.formats.given import (
    DocumentLike,
    Documents,
    as_collection,
    as_document,
    as_documents,
)
from keywright.model import (
    edits,
    fitting,
    reports,
    screening,
    searching,
    thesaurus,
    training,
    undoing,
)
from keywright.model.audit import THRESHOLD, Finding, audit
from keywright.model.cache import PartCache
from keywright.model.parts import SUGGESTER
from keywright.model.proposals import Proposal, propose
from keywright.model.usage import Keyword, Usage, UsageCache
from keywright.parallel import map_batches
from keywright.records import Concept, Document, Progress, Related, Result, quiet
from keywright.store import archive, erasure, export, history, identity, reviews
from keywright.store.bodies import Body, as_name, caption
from keywright.store.database import Database
from keywright.store.folder import open_folder
from keywright.store.history import Acceptance, Action, Decision
from keywright.store.vocabulary import Vocabulary

if TYPE_CHECKING:
    from keywright.suggesting import SuggestOptions

_Item = TypeVar("_Item")


class SuggestArguments(TypedDict, total=False):
    """The fields of `keywright.suggesting.SuggestOptions`, which has their defaults."""

    limit: int
    threshold: float
    method: str
    closed: bool
    explain: bool
    share: float
    neighbours: int | None
    language: str | None
    label_language: str | None
    blocked: Sequence[str]
    terms: Sequence[str]
    stop_words: Sequence[str]


class EditArguments(TypedDict, total=False):
    """Who makes an edit of the vocabulary, and on what."""

    editor: str | None
    seen: int | None
    """The revision that they saw. If a keyword named has changed since, it is a `ConflictError`."""


class Model:
    """An archive and what was learned from it.

    Threads may share one, and processes may have the same folder open: each sees the others'
    decisions and refits before its next answer.
    """

    def __init__(self, database: Database) -> None:
        if not isinstance(database, Database):
            raise TypeError(f"open a model with Model.open({database!r})")
        self._database = database
        self._token = os.urandom(8)
        self._vocabulary: Vocabulary | None = None
        self._parts = PartCache(database, self.vocabulary)
        self._usage = UsageCache(database, self.vocabulary)

    @classmethod
    def open(cls, path: str | os.PathLike[str], create: bool = False) -> Self:
        """The model in a folder. With `create`, a missing or empty folder becomes one."""
        return cls(open_folder(path, create=create))

    @property
    def path(self) -> Path:
        """The model's folder."""
        return self._database.folder

    def close(self) -> None:
        """Let go of the folder's files. Any later use is a `ModelError`."""
        self._parts.clear()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Model.open({str(self.path)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        """A model goes to another process as its path, and is opened there once."""
        return _opened_once, (self.path, self._token)

    def connect(self) -> Database:
        """Another connection to the archive file, for the caller to close."""
        self.revision()
        return open_folder(self.path, create=False)

    def revision(self) -> int:
        """A number that rises with every change. Give it as `seen` with a change based on now."""
        return self._database.revision()

    # Training

    def train(
        self,
        documents: Documents = (),
        vocabulary: Iterable[Concept | str] = (),
        *,
        progress: Progress = quiet,
        **arguments: Unpack[training.ImportArguments],
    ) -> reports.Training:
        """`add` documents and concepts to the archive, and refit to all of it.

        Both may be iterables or data frames. It gives counts of what was added and changed.
        """
        added = self.add(documents, vocabulary, **arguments)
        self._refit(progress)
        return added

    def add(
        self,
        documents: Documents = (),
        vocabulary: Iterable[Concept | str] = (),
        **arguments: Unpack[training.ImportArguments],
    ) -> reports.Training:
        """Import documents and concepts, all or none. Suggestions draw on them after a refit."""
        # A connection of its own, so that other threads can read while it imports.
        with closing(self.connect()) as database:
            return training.store(database, documents, vocabulary, **arguments)

    def _refit(self, progress: Progress) -> None:
        with closing(self.connect()) as database:
            fitting.refit(database, progress)

    def refit_advice(self) -> str:
        """Why calling `train` with no input is worth it now; empty if it is not."""
        return reports.refit_advice(self._database)

    # Suggesting

    def suggest(self, document: DocumentLike, **options: Unpack[SuggestArguments]) -> Result:
        """The keywords for a `Document`, a dict or a text, best first. See `SuggestOptions`."""
        from keywright.suggesting import SuggestOptions

        return self._suggest([as_document(document)], SuggestOptions(**options))[0]

    def suggest_many(
        self,
        documents: Documents,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        **options: Unpack[SuggestArguments],
    ) -> Iterator[Result]:
        """What `suggest` gives for each document, in order, on `jobs` processes or on Dask.

        `documents` is an iterable of any length, a data frame or a series.
        """
        from keywright.suggesting import SuggestOptions  # Numba, which much work can do without

        work = partial(self._suggest, options=SuggestOptions(**options))
        return map_batches(work, as_documents(documents), jobs=jobs, scheduler=scheduler)

    def _suggest(self, documents: list[Document], options: "SuggestOptions") -> list[Result]:
        from keywright.model import curation

        with self._parts.lend(SUGGESTER) as held:
            results = curation.suggest(held, documents, options)
        if options.explain:
            self._name_examples(results)
        return results

    def _name_examples(self, results: list[Result]) -> None:
        reasons = [(s, s.why) for result in results for s in result if s.why]
        cited = {example.id for _, why in reasons for example in why.documents}
        found = {document.id: document for document in self.documents(cited) if document.published}
        for suggestion, why in reasons:
            pairs = ((example, found.get(example.id)) for example in why.documents)
            named = [changed(e, title=d.title, url=d.url) for e, d in pairs if d]
            suggestion.why = changed(why, documents=tuple(named))

    @contextmanager
    def part(self, name: str) -> Iterator[Any]:
        """A derived part by its name in `parts.PARTS`, up to date, and this thread's for the block.

        Each part has its own lock, so nest blocks only in the order of `PARTS`. Keywords in a part
        have the names of its last fit: read them through `vocabulary`.
        """
        with self._parts.lend(name) as held:
            yield held.part

    # Decisions

    def learn(
        self,
        documents: Documents,
        *,
        editor: str | None = "",
        added: reviews.KeywordsById = (),
        given: reviews.KeywordsById = (),
        source: str | Mapping[str, str] = "",
        seen: int | None = None,
        replace: bool = False,
    ) -> list[Decision]:
        """Record editors' `keywords` and `rejected`, all or none. They are on disk on return.

        A decision adds to what the archive holds under the same id, so a known document needs no
        text. For `acceptance`, `added` names the keywords that were typed in, and `given` those
        that the document came with, as its file spelt them. `source` and `replace` are as for
        `add`. If a document has changed since the revision `seen`, it raises `ConflictError`.
        """
        decided = list(as_collection(documents, decisions=True))
        if any(document.category for document in decided):
            with self._usage.lend() as usage:
                decided = [changed(d, category=usage.category(d.category)) for d in decided]
        added, given = (
            each if isinstance(each, Mapping) else _many(each) for each in (added, given)
        )
        source = source if isinstance(source, Mapping) else as_name(source)
        occasion = reviews.Occasion(as_name(editor), source, added, given, seen, replace)
        with self._database.writing() as revision:
            return reviews.record(self._database, self._as_seen(seen), revision, decided, occasion)

    def history(
        self,
        limit: int | None = None,
        *,
        document: str | None = None,
        editor: str | None = None,
        action: Action | None = None,
        search: str = "",
        before: int | None = None,
        unpublished: bool = True,
    ) -> list[Decision]:
        """The decisions that pass every filter, newest first. `before` is a decision's number.

        Each word of `search` must be in the title, chapter, source, id, editor or keywords. Without
        `unpublished` they are `screened`, and a search finds none that is hidden.
        """
        latest = partial(history.latest, self._database, limit=limit, document=document)
        latest = partial(latest, editor=editor, action=action, search=search, before=before)
        if unpublished:
            return latest()
        with self._usage.lend() as usage:
            return self.screened(latest(hidden=partial(screening.is_hidden, self._database, usage)))

    def screened(self, decisions: Iterable[Decision]) -> list[Decision]:
        """The decisions, those on unpublished documents and their keywords made `hidden`."""
        with self._usage.lend() as usage:
            return [screening.screened(self._database, usage, each) for each in decisions]

    def editors(self) -> list[str]:
        """The names under which decisions were made."""
        return history.editors(self._database)

    def acceptance(self, zone: tzinfo = UTC) -> list[Acceptance]:
        """How many suggestions were accepted and rejected, and keywords added, day by day."""
        return history.acceptance(self._database, zone)

    def undo(self, *numbers: int, editor: str | None = None) -> list[Decision]:
        """Undo decisions by number; with none, the latest that stands, or the latest by `editor`.

        It takes effect at once. `refit_advice` says whether a refit would do better.
        """
        numbers = _each(int, numbers)
        with self._database.writing() as revision:
            return undoing.undo(self._database, self.vocabulary(), revision, numbers, editor)

    # The archive

    def documents(self, ids: Iterable[str] | None = None) -> Iterator[Document]:
        """The archive as it stands, decisions included, or the documents of it with these ids."""
        wanted = None if ids is None else _many(ids)
        with self._database.reading() as revision:
            return archive.read(self._database, self.vocabulary(), revision, wanted)

    def document(self, id: str) -> Document | None:
        """The archive's document with this id, if it has one."""
        return next(self.documents([id]), None)

    def versions(self, id: str) -> list[Document]:
        """Every version ever given under an id, replaced, undone or queued, the oldest first."""
        with self._database.reading() as revision:
            return archive.versions(self._database, self.vocabulary(), revision, id)

    def recognise(self, documents: Documents) -> list[Document]:
        """The documents under the ids that they have here, or would get from `train` or `learn`."""
        given = list(as_documents(documents))
        arrivals = list(map(identity.Arrival.of, given))
        with self._database.reading() as revision:
            places = identity.place(self._database, revision, arrivals)
        return [changed(each, id=place.id) for each, place in zip(given, places, strict=True)]

    def remove(self, *ids: str, refit: bool = True, progress: Progress = quiet) -> None:
        """Erase documents and the decisions on them from every file of the folder, for good.

        They leave every answer at once. The files are rid of them by a refit, as the derived ones
        hold their words too; without `refit`, that is left to the next `train`.
        """
        with self._database.writing() as revision:
            if unknown := set(_each(str, ids)) - archive.held(self._database, ids):
                raise InputError(f"the archive has no document {min(unknown)!r}")
            erasure.mark(self._database, self.vocabulary(), revision, set(ids))
        if refit:
            self._refit(progress)

    def export(self) -> Iterator[str]:
        """All that cannot be recomputed, as the lines of a JSON Lines file for `restore`."""
        with closing(self.connect()) as database:
            yield from export.lines(database)

    def restore(
        self, lines: Iterable[str | bytes], *, source: str = "", progress: Progress = quiet
    ) -> None:
        """Fill an empty model from an export, and fit it. `source` names the export in errors."""
        export.restore(self._database, lines, source)
        self._refit(progress)

    def info(self, *, unpublished: bool = True) -> reports.Info:
        """The model in figures. Without `unpublished`, only public categories are named."""
        with self._usage.lend() as usage:
            return reports.describe(self._database, usage, unpublished=unpublished)

    def audit(self, threshold: float = THRESHOLD, *, progress: Progress = quiet) -> list[Finding]:
        """Keywords that archive documents probably lack or wrongly carry, the surest first."""
        vocabulary = self.vocabulary()
        confirmed = {
            (decision.document, key)
            for decision in history.latest(self._database, standing=True)
            for key in vocabulary.labels(decision.keywords)
        }
        return audit(list(self.documents()), vocabulary, confirmed, threshold, progress)

    # The vocabulary

    def vocabulary(self) -> Vocabulary:
        """The keywords' names as they stand: `label`, `concept` and `is_blocked` for any name."""
        with self._database.reading():
            edited, last = self._database.revision("vocabulary"), self._vocabulary
            if last is None or last.revision != edited:
                same = last and self._database.revision("concepts") <= last.revision
                last = Vocabulary(self._database, edited, last.imported if last and same else None)
            self._vocabulary = last
            return last

    def _as_seen(self, seen: int | None) -> Vocabulary:
        now = self.vocabulary()
        stale = seen is not None and seen < now.revision
        return Vocabulary(self._database, seen or 0, now.imported) if stale else now

    def keywords(
        self,
        search: str = "",
        limit: int | None = None,
        *,
        blocked: bool = False,
        unpublished: bool = True,
    ) -> list[Keyword]:
        """The keywords with their counts, the most used first; with `blocked`, only those.

        `search` finds a part of any name in either Chinese script, or a URI, exact matches first.
        Without `unpublished`, what only unpublished documents carry is left out.
        """
        with self._usage.lend() as usage:
            return searching.search(usage, search, limit, blocked=blocked, unpublished=unpublished)

    def complete(self, typed: str, limit: int = 10) -> list[Keyword]:
        """The keywords that an editor may be typing: none that is blocked or not yet public."""
        with self._usage.lend() as usage:
            return searching.complete(usage, typed, limit)

    def concept(self, keyword: str, label_language: str | None = None) -> thesaurus.Entry | None:
        """An imported concept by any name or URI, with its broader, narrower and related ones."""
        vocabulary = self.vocabulary()
        if label_language:
            thesaurus.check_language(vocabulary, label_language)
        return thesaurus.entry(vocabulary, keyword, label_language)

    def export_vocabulary(self, stream: IO[bytes], syntax: str = "ttl") -> None:
        """Write the concepts and public keywords as SKOS: `ttl`, `rdf`, `nt` or `jsonld`."""
        with self._usage.lend() as usage:
            thesaurus.export(usage, stream, self.path.resolve().name, syntax)

    def carrying(
        self, keyword: str, limit: int | None = None, offset: int = 0, *, unpublished: bool = True
    ) -> list[Related]:
        """The documents that carry a keyword, by id. One with no title has its opening for that."""
        with self._usage.lend() as usage:
            ids = usage.carrying(usage.vocabulary.key_of(keyword), unpublished=unpublished)
        found = sorted(self.documents(sorted(ids)[offset:][:limit]), key=lambda d: d.id)
        return [Related(d.id, 1.0, caption(d.title, d.text), d.url) for d in found]

    def propose_merges(self, *, unpublished: bool = True) -> list[Proposal]:
        """Pairs of keywords that are probably one, those on the most documents first."""
        keywords = [k for k in self.keywords(unpublished=unpublished) if not k.blocked]
        documents = [d for d in self.documents() if unpublished or d.published]
        return propose(keywords, documents, self.vocabulary().declined)

    def declined(self, *, unpublished: bool = True) -> list[Decision]:
        """The merges that were declined, the latest first. Undoing one restores its proposal."""
        found = history.latest(self._database, action="decline", standing=True)
        return found if unpublished else [d for d in self.screened(found) if not d.hidden]

    def rename(self, keyword: str, name: str, **author: Unpack[EditArguments]) -> Decision:
        """Give a keyword another name everywhere. The old one stays as a synonym."""
        return self._edit("rename", partial(edits.rename, name=name), (keyword,), None, **author)

    def merge(self, *keywords: str, into: str, **author: Unpack[EditArguments]) -> Decision:
        """Make keywords synonyms of another, which takes over their documents."""
        return self._edit("merge", partial(edits.merge, into=into), keywords, into, **author)

    def decline(self, keyword: str, into: str, **author: Unpack[EditArguments]) -> Decision:
        """Keep two keywords apart: their merge is proposed no more."""
        return self._edit("decline", partial(edits.decline, into=into), (keyword,), into, **author)

    def block(self, *keywords: str, **author: Unpack[EditArguments]) -> Decision:
        """Never suggest these keywords or phrases. Documents that carry them keep them."""
        return self._edit("block", edits.block, keywords, None, **author)

    def unblock(self, *keywords: str, **author: Unpack[EditArguments]) -> Decision:
        """Let blocked keywords be suggested again."""
        return self._edit("unblock", edits.unblock, keywords, None, **author)

    def _edit(
        self,
        action: Action,
        checked: Callable[[Usage, Sequence[str]], Body],
        keywords: tuple[str, ...],
        into: str | None,
        editor: str | None = "",
        seen: int | None = None,
    ) -> Decision:
        with self._usage.writing() as (usage, revision):
            edits.check_unchanged(self._as_seen(seen), usage.vocabulary, _each(str, keywords), into)
            body = checked(usage, keywords)
            return history.record(self._database, revision, action, None, body, as_name(editor))


def _many(items: Iterable[str]) -> list[str]:
    """One text given for many is one item, not a run of characters."""
    return [items] if isinstance(items, str) or not isinstance(items, Iterable) else list(items)


def _each(kind: type[_Item], arguments: tuple[_Item, ...]) -> tuple[_Item, ...]:
    for argument in arguments:
        if not isinstance(argument, kind):
            hint = "Give each as an argument of its own: `*names` spreads a list."
            raise InputError(f"{argument!r:.60} is not of type {kind.__name__}", hint=hint)
    return arguments


@lru_cache(maxsize=4)
def _opened_once(path: Path, token: bytes) -> Model:
    """The token keeps a long-lived worker from reusing a model whose folder was since replaced."""
    return Model.open(path)
