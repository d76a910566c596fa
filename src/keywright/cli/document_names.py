"""How a user names a model's documents: by id, or by the file that they came from."""

from pathlib import Path

from keywright.model import Model


def ids_named(model: Model, name: str) -> list[str]:
    """The id itself; or where no document has it, those of the file at this path, even if gone."""
    if model.versions(name):
        return [name]
    given = Path(name)
    path = (given.parent.resolve() / given.name).as_posix()
    return [document.id for document in model.documents() if document.path == path] or [name]


def id_named(model: Model, name: str) -> str:
    """As `ids_named`, for an option that takes one document. A book's file names none."""
    ids = ids_named(model, name)
    return ids[0] if len(ids) == 1 else name
