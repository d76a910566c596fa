"""A model folder, opened: the one class behind the commands and the service."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVar, Unpack, cast

from keywright.errors import InputError
from keywright.model import edits, fitting, reports
from keywright.model.audit import THRESHOLD, Finding, audit
from keywright.model.cache import PartCache
from keywright.model.parts import SUGGESTER
from keywright.model.proposals import Proposal, propose
from keywright.model.usage import Keyword, UsageCache
from keywright.parallel import map_batches
from keywright.records import Concept, Document, Progress, Result, as_document, quiet
from keywright.store import archive, concepts, export, fits, history, moves
from keywright.store.bodies import Body, unpack
from keywright.store.database import Database
from keywright.store.folder import open_folder
from keywright.store.history import Acceptance, Action, Decision
from keywright.store.vocabulary import Vocabulary

if TYPE_CHECKING:
    from keywright.suggesting import SuggestOptions

_Item = TypeVar("_Item")


class Options(TypedDict, total=False):
    """The fields of `keywright.suggesting.SuggestOptions`, which has their defaults."""

    limit: int
    threshold: float
    method: str
    closed: bool
    explain: bool
    share: float
    neighbours: int | None
    language: str | None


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
        return self._database.folder

    def close(self) -> None:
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

    # Training

    def train(
        self,
        documents: Iterable[Document | str] | Document = (),
        vocabulary: Iterable[Concept | str] = (),
        *,
        progress: Progress = quiet,
    ) -> reports.Training:
        """Add documents and concepts to the archive, all or none, and refit to all of it."""
        if isinstance(documents, str | os.PathLike):
            hint = "For a file, give `keywright.read(path)`."
            raise InputError(f"`train` takes documents, not {documents!r:.60}", hint=hint)
        if isinstance(vocabulary, str | os.PathLike):
            hint = "For a file, give `keywright.formats.read_vocabulary(path)`."
            raise InputError(f"`vocabulary` takes concepts, not {vocabulary!r:.60}", hint=hint)
        delivery = archive.Delivery.of(_documents(documents))
        given = [each if isinstance(each, Concept) else Concept(each) for each in vocabulary]
        # A connection of its own, so that other threads can read while it imports.
        with closing(Database(self.path)) as database:
            training = _imported(database, delivery, given)
            fitting.refit(database, progress)
        return training

    def refit_advice(self) -> str:
        """Why calling `train` with no input is worth it now; empty if it is not."""
        return reports.refit_advice(self._database)

    # Suggesting

    def suggest(self, document: Document | str, **options: Unpack[Options]) -> Result:
        """The keywords for a document or a text, best first."""
        return next(self.suggest_many([document], **options))

    def suggest_many(
        self,
        documents: Iterable[Document | str],
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Result]:
        """The results for a stream of any length, in its order, on `jobs` processes or on Dask."""
        from keywright.suggesting import SuggestOptions  # Numba, which much work can do without

        work = partial(self._suggest, options=SuggestOptions(**options))
        return map_batches(work, _documents(documents), jobs=jobs, scheduler=scheduler)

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
        found = {document.id: document for document in self.documents(cited)}
        for suggestion, why in reasons:
            pairs = ((example, found.get(example.id)) for example in why.documents)
            named = [replace(e, title=d.title, url=d.url) for e, d in pairs if d]
            suggestion.why = replace(why, documents=tuple(named))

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
        documents: Iterable[Document] | Document,
        *,
        editor: str = "",
        added: Collection[str] = (),
    ) -> list[Decision]:
        """Record editors' `keywords` and `rejected`, all or none. They are on disk on return.

        A decision adds to what the archive holds under the same id, so a known document needs no
        text. `added` names the keywords that were typed in, not suggested, for `acceptance`.
        """
        given = list(_documents(documents))
        typed = set(_many(added))
        with self._database.writing() as revision:
            vocabulary = self.vocabulary()
            return [
                archive.review(self._database, vocabulary, revision, document, editor, typed)
                for document in given
            ]

    def history(
        self, limit: int | None = None, *, document: str | None = None, editor: str | None = None
    ) -> list[Decision]:
        """The decisions, newest first, or those on one document or by one editor."""
        return history.latest(self._database, limit=limit, document=document, editor=editor)

    def acceptance(self) -> list[Acceptance]:
        """How many suggestions were accepted and rejected, and keywords added, day by day."""
        return history.acceptance(self._database)

    def undo(
        self, *numbers: int, editor: str | None = None, progress: Progress = quiet
    ) -> list[Decision]:
        """Undo decisions by number; with none, the latest that stands, or the latest by `editor`.

        Undoing a rename or merge that the model was fitted with takes a refit.
        """
        database, numbers = self._database, _each(int, numbers)
        with database.writing() as revision:
            if not numbers:
                latest = history.latest(database, limit=1, editor=editor, standing=True)
                numbers = tuple(decision.number for decision in latest)
            if not numbers:
                raise InputError("there is no decision to undo")
            undone = [history.undo(database, revision, number) for number in dict.fromkeys(numbers)]
            fit = fits.find(database, SUGGESTER)
        if fit and any(decision.target and made <= fit.revision for decision, made in undone):
            fitting.refit(database, progress)
        return [decision for decision, _ in undone]

    # The archive

    def documents(self, ids: Iterable[str] | None = None) -> Iterator[Document]:
        """The archive as it stands, decisions included, or the documents of it with these ids."""
        wanted = None if ids is None else list(_many(ids))
        with self._database.reading() as revision:
            return archive.read(self._database, self.vocabulary(), revision, wanted)

    def document(self, id: str) -> Document | None:
        return next(self.documents([id]), None)

    def recognise(self, documents: Iterable[Document]) -> list[Document]:
        """The documents, with those from files that have moved under the ids they have here."""
        given = list(documents)
        with self._database.reading() as revision:
            former = moves.former_ids(self._database, revision, given)
        return [replace(each, id=former.get(each.id, each.id)) for each in given]

    def remove(self, *ids: str, progress: Progress = quiet) -> None:
        """Erase documents and the decisions on them from every file of the folder, for good.

        This takes a refit, as the derived files hold their words too.
        """
        if unknown := set(_each(str, ids)) - archive.held(self._database, ids):
            raise InputError(f"the archive has no document {min(unknown)!r}")
        fitting.refit(self._database, progress, without=set(ids))

    def export(self) -> Iterator[str]:
        """All that cannot be recomputed, as the lines of a JSON Lines file for `restore`."""
        return export.lines(self._database)

    def restore(
        self, lines: Iterable[str | bytes], *, source: str = "", progress: Progress = quiet
    ) -> None:
        """Fill an empty model from an export, and fit it. `source` names the export in errors."""
        export.restore(self._database, lines, source)
        fitting.refit(self._database, progress)

    def info(self) -> reports.Info:
        with self._usage.lend() as usage:
            return reports.describe(self._database, usage)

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
            edited = self._database.revision("vocabulary")
            if self._vocabulary is None or self._vocabulary.revision != edited:
                self._vocabulary = Vocabulary(self._database, edited)
            return self._vocabulary

    def keywords(self, search: str = "", limit: int | None = None) -> list[Keyword]:
        """The keywords with their counts, the most used first; or those with `search` in a name."""
        with self._usage.lend() as usage:
            return usage.search(search, limit)

    def complete(self, typed: str, limit: int = 10) -> list[Keyword]:
        """The keywords that an editor may be typing, by any of their names. None is blocked."""
        with self._usage.lend() as usage:
            return usage.complete(typed, limit)

    def propose_merges(self) -> list[Proposal]:
        """Pairs of keywords that are probably one, those on the most documents first."""
        return propose([k for k in self.keywords() if not k.blocked], list(self.documents()))

    def rename(self, keyword: str, name: str, *, editor: str = "") -> Decision:
        """Give a keyword another name everywhere. The old one stays as a synonym."""
        with self._usage.lend() as usage:
            return self._edit("rename", edits.rename(usage, keyword, name), editor)

    def merge(self, *keywords: str, into: str, editor: str = "") -> Decision:
        """Make keywords synonyms of another, which takes over their documents."""
        with self._usage.lend() as usage:
            return self._edit("merge", edits.merge(usage, _each(str, keywords), into), editor)

    def block(self, *keywords: str, editor: str = "") -> Decision:
        """Never suggest these keywords or phrases. Documents that carry them keep them."""
        return self._edit("block", edits.block(self.vocabulary(), _each(str, keywords)), editor)

    def unblock(self, *keywords: str, editor: str = "") -> Decision:
        return self._edit("unblock", edits.unblock(self.vocabulary(), _each(str, keywords)), editor)

    def _edit(self, action: Action, body: Body, editor: str) -> Decision:
        with self._database.writing() as revision:
            return history.record(self._database, revision, action, None, body, editor)


def _imported(
    database: Database, delivery: archive.Delivery, vocabulary: list[Concept]
) -> reports.Training:
    with database.writing() as revision:
        files = (Document(id=id, **unpack(b)) for id, b in delivery.bodies.items() if "@" in id)
        former = moves.former_ids(database, revision, files)
        bodies = {former.get(id, id): body for id, body in delivery.bodies.items()}
        added, updated = archive.put(database, revision, replace(delivery, bodies=bodies))
        changed = concepts.put(database, revision, vocabulary)
    unchanged = len(delivery.bodies) - added - updated
    return reports.Training(added, updated, unchanged, delivery.repeated, changed)


def _many(items: Iterable[_Item] | Document) -> Iterable[_Item]:
    """One text or document given for many is one item, not a run of characters."""
    many = isinstance(items, Iterable) and not isinstance(items, str | bytes)
    return cast(Iterable[_Item], items if many else [items])


def _documents(given: Iterable[Document | str] | Document) -> Iterator[Document]:
    """A dict is refused as one record, where its keys would pass for texts."""
    return map(as_document, cast(Any, [given]) if isinstance(given, dict) else _many(given))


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
