"""Parts of speech, by a linear tagger that reads from left to right.

Each word has a few cues of one byte, each cue has a weight for every tag, and the tag with the
greatest sum wins. `tools/build_lexicons.py` fits the weights.
"""

from functools import cache

import numpy as np

from keywright.arrays import I32, I64, U8, Array, kernel
from keywright.text.lexicon import read_arrays
from keywright.text.tokeniser import Words
from keywright.text.tokens import Gap, Shape, Tag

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
    _tag(found, words.gap, tagger, usual, weights.ravel(), tags)
    tags[_third_person(words, folded, usual, tags)] = Tag.VERB
    tags[words.shape == int(Shape.NUMBER)] = Tag.NUMBER
    tags[words.shape == int(Shape.UNSEGMENTED)] = Tag.NOUN
    return tags


def _third_person(words: Words, folded: I32, usual: U8, tags: U8) -> I64:
    """Words like `needs` between two nouns. A plural is rare there, and would join two phrases."""
    at = 1 + np.flatnonzero((usual[1:-1] == int(Tag.VERB)) & (tags[1:-1] == int(Tag.NOUN)))
    between = np.maximum(tags[at - 1], tags[at + 1]) <= int(Tag.GERUND)
    joined = np.maximum(words.gap[at], words.gap[at + 1]) < int(Gap.PAUSE)
    return at.compress(between & joined & (folded[words.end[at] - 1] == ord("s")))


def looks(words: Words, folded: I32, usual: U8) -> U8:
    """Each word's shape, unless its capitals say nothing or it ends in 's."""
    look = words.shape.copy()
    ends = np.append(np.flatnonzero(words.gap >= int(Gap.SENTENCE)), len(look))
    _discount_headlines(ends, usual, look)
    look[(look == int(Shape.CAPITAL)) & (words.gap >= int(Gap.SENTENCE))] = OPENING
    look[folded.take(words.end) == ord("'")] = POSSESSIVE
    return look


@kernel
def _discount_headlines(ends: I64, usual: U8, look: U8) -> None:
    """Mark as CASELESS the words of sentences In Title Case or IN CAPITALS."""
    for sentence in range(1, len(ends)):
        capital = upper = 0
        for at in range(ends[sentence - 1], ends[sentence]):
            capital += look[at] == Shape.CAPITAL.value
            upper += look[at] == Shape.UPPER.value
            lower = look[at] == Shape.LOWER.value and usual[at] <= Tag.VERB.value
            if lower or look[at] == Shape.HAN.value:
                capital = upper = 0
                break
        if capital + upper >= _HEADLINE_WORDS:
            idle = Shape.UPPER.value if upper > 2 * capital else Shape.CAPITAL.value
            for at in range(ends[sentence - 1], ends[sentence]):
                if look[at] <= Shape.CAPITAL.value or look[at] == idle:
                    look[at] = CASELESS


def cues(gap: U8, look: U8, tagger: U8, word_class: U8, usual: U8) -> U8:
    """(cues, words) all that can be known of each word before any is tagged."""
    found = np.zeros((TAG_AND_USUAL, len(gap)), np.uint8)
    # One entry for each pair of neighbours: the class that stands in for both, or 0.
    near = gap[1:] < int(Gap.PAUSE)
    wall = ~near * np.uint8(PAUSE_CLASS) + (gap[1:] >= int(Gap.SENTENCE))
    wall += near * (tagger[1:] != tagger[:-1]) * np.uint8(FOREIGN_CLASS)
    joined = wall == 0
    link = np.minimum(gap[1:], np.uint8(Gap.SENTENCE)) * np.uint8(TAGS)

    found[OWN] = word_class
    found[BEFORE : TWO_AFTER + 1] = STOP_CLASS
    found[BEFORE, 1:] = wall + joined * word_class[:-1]
    found[AFTER, :-1] = wall + joined * word_class[1:]
    found[TWO_BEFORE, 1:] = wall + joined * found[BEFORE, :-1]
    found[TWO_AFTER, :-1] = wall + joined * found[AFTER, 1:]
    found[CAPITALISED] = ((look == int(Shape.CAPITAL)) | (look == int(Shape.UPPER))) * (
        word_class + np.uint8(1)
    )
    found[OWN_LOOK] = look * np.uint8(TAGS) + usual
    found[LOOK_BEFORE : LOOK_AFTER + 1] = int(Gap.SENTENCE) * TAGS
    found[LOOK_BEFORE, 1:] = link + near * look[:-1]
    found[LOOK_AFTER, :-1] = link + near * look[1:]
    found[USUAL_PAIR] = usual * np.uint8(TAGS)
    found[USUAL_PAIR, :-1] += joined * (usual[1:] + np.uint8(1))
    return found


@kernel
def _tag(found: U8, gap: U8, tagger: U8, usual: U8, weights: Array, tags: U8) -> None:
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
