"""Proposing each document's candidates, and having the signals describe them."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I32, I64, U64, Columns, Mask, Sparse, kernel, picked
from keywright.retrieval.knn import Votes, vote
from keywright.suggesting.index import SuggestQuery
from keywright.suggesting.keywords import distinct_items
from keywright.suggesting.matching import ILL_FORMED
from keywright.suggesting.signals.protocol import Proposed

_FEWEST = 16
_PER_KEYWORD_GIVEN = 3
"""Archive keywords that reach the ranker, beside those that the text mentions. Unless the
archive is settled, the first stage errs more and passes on twice as many."""


@dataclass(frozen=True)
class Candidates:
    """Rows in order of document: archive keywords, then new phrases."""

    offsets: I64
    document: I64
    keyword: I32  # -1 for a new phrase
    phrase: I32  # among the matches; -1 for a keyword that the text lacks
    form: U64
    features: Columns

    @property
    def bias(self) -> I64:
        """Each row's place in a table of biases: two a keyword, for absent and for in the text."""
        return 2 * (self.keyword.astype(np.int64) + 1) + (self.phrase >= 0)


def propose(query: SuggestQuery, wanted: int = 0, closed: bool = False) -> Candidates:
    """At least `wanted` archive keywords for each document, where the signals know so many.

    Unless it is `closed`, the new phrases follow them.
    """
    index, matches = query.index, query.matches
    votes = vote(query.near, index.keywords_of, len(index.keywords))
    usual = max(_FEWEST, int(_PER_KEYWORD_GIVEN * index.keywords.per_document(index.tagged)))
    usual *= 1 if index.settled else 2
    wanted = max(min(wanted, len(index.keywords)), usual)
    known = _shortlist(query, votes, wanted)
    # What only a long list brings must not move the scores of the rest.
    extra = known.rank >= (query.mentioned.sizes + usual)[known.rows] if wanted > usual else None
    match = matches.find(known.rows, index.keywords.form[known.items])
    mistaken = index.keywords.casing.mistaken(
        query.tokens, matches, known, match, index.keywords.uses
    )
    if query.reading:
        mistaken |= query.reading.misread(known) & (votes.share.values(known) == 0)
    # The ordinary word that was taken for a name may still be a new phrase.
    taken = matches.mentioned.copy()
    if np.count_nonzero(mistaken):
        taken[match[mistaken]] = matches.log_odds[match[mistaken]] <= ILL_FORMED
        known, match = known.where(~mistaken), match[~mistaken]
    forms, proposed = index.keywords.form[known.items], Proposed(query, known, match, votes)
    for signal in index.signals:
        signal.describe(proposed)
    counted = np.ones(len(forms), np.bool_) if extra is None else ~extra[~mistaken]
    for name in ("votes", "margin", "LSA cosine"):
        best = proposed.of_documents[f"best {name}"] = np.empty(len(known), np.float32)
        against = proposed.of_keywords[f"{name} against best"] = np.empty(len(forms), np.float32)
        _against_best(known.offsets, proposed.of_keywords[name], counted, best, against)

    new = np.zeros(0, np.int64) if closed else (~taken).nonzero()[0]
    bounds = new.searchsorted(matches.phrases.offsets)
    offsets, size = known.offsets + bounds, len(forms) + len(new)
    document, entry = np.empty(size, np.int64), np.empty(size, np.int64)
    keyword, phrase = np.empty(size, np.int32), np.empty(size, np.int32)
    form = np.empty(size, np.uint64)
    sources = known.offsets, known.items, match, forms, bounds, new, matches.phrases.key
    _interleave(*sources, document, entry, keyword, phrase, form)
    features = picked(proposed.of_keywords, entry) | picked(proposed.of_matches, phrase)
    features |= picked(proposed.of_documents, document)
    return Candidates(offsets, document, keyword, phrase, form, features)


@kernel
def _against_best(offsets: I64, values: F32, counted: Mask, best: F32, against: F32) -> None:
    """Each document's `best` of the `counted` values, and every value as a share of it."""
    for document in range(len(best)):
        most = np.float32(1e-3)
        for at in range(offsets[document], offsets[document + 1]):
            most = max(most, values[at]) if counted[at] else most
        for at in range(offsets[document], offsets[document + 1]):
            against[at] = min(max(values[at], 0) / most, 1)
        best[document] = most


@kernel
def _interleave(
    offsets: I64, known: I32, match: I32, forms: U64, bounds: I64, new: I64, keys: U64,
    document: I64, entry: I64, keyword: I32, phrase: I32, form: U64,
) -> None:  # fmt: skip
    """Rows for each document's `known` keywords, each with its `entry`, and its `new` phrases."""
    row = 0
    for own in range(len(offsets) - 1):
        for at in range(offsets[own], offsets[own + 1]):
            document[row], entry[row], keyword[row] = own, at, known[at]
            phrase[row], form[row] = match[at], forms[at]
            row += 1
        for at in range(bounds[own], bounds[own + 1]):
            document[row], entry[row], keyword[row] = own, -1, -1
            phrase[row], form[row] = new[at], keys[new[at]]
            row += 1


def _shortlist(query: SuggestQuery, votes: Votes, size: int) -> Sparse:
    """The keywords mentioned and `size` others, weighted by their SVM margins."""
    signals, known, mentioned = query.index.signals, query.known, query.mentioned
    if query.reading:
        uses = query.index.keywords.uses
        mentioned = query.reading.propose(votes.share, mentioned, uses, size - _FEWEST // 2)
    # A rough sum is enough: the ranker does the fine weighing.
    favoured = votes.share.weighted(np.sqrt(votes.share.weights))
    if not query.index.settled:
        held = signals.labels.propose(query.vectors, known, mentioned)
        favoured = favoured.joined(held.weighted(0.3 * held.weights**2))
    elif query.index.neighbours.size > query.index.fitted_neighbours:
        # A keyword coined since the fit has no SVM to win it a place on so short a list.
        coined = votes.share.where(query.index.uses_at_fit(votes.share.items) == 0)
        mentioned = distinct_items(mentioned.joined(coined))
    return signals.margins.svm.margins(query.vectors, known, mentioned, size, favoured)
