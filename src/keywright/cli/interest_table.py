"""Readers' interests as a person reads them."""

from collections.abc import Iterator, Sequence

from keywright.cli.result_table import heading
from keywright.cli.terminal import aligned, counted, one_line
from keywright.readers import Interest, Interests, Link

_REACTIONS = 3


def table_of_interests(result: Interests, title: str = "") -> str:
    """The interests, and whatever else was found, under the article's title."""
    lines = [heading(result.id, title), *(_interests(result.keywords) or ["  (no interests)"])]
    if result.external:
        lines += ["", "  Beyond the article"]
        lines += [f"  {i.score:.2f}  {one_line(i.keyword)}" for i in result.external]
    if result.reading:
        lines += [
            "",
            "  Further reading",
            *(line for link in result.reading for line in _link(link)),
        ]
    verdicts = {
        "Likely reactions": [f"{r.name} {r.score:.2f}" for r in result.reactions[:_REACTIONS]],
        "Readers call it": [f"{o.word} ({o.comments})" for o in result.opinions],
    }
    for label, said in verdicts.items():
        if said:
            lines += ["", f"  {label}: {one_line(', '.join(said))}"]
    return "\n".join(lines) + "\n"


def _interests(interests: Sequence[Interest]) -> list[str]:
    keywords = aligned(interest.keyword for interest in interests)
    lines, quoted = [], {""}
    for keyword, interest in zip(keywords, interests, strict=True):
        raised = counted(interest.comments, "comment") if interest.comments else ""
        row = f"  {interest.score:.2f}  {keyword}  {interest.source:7}  {raised}"
        lines.append(row.rstrip())
        if interest.quote not in quoted:
            lines.append(f"          “{one_line(interest.quote)}”")
            quoted.add(interest.quote)
    return lines


def _link(link: Link) -> Iterator[str]:
    yield f"  {link.score:.2f}  {one_line(link.title or link.id)}"
    yield f"          for {one_line(link.interest)}, {link.source}: {one_line(link.url or link.id)}"
