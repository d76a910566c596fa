"""The sample that ships with Keywright: short items in Chinese and English, model-labelled."""

from pathlib import Path

from keywright.errors import InputError
from keywright.formats import read
from keywright.records import Document

FOLDER = Path(__file__).with_name("data") / "sample"
FILES: tuple[str, ...] = ("archive.jsonl", "new.jsonl", "article.txt", "comments.txt")
FILES += ("thesaurus.ttl", "catalogue.xml", "tea-book")


def archive() -> list[Document]:
    """The tagged documents, some with comments and reactions."""
    return list(read(FOLDER / "archive.jsonl"))


def new_documents() -> list[Document]:
    """Untagged documents on the archive's subjects, some with comments."""
    return list(read(FOLDER / "new.jsonl"))


def save(folder: Path) -> None:
    """Copy the sample's files into a folder, or none of them if one would replace another file."""
    files = filter(Path.is_file, FOLDER.rglob("*"))
    contents = {folder / file.relative_to(FOLDER): file.read_bytes() for file in files}
    missing = {path: content for path, content in contents.items() if not path.exists()}
    for path, content in contents.items():
        if path not in missing and not (path.is_file() and path.read_bytes() == content):
            hint = "Save the sample in another folder."
            raise InputError("a different file has this name", file=str(path), hint=hint)
    for path in missing:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, content in missing.items():
        with path.open("xb") as file:
            file.write(content)
