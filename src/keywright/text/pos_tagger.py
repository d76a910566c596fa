"""Parts of speech, by a linear tagger that reads from left to right.

Each word has a few cues of one byte, each cue has a weight for every tag, and the tag with the
greatest sum wins. `tools/build_lexicons.py` fits the weights.
"""

from functools import cache

import numpy as np

from keywright.arrays import I32, U8, Array, inline, kernel
from keywright.text.lexicon import read_arrays
from keywright.text.tokeniser import Words
from keywright.text.tokens import Gap, Shape, Tag, near

TAGGERS = ("plain", "en", "de", "zh")
"""The plain one goes by lists of function words and by endings, for all other languages."""

TAGS = 16
"""The tags, padded to fill a vector register."""

# Classes that stand in for a neighbour behind punctuation or in another script.
PAUSE_CLASS, STOP_CLASS, FOREIGN_CLASS = 252, 253, 254

# How a word looks: its Shape, or one of these.
CASELESS, OPENING, POSSESSIVE = 7, 8, 9

# The cues. The last two need the tags before, so the kernel makes them.
CUES = 12
(
    OWN,
    BEFORE,
    AFTER,
    TWO_BEFORE,
    TWO_AFTER,
    CAPITALISED,
    OWN_LOOK,
    LOOK_BEFORE,
    LOOK_AFTER,
    USUAL_PAIR,
    TAG_AND_USUAL,
    TWO_TAGS,
) = range(CUES)

_HEADLINE_WORDS = 3

_Written = tuple[U8, U8, I32, I32]
"""By word: gap, shape and end. The folded text."""


def tagger_number(language: str) -> int:
    """The position in TAGGERS for a language code."""
    return TAGGERS.index(language) if language in TAGGERS else 0


@cache
def _taggers() -> tuple[Array, U8]:
    """Weights (taggers, cues, 256, TAGS), and each class's usual tag (taggers, 256)."""
    arrays = read_arrays("taggers")
    return arrays["weights"], arrays["usual"]


def tag_words(words: Words, folded: I32, tagger: U8, word_class: U8) -> U8:
    """Each word's `Tag`, given its tagger's number and its class in the lexicon."""
    weights, usual_tags = _taggers()
    usual = usual_tags.take(tagger.astype(np.intp) * 256 + word_class)
    found = cues(words.gap, looks(words, folded, usual), tagger, word_class, usual)
    tags = np.empty(len(usual), np.uint8)
    _tag(found, (words.gap, words.shape, words.end, folded), tagger, usual, weights.ravel(), tags)
    return tags


def looks(words: Words, folded: I32, usual: U8) -> U8:
    """Each word's shape, unless its capitals say nothing or it ends in 's."""
    look = words.shape.copy()
    _look(words.gap, words.end, folded, usual, look)
    return look


@kernel
def _look(gap: U8, end: I32, folded: I32, usual: U8, look: U8) -> None:
    first = 0
    for past in range(1, len(gap) + 1):
        if past == len(gap) or gap[past] >= Gap.SENTENCE.value:
            _discount_headline(usual[first:past], look[first:past])
            if look[first] == Shape.CAPITAL.value:
                look[first] = OPENING
            first = past
    for at in range(len(gap)):
        if folded[end[at]] == ord("'"):
            look[at] = POSSESSIVE


@inline
def _discount_headline(usual: U8, look: U8) -> None:
    """Mark as CASELESS the words of a sentence In Title Case or IN CAPITALS."""
    capital = upper = 0
    for at in range(len(look)):
        capital += look[at] == Shape.CAPITAL.value
        upper += look[at] == Shape.UPPER.value
        lower = look[at] == Shape.LOWER.value and usual[at] <= Tag.VERB.value
        if lower or look[at] == Shape.HAN.value:
            return
    if capital + upper >= _HEADLINE_WORDS:
        idle = Shape.UPPER.value if upper > 2 * capital else Shape.CAPITAL.value
        for at in range(len(look)):
            if look[at] <= Shape.CAPITAL.value or look[at] == idle:
                look[at] = CASELESS


def cues(gap: U8, look: U8, tagger: U8, word_class: U8, usual: U8) -> U8:
    """(cues, words) all that can be known of each word before any is tagged."""
    found = np.empty((TAG_AND_USUAL, len(gap)), np.uint8)
    _cue(gap, look, tagger, word_class, usual, found)
    return found


@inline
def _wall(gap: U8, tagger: U8, at: int) -> int:
    """The class that stands in for both of the word `at` and the one before it, or 0."""
    if at == 0 or at >= len(gap) or gap[at] >= Gap.SENTENCE.value:
        return STOP_CLASS
    if gap[at] == Gap.PAUSE.value:
        return PAUSE_CLASS
    return FOREIGN_CLASS if tagger[at] != tagger[at - 1] else 0


@kernel
def _cue(gap: U8, look: U8, tagger: U8, word_class: U8, usual: U8, found: U8) -> None:
    left = STOP_CLASS
    for at in range(len(gap)):
        right = _wall(gap, tagger, at + 1)
        found[OWN, at] = word_class[at]
        found[BEFORE, at] = left or word_class[at - 1]
        found[TWO_BEFORE, at] = left or found[BEFORE, at - 1]
        found[AFTER, at] = right or word_class[at + 1]
        found[TWO_AFTER, at] = right or _wall(gap, tagger, at + 2) or word_class[at + 2]
        capital = (look[at] == Shape.CAPITAL.value) | (look[at] == Shape.UPPER.value)
        found[CAPITALISED, at] = capital * (word_class[at] + 1)
        found[OWN_LOOK, at] = look[at] * TAGS + usual[at]
        before = min(gap[at], Gap.SENTENCE.value) if at else Gap.SENTENCE.value
        after = min(gap[at + 1], Gap.SENTENCE.value) if at + 1 < len(gap) else Gap.SENTENCE.value
        found[LOOK_BEFORE, at] = before * TAGS + (look[at - 1] if before < Gap.PAUSE.value else 0)
        found[LOOK_AFTER, at] = after * TAGS + (look[at + 1] if after < Gap.PAUSE.value else 0)
        found[USUAL_PAIR, at] = usual[at] * TAGS + (0 if right else usual[at + 1] + 1)
        left = right


@inline
def _overrule(words: _Written, usual: U8, tags: U8) -> None:
    """Set the tags that a word's shape or place decides."""
    gap, shape, end, folded = words
    before = Tag.EXCLUDED.value
    for at in range(len(tags)):
        tag = tags[at]
        # A word like `needs` between two nouns: a plural is rare there, and would join two phrases.
        if (usual[at] == Tag.VERB.value) & (tag == Tag.NOUN.value) and near(gap, at + 1):
            between = max(before, tags[at + 1]) <= Tag.GERUND.value and near(gap, at)
            if between and folded[end[at] - 1] == ord("s"):
                tags[at] = Tag.VERB.value
        if shape[at] == Shape.NUMBER.value:
            tags[at] = Tag.NUMBER.value
        elif shape[at] == Shape.UNSEGMENTED.value:
            tags[at] = Tag.NOUN.value
        before = tag


@kernel
def _tag(found: U8, words: _Written, tagger: U8, usual: U8, weights: Array, tags: U8) -> None:
    gap = words[0]
    last = earlier = TAGS - 1
    for at in range(len(tags)):
        if gap[at] >= Gap.PAUSE.value:
            earlier = TAGS - 1 if gap[at] >= Gap.SENTENCE.value else last
            last = TAGS - 1
        table = tagger[at] * CUES
        with_usual = ((table + TAG_AND_USUAL) * 256 + last * TAGS + usual[at]) * TAGS
        with_earlier = ((table + TWO_TAGS) * 256 + last * TAGS + earlier) * TAGS
        best = np.int32(-(1 << 30))
        for tag in range(TAGS):
            total = weights[np.uint64(with_usual + tag)] + weights[np.uint64(with_earlier + tag)]
            for cue in range(TAG_AND_USUAL):
                total += weights[np.uint64(((table + cue) * 256 + found[cue, at]) * TAGS + tag)]
            # The tag rides in the low bits, so that the loop is a plain maximum.
            best = max(best, np.int32(total * TAGS + tag))
        earlier, last = last, int(best & (TAGS - 1))
        tags[at] = last
    _overrule(words, usual, tags)
