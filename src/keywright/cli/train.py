"""`keywright train`: add documents to a model's archive, and fit the model to all of it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from itertools import groupby
from pathlib import Path
from typing import Unpack

from keywright.cli.inputs import READING, Inputs, Reading, name_of, read_inputs
from keywright.cli.model_options import ModelFolder, Replace, open_if_named, say_kept_apart
from keywright.cli.progress import progress_bar, tracked
from keywright.cli.terminal import counted, first_few, say
from keywright.cli.word_lists import WORD_FILES, WordFiles
from keywright.errors import InputError
from keywright.formats import read_updates, read_vocabulary
from keywright.formats.addresses import is_site
from keywright.formats.reading import explained, unpacked
from keywright.formats.sources import Source, on_disk
from keywright.model import Model, Training
from keywright.model.label_language import usual_label_language
from keywright.model.training import ImportArguments
from keywright.records import Concept, Document
from keywright.store.export import is_export
from keywright.store.folder import is_model
from keywright.store.relocation import vanished


def train(
    inputs: Inputs = [],  # noqa: B006 - never changed
    /,
    *,
    model: ModelFolder,
    vocabulary: Path | None = None,
    label_language: str | None = None,
    replace: Replace = False,
    prune: bool = False,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
) -> None:
    """Add documents to a model's archive, and learn from all that it holds.

    With no input it refits the model, or makes an empty one. Given the file that `keywright export`
    wrote, it rebuilds that model in a new folder. It keeps --terms and --stop-words for every later
    command, in place of those kept before.

    Parameters
    ----------
    vocabulary
        Keywords that may be suggested with no example: SKOS, a table or a list.
    label_language
        The language in which to take the vocabulary's labels, such as zh. By default it is that
        of the documents' keywords, or else English.
    prune
        Withdraw the published documents whose files are gone from these folders. It can be undone.
    """
    folders = list(filter(Path.is_dir, map(Path, inputs)))
    if prune and not folders:
        raise InputError("--prune needs a folder", hint="Name the one that was trained on.")
    if label_language and not vocabulary:
        raise InputError("--label-language needs a vocabulary", hint="Name one with --vocabulary.")
    is_model(model)  # a folder of other things is refused before a long read
    if exports := list(_exports(inputs)):
        if len(inputs) > 1 or vocabulary or any(words.files):
            hint = "Restore it first, then train on the rest."
            raise InputError("an export is restored alone", file=exports[0].name, hint=hint)
        _restore(exports[0], model)
        return
    listed = words.read()
    concepts: list[Concept] = []
    encoding = None if inputs else reading.encoding
    if vocabulary:
        concepts = read_vocabulary(vocabulary, language=label_language, encoding=encoding)
    # Read before the folder is made, so that bad input leaves nothing behind.
    documents = deque(tracked(_read(inputs, changed(reading, withdrawals=True), model), "Reading"))
    if inputs and not documents:
        if not (all(map(is_site, inputs)) and is_model(model)):
            raise InputError("the input holds no documents", file=", ".join(inputs))
        say("No post has changed.")
    usual = concepts and not label_language and usual_label_language(concepts, documents, model)
    if vocabulary and usual:
        concepts.clear()
        concepts = read_vocabulary(vocabulary, language=usual, encoding=encoding)
    _train(
        documents,
        concepts,
        model,
        folders,
        prune,
        replace=replace,
        source=", ".join(map(name_of, inputs)),
        terms=listed["terms"] if words.terms else None,
        stop_words=listed["stop_words"] if words.stop_words else None,
    )


def _read(inputs: Sequence[str], reading: Reading, folder: Path) -> Iterator[Document]:
    """Of a site that the model has read before, only what has changed since."""
    for live, names in groupby(inputs, is_site):
        if not live:
            yield from read_inputs(list(names), reading)
            continue
        for address in names:
            with open_if_named(folder if is_model(folder) else None) as model:
                updates = read_updates(address, model.documents() if model else ())
                yield from filter(reading.wants, updates)


def _exports(inputs: Sequence[str]) -> Iterator[Source]:
    for path in filter(Path.is_file, map(Path, inputs)):
        with explained(packed := on_disk(path)):
            source = unpacked(packed)
            if is_export(source.head(32)):
                yield source


def _restore(source: Source, folder: Path) -> None:
    with Model.open(folder, create=True) as model:
        with progress_bar() as progress, explained(source):
            model.restore(source.lines(None), source=source.name, progress=progress)
        say(f"Restored {source.name}.")
        _describe(model, folder)


def _train(
    documents: deque[Document],
    concepts: Sequence[Concept],
    folder: Path,
    read_from: Sequence[Path],
    prune: bool,
    **arguments: Unpack[ImportArguments],
) -> None:
    with Model.open(folder, create=True) as model:
        if prune:
            # A file that was renamed is not gone: it comes again under its stored id.
            gone = vanished(model.documents(), read_from, documents)
            kept = {each.id for each in model.recognise(documents)} if gone else set()
            documents.extend(Document(id=id, withdrawn=True) for id in gone if id not in kept)
        handed_over = (documents.popleft() for _ in range(len(documents)))  # frees each once stored
        with progress_bar() as progress:
            training = model.train(handed_over, concepts, progress=progress, **arguments)
        if changes := _changes(training):
            say(f"{changes}.")
        say_kept_apart(training.twins)
        if read_from and (gone := vanished(model.documents(), read_from, ())):
            say(
                f"Kept {counted(len(gone), 'published document')} whose file is gone:"
                f" {first_few(gone)}."
                " To withdraw such documents from every answer, add --prune."
            )
        if training.decision:
            say(f"To take this back: keywright undo {training.decision} --model {folder}")
        _describe(model, folder)


def _changes(training: Training) -> str:
    counts = {
        "document": {
            "added": training.added,
            "updated": training.updated,
            "unchanged": training.unchanged,
            "withdrawn": training.withdrawn,
            "replaced by a later version in the input": training.repeated,
        },
        "concept": {"added or updated": training.concepts},
    }
    return ", ".join(
        f"{counted(count, noun)} {what}"
        for noun, kinds in counts.items()
        for what, count in kinds.items()
        if count
    )


def _describe(model: Model, folder: Path) -> None:
    info = model.info()
    keywords, documents = counted(info.keywords, "keyword"), counted(info.documents, "document")
    say(f"{folder} knows {keywords} from {documents}.")
    if info.documents and not info.tagged:
        say("No document has keywords. If some should, name their field with --keywords-field.")
    if bare := sum(k.label.startswith(("http://", "https://")) for k in model.keywords("://")):
        say(f"There is no label for {counted(bare, 'URI')}. Give the labels with --vocabulary.")
