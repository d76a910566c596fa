"""Two things that an editor expects and that no fit learns, since the corpora disagree on them.

A network tells corpora apart by accidents of layout, and then copies the habits of whichever a
new text looks like. These are applied after it, to every text alike.
"""

import math

import numpy as np

from keywright.arrays import F32, Array, Columns

_PART_OF_TERM, _PART_OF_PHRASE, _PART_OF_NAME = 0.7, 0.3, 1.0
"""In log-odds."""

_THEME = 0.25
"""The chance that a long text's commonest word is picked for that alone."""

_SHORT_TEXT, _LONG_TEXT = math.log(1500), math.log(5000)
_EVERYDAY_IDF = 3
_MOSTLY = 0.8


def with_priors(log_odds: F32, features: Columns) -> F32:
    """The ranker's log-odds, lower for parts of terms and higher for the themes of long texts."""
    within = np.maximum(features["lengthened to the left"], features["lengthened to the right"])
    # People who tag a text make do with `Code` for `Visual Studio Code`.
    part = np.where(features["once"], np.float32(_PART_OF_PHRASE), np.float32(_PART_OF_TERM))
    log_odds = np.subtract(log_odds, part * (within >= 1))
    log_odds -= np.float32(_PART_OF_NAME) * (features["cuts a name"] >= 1)
    long = features["length of text"] > _SHORT_TEXT
    at = np.flatnonzero(long & features["one word"] & (within < _MOSTLY))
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
    chance *= (features["IDF of words"][at] > _EVERYDAY_IDF) & (features["furniture"][at] == 0)
    return chance
