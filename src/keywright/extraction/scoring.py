"""How likely each phrase is to be picked as a keyphrase, and two baselines."""

import numpy as np

from keywright.arrays import F32, Columns, group
from keywright.extraction.boundaries import describe_boundaries
from keywright.extraction.boundary_words import BoundaryWords
from keywright.extraction.frequency import describe_frequency
from keywright.extraction.priors import with_priors
from keywright.extraction.shape import describe_shape
from keywright.extraction.spread import describe_spread
from keywright.extraction.word_lists import describe_words
from keywright.ranking import Ranker
from keywright.retrieval.idf import Statistics, word_idf
from keywright.retrieval.pagerank import textrank
from keywright.text import Phrases, Tokens

_HALFWAY_TFIDF = 20
"""The TF-IDF that scores 0.5."""

_BY_ARCHIVE = 0.15
"""The log-odds for each unit by which an archive's IDF differs from that of general text."""


def describe_phrases(tokens: Tokens, phrases: Phrases) -> Columns:
    """All of the extractor's features, with an entry a phrase."""
    return (
        describe_shape(tokens, phrases)
        | describe_frequency(tokens, phrases, word_idf(tokens))
        | describe_spread(tokens, phrases)
        | describe_boundaries(tokens, phrases)
        | describe_words(tokens, phrases)
    )


def phrase_log_odds(tokens: Tokens, phrases: Phrases, statistics: Statistics | None = None) -> F32:
    """Each phrase's log-odds of being picked as a keyphrase. `statistics` are an archive's."""
    features = describe_phrases(tokens, phrases)
    log_odds = Ranker.shipped("extraction").log_odds(features)
    log_odds += BoundaryWords.shipped().log_odds(tokens, phrases)
    if statistics is not None:
        rarer = np.minimum(word_idf(tokens, statistics) - word_idf(tokens), 1)
        log_odds += _BY_ARCHIVE * phrases.totals(rarer=rarer)["rarer"] / features["words"]
    return with_priors(log_odds, features)


def phrase_textrank(tokens: Tokens, phrases: Phrases) -> F32:
    """The share, in 0..1, of its document's TextRank that each phrase's occurrences hold.

    A word's rank is split among its occurrences, or any chance run of common words would win.
    """
    words = group(tokens.stem, tokens.offsets)
    rank = textrank(tokens, tokens.content) / words.sum()[words.of]
    held: F32 = np.minimum(phrases.count * phrases.totals(rank=rank)["rank"], 1)
    return held


def phrase_tfidf(tokens: Tokens, phrases: Phrases, statistics: Statistics | None = None) -> F32:
    """Each phrase's count times the IDF of its words, brought into 0..1."""
    weight = phrases.count * phrases.totals(idf=word_idf(tokens, statistics))["idf"]
    return np.asarray(weight / (weight + _HALFWAY_TFIDF))
