"""`keywright learn`: record which keywords editors accepted and rejected."""

from collections.abc import Sequence
from dataclasses import replace as changed

from keywright.cli.inputs import READING, Inputs, Reading, name_of, read_inputs
from keywright.cli.model_options import Editor, ModelFolder, Replace, advise_refit, say_kept_apart
from keywright.cli.progress import tracked
from keywright.cli.terminal import counted, say
from keywright.errors import InputError
from keywright.model import Decision, Model
from keywright.records import Document
from keywright.store.folder import is_model
from keywright.store.identity import given_id


def learn(
    inputs: Inputs,
    /,
    *,
    model: ModelFolder,
    editor: Editor = "",
    replace: Replace = False,
    reading: Reading = READING,
) -> None:
    """Teach a model which keywords editors accepted and rejected. It takes effect at once.

    Each document has its accepted or added `keywords`, its `rejected` ones, or both. A decision on
    a document that the model holds adds to what it has. A missing model is made.
    """
    existed = is_model(model)
    reading = changed(reading, by_id=True, withdrawals=True)
    documents = list(tracked(read_inputs(inputs, reading), "Reading"))
    if not any(map(_decides, documents)):
        raise InputError(
            "no document has keywords, rejected keywords or a category",
            file=", ".join(inputs),
            hint="Name the field with --keywords-field, or add untagged documents with `train`.",
        )
    with Model.open(model, create=True) as opened:
        source = ", ".join(map(name_of, inputs))
        made = opened.learn(documents, editor=editor, source=source, replace=replace)
        if not existed:
            say(f"Made a new model in {model}.")
        _report(made, {document.id for document in documents})
        advise_refit(opened, model)


def _decides(document: Document) -> bool:
    """A record with no text of its own is there to change something else, such as `published`."""
    verdicts = (document.keywords, document.rejected, document.category, document.cleared)
    return any(verdicts) or document.withdrawn or not (document.text or document.title)


def _report(made: Sequence[Decision], ids: set[str]) -> None:
    if not made:
        say("The archive holds none of the documents that were withdrawn.")
        return
    first, last = made[0].number, made[-1].number
    numbers = f"decision {first}" if first == last else f"decisions {first} to {last}"
    accepted = counted(sum(len(decision.keywords) for decision in made), "keyword")
    rejected = sum(len(decision.rejected) for decision in made)
    say(f"Saved {numbers}: {accepted} accepted, {rejected:,} rejected.")
    if revised := sum(decision.revised for decision in made):
        say(f"Updated the title or text of {counted(revised, 'stored document')}.")
    if withdrawn := sum(decision.withdrawn for decision in made):
        say(f"Withdrew {counted(withdrawn, 'document')}.")
    stored = dict.fromkeys(decision.document for decision in made)
    say_kept_apart([id for id in stored if id not in ids and given_id(id) in ids])
