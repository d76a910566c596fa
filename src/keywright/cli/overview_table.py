"""An overview as a person reads it in a terminal."""

from collections.abc import Iterator, Sequence

from keywright.cli.terminal import aligned, one_line
from keywright.collection.results import Overview, Raised, Subject
from keywright.collection.words import Phrasebook
from keywright.records import Related, Suggestion

_WIDEST_KEYWORD, _LONGEST_TITLE, _CITED = 32, 40, 2


def table_of_overview(found: Overview, say: Phrasebook) -> str:
    """All of an overview as lines of text."""
    figures = say("comma").join(f"{count:,} {unit}" for count, unit in say.figures(found))
    lines = [one_line(found.title or say(found.kind)), figures]
    lines += _listed(say("subjects"), found.keywords, found, say)
    for listing in found.listings():
        if listing.part == "index":
            lines += ["", say("index")]
            lines += (f"  {one_line(e.keyword)}: {_cited(e.references)}" for e in found.index)
        else:
            lines += _listed(listing.title or say(listing.part), listing.keywords, found, say)
    if found.notes:
        lines += ["", *(one_line(say.note(note)) for note in found.notes)]
    return "\n".join(lines) + "\n"


def _listed(
    heading: str, entries: Sequence[Suggestion], found: Overview, say: Phrasebook
) -> Iterator[str]:
    if not entries:
        return
    yield from ("", one_line(heading))
    keywords = aligned((entry.keyword for entry in entries), _WIDEST_KEYWORD)
    for keyword, entry in zip(keywords, entries, strict=True):
        line = f"  {entry.score:.2f}  {keyword}  {say.extent(found, entry)}"
        yield f"{line}: {_cited(entry.references[:_CITED])}" if isinstance(entry, Subject) else line
        if isinstance(entry, Raised) and entry in found.gaps:
            yield from (f"          “{one_line(quote.text)}”" for quote in entry.quotes)
            if entry.nearest:
                yield f"          {say('nearest')}{_cited(entry.nearest)}"


def _cited(references: Sequence[Related]) -> str:
    titles = (one_line(reference.title or reference.id) for reference in references)
    return " · ".join(
        t if len(t) <= _LONGEST_TITLE else f"{t[: _LONGEST_TITLE - 1]}…" for t in titles
    )
