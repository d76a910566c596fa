"""Articles with their comments, in which what is merely said again is not heard."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from keywright.arrays import I64, U64, Array, Mask, group, mix, ranges
from keywright.text import TEXT, Gap, Tag, Tokens

_ECHO = 7
"""So many words in a row, said before in the thread, are a quotation or a copy."""
_REPEAT_WORDS, _REPEAT_SHARE = 4, 0.7
"""A comment repeats another when they share so many content words, and so much of both."""


@dataclass(frozen=True)
class Threads:
    tokens: Tokens  # words that are not heard are tagged as markup
    voice: I64  # (words) the title, text or comment, numbered through the batch

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        voice = voices(tokens)
        unheard = (_echoes(tokens, voice) | _repeats(tokens, voice)) & (tokens.field > TEXT)
        return cls(replace(tokens, tag=np.where(unheard, np.uint8(Tag.MARKUP), tokens.tag)), voice)

    @cached_property
    def in_comment(self) -> Mask:
        return self.tokens.field > TEXT

    @cached_property
    def sentence(self) -> I64:
        """(words) numbered through the batch."""
        return np.asarray((self.tokens.gap >= int(Gap.SENTENCE)).cumsum() - 1)

    @cached_property
    def sentences(self) -> I64:
        """(sentences + 1) each sentence's words."""
        return np.flatnonzero(np.append(self.tokens.gap >= int(Gap.SENTENCE), True))


def voices(tokens: Tokens) -> I64:
    return np.asarray((tokens.gap == int(Gap.FIELD)).cumsum() - 1)


def stem_keys(tokens: Tokens, start: Array, end: Array) -> U64:
    """A key for each run of words, shared by runs whose words have the same stems."""
    keys: U64 = tokens.stem[start]
    at, word = np.arange(len(start)), start + 1
    while (longer := word < end[at]).any():
        at, word = at[longer], word[longer]
        keys[at] = keys[at] * tokens.shift[word] + tokens.stem[word]
        word += 1
    return keys


def _echoes(tokens: Tokens, voice: I64) -> Mask:
    at = np.flatnonzero(voice[_ECHO - 1 :] == voice[: 1 - _ECHO])
    keys = tokens.lemma
    for step in range(1, _ECHO):
        keys = keys[:-1] * tokens.shift[step:] + tokens.lemma[step:]
    runs = group(keys[at], at.searchsorted(tokens.offsets))
    again = np.delete(at, runs.first)
    echoed = np.zeros(len(voice), np.bool_)
    echoed[ranges(again, np.full(len(again), _ECHO))] = True
    return echoed


def _repeats(tokens: Tokens, voice: I64) -> Mask:
    """The words of comments that put an earlier one in another order or with a few words more."""
    at = np.flatnonzero(tokens.content & (tokens.field > TEXT))
    at = at[group(mix(voice[at], tokens.stem[at]), at.searchsorted(tokens.offsets)).first]
    speaker, count = voice[at], len(voice) and int(voice[-1]) + 1
    size = np.bincount(speaker, minlength=count)
    stems = group(tokens.stem[at], at.searchsorted(tokens.offsets)).of
    order = stems.argsort(kind="stable")
    again = np.flatnonzero(stems[order[1:]] == stems[order[:-1]])
    # Each word points at the last comment that used it, so the work stays linear.
    later, earlier = speaker[order[again + 1]], speaker[order[again]]
    pairs = group(mix(later, earlier))
    later, earlier, shared = later[pairs.first], earlier[pairs.first], pairs.sum()
    needed = np.maximum(_REPEAT_SHARE * np.maximum(size[later], size[earlier]), _REPEAT_WORDS)
    repeated = np.zeros(count, np.bool_)
    repeated[later[shared >= needed]] = True
    return repeated[voice]
