"""`keywright learn`: record which keywords editors accepted and rejected."""

from dataclasses import replace

from keywright.cli.inputs import READING, Inputs, Reading, read_inputs
from keywright.cli.model_options import Editor, ModelFolder
from keywright.cli.progress import tracked
from keywright.cli.terminal import counted, say
from keywright.errors import InputError
from keywright.model import Model
from keywright.store.folder import is_model


def learn(
    inputs: Inputs, /, *, model: ModelFolder, editor: Editor = "", reading: Reading = READING
) -> None:
    """Teach a model which keywords editors accepted and rejected. It takes effect at once.

    Each document has its accepted or added `keywords`, its `rejected` ones, or both. A decision on
    a document that the model holds adds to what it has. A missing model is made.
    """
    existed = is_model(model)
    documents = list(tracked(read_inputs(inputs, replace(reading, by_id=True)), "Reading"))
    if not any(d.keywords or d.rejected or d.category for d in documents):
        raise InputError(
            "no document has keywords, rejected keywords or a category",
            file=", ".join(inputs),
            hint="Name the field with --keywords-field, or add untagged documents with `train`.",
        )
    with Model.open(model, create=True) as opened:
        made = opened.learn(opened.recognise(documents), editor=editor)
        if not existed:
            say(f"Made a new model in {model}.")
        first, last = made[0].number, made[-1].number
        numbers = f"decision {first}" if first == last else f"decisions {first} to {last}"
        accepted = counted(sum(len(decision.keywords) for decision in made), "keyword")
        rejected = sum(len(decision.rejected) for decision in made)
        say(f"Saved {numbers}: {accepted} accepted, {rejected:,} rejected.")
        if revised := sum(decision.revised for decision in made):
            say(f"Updated the title or text of {counted(revised, 'stored document')}.")
        if advice := opened.refit_advice():
            say(f"{advice} Refit with: keywright train --model {model}")
