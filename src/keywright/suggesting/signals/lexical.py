"""How a text treats the keywords and new phrases that it holds: how often, where, in what shape."""

import numpy as np

from keywright.arrays import I32, Columns, Mask, greatest, owners, ranges, starts
from keywright.extraction.shape import describe_shape
from keywright.suggesting.matching import ILL_FORMED, Matches
from keywright.suggesting.signals.protocol import Proposed, Signal
from keywright.text import TITLE, Gap, Tokens

_SHAPE = ["log words", "log letters", "set apart", "capitalised", "opens with name"]
_SHAPE += ["ends with name", "opens with verb", "ends with verb"]
_SHAPE += ["Zipf of first word", "Zipf of last word"]


class Lexical(Signal):
    """Has no state: it goes by the text alone."""

    def describe(self, proposed: Proposed) -> None:
        tokens, matches = proposed.query.tokens, proposed.query.matches
        proposed.of_matches |= describe_shape(tokens, matches.phrases, _SHAPE)
        proposed.of_matches |= _describe_places(tokens, matches) | _describe_rivals(tokens, matches)
        proposed.of_documents["length"] = np.log1p(np.diff(tokens.offsets))
        proposed.of_documents["keywords mentioned"] = np.log1p(proposed.query.mentioned.sizes)


def _describe_places(tokens: Tokens, matches: Matches) -> Columns:
    phrases, document = matches.phrases, matches.document
    groups, count, start, end = phrases.groups, phrases.count, phrases.start, phrases.end
    first, size = phrases.first_start, len(phrases.key)
    length = np.diff(tokens.offsets)[document]
    position = first - tokens.offsets[document]
    in_title = tokens.field[first] == TITLE
    title_length = np.bincount(tokens.document[tokens.field == TITLE], minlength=tokens.documents)
    words = phrases.first_end - first
    best = greatest(matches.log_odds, document, tokens.documents, ILL_FORMED)
    inside = _inside(start, end, matches.mentioned[groups.of], len(tokens.tag))
    return {
        "present": np.ones(size, np.float32),
        "count": np.log1p(count),
        "count against most": count / greatest(count, document, tokens.documents)[document],
        "earliness": 1 / (1 + 0.1 * position),
        "share after": 1 - position / length,
        "spread": (greatest(start - first[groups.of], groups.of, size)) / length,
        "in title": in_title,
        "share of title": in_title * words / np.maximum(title_length[document], 1),
        "extraction": matches.log_odds - ILL_FORMED,
        "extraction against best": np.exp(matches.log_odds - best[document]),
        "inside keyword": groups.sum(inside) / count,
        "count in text": np.log1p(groups.sum(tokens.field[start] != TITLE)),
    }


def _describe_rivals(tokens: Tokens, matches: Matches) -> Columns:
    """How likely the other phrases are that claim the same words, or the words beside them."""
    phrases, pause = matches.phrases, np.append(tokens.gap >= int(Gap.PAUSE), True)
    start, end, size = phrases.start, phrases.end, phrases.end - phrases.start
    chance = 1 / (1 + np.exp(-matches.log_odds))
    own, run, word = chance[phrases.groups.of], owners(starts(size)), ranges(start, size)
    claims = np.bincount(word, own[run], len(pause))
    by_run = {
        "rivals": np.bincount(run, claims[word], len(size)) / size - own,
        "rivals for first word": claims[start] - own,
        "rivals for last word": claims[end - 1] - own,
        "rivals beside": claims[start - 1] * ~pause[start] + claims[end] * ~pause[end],
    }
    return {
        **{name: phrases.groups.sum(values) / phrases.count for name, values in by_run.items()},
        "phrases expected": np.log1p(np.bincount(matches.document, chance))[matches.document],
    }


def _inside(start: I32, end: I32, outer: Mask, words: int) -> Mask:
    """Whether each run lies within a longer one of the `outer` runs."""
    reach = np.zeros(words + 1, np.int32)
    np.maximum.at(reach, start[outer] + 1, end[outer])
    inside: Mask = (reach[start + 1] > end) | (np.maximum.accumulate(reach)[start] >= end)
    return inside
