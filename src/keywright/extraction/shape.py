"""The shape of phrases: length, parts of speech, the look of their words, what stands beside them.

This is the one set of such features. Each job names those that its ranker takes.
"""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from keywright.arrays import F32, Array, Columns, Mask
from keywright.text import Gap, Phrases, Shape, Tag, Tokens
from keywright.text.languages import ENGLISH

_MOSTLY_CHINESE = 0.3


class _View:
    """Phrases as the features see them. `first` and `last` are words of the first occurrence."""

    def __init__(self, tokens: Tokens, phrases: Phrases) -> None:
        self.tokens, self.phrases, self.has = tokens, phrases, tokens.has
        self.first, self.last = phrases.first_start, phrases.first_end - 1
        self.words = (self.last - self.first + 1).astype(np.float32)
        self.letters = tokens.end.take(self.last) - tokens.start.take(self.first)
        self.first_tag, self.last_tag = tokens.tag.take(self.first), tokens.tag.take(self.last)
        self.pause = np.append(tokens.gap >= int(Gap.PAUSE), True)

    @cached_property
    def counts(self) -> dict[str, F32]:
        """Each phrase's words of several kinds, all counted in one pass."""
        tokens, has, hyphen = self.tokens, self.tokens.has, self.tokens.gap == int(Gap.HYPHEN)
        last, before = tokens.folded.take(tokens.end - 1), tokens.folded.take(tokens.end - 2)
        english = tokens.language.take(tokens.document) == ENGLISH
        plural = (last == ord("s")) & (before != ord("s")) & has(Tag.NOUN) & english
        counts = self.phrases.totals(
            hyphens=hyphen,
            possessives=tokens.folded.take(tokens.end) == ord("'"),
            plurals=plural,
            links=has(Tag.LINK) & ~hyphen,
            names=has(Tag.NAME),
            verbs=has(Tag.VERB) | has(Tag.PARTICIPLE),
            numbers=has(Tag.NUMBER),
            han=has(Shape.HAN),
            bound=tokens.bound,
            unlisted=tokens.zipf == 0,
            identifiers=has(Shape.MIXED) & (tokens.zipf == 0) & (tokens.end - tokens.start > 7),
        )
        # A plural seldom qualifies a noun, so it is more likely a verb that the tagger missed.
        return counts | {"plurals inside": counts["plurals"] - plural.take(self.last)}

    def mean(self, by_word: Array) -> Array:
        return self.phrases.totals(total=by_word)["total"] / self.words

    def share(self, by_occurrence: Array) -> F32:
        return self.phrases.groups.sum(by_occurrence) / self.phrases.count

    def one_character(self, word: Array) -> Array:
        return np.asarray(self.tokens.end.take(word) - self.tokens.start.take(word) == 1)

    def before(self, by_word: Mask) -> F32:
        return self.share(by_word[self.phrases.start - 1] & ~self.pause[self.phrases.start])

    def after(self, by_word: Mask) -> F32:
        end = self.phrases.end
        return self.share(by_word.take(end, mode="clip") & ~self.pause[end])


def _chinese_text(v: _View) -> Array:
    han = np.bincount(v.tokens.document[v.has(Shape.HAN)], minlength=v.tokens.documents)
    return (han > _MOSTLY_CHINESE * np.diff(v.tokens.offsets)).repeat(np.diff(v.phrases.offsets))


def _bound(v: _View) -> Array:
    return np.asarray((v.counts["bound"] == v.words - 1) & (v.words > 1))


def _capital(v: _View) -> Array:
    shape = v.tokens.shape[v.phrases.start]
    return v.share((shape > int(Shape.LOWER)) & (shape < int(Shape.NUMBER)))


_OF_EXTRACTOR: dict[str, Callable[[_View], Array]] = {
    "words": lambda v: v.words,
    "one word": lambda v: v.words == 1,
    "letters": lambda v: np.log(v.letters, dtype=np.float32),
    "hyphens": lambda v: v.counts["hyphens"],
    "possessives": lambda v: v.counts["possessives"],
    "plural inside": lambda v: v.counts["plurals inside"],
    "links": lambda v: v.counts["links"],
    "verbs": lambda v: v.counts["verbs"],
    "numbers": lambda v: v.counts["numbers"],
    "ends with name": lambda v: v.last_tag == int(Tag.NAME),
    "names": lambda v: v.counts["names"] / v.words,
    "Chinese words": lambda v: v.counts["han"] / v.words,
    "Chinese text": _chinese_text,
    "English text": lambda v: (v.tokens.language == ENGLISH).repeat(np.diff(v.phrases.offsets)),
    "set apart as a term": lambda v: _bound(v) & (v.last_tag == int(Tag.NAME)),
    "bound": _bound,
    "identifier": lambda v: v.counts["identifiers"] > 0,
    "unlisted": lambda v: v.counts["unlisted"] / v.words,
    "ends in capitals": lambda v: v.tokens.shape.take(v.last) == int(Shape.UPPER),
    "opens with one character": lambda v: v.one_character(v.first),
    "ends with one character": lambda v: v.one_character(v.last),
    "opens with gerund": lambda v: v.first_tag == int(Tag.GERUND),
    "opens with adjective": lambda v: v.first_tag == int(Tag.ADJECTIVE),
    "opens with participle or verb": lambda v: v.first_tag >= int(Tag.PARTICIPLE),
    "ends with plural": lambda v: v.counts["plurals"] - v.counts["plurals inside"],
    "ends with gerund": lambda v: v.last_tag == int(Tag.GERUND),
    "ends with no noun": lambda v: v.last_tag >= int(Tag.ADJECTIVE),
}
_FEATURES = _OF_EXTRACTOR | {
    "log words": lambda v: np.log1p(v.words, dtype=np.float64),
    "log letters": lambda v: np.log1p(v.letters),
    "nouns": lambda v: v.mean(v.tokens.tag <= int(Tag.GERUND)),
    "opens with name": lambda v: v.first_tag == int(Tag.NAME),
    "opens with verb": lambda v: v.first_tag == int(Tag.VERB),
    "ends with verb": lambda v: v.last_tag == int(Tag.VERB),
    "ends with acronym": lambda v: (v.has(Shape.UPPER) | v.has(Shape.MIXED))[v.last],
    "Zipf of words": lambda v: v.mean(v.tokens.zipf),
    "Zipf of first word": lambda v: v.tokens.zipf[v.first],
    "Zipf of last word": lambda v: v.tokens.zipf[v.last],
    # The rest are shares of a phrase's occurrences.
    "capitalised": _capital,
    "as name": lambda v: v.share(v.tokens.tag[v.phrases.end - 1] == int(Tag.NAME)),
    "as gerund": lambda v: v.share(v.tokens.tag[v.phrases.end - 1] == int(Tag.GERUND)),
    "as no noun": lambda v: v.share(v.tokens.tag[v.phrases.end - 1] > int(Tag.GERUND)),
    "after determiner": lambda v: v.before(v.has(Tag.DETERMINER)),
    "open left": lambda v: v.before(v.tokens.tag <= int(Tag.PARTICIPLE)),
    "open right": lambda v: v.after(v.tokens.tag <= int(Tag.GERUND)),
    "set apart": lambda v: v.share(v.pause[v.phrases.start] & v.pause[v.phrases.end]),
}


def describe_shape(
    tokens: Tokens, phrases: Phrases, names: Iterable[str] = _OF_EXTRACTOR
) -> Columns:
    """The named features, by default the extractor's, with an entry a phrase."""
    view = _View(tokens, phrases)
    return {name: _FEATURES[name](view) for name in names}
