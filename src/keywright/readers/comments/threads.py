"""Articles with their comments, in which quotations and repeated comments are masked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from keywright.arrays import I64, U64, Array, Mask, group, mix, owners, ranges, starts
from keywright.caching import cached_property
from keywright.ranking.blocking import is_blocked
from keywright.ranking.word_lists import NO_LISTS, WordLists
from keywright.readers.comments.tidying import tidied
from keywright.records import Document
from keywright.text import LANGUAGES, TEXT, Gap, Tag, Tokens
from keywright.text.terms import analyse_with_terms

_ECHO = 7
"""So many words in a row, said before in the thread, are a quotation or a copy."""
_REPEAT_WORDS, _REPEAT_SHARE = 4, 0.7
"""A comment repeats another when they share so many content words, and so much of both."""


@dataclass(frozen=True)
class Threads:
    """The words of a batch of articles and their comments."""

    documents: Sequence[Document]  # as they were given
    cleaned: Sequence[Document]  # as they were analysed
    tokens: Tokens  # masked words are tagged as excluded
    passage: I64  # (words) the title, text or comment, numbered through the batch
    in_comment: Mask  # (words)
    stemming: set[str]  # the languages by whose rules the words were stemmed
    blocked: tuple[str, ...]  # names that editors have blocked
    lists: WordLists

    @classmethod
    def read(
        cls,
        documents: Sequence[Document],
        language: str | None = None,
        stemming: str | None = None,
        blocked: tuple[str, ...] = (),
        lists: WordLists = NO_LISTS,
    ) -> Self:
        """Clean the documents' comments and analyse them, with the options of `analyse`."""
        tidy = [tidied(document) for document in documents]
        tokens = analyse_with_terms(
            tidy, *lists, language=language, stemming=stemming, comments=True
        )
        passage, in_comment = (tokens.gap == int(Gap.FIELD)).cumsum() - 1, tokens.field > TEXT
        masked = (_echoes(tokens, passage) | _repeats(tokens, passage)) & in_comment
        tag = np.where(masked, np.uint8(Tag.EXCLUDED), tokens.tag)
        rules = {stemming or LANGUAGES[number].code for number in tokens.language.tolist()}
        tokens = replace(tokens, tag=tag)
        return cls(documents, tidy, tokens, passage, in_comment, rules, blocked, lists)

    def is_blocked(self, keys: U64) -> Mask:
        """Which phrase keys spell a blocked name."""
        return is_blocked(keys, self.blocked, min(self.stemming, default="en"))

    @cached_property
    def sentence(self) -> I64:
        """(words) numbered through the batch."""
        return np.asarray((self.tokens.gap >= int(Gap.SENTENCE)).cumsum() - 1)

    @cached_property
    def sentences(self) -> I64:
        """(sentences + 1) each sentence's words."""
        return np.flatnonzero(np.append(self.tokens.gap >= int(Gap.SENTENCE), True))


def excerpts(tokens: Tokens, start: Array, size: Array, offsets: I64 | None = None) -> Tokens:
    """Runs of words as documents of their own, or as the sentences of those at `offsets`."""
    at, bounds = ranges(start, size), starts(size)
    offsets = bounds if offsets is None else bounds[offsets]
    names = "start", "end", "gap", "shape", "tag", "bound", "zipf", "stem", "lemma", "shift"
    words = {name: getattr(tokens, name)[at] for name in names}
    words["gap"][bounds[:-1][size > 0]] = Gap.SENTENCE
    document, language = owners(offsets), np.zeros(len(offsets) - 1, np.uint8)
    language[document] = tokens.language[tokens.document[at]]
    words |= {"document": document, "field": np.full(len(at), TEXT, np.int32)}
    return replace(tokens, offsets=offsets, language=language, **words)


def stem_keys(tokens: Tokens, start: Array, end: Array) -> U64:
    """A key for each run of words, shared by runs whose words have the same stems."""
    keys: U64 = tokens.stem[start]
    at, word = np.arange(len(start)), start + 1
    while (longer := word < end[at]).any():
        at, word = at[longer], word[longer]
        keys[at] = keys[at] * tokens.shift[word] + tokens.stem[word]
        word += 1
    return keys


def _echoes(tokens: Tokens, passage: I64) -> Mask:
    at = np.flatnonzero(passage[_ECHO - 1 :] == passage[: 1 - _ECHO])
    keys = tokens.lemma
    for step in range(1, _ECHO):
        keys = keys[:-1] * tokens.shift[step:] + tokens.lemma[step:]
    runs = group(keys[at], at.searchsorted(tokens.offsets))
    again = np.delete(at, runs.first)
    echoed = np.zeros(len(passage), np.bool_)
    echoed[ranges(again, np.full(len(again), _ECHO))] = True
    return echoed


def _repeats(tokens: Tokens, passage: I64) -> Mask:
    """The words of comments that put an earlier one in another order or with a few words more."""
    at = np.flatnonzero(tokens.content & (tokens.field > TEXT))
    at = at[group(mix(passage[at], tokens.stem[at]), at.searchsorted(tokens.offsets)).first]
    speaker, count = passage[at], len(passage) and int(passage[-1]) + 1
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
    return repeated[passage]
