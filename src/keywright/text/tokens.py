"""The words of a batch of documents, as parallel arrays."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from keywright.arrays import F32, I32, I64, U8, U64, Array, Mask, inline
from keywright.caching import cached_property

TITLE, TEXT = 0, 1
"""The first two fields of a document. Comment `i` is field `2 + i`."""

TokenArrays = tuple[U8, U8, U8, I32, I32, I32]


class Gap(IntEnum):
    """What stands before a word, weakest first. No phrase crosses a PAUSE or more."""

    HYPHEN = 0
    NONE = 1
    SPACE = 2
    PAUSE = 3
    SENTENCE = 4
    FIELD = 5


class Shape(IntEnum):
    """How a word is written."""

    LOWER = 0
    CAPITAL = 1
    MIXED = 2  # iPhone, MP3, C++
    UPPER = 3
    NUMBER = 4
    HAN = 5
    UNSEGMENTED = 6  # a run of a script that we cannot cut into words, such as kana or Thai


class Tag(IntEnum):
    """Parts of speech. Those up to VERB are content words."""

    NOUN = 0
    NAME = 1
    GERUND = 2  # a verb that may name an activity: planning
    ADJECTIVE = 3
    PARTICIPLE = 4
    VERB = 5
    ADVERB = 6
    NUMBER = 7
    LINK = 8  # may stand inside a phrase: of, de
    PREPOSITION = 9
    DETERMINER = 10
    CONJUNCTION = 11
    PRONOUN = 12
    FUNCTION = 13  # auxiliaries, particles and the rest
    EXCLUDED = 14  # in no phrase: markup and code, a user's stop word, what a comment quotes


@inline
def near(gap: U8, at: int) -> bool:
    """For kernels: whether there is such a word, with no punctuation before it."""
    return at < len(gap) and gap[at] < Gap.PAUSE.value


@dataclass(frozen=True)
class Tokens:
    """What `analyse` gives, and all that later steps know of the texts."""

    text: str  # every field of every document, end to end
    folded: I32  # (characters) `text` with case, width and Traditional forms folded
    offsets: I64  # (documents + 1) each document's words
    text_start: I64  # (documents) where the TEXT field starts in `text`
    language: U8  # (documents) position in LANGUAGES of the language of its alphabetic words

    # One entry a word:
    document: I64
    field: I32
    start: I32  # in `text`
    end: I32
    gap: U8
    shape: U8
    tag: U8
    bound: Mask  # of one term with the word before, whatever stands between them
    zipf: F32  # log10 of occurrences in a billion words of general text; 0 if unlisted
    stem: U64  # shared by related words, for comparing documents
    lemma: U64  # shared by inflections only, for telling keywords apart
    shift: U64  # a phrase's key becomes `key * shift + lemma` when it takes in this word

    @property
    def documents(self) -> int:
        """The number of documents."""
        return len(self.offsets) - 1

    @property
    def content(self) -> Mask:
        """Which words are nouns, adjectives or verbs."""
        return self.tag <= int(Tag.VERB)

    @property
    def joined(self) -> Mask:
        """Which words continue a compound, after a hyphen or otherwise."""
        joined: Mask = (self.gap == int(Gap.HYPHEN)) | self.bound
        return joined

    @property
    def parted(self) -> Mask:
        """Which words stand after punctuation that no phrase crosses."""
        return (self.gap >= int(Gap.PAUSE)) & ~self.bound

    @cached_property
    def any_chinese(self) -> bool:
        """Whether any word of the batch is Chinese."""
        return bool(np.count_nonzero(self.has(Shape.HAN)))

    @property
    def arrays(self) -> TokenArrays:
        """As kernels take them: (tag, shape, gap, start, end, folded)."""
        return self.tag, self.shape, self.gap, self.start, self.end, self.folded

    def has(self, mark: Tag | Shape) -> Mask:
        """Which words have this tag, or this shape."""
        found: Mask = (self.tag if type(mark) is Tag else self.shape) == int(mark)
        return found

    def written(self, first: Array, end: Array) -> list[str]:
        """The runs of words `first:end` as the text has them."""
        bounds = zip(self.start[first].tolist(), self.end[end - 1].tolist(), strict=True)
        return [self.text[start:stop] for start, stop in bounds]

    def spans(self, first: Array, end: Array) -> I64:
        """(runs, 2) where runs of words of the TEXT field stand in their own document's text."""
        bounds = np.stack([self.start[first], self.end[end - 1]], 1)
        return bounds - self.text_start[self.document[first], None]
