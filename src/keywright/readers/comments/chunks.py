"""Noun and verb phrases from parts of speech, where InterestFinder's authors ran a parser."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import I64, U64, Mask
from keywright.readers.comments.threads import stem_keys
from keywright.text import Gap, Tag, Tokens


@dataclass(frozen=True)
class Units:
    """A text cut into terms of one word or more, which leave out only the excluded words."""

    start: I64
    end: I64
    key: U64
    content: Mask
    noun: Mask  # it holds a noun
    phrase: Mask  # it is a noun phrase or a verb phrase, even of one word


def words(tokens: Tokens) -> Units:
    """Each word as a unit of its own."""
    at = np.flatnonzero(tokens.tag != int(Tag.EXCLUDED))
    tag = tokens.tag[at]
    content, noun = tag <= int(Tag.VERB), tag <= int(Tag.GERUND)
    return Units(at, at + 1, tokens.stem[at], content, noun, np.zeros(len(at), np.bool_))


def chunks(tokens: Tokens) -> Units:
    """A noun phrase is nouns and their modifiers, or a pronoun; a verb phrase adverbs and verbs."""
    tag, joined = tokens.tag, tokens.gap < int(Gap.PAUSE)
    noun, verb = tag <= int(Tag.GERUND), tag == int(Tag.VERB)
    nominal = _up_to_last(noun, tag <= int(Tag.PARTICIPLE), joined)
    verbal = _up_to_last(verb, verb | (tag == int(Tag.ADVERB)), joined)
    prose = tag != int(Tag.EXCLUDED)
    continues = joined & ((nominal & np.roll(nominal, 1)) | (verbal & np.roll(verbal, 1)))
    continues |= (tokens.gap == int(Gap.HYPHEN)) & prose & np.roll(prose, 1)
    bounds = np.flatnonzero(np.append(~continues, True))
    start, end = bounds[:-1][prose[bounds[:-1]]], bounds[1:][prose[bounds[:-1]]]

    def holds(wanted: Mask) -> Mask:
        before = np.append(0, wanted.cumsum())
        return np.asarray(before[end] > before[start])

    phrase = holds(nominal | verbal | (tag == int(Tag.PRONOUN)))
    keys = stem_keys(tokens, start, np.minimum(end, start + 32))
    return Units(start, end, keys, holds(tokens.content), holds(noun), phrase)


def _up_to_last(head: Mask, member: Mask, joined: Mask) -> Mask:
    """In each unbroken run of members, the words up to its last head."""
    run = (~(joined & member & np.roll(member, 1))).cumsum()
    last = np.full(len(run) + 1, -1)
    last[run[head]] = np.flatnonzero(head)
    return np.asarray(member & (np.arange(len(run)) <= last[run]))
