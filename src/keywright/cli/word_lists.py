"""The options that name the house's own terms and stop words."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from cyclopts import Parameter

from keywright.formats.decoding import text_blocks


class WordListArguments(TypedDict):
    """The files' lines, as every job takes them."""

    terms: list[str]
    stop_words: list[str]


@Parameter(name="*", group="Word lists")
@dataclass(frozen=True, kw_only=True)
class WordFiles:
    """A command takes these options as `words: WordFiles = WORD_FILES`.

    Parameters
    ----------
    terms
        A file of terms that no phrase may split, one a line.
    stop_words
        A file of words that no phrase may hold, one a line.
    """

    terms: Path | None = None
    stop_words: Path | None = None

    @property
    def files(self) -> list[Path | None]:
        """What an output must not replace."""
        return [self.terms, self.stop_words]

    def read(self) -> WordListArguments:
        """Both lists. One that was not named is empty."""
        return WordListArguments(terms=lines_of(self.terms), stop_words=lines_of(self.stop_words))


WORD_FILES = WordFiles()


def lines_of(file: Path | None) -> list[str]:
    """The lines of a file that are not blank; none if there is no file."""
    if file is None:
        return []
    with file.open("rb") as stream:
        lines = "".join(text_blocks(stream, None, str(file))).splitlines()
    return [line.strip() for line in lines if line.strip()]
