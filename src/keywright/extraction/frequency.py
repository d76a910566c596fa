"""How much a text makes of a phrase and its words: how often, how early, and how rare."""

import numpy as np

from keywright.arrays import F32, I32, I64, Columns, blank, group, inline, kernel, rows_by_name
from keywright.text import TITLE, Phrases, Tokens
from keywright.text.phrases import PhraseArrays

# The ranker has seen nothing beyond these, so a book gets the features of a long article.
_MOST_REPEATS, _LATEST_WORD = 200, 5000

_FEATURES = (
    *("length of text", "whole text", "log TF-IDF", "TF-IDF against its like"),
    *("words against most", "once", "count", "count against most", "position", "share before"),
    *("in title", "words in title", "position of words", "repeats of words"),
    *("repeats of first word", "repeats of last word"),
    *("IDF of words", "IDF of first word", "IDF of last word"),
    *("TF-IDF of words", "TF-IDF of phrase"),
)
_row = rows_by_name(_FEATURES)
_REPEATS, _LOG_REPEATS, _DEBUT, _TITULAR = range(4)
"""What is noted of each stem of a document."""


@inline
def _log(value: float, most: int) -> np.float32:
    logged: np.float32 = np.log(np.float32(min(value, most)))
    return logged


@inline
def _describe_words(stem: I64, stems: F32, idf: F32, first: int, past: int, out: F32) -> float:
    """The features that go by a phrase's words. Returns the sum of their IDF."""
    rarity = tfidf = repeats = debut = title = np.float32(0)
    for at in range(np.uint64(first), np.uint64(past)):
        noted = stems[stem[at]]
        rarity, tfidf = rarity + idf[at], tfidf + noted[_REPEATS] * idf[at]
        repeats, debut = repeats + noted[_LOG_REPEATS], debut + noted[_DEBUT]
        title += noted[_TITULAR]
    size = np.float32(past - first)
    out[_row("words against most")] = np.exp(repeats / size)
    out[_row("words in title")], out[_row("position of words")] = title / size, debut / size
    out[_row("repeats of words")] = repeats / size
    out[_row("repeats of first word")] = stems[stem[first], _LOG_REPEATS]
    out[_row("repeats of last word")] = stems[stem[past - 1], _LOG_REPEATS]
    out[_row("IDF of words")], out[_row("TF-IDF of words")] = rarity / size, tfidf
    out[_row("IDF of first word")], out[_row("IDF of last word")] = idf[first], idf[past - 1]
    return float(rarity)


@inline
def _against_best(values: F32) -> None:
    best = np.float32(1e-9)
    for at in range(len(values)):
        best = max(best, values[at])
    for at in range(len(values)):
        values[at] /= best


@kernel
def _describe(
    words: I64, field: I32, idf: F32, grouped: tuple[I64, I64, I64], phrases: PhraseArrays,
    stems: F32, columns: F32,
) -> None:  # fmt: skip
    (offsets, first_run, count, start, end, _), (bounds, debut, stem) = phrases, grouped
    for own in stem:
        stems[own, _REPEATS] += 1
    for document in range(len(words) - 1):
        opening, length = words[document], words[document + 1] - words[document]
        for own in range(bounds[document], bounds[document + 1]):
            stems[own, _LOG_REPEATS] = _log(stems[own, _REPEATS], _MOST_REPEATS)
            stems[own, _DEBUT] = _log(debut[own] - opening + 1, _LATEST_WORD)
            stems[own, _TITULAR] = field[debut[own]] == TITLE
        low, high, size = (
            offsets[document],
            offsets[document + 1],
            _log(length + 1, _LATEST_WORD * 2),
        )
        best_word = best_longer = 1e-9
        for phrase in range(low, high):
            first, past, out = start[first_run[phrase]], end[first_run[phrase]], columns[:, phrase]
            times = count[phrase]
            tfidf = times * np.float32(_describe_words(stem, stems, idf, first, past, out))
            out[_row("TF-IDF of phrase")] = out[_row("TF-IDF against its like")] = tfidf
            best_word = max(best_word, tfidf * (past - first == 1))
            best_longer = max(best_longer, tfidf * (past - first > 1))
            out[_row("length of text")], out[_row("whole text")] = size, past - first == length
            out[_row("once")], out[_row("count against most")] = times == 1, times
            out[_row("count")] = _log(times, _MOST_REPEATS)
            out[_row("position")] = _log(first - opening + 1, _LATEST_WORD)
            out[_row("share before")] = (first - opening) / length
            out[_row("in title")] = field[first] == TITLE
        for row in (
            _row("words against most"),
            _row("count against most"),
            _row("TF-IDF of words"),
            _row("TF-IDF of phrase"),
        ):
            _against_best(columns[row, low:high])
        for phrase in range(low, high):
            several, out = end[first_run[phrase]] - start[first_run[phrase]] > 1, columns[:, phrase]
            out[_row("TF-IDF against its like")] /= best_longer if several else best_word
            out[_row("log TF-IDF")] = np.log(out[_row("TF-IDF of phrase")] + np.float32(1e-3))


def describe_frequency(tokens: Tokens, phrases: Phrases, idf: F32) -> Columns:
    """Features with an entry a phrase, from an `idf` with an entry a word."""
    matrix, columns = blank(_FEATURES, len(phrases.key))
    stems = group(tokens.stem, tokens.offsets)
    grouped, noted = (
        (stems.offsets, stems.first, stems.of),
        np.zeros((len(stems.first), 4), np.float32),
    )
    _describe(tokens.offsets, tokens.field, idf, grouped, phrases.arrays, noted, matrix)
    return columns
