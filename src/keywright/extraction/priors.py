"""What an editor expects and no fit learns, since the corpora disagree on it or seldom show it.

A network tells corpora apart by accidents of layout, and then copies the habits of whichever a
new text looks like. These priors are applied after it.
"""

import math

import numpy as np

from keywright.arrays import F32, Array, Columns

Prior = tuple[Array, float]
"""Which phrases, and what is added to their log-odds."""

_BY_TFIDF = 0.25
"""TF-IDF holds on any kind of text, so it counts for this much more than the fit gives it."""

_THEME = 0.25
"""The chance that a long text's commonest word is picked for that alone."""

_LEAST_OF_STOCK, _NO_CHANCE = -3.2, -12
"""Stock words need these log-odds, and one more if used once, or they would fill up short lists."""

_ARTICLE, _SHORT_TEXT, _LONG_TEXT = map(math.log, (300, 1500, 5000))
_OFTEN = math.log(4.5)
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
    short, single = length <= _SHORT_TEXT, features["one word"]
    article = short & (length > _ARTICLE) & features["English text"] & ~features["Chinese text"]
    tfidf = np.maximum(features["log TF-IDF"], -3) + 1
    moved: F32 = log_odds + (short & ~article) * np.float32(_BY_TFIDF) * tfidf
    for which, change in (
        (short & single & features["in headline"] & ~features["once"], 0.3),
        # An English article names its subjects in phrases, where other languages make compounds.
        (article & single, -0.55),
        *_for_whole_terms(features, within),
        *_against_stock_words(features),
    ):
        moved += which * np.float32(change)
    stock = features["only stock words"] | features["reporting verb"]
    moved[stock & (moved < _LEAST_OF_STOCK + features["once"])] = _NO_CHANCE
    # A word is picked as a keyphrase or else as a theme.
    at = np.flatnonzero(~short & single & (within < _MOSTLY))
    chance = _theme_chances(features, at)
    moved[at] = np.log((np.exp(moved[at]) + chance) / (1 - chance))
    return moved


def _for_whole_terms(features: Columns, within: Array) -> list[Prior]:
    """People who tag a text make do with `Code` for `Visual Studio Code`. An editor does not."""
    once = features["once"]
    headline = features["whole headline"] & ~features["only stock words"]
    part = (within >= 1) & ~features["set apart as a term"]
    return [
        (part, -0.3),
        (part & ~once, -0.4),
        (features["cuts a name"] >= 1, -1),
        (features["set apart as a term"], 0.7),
        (headline & ~once, 1),
        (headline & ~once & (features["links"] > 0), 1),
        (headline & once & (features["words"] == 2), 0.6),
        (features["whole text"] & (features["words"] <= 3), 2),
    ]


def _against_stock_words(features: Columns) -> list[Prior]:
    """A book's furniture, bylines, reporting verbs and identifiers are seldom the subject."""
    stock, reporting = features["only stock words"], features["reporting verb"]
    # A section called Summary may say so again. One called Tables says so all the time.
    named = features["in headline"] & (features["count"] > _OFTEN)
    return [
        (stock & ~named, -5),
        (reporting, -1),
        # No term joins such a verb to a foreign word, though one may hold it: 支持向量机.
        (reporting & features["Chinese text"] & (features["Chinese words"] < 1), -2),
        (features["identifier"] & ~features["in headline"], -0.7),
    ]


def _theme_chances(features: Columns, at: Array) -> Array:
    """Readers tag a long text with the single words that run through it. Authors seldom do."""
    long = (features["length of text"][at] - _SHORT_TEXT) / (_LONG_TEXT - _SHORT_TEXT)
    chance: Array = _THEME * np.minimum(long, 1) * features["parts"][at]
    chance *= np.sqrt(features["count against most"][at])
    chance *= np.where(features["count in opening"][at] > 0, 1, 0.5)
    chance *= (features["IDF of words"][at] > _EVERYDAY_IDF) & ~features["furniture"][at]
    return chance
