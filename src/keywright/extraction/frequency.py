"""How much a text makes of a phrase and its words: how often, how early, and how rare."""

import numpy as np

from keywright.arrays import F32, Array, Columns, greatest, group
from keywright.text import TITLE, Phrases, Tokens

# The ranker has seen nothing beyond these, so a book gets the features of a long article.
_MOST_REPEATS, _LATEST_WORD = 200, 5000


def describe_frequency(tokens: Tokens, phrases: Phrases, idf: F32) -> Columns:
    """Features with an entry a phrase, from an `idf` with an entry a word."""
    first, last, count = phrases.first_start, phrases.first_end - 1, phrases.count
    size = (last - first + 1).astype(np.float32)
    document = tokens.document.take(first)
    position = (first - tokens.offsets.take(document)).astype(np.float32)

    stems = group(tokens.stem, tokens.offsets)
    repeats = stems.sum()
    log_repeats = _log(repeats, _MOST_REPEATS).take(stems.of)
    debut = stems.first - tokens.offsets.take(tokens.document.take(stems.first))
    words = phrases.totals(
        idf=idf,
        tfidf=repeats.take(stems.of) * idf,
        repeats=log_repeats,
        debut=_log(debut + 1, _LATEST_WORD).take(stems.of),
        title=(tokens.field.take(stems.first) == TITLE).take(stems.of),
    )

    def against_best(values: F32) -> Array:
        return values / greatest(values, document, tokens.documents, 1e-9).take(document)

    length = np.diff(tokens.offsets).astype(np.float32)
    tfidf = count * words["idf"]
    several = size > 1
    rivals = 2 * document + several
    return {
        "length of text": _log(length + 1, _LATEST_WORD * 2).take(document),
        "whole text": size == length.take(document),
        "log TF-IDF": np.log(against_best(tfidf) + 1e-3),
        "TF-IDF against its like": tfidf
        / greatest(tfidf, rivals, 2 * tokens.documents, 1e-9).take(rivals),
        "words against most": against_best(np.exp(words["repeats"] / size)),
        "once": count == 1,
        "count": _log(count, _MOST_REPEATS),
        "count against most": against_best(count),
        "position": _log(position + 1, _LATEST_WORD),
        "share before": position / length.take(document),
        "in title": tokens.field.take(first) == TITLE,
        "words in title": words["title"] / size,
        "position of words": words["debut"] / size,
        "repeats of words": words["repeats"] / size,
        "repeats of first word": log_repeats.take(first),
        "repeats of last word": log_repeats.take(last),
        "IDF of words": words["idf"] / size,
        "IDF of first word": idf.take(first),
        "IDF of last word": idf.take(last),
        "TF-IDF of words": against_best(words["tfidf"]),
        "TF-IDF of phrase": against_best(tfidf),
    }


def _log(values: Array, most: int) -> F32:
    logs: F32 = np.log(np.minimum(values, most), dtype=np.float32)
    return logs
