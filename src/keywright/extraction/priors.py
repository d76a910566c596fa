"""What an editor expects and no fit learns, since the corpora disagree on it or seldom show it.

A network tells corpora apart by accidents of layout, and then copies the habits of whichever a
new text looks like. These are applied after it, to every text alike.
"""

import math

import numpy as np

from keywright.arrays import F32, Array, Columns

_BY_TFIDF = 0.25

_THEME = 0.25
"""The chance that a long text's commonest word is picked for that alone."""

_LEAST_OF_STOCK, _NO_CHANCE = -3.2, -12
"""Stock words need these log-odds, and one more if used once, or they would fill up short lists."""

_ARTICLE, _SHORT_TEXT, _LONG_TEXT = map(math.log, (300, 1500, 5000))
_EVERYDAY_IDF = 3
_MOSTLY = 0.8


def within_longer(features: Columns) -> Array:
    """The greatest share of each phrase's occurrences that lie within one longer phrase."""
    within: Array = np.maximum(
        features["lengthened to the left"], features["lengthened to the right"]
    )
    return within


def with_priors(log_odds: F32, features: Columns) -> F32:
    """The ranker's log-odds, moved towards whole terms and the themes of long texts."""
    within, length = within_longer(features), features["length of text"]
    # People who tag a text make do with `Code` for `Visual Studio Code`.
    part = (within >= 1) & ~features["set apart as a term"]
    # An English article names its subjects in phrases, where a language of compounds has words.
    short = length <= _SHORT_TEXT
    article = short & (length > _ARTICLE) & features["English text"] & ~features["Chinese text"]
    # TF-IDF holds on any kind of text, so it counts for more than the fit gives it.
    tfidf = np.maximum(features["log TF-IDF"], -3) + 1
    log_odds = np.add(log_odds, (short & ~article) * np.float32(_BY_TFIDF) * tfidf)
    for which, change in (
        (part, -0.3),
        (part & ~features["once"], -0.4),
        (short & features["one word"] & features["in headline"] & ~features["once"], 0.3),
        (article & features["one word"], -0.55),
        (features["cuts a name"] >= 1, -1),
        (features["set apart as a term"], 0.7),
        (features["whole headline"] & ~features["once"], 1),
        (features["whole headline"] & ~features["once"] & (features["links"] > 0), 1),
        (features["whole text"] & (features["words"] <= 3), 2),
        (features["identifier"] & ~features["in headline"], -0.7),
        (features["whole headline"] & features["once"] & (features["words"] == 2), 0.6),
        (features["only stock words"], -2),
        (features["only stock words"] & ~(features["in headline"] & ~features["once"]), -2),
        (features["reporting verb"], -1),
        # No term joins such a verb to a foreign word, though one may hold it: 支持向量机.
        (
            features["reporting verb"] & features["Chinese text"] & (features["Chinese words"] < 1),
            -2,
        ),
    ):
        log_odds += which * np.float32(change)
    stock = features["only stock words"] | features["reporting verb"]
    log_odds[stock & (log_odds < _LEAST_OF_STOCK + features["once"])] = _NO_CHANCE
    at = np.flatnonzero(~short & features["one word"] & (within < _MOSTLY))
    # A word is picked as a keyphrase or else as a theme.
    chance = _theme_chances(features, at)
    log_odds[at] = np.log((np.exp(log_odds[at]) + chance) / (1 - chance))
    return log_odds


def _theme_chances(features: Columns, at: Array) -> Array:
    """Readers tag a long text with the single words that run through it. Authors seldom do."""
    long = (features["length of text"][at] - _SHORT_TEXT) / (_LONG_TEXT - _SHORT_TEXT)
    chance: Array = _THEME * np.minimum(long, 1) * features["parts"][at]
    chance *= np.sqrt(features["count against most"][at])
    chance *= np.where(features["count in opening"][at] > 0, 1, 0.5)
    chance *= (features["IDF of words"][at] > _EVERYDAY_IDF) & ~features["furniture"][at]
    return chance
