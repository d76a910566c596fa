"""`keywright export`: all that a model holds, in one file."""

from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.errors import InputError
from keywright.formats import write_results
from keywright.model import Model


def export(*, model: ModelFolder, documents: bool = False, output: Output = OUTPUT) -> None:
    """Write out a model's documents, vocabulary and history. `keywright train` restores them.

    Parameters
    ----------
    documents
        Write only the documents, with their keywords as they stand, for use elsewhere.
    """
    format = output.chosen_format("jsonl")
    if format != "jsonl" and not documents:
        hint = "Name a .jsonl file, or add --documents for a spreadsheet of the documents."
        raise InputError("a whole model is exported as JSON Lines", hint=hint)
    with Model.open(model) as opened, output.stream([model]) as stream:
        if documents:
            write_results(opened.documents(), stream, format)
        else:
            stream.writelines(line.encode() for line in opened.export())
