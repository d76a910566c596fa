"""A document as a stack of layers: what each import and each review said of it, in order.

A layer holds only the fields that it gives or clears, and is never overwritten. So any one can be
undone, and the document is then what the others make it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from keywright.records import Document
from keywright.store.bodies import Body, joined, pack
from keywright.store.vocabulary import Name, Vocabulary

FIRST = "first"
"""Marks a review that brought its document into the archive."""
UPDATE = "update"
"""Marks an import that did not."""
WHOLE = "whole"
"""Marks a layer that takes the place of all beneath it."""
REMOVED = "removed"
"""Marks the layer of a removal, which is erased with all beneath it by the next fit."""
REMOVAL = pack({REMOVED: True, "published": False})
MARKS = (FIRST, UPDATE, WHOLE, REMOVED)
NOTES = ("added", "given", "shown")
"""What a review holds for the history alone."""
VERDICTS = ("keywords", "rejected", "uris", "category")
"""A review's say on these outlives any later import."""
ORIGINS = ("path", "etag")
"""The fields that tell where a document came from, and nothing of what it says."""

_NO_FIELDS = frozenset((*MARKS, *NOTES, "cleared"))
_LISTS = ("keywords", "rejected")


class Layer(NamedTuple):
    """One row of `documents`, or a review in `history`."""

    revision: int
    undone: int | None
    is_review: bool
    body: bytes
    text: bytes = b""
    """An import's text, where it is stored apart from the body."""

    @property
    def said(self) -> Body:
        """Its fields and marks."""
        return joined(self.body, self.text)

    def says(self, packed: bytes) -> bool:
        """Whether it was stored from just this packed body."""
        return packed == (pack(self.said) if self.text else self.body)

    def stands(self, revision: int) -> bool:
        """Whether it was in force at a revision."""
        return self.revision <= revision and (self.undone is None or self.undone > revision)


@dataclass(slots=True)
class Folded:
    """What a stack comes to."""

    body: Body = field(default_factory=dict)
    """Its fields, with the keywords and category as they were imported."""
    verdicts: list[Body] = field(default_factory=list)

    @property
    def present(self) -> bool:
        """Whether the document is in the archive."""
        return "withdrawn" not in self.body

    def document(self, id: str, vocabulary: Vocabulary) -> Document:
        """The document with the editors' verdicts applied, under preferred labels."""
        body, labels = self.body, vocabulary.labels
        keywords = labels(body.get("keywords", ()), body.get("uris"))
        rejected = labels(body["rejected"]) if "rejected" in body else {}
        for said in self.verdicts:
            if "category" in said:
                body = body | {"category": said["category"]}
            if "uris" in said:
                body = body | {"uris": body.get("uris", {}) | said["uris"]}
            for name, into, out in zip(
                _LISTS, (keywords, rejected), (rejected, keywords), strict=True
            ):
                for key, label in labels(said.get(name, ()), said.get("uris")).items():
                    into.setdefault(key, label)
                    out.pop(key, None)
        refused = tuple(label for key, label in rejected.items() if key not in keywords)
        fields: Body = body | {"keywords": tuple(keywords.values()), "rejected": refused}
        return Document(id=id, **fields)

    def accepted(self) -> list[Name]:
        """The keywords as they were imported or accepted, before any rename or merge."""
        return [name for said in (self.body, *self.verdicts) for name in said.get("keywords", ())]


def overlaid(body: Body, said: Body) -> Body:
    """The rule of updates: a field that is not given keeps its value, unless it is cleared."""
    cleared = (*said.get("cleared", ()), "etag")  # which vouches only for what it came with
    kept = {name: value for name, value in body.items() if name not in cleared}
    return kept | {name: value for name, value in said.items() if name not in _NO_FIELDS}


def differ(one: Body, other: Body) -> bool:
    """Whether two versions say different things. Their origins are none of them."""
    usual, alike = {"published": True}, dict.fromkeys(ORIGINS)
    return usual | one | alike != usual | other | alike


def fold(stack: Sequence[Layer], revision: int) -> Folded:
    """The document that a stack, which may be empty, made at a revision."""
    if len(stack) == 1 and not stack[0].is_review and stack[0].stands(revision):
        body = stack[0].said
        if _NO_FIELDS.isdisjoint(body):
            return Folded(body)
    folded = Folded({"withdrawn": True})
    for is_review, said in _in_force(stack, revision):
        if WHOLE in said:
            # An unpublished place stays so, as the new text may be the same draft rewritten.
            hidden = folded.body.get("published") is False
            folded = Folded({"published": False} if hidden else {})
        elif _brings(is_review, said):
            folded.body.pop("withdrawn", None)
        for name in set(said.get("cleared", ())).intersection(_LISTS) if is_review else ():
            for verdict in folded.verdicts:
                verdict.pop(name, None)
        if is_review:
            folded.verdicts.append(said)
        folded.body = overlaid(folded.body, _content(said) if is_review else said)
        if REMOVED in said:
            folded = Folded({"withdrawn": True})
    return folded


def _in_force(stack: Sequence[Layer], revision: int) -> Iterator[tuple[bool, Body]]:
    """The layers that stand, after the text of an undone one if they only add to that."""
    standing = [at for at, layer in enumerate(stack) if layer.stands(revision)]
    said = [(stack[at].is_review, stack[at].said) for at in standing]
    if said and not _brings(*said[0]):
        undone = ((layer.is_review, layer.said) for layer in stack[: standing[0]][::-1])
        if brought := next((body for kind, body in undone if _brings(kind, body)), None):
            yield False, _content(brought)
    yield from said


def _brings(is_review: bool, said: Body) -> bool:
    return FIRST in said if is_review else UPDATE not in said


def _content(said: Body) -> Body:
    """An emptied category is a verdict too."""
    cleared = [name for name in said.get("cleared", ()) if name != "category"]
    return {n: value for n, value in said.items() if n not in VERDICTS} | {"cleared": cleared}
