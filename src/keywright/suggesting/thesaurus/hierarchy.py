"""The links between concepts, along which evidence for one concept speaks for another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    I64,
    Array,
    Columns,
    Postings,
    Sparse,
    Stored,
    greatest,
    group,
    mix,
    offsets_of,
)
from keywright.records import Concept, keyword_key

_MOST_LINKS = 12
"""Of one kind that are followed from a concept."""
_LEVELS, _DECAY = 4, 0.7


def followed(start: Sparse, links: Postings) -> tuple[I64, Sparse]:
    """Where the links of each entry lead, with their weights, and the entry that each came from."""
    listed = np.flatnonzero(start.items < len(links.heads))
    entry, item, weight = links.entries(start.items[listed])
    return listed[entry], Sparse.of(len(start), start.rows[listed[entry]], item, weight)


def spread(evidence: Sparse, links: Postings) -> Sparse:
    """The product of the two: each document's evidence, summed where its links lead."""
    entry, reached = followed(evidence, links)
    return summed(reached.weighted(reached.weights * evidence.weights[entry]))


def summed(rows: Sparse) -> Sparse:
    """Each row with one entry for each item."""
    items = group(rows.items.astype(np.uint64), rows.offsets)
    return Sparse(items.offsets, rows.items[items.first], items.sum(rows.weights))


def _lists(rows: Sparse) -> Postings:
    rows = rows.best(_MOST_LINKS)
    return Postings.of(len(rows), rows.rows, rows.items, rows.weights)


@dataclass
class Hierarchy(Stored):
    """Lists by keyword. Grouping nodes take part, though they are never suggested."""

    broader: Postings = field(default_factory=Postings.empty)
    narrower: Postings = field(default_factory=Postings.empty)  # weighing less, the more there are
    related: Postings = field(default_factory=Postings.empty)
    branches: Postings = field(default_factory=Postings.empty)
    """A concept and those above it, weighted by nearness and narrowness, to unit length."""
    shape: F32 = field(default_factory=lambda: np.zeros((1, 5), np.float32))
    """(keywords + 1) log counts of its links of each kind, and of concepts below and above."""

    @classmethod
    def fit(cls, concepts: Sequence[Concept], keywords: I32, size: int) -> Self:
        """From concepts and their numbers, among `size` keywords."""
        numbers: dict[str, int] = {}
        for concept, number in zip(concepts, keywords.tolist(), strict=True):
            names = (concept.uri, *concept.former_uris, keyword_key(concept.label))
            numbers.update(dict.fromkeys(names, number))

        def pairs(links: Sequence[Sequence[str]]) -> tuple[Array, Array]:
            names = (name if name in numbers else keyword_key(name) for name in chain(*links))
            ends = np.fromiter((numbers.get(name, -1) for name in names), np.int32)
            return keywords.repeat(list(map(len, links))), ends

        below, above = pairs(_broader(concepts))
        one, other = pairs([concept.related for concept in concepts])
        up, down = _links(size, below, above), _links(size, above, below)
        across = _links(size, np.append(one, other), np.append(other, one))

        level = lines = Sparse.of(size, np.arange(size), np.arange(size))
        broader = _lists(up)
        for _ in range(_LEVELS):
            level = spread(level, broader).best(_MOST_LINKS)
            level = level.weighted(np.minimum(level.weights * _DECAY, 1))
            lines = lines.joined(level.where(lines.find(level) < 0))
        members = np.bincount(lines.items, minlength=size)
        counts = up.sizes, down.sizes, across.sizes, members - 1, lines.sizes - 1
        lines = lines.weighted(lines.weights * np.log((size + 1) / members)[lines.items])
        lines = lines.weighted(lines.weights / np.sqrt(lines.sums(lines.weights**2))[lines.rows])
        return cls(
            broader,
            _lists(down.weighted(1 / np.sqrt(down.sizes[down.rows]))),
            _lists(across),
            _lists(lines),
            np.log1p(np.pad(np.stack(counts, 1), ((0, 1), (0, 0))), dtype=np.float32),
        )

    def around(self, evidence: Sparse) -> Sparse:
        """The concepts one link away from the evidence, weighted by what reaches them."""
        up, down, across = (
            spread(evidence, links) for links in (self.broader, self.narrower, self.related)
        )
        return summed(up.joined(down).joined(across))

    def support(self, evidence: Sparse, asked: Sparse) -> Columns:
        """What the evidence for other concepts says for each asked one, by kind of link."""
        size, own = len(asked.items), evidence.values(asked)
        if not len(evidence.items):
            return dict.fromkeys(("narrower", "broader", "related", "siblings", "branch"), own)
        from_below = spread(evidence, self.broader)
        child, parents = followed(asked, self.broader)
        entry, others = followed(asked, self.related)
        beside = from_below.values(parents) - own[child]
        beside /= np.exp(0.5 * self.shape[parents.items, 1])
        member, branches = followed(asked, self.branches)
        shared = spread(evidence, self.branches).values(branches) - own[member] * branches.weights
        columns: Columns = {
            "narrower": from_below.values(asked),
            "broader": greatest(evidence.values(parents), child, size),
            "related": np.bincount(entry, evidence.values(others), size),
            "siblings": greatest(beside, child, size),
            "branch": np.bincount(member, shared * branches.weights, size),
        }
        return {name: np.maximum(column, 0) for name, column in columns.items()}

    def mean_around(self, values: F32, asked: Sparse) -> F32:
        """The mean over each asked concept's neighbours of values by keyword."""
        total, count = np.zeros((2, len(asked.items)))
        for links in (self.broader, self.narrower, self.related):
            entry, others = followed(asked, links)
            total += np.bincount(entry, values[others.items], len(total))
            count += np.bincount(entry, minlength=len(total))
        return np.asarray(total / (count + 1), np.float32)

    def are_akin(self, inner: I32, outer: I32) -> Array:
        """Whether each `inner` concept is above its `outer` one, or related to it."""
        akin = np.zeros(len(inner), np.bool_)
        for links in (self.branches, self.related):
            entry, other, _ = links.entries(outer)
            akin[entry[other == inner[entry]]] = True
        return akin


def _links(size: int, start: Array, end: Array) -> Sparse:
    at = np.flatnonzero((start >= 0) & (end >= 0) & (start != end))
    at = at[group(mix(start[at], end[at])).first]
    at = at[start[at].argsort(kind="stable")]
    return Sparse(offsets_of(start[at], size), end[at], np.ones(len(at), np.float32))


def _broader(concepts: Sequence[Concept]) -> list[Sequence[str]]:
    """A classification that states no links has them in its notations: 59.1 is above 59.12."""
    if any(c.broader for c in concepts) or all(c.notation.isdecimal() for c in concepts):
        return [concept.broader for concept in concepts]
    classes = {c.notation: c.uri or c.label for c in concepts if c.notation}
    openings = ((c.notation[:end] for end in range(len(c.notation) - 1, 0, -1)) for c in concepts)
    return [[classes[start] for start in own if start in classes][:1] for own in openings]
