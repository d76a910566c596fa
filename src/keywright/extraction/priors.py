"""What an editor expects and no fit learns, since the corpora disagree on it or seldom show it.

A network tells corpora apart by accidents of layout, and then copies the habits of whichever a
new text looks like. These priors are applied after it.
"""

import math

import numpy as np

from keywright.arrays import F32, Array, Columns, inline, kernel, rows_by_name
from keywright.ranking.ranker import as_matrix

_BY_TFIDF = 0.25
"""TF-IDF holds on any kind of text, so it counts for this much more than the fit gives it."""

_THEME = 0.25
"""The chance that a long text's commonest word is picked for that alone."""

_LEAST_OF_STOCK, _NO_CHANCE = -3.2, -12
"""Stock words need these log-odds, and one more if used once, or they would fill up short lists."""

_ARTICLE, _SHORT_TEXT, _LONG_TEXT = np.log(np.array([300, 1500, 5000], np.float32))
_OFTEN = math.log(4.5)
_EVERYDAY_IDF, _UNKNOWN_IDF = 3, 9
_MOSTLY = np.float32(0.8)

_READ = (
    *("length of text", "English text", "Chinese text", "Chinese words", "whole text"),
    *("words", "one word", "links", "identifier", "set apart as a term", "cuts a name"),
    *("once", "count", "count against most", "count in opening", "parts"),
    *("log TF-IDF", "IDF of words", "in headline", "whole headline"),
    *("only stock words", "reporting verb", "furniture", "noun before", "noun after"),
)
"""The features that the priors go by."""
_row = rows_by_name(_READ)


def within_longer(features: Columns) -> Array:
    """The greatest share of each phrase's occurrences that lie within one longer phrase."""
    within: Array = np.maximum(
        features["lengthened to the left"], features["lengthened to the right"]
    )
    return within


def with_priors(log_odds: F32, features: Columns) -> F32:
    """The ranker's log-odds, moved towards whole terms and the themes of long texts."""
    moved = np.empty_like(log_odds)
    _move(log_odds, as_matrix(features, _READ), within_longer(features), moved)
    return moved


@kernel
def _move(log_odds: F32, columns: F32, within: F32, moved: F32) -> None:
    for at in range(len(log_odds)):
        phrase = columns[:, at]
        short = phrase[_row("length of text")] <= _SHORT_TEXT
        odds = log_odds[at] + _for_whole_terms(phrase, within[at]) + _against_stock_words(phrase)
        if short:
            odds += _in_short_text(phrase)
        stock = phrase[_row("only stock words")] or phrase[_row("reporting verb")]
        if stock and odds < _LEAST_OF_STOCK + phrase[_row("once")]:
            odds = _NO_CHANCE
        if not short and phrase[_row("one word")] and within[at] < _MOSTLY:
            # A word is picked as a keyphrase or else as a theme.
            chance = _theme_chance(phrase)
            odds = math.log((math.exp(odds) + chance) / (1 - chance))
        moved[at] = odds


@inline
def _in_short_text(phrase: F32) -> float:
    """TF-IDF and the headline count for more."""
    single, english = phrase[_row("one word")], phrase[_row("English text")]
    change: float = 0.3 * single * phrase[_row("in headline")] * (1 - phrase[_row("once")])
    if phrase[_row("length of text")] > _ARTICLE and english and not phrase[_row("Chinese text")]:
        # An English article names its subjects in phrases, where other languages make compounds.
        change -= 0.55 * single
    else:
        change += _BY_TFIDF * (max(phrase[_row("log TF-IDF")], -3) + 1)
    return change


@inline
def _for_whole_terms(phrase: F32, within: float) -> float:
    """People who tag a text make do with `Code` for `Visual Studio Code`. An editor does not."""
    once, words, change = phrase[_row("once")], phrase[_row("words")], 0.0
    if phrase[_row("set apart as a term")]:
        change += 0.7
    elif within >= 1:
        change -= 0.3 if once else 0.7
    if phrase[_row("Chinese text")] and once and words == 1 and within >= 1:
        # A foreign or unknown word looks weighty, but beside a noun it is half a term: SQL注入.
        foreign = phrase[_row("Chinese words")] == 0 and phrase[_row("noun after")]
        unknown = phrase[_row("IDF of words")] >= _UNKNOWN_IDF
        unknown = unknown and (phrase[_row("noun before")] or phrase[_row("noun after")])
        change -= 0.8 * bool(foreign or unknown)
    if phrase[_row("cuts a name")] >= 1:
        change -= 1
    if phrase[_row("whole headline")] and not phrase[_row("only stock words")]:
        change += 0.6 * (words == 2) if once else 1.0 + (phrase[_row("links")] > 0)
    if phrase[_row("whole text")] and words <= 3:
        change += 2
    return change


@inline
def _against_stock_words(phrase: F32) -> float:
    """A book's furniture, bylines, reporting verbs and identifiers are seldom the subject."""
    in_headline, change = phrase[_row("in headline")], 0.0
    # A section called Summary may say so again. One called Tables says so all the time.
    if phrase[_row("only stock words")] and not (in_headline and phrase[_row("count")] > _OFTEN):
        change -= 5
    if phrase[_row("reporting verb")]:
        change -= 1
        # No term joins such a verb to a foreign word, though one may hold it: 支持向量机.
        if phrase[_row("Chinese text")] and phrase[_row("Chinese words")] < 1:
            change -= 2
    if phrase[_row("identifier")] and not in_headline:
        change -= 0.7
    return change


@inline
def _theme_chance(phrase: F32) -> float:
    """Readers tag a long text with the single words that run through it. Authors seldom do."""
    if phrase[_row("IDF of words")] <= _EVERYDAY_IDF or phrase[_row("furniture")]:
        return 0.0
    long = (phrase[_row("length of text")] - _SHORT_TEXT) / (_LONG_TEXT - _SHORT_TEXT)
    chance: float = _THEME * min(long, 1) * phrase[_row("parts")]
    chance *= math.sqrt(phrase[_row("count against most")])
    return chance if phrase[_row("count in opening")] else chance / 2
