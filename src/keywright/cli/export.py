"""`keywright export`: all that a model holds, in one file."""

from pathlib import Path

from keywright.cli.document_names import id_named
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.errors import InputError
from keywright.formats import write_results
from keywright.model import Model


def export(
    *,
    model: ModelFolder,
    documents: bool = False,
    versions: str | None = None,
    vocabulary: bool = False,
    output: Output = OUTPUT,
) -> None:
    """Write out a model's documents, vocabulary, history and queue, for `keywright train`.

    Parameters
    ----------
    documents
        Write only the documents, with their keywords as they stand, for use elsewhere.
    versions
        Write only the document with this id or file, in every version that it has had.
    vocabulary
        Write only the vocabulary, as SKOS: in Turtle, or by the output's ending, such as .rdf.
    """
    if vocabulary:
        if documents or versions or output.format:
            hint = "Leave out --documents, --versions and --format."
            raise InputError("a vocabulary is exported alone, as SKOS", hint=hint)
        ending = Path(str(output.file or "").lower().removesuffix(".gz")).suffix
        with Model.open(model) as opened, output.stream([model]) as stream:
            opened.export_vocabulary(stream, ending[1:] or "ttl")
        return
    format = output.chosen_format("jsonl")
    if format != "jsonl" and not (documents or versions):
        hint = "Name a .jsonl file, or add --documents for a spreadsheet of the documents."
        raise InputError("a whole model is exported as JSON Lines", hint=hint)
    with Model.open(model) as opened, output.stream([model]) as stream:
        if versions:
            if not (found := opened.versions(id_named(opened, versions))):
                raise InputError(f"the archive has no document {versions!r}")
            write_results(found, stream, format)
        elif documents:
            write_results(opened.documents(), stream, format)
        else:
            stream.writelines(line.encode() for line in opened.export())
