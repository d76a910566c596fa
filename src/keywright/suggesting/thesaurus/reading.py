"""A batch of documents against a vocabulary: the concepts that they name, and in which sense."""

from typing import TYPE_CHECKING

import numpy as np

from keywright.arrays import I64, Array, Columns, Mask, Sparse, greatest, group, mix
from keywright.suggesting.keywords import Mentions
from keywright.suggesting.thesaurus.hierarchy import followed, summed
from keywright.suggesting.thesaurus.roots import Held
from keywright.suggesting.thesaurus.senses import Named, in_own_language
from keywright.suggesting.thesaurus.wordings import WordingKind

if TYPE_CHECKING:
    from keywright.suggesting.index import Analysed, Index

_RETRIEVED, _WITNESSES, _PROPOSED, _BORROWED = 40, 16, 18, 6
"""Concepts that are weighed, that speak for others, and that are proposed by words and by links."""
_HEAD_START = np.array([0.1, 0.05, 0], np.float32)
"""In support, of a sense by the kind of its wording."""
_NESTED = 0.5
"""Of a longer label's score, the share that one inside it may have."""
_SETTLED = 0.15
"""The lead in support by which one sense of a homonym rules out another."""


class ThesaurusReading:
    """All that the vocabulary alone says of a batch."""

    def __init__(self, index: "Index", batch: "Analysed") -> None:
        self._thesaurus = thesaurus = index.signals.thesaurus
        self._known, tokens = index.keywords.known, batch.prose
        own = in_own_language(tokens, batch.documents, index.keywords.language)
        self._spoken, self._held = tokens.language, Held.of(own, thesaurus.coverage.table)
        named = thesaurus.senses.named(tokens, own, thesaurus.languages)
        every = Sparse.of(tokens.documents, tokens.document[named.start], named.keyword)
        concepts = group(every.items.astype(np.uint64), every.offsets)
        self._named = Sparse(concepts.offsets, every.items[concepts.first], concepts.sum())

        found = thesaurus.coverage.retrieve(self._held, self._known, _RETRIEVED)
        found = self._named.joined(found.where(self._named.find(found) < 0))
        covered = self._covered = self._measured(found)
        self._found = found.weighted(covered["wording promise"] + 0.1 * covered["clause held"] ** 3)

        runs = group(mix(named.start, named.end))
        outer = _outer(named, runs.first, len(tokens.tag))[runs.of]
        inside, rivals = outer >= 0, runs.sum()[runs.of]
        akin = np.zeros(len(inside), np.bool_)
        akin[inside] = thesaurus.hierarchy.are_akin(
            named.keyword[inside], named.keyword[outer[inside]]
        )
        # A concept speaks for others as far as its words are its own.
        clear = concepts.sum(~inside / rivals**2) / self._named.weights
        doubt = self._named.weighted(0.8 * (1 - clear)).values(found)
        self.evidence = found.weighted(self._found.weights * (1 - doubt)).best(_WITNESSES)
        """Each document's likeliest concepts by their words alone."""

        alone = concepts.sum((rivals == 1) & ~inside) > 0
        support = self._support(concepts.sum(rivals > 1) > 0)[concepts.of]
        support += _HEAD_START[named.kind] + 0.5 * alone[concepts.of]
        behind = greatest(support, runs.of, len(runs.first))[runs.of] - support
        lost = behind >= _SETTLED
        order = np.lexsort((behind, runs.of))
        self.mentions = Mentions(named.start[order], named.end[order], named.keyword[order])
        """Of the concepts that the same words can mean, the likeliest comes first."""

        self._misread = concepts.sum(~(lost | (inside & ~akin))) == 0
        nested = np.flatnonzero((concepts.sum(~inside) == 0)[concepts.of] & ~lost)
        self._hold_back(
            Sparse.of(len(every), every.rows[nested], named.keyword[nested]),
            Sparse.of(len(every), every.rows[nested], named.keyword[outer[nested]]),
            index.keywords.uses,
        )
        shares = {
            "named inside a longer label": inside,
            "named inside a narrower label": akin,
            "named by preferred label": named.kind == int(WordingKind.PREFERRED),
            "named by part": named.kind == int(WordingKind.PART),
            "named among senses": np.log(rivals),
            "named behind another sense": np.minimum(behind, 1),
        }
        self._naming = {n: concepts.sum(each) / self._named.weights for n, each in shares.items()}
        self._naming["named alone"] = np.log1p(concepts.sum(~inside & ~lost))

    def covered(self, asked: Sparse) -> Columns:
        """How much of each asked concept's wordings its document holds."""
        at = self._found.find(asked)
        fresh = self._measured(asked.where(at < 0))
        at[at < 0] = len(self._found.items) + np.arange(np.count_nonzero(at < 0))
        return {name: np.append(self._covered[name], fresh[name])[at] for name in fresh}

    def _measured(self, asked: Sparse) -> Columns:
        asked, thesaurus = asked.weighted(self._named.values(asked)), self._thesaurus
        return thesaurus.coverage.describe(self._held, self._spoken, asked, thesaurus.languages)

    def naming(self, asked: Sparse) -> Columns:
        """How each asked concept is named, and 0 where it is not."""
        at = self._named.find(asked)
        return {name: np.append(each, np.float32(0))[at] for name, each in self._naming.items()}

    def propose(self, voted: Sparse, mentioned: Sparse, uses: Array, limit: int) -> Sparse:
        """The keywords `mentioned`, and concepts that their words or their neighbours speak for.

        A large thesaurus has a concept for nearly every word, so of those that are mentioned and
        have no `uses`, only the `limit` most promising are kept.
        """
        unused = uses[mentioned.items] == 0
        best = mentioned.weighted(self._found.values(mentioned)).where(unused).best(limit)
        kept = mentioned.where(~unused | (best.find(mentioned) >= 0))
        found = self._found.where(mentioned.find(self._found) < 0)
        found = found.where(found.weights > 0).best(_PROPOSED)
        evidence = summed(self.evidence.best(_WITNESSES // 2).joined(voted.best(_WITNESSES // 2)))
        around = self._thesaurus.hierarchy.around(evidence.where(evidence.weights > 0.05))
        fresh = (found.find(around) < 0) & (mentioned.find(around) < 0)
        around = around.where(fresh & self._known[around.items])
        around = around.weighted(around.weights * (0.1 + self._found.values(around)))
        return kept.joined(found).joined(around.best(_BORROWED))

    def misread(self, asked: Sparse) -> Mask:
        """The asked concepts that the text names only in another sense, or in a longer label."""
        misread: Mask = np.append(self._misread, False)[self._named.find(asked)]
        return misread

    def ceilings(self, scored: Sparse) -> Array:
        """The most that each concept may score, given the scores of all.

        One with no examples stays behind the longer labels that it is only named in, and if it is
        not named at all, behind the narrower concepts that are.
        """
        inner, size = scored.find(self._inner), len(scored.items)
        outer = scored.values(self._outer)
        at = np.flatnonzero((inner >= 0) & (outer > 0))
        ceilings = greatest(_NESTED * outer[at], inner[at], size)
        return np.where(ceilings > 0, ceilings, np.float32(1))

    def _hold_back(self, inner: Sparse, outer: Sparse, uses: Array) -> None:
        """Note the pairs for `ceilings`. A compound may hold a broader label: 最低工资, 工资."""
        entry, above = followed(self._named, self._thesaurus.hierarchy.branches)
        below = Sparse(above.offsets, self._named.items[entry], above.weights)
        unnamed = self._named.find(above) < 0
        inner, outer = inner.joined(above.where(unnamed)), outer.joined(below.where(unnamed))
        unused = uses[inner.items] == 0
        self._inner, self._outer = inner.where(unused), outer.where(unused)

    def _support(self, doubtful: Mask) -> Array:
        """For each named concept that is `doubtful`, what speaks for it apart from its name."""
        asked, support = self._named.where(doubtful), np.zeros(len(doubtful))
        words = self._covered["qualifier held"] + self._covered["definition held"]
        evidence = self.evidence.where(asked.sizes[self.evidence.rows] > 0)
        links = self._thesaurus.hierarchy.support(evidence, asked)
        support[doubtful] = words[self._found.find(asked)] + sum(links.values())
        return support


def _outer(named: Named, first: I64, words: int) -> I64:
    """For each run, given by its `first` entry, an entry of a longer run around it, or -1."""
    start, end = named.start[first].astype(np.int64), named.end[first].astype(np.int64)
    # A run as one number, greater for one that reaches further, or as far from an earlier word.
    span = len(named.start) + 1
    reach = np.zeros(words + 1, np.int64)
    np.maximum.at(reach, start, end * span + span - 1 - first)
    best = np.maximum.accumulate(reach)[start]
    outer = span - 1 - best % span
    return np.where(outer != first, outer, -1)
