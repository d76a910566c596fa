"""What a user can say about how files are read."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field

from keywright.errors import InputError


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read files. What is left out is worked out from each file.

    Parameters
    ----------
    input_format
        Read as this format, such as csv or md, whatever the file's ending.
    encoding
        The encoding of text files, such as gb18030.
    id_field
        The column, key or XML element that holds the id.
    title_field
        The one that holds the title.
    text_field
        The one that holds the text. Separate several with commas.
    keywords_field
        The one that holds the keywords. Separate several with commas.
    category_field
        The one that holds the category.
    comments_field
        The one that holds readers' comments.
    separator
        What separates the keywords in a cell.
    public
        Statuses that mean public, beside the usual ones. Separate several with commas.
    item
        The XML element, or the JSON key, that holds the documents.
    sheet
        The sheet of a workbook to read.
    depth
        Cut books at this many levels of headings; 0 keeps each file whole.
    """

    input_format: str | None = None
    encoding: str | None = None
    id_field: str | None = None
    title_field: str | None = None
    text_field: str | None = None
    keywords_field: str | None = None
    category_field: str | None = None
    comments_field: str | None = None
    separator: str | None = None
    public: str | None = None
    item: str | None = None
    sheet: str | None = None
    depth: int | None = None
    by_id: bool = False
    """A record needs only an id, as when it is a decision on a stored document."""
    columns: Mapping[str, str] | None = field(default=None, hash=False)
    """The part that each of these exact names holds, such as `text`; empty to leave it out."""

    def __post_init__(self) -> None:
        if self.depth is not None and self.depth < 0:
            raise InputError("the depth cannot be negative", hint="Give 0 to keep files whole.")
        for name, value in vars(self).items():
            if name.endswith("_field") and not isinstance(value, str | None):
                hint = "Separate several names with commas."
                raise InputError(f"`{name}` must be a str, not {value!r:.60}", hint=hint)
        if self.encoding:
            try:
                b"a".decode(self.encoding, "ignore")
            except LookupError:
                raise InputError(
                    f"there is no encoding called {self.encoding!r}",
                    hint="Try utf-8, utf-16, gb18030, big5 or cp1252.",
                ) from None

    def suffices(self, parts: Container[str]) -> bool:
        """Whether a record with these parts can be a document."""
        return "text" in parts or "title" in parts or (self.by_id and "id" in parts)

    def named_fields(self) -> dict[str, list[str]]:
        """The names that the user gave, by the part of a document that they hold."""
        parts = ("id", "title", "text", "keywords", "category", "comments")
        given = {part: getattr(self, f"{part}_field") for part in parts}
        return {
            part: [name.strip() for name in names.split(",")]
            for part, names in given.items()
            if names
        }

    def given_names(self) -> frozenset[str]:
        """The same names, whatever they hold."""
        return frozenset(name for names in self.named_fields().values() for name in names)


OnBad = Callable[[InputError], None]
"""Told of each record or file that cannot be read, which is then skipped."""
