"""Chosen phrases as interests: where each came from, how many raised it, and in what words."""

import re
from itertools import groupby
from operator import itemgetter

import numpy as np

from keywright.arrays import I64, Array, best_of_each, offsets_of, starts
from keywright.formats.comment_cleaning import HIDDEN
from keywright.ranking import as_shown
from keywright.readers.comments.threads import Threads
from keywright.readers.results import CommentSpans, Interest, Origin
from keywright.readers.selection import Selection
from keywright.records import Span
from keywright.text import TEXT
from keywright.text.display import spans, wordings

_IDEAL_QUOTE, _LONGEST_QUOTE = 18, 40
"""In words."""
_MOST_CHARACTERS = 400
_CONTEXTS = (200, 200), (30, 30), (0, 30), (30, 0), (0, 6), (6, 0), (0, 0)
"""Characters before and after a word by which it is sought, the surest first."""
_CLOSING = re.compile(r"[\"'”’)）]?[.!?。！？]*[\"'”’)）]?")
# Whatever names a person is gone by now. These are links and network addresses.
_PRIVATE = re.compile(r"(?:https?://|www\.)[!-~]+|\b\d{1,3}(?:\.\d{1,3}){3}\b", re.ASCII)


def as_interests(threads: Threads, ranked: Selection) -> list[Interest]:
    """An interest for each row, with its wording, its places and the comments that raise it."""
    tokens, phrases, chosen = threads.tokens, ranked.phrases, ranked.phrase
    rank = np.full(len(phrases.key), -1)
    rank[chosen] = np.arange(len(chosen))
    at = np.flatnonzero((rank[phrases.groups.of] >= 0) & threads.in_comment[phrases.start])
    at = at[rank[phrases.groups.of[at]].argsort(kind="stable")]
    owner, word = rank[phrases.groups.of[at]], phrases.start[at]
    mentions = _mentions(threads, word, phrases.end[at], owner, len(chosen))
    quotes = iter(_quotes(threads, word, offsets_of(owner, len(chosen))))
    rows = zip(
        wordings(tokens, phrases, chosen),
        as_shown(ranked.score).tolist(),
        spans(tokens, phrases, chosen),
        threads.in_comment[phrases.first_start[chosen]].tolist(),
        mentions,
        strict=True,
    )
    return [
        Interest(
            keyword,
            score,
            places,
            source=_source(late, len(raised)),
            comments=len(raised),
            quote=next(quotes) if raised else "",
            mentions=raised,
        )
        for keyword, score, places, late, raised in rows
    ]


def _mentions(
    threads: Threads, start: Array, end: Array, owner: Array, rows: int
) -> list[tuple[CommentSpans, ...]]:
    """For each row, its occurrences by comment. They are given in order of row and then of word."""
    found: list[list[CommentSpans]] = [[] for _ in range(rows)]
    tokens, counts = threads.tokens, [len(d.comments) + 1 for d in threads.cleaned]
    sizes = [len(field) + 1 for d in threads.cleaned for field in (d.text, *d.comments)]
    opens, first = starts(np.array(sizes, np.int64)), starts(np.array(counts, np.int64))
    document, comment = tokens.document[start], tokens.field[start] - TEXT - 1
    before = opens[first[document] + 1 + comment] - opens[first[document]]
    places = tokens.spans(start, end) - before[:, None]
    columns = zip(owner.tolist(), document.tolist(), comment.tolist(), places.tolist(), strict=True)
    for (row, at, number), same in groupby(columns, itemgetter(0, 1, 2)):
        cleaned = threads.cleaned[at].comments[number]
        given = threads.documents[at].comments[number]
        spans = (_as_given(cleaned, given, *place) for *_, place in same)
        found[row].append(CommentSpans(number, tuple(filter(None, spans))))
    return list(map(tuple, found))


def _as_given(cleaned: str, given: str, start: int, end: int) -> Span | None:
    """Where words of a cleaned comment stand in the comment as given, found by their context."""
    if given.startswith(cleaned[:end]):
        return start, end
    for before, after in _CONTEXTS:
        opening = max(start - before, 0)
        # What cleaning cuts is mostly quoted above a reply, so the last match is the writer's own.
        if (at := given.rfind(cleaned[opening : end + after])) >= 0:
            return at + start - opening, at + end - opening
    return None


def _source(first_in_comment: bool, comments: int) -> Origin:
    return "readers" if first_in_comment else "both" if comments else "article"


def _quotes(threads: Threads, word: Array, offsets: I64) -> list[str]:
    """For each run of occurrences that is not empty, the sentence that reads best alone."""
    tokens, sentence = threads.tokens, threads.sentence[word]
    first, end = threads.sentences[sentence], threads.sentences[sentence + 1]
    fitness = -np.abs(np.log((end - first) / _IDEAL_QUOTE)).astype(np.float32)
    best = best_of_each(fitness, offsets, 1)[1]
    word, first, end = word[best], first[best], end[best]
    opening = np.maximum(first, np.minimum(word - _LONGEST_QUOTE // 2, end - _LONGEST_QUOTE))
    closing = np.minimum(end, opening + _LONGEST_QUOTE)
    columns = tokens.start[opening], tokens.end[closing - 1], opening > first, closing < end
    return [_quote(tokens.text, *row) for row in zip(*(c.tolist() for c in columns), strict=True)]


def _quote(text: str, start: int, stop: int, cut_before: bool, cut_after: bool) -> str:
    closing = _CLOSING.match(text, stop)
    words = " ".join(text[start : closing.end() if closing else stop].split())
    words = _PRIVATE.sub(HIDDEN, words)
    cut_after |= len(words) > _MOST_CHARACTERS
    return "…" * cut_before + words[:_MOST_CHARACTERS] + "…" * cut_after
