"""How likely each phrase is to be picked as a keyphrase, from the text alone."""

import numpy as np

from keywright.arrays import F32
from keywright.ranking import Ranker
from keywright.signals.graph import textrank
from keywright.signals.rarity import Statistics, rarity
from keywright.signals.wording import describe_phrases
from keywright.text import Phrases, Tokens


def phrase_log_odds(tokens: Tokens, phrases: Phrases) -> F32:
    return Ranker.shipped("extraction").log_odds(describe_phrases(tokens, phrases))


def phrase_textrank(tokens: Tokens, phrases: Phrases) -> F32:
    """The share, in 0..1, of its document's TextRank that each phrase's words hold."""
    total = np.append(0, textrank(tokens, tokens.content).cumsum(dtype=np.float64))
    return np.minimum(total[phrases.first_end] - total[phrases.first_start], 1).astype(np.float32)


def phrase_tfidf(tokens: Tokens, phrases: Phrases, statistics: Statistics | None = None) -> F32:
    """Each phrase's count times its words' IDF, brought into 0..1."""
    total = np.append(0, rarity(tokens, statistics).cumsum(dtype=np.float64))
    weight = phrases.count * (total[phrases.first_end] - total[phrases.first_start])
    return (weight / (weight + 20)).astype(np.float32)
