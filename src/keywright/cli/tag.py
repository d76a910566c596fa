"""`keywright tag`: suggestions written into the files or the site that the texts came from."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import tee
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from keywright.cli.diffs import show_diff
from keywright.cli.inputs import READING, Reading
from keywright.cli.model_options import OptionalModel, open_if_named
from keywright.cli.progress import tracked
from keywright.cli.ranking import FROM_0, FROM_0_TO_1
from keywright.cli.terminal import counted, say
from keywright.cli.word_lists import WORD_FILES, WordFiles, WordListArguments
from keywright.errors import InputError
from keywright.formats import ReadOptions
from keywright.formats.addresses import is_site
from keywright.formats.report import ReadReport, reporting
from keywright.formats.writeback import Change, Taggable, check_writable, save, taggable_files
from keywright.formats.writeback.changes import Retagged
from keywright.records import Document, Result, Suggestion

if TYPE_CHECKING:
    from keywright.formats.wordpress.tagging import SiteChange, TaggableSite
    from keywright.model import Model
    from keywright.store.vocabulary import Vocabulary


def tag(
    inputs: Annotated[
        list[str],
        Parameter(
            name="INPUT...", help="Markdown, XML or MARC files, folders, or a WordPress site."
        ),
    ],
    /,
    *,
    model: OptionalModel = None,
    write: bool = False,
    check: bool = False,
    limit: Annotated[int, FROM_0] = 3,
    threshold: Annotated[float | None, FROM_0_TO_1] = None,
    closed: bool = False,
    label_language: str | None = None,
    words: WordFiles = WORD_FILES,
    reading: Reading = READING,
) -> int:
    """Add keywords to posts, XML items and catalogue records, keeping all else as it is.

    Keywords that were renamed or merged in the model take their new names.

    Parameters
    ----------
    model
        Suggest with this model. Without one, keyphrases are extracted.
    write
        Make the changes. Without this, they are only shown, as a diff.
    check
        Show the changes, and exit with status 1 if there are any.
    limit
        Consider this many of a document's best keywords, and add those that it lacks. With 0 it
        only renames.
    threshold
        Leave out keywords that score below this: 0.5 with a model, and 0.4 without. With a
        vocabulary and under 100 documents it is 0.3.
    closed
        Add only keywords that the model knows, never a new phrase.
    label_language
        Write the keywords in this language, where the vocabulary has a label in it.
    """
    if model is None and (closed or label_language or not limit):
        option = "--closed" if closed else "--label-language" if label_language else "--limit 0"
        raise InputError(f"{option} needs a model", hint="Name one with --model.")
    if write and check:
        raise InputError("--check changes nothing, so it cannot go with --write", hint="Give one.")
    listed = words.read()
    with reporting() as report, ExitStack() as stack:
        opened = stack.enter_context(open_if_named(model))
        threshold = _usual_threshold(opened) if threshold is None else threshold
        targets, ahead = tee(_targets(inputs, reading, report, stack, write))
        # Shown without their keywords, documents get the same suggestions on a second run.
        documents = (
            replace(document, keywords=())
            for target in ahead
            for document in target.documents
            if reading.wants(document)
        )
        found = _suggestions(documents, opened, limit, threshold, listed, closed, label_language)
        with closing(found) as results:
            changes = list(_changes(tracked(targets, "Files"), results, opened, reading, write))
        # Every change is worked out before any is made, so a bad file leaves all the others alone.
        files = [change for change in changes if isinstance(change, Change)]
        if write:
            changed = _written(files, [c for c in changes if not isinstance(c, Change)])
        else:
            changed = [document for change in changes for document in change.documents]
            for change in changes:
                show_diff(change.diff())
    say(_summary(changed, len(files) if len(files) == len(changes) else 0, write, limit))
    return int(check and bool(changes))


def _usual_threshold(model: "Model | None") -> float:
    if model is None:
        return 0.4
    from keywright.model.tagging import usual_threshold

    return usual_threshold(model)


def _targets(
    inputs: list[str], reading: Reading, report: ReadReport, stack: ExitStack, write: bool
) -> Iterator["Taggable | TaggableSite"]:
    """The files, each once, and then the sites, which stay open for as long as the `stack`."""
    paths = [name for name in inputs if not is_site(name)]
    for file in taggable_files(paths, ReadOptions(**reading.options()), report):
        if isinstance(file, InputError):
            reading.skip(file)
        else:
            yield file
    for address in dict.fromkeys(filter(is_site, inputs)):
        from keywright.formats.wordpress.site import WordPressSite
        from keywright.formats.wordpress.tagging import TaggableSite, check_editor

        site = stack.enter_context(WordPressSite.open(address, report))
        if write:
            check_editor(site)
        yield TaggableSite.fetch(site, untagged=reading.untagged)


def _suggestions(
    documents: Iterable[Document],
    model: "Model | None",
    limit: int,
    threshold: float,
    listed: WordListArguments,
    closed: bool,
    label_language: str | None,
) -> Generator[Result, None, None]:
    if not limit:
        yield from (Result(document.id, ()) for document in documents)
    elif model:
        yield from model.suggest_many(
            documents,
            limit=limit,
            threshold=threshold,
            closed=closed,
            label_language=label_language,
            **listed,
        )
    else:
        from keywright.extraction import extract_many

        yield from extract_many(documents, limit=limit, threshold=threshold, **listed)


def _changes(
    targets: Iterable["Taggable | TaggableSite"],
    results: Iterator[Result],
    model: "Model | None",
    reading: Reading,
    write: bool,
) -> Iterator["Change | SiteChange"]:
    vocabulary = model.vocabulary() if model else None

    def current(keyword: str) -> str:
        return (vocabulary.new_name(keyword) if vocabulary else "") or keyword

    for target in targets:
        documents = target.documents
        held = model.documents(each.id for each in documents) if model else ()
        reviewed = {each.id: each for each in held if each.rejected}
        keywords = [
            _wanted(next(results), each, reviewed, vocabulary) if reading.wants(each) else None
            for each in documents
        ]
        try:
            change = target.with_keywords(keywords, current)
            if write and isinstance(change, Change):
                check_writable(change.path)
        except InputError as error:
            reading.skip(error)
            continue
        if change is not None and not isinstance(change, Change):
            change = _allowed(change, reading)
        if change:
            yield change


def _wanted(
    result: Result,
    document: Document,
    reviewed: dict[str, Document],
    vocabulary: "Vocabulary | None",
) -> list[Suggestion]:
    if vocabulary is None:
        return list(result)
    from keywright.model.tagging import wanted

    return wanted(result, document, reviewed, vocabulary)


def _allowed(change: "SiteChange", reading: Reading) -> "SiteChange | None":
    """A visitor is shown all of it, and a user what that user could write."""
    from keywright.formats.wordpress.tagging import forbidden

    if "edit_posts" not in change.site.rights:
        return change
    change, refused = change.allowed()
    if refused:
        reading.skip(forbidden(change.site, refused))
    return change if change.posts else None


def _written(files: list[Change], sites: list["SiteChange"]) -> list[Retagged]:
    """Files are written all or none. A site cannot be, so a failure there says how far it came."""
    save(files)
    done = [document for change in files for document in change.documents]
    try:
        for change in sites:
            for _, outcome in tracked(change.write(), "Posts"):
                done += [outcome] if outcome else []
    except InputError as error:
        if done:
            error.hint += (
                f" Done so far: {counted(len(done), 'document')}; a new run goes on from there."
            )
        raise
    return done


def _summary(changed: list[Retagged], files: int, written: bool, limit: int) -> str:
    if not changed:
        more = "A lower --threshold or a higher --limit gives more keywords."
        return f"Nothing to add. {more}" if limit else "Nothing to rename."
    deeds = []
    for counts, verbs, where in (
        ([each.added for each in changed if each.added], ("add", "added"), "to"),
        ([each.renamed for each in changed if each.renamed], ("rename", "renamed"), "on"),
    ):
        if counts:
            keywords, documents = counted(sum(counts), "keyword"), counted(len(counts), "document")
            deeds.append(f"{verbs[written]} {keywords} {where} {documents}")
    done = " and ".join(deeds) + f" in {counted(files, 'file')}" * bool(files)
    return f"{done.capitalize()}." if written else f"Would {done}. Add --write to do it."
