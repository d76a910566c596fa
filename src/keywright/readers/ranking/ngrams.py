"""What the later half of a thread goes on to discuss: the measure of readers' interests."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, U64, Array, HashTable, Mask, group, mix, owners
from keywright.caching import cached_property
from keywright.readers.comments.threads import Threads, stem_keys
from keywright.records import Document
from keywright.text import TEXT, Gap, Tag, Tokens

SMALL_TALK = 0.1
"""What more than this share of a site's threads mention is no subject."""

_LONGEST = 3


@dataclass(frozen=True)
class ThreadNgrams:
    """Each thread's distinct runs of up to three words, from a content word to a noun."""

    sizes: I64  # (threads) comments
    thread: I64
    key: U64
    in_article: Mask
    early: F32  # comments in the first half that mention it
    later: F32

    @classmethod
    def of(cls, documents: Sequence[Document], language: str) -> Self:
        """The n-grams of articles with their comments, stemmed by the rules of `language`."""
        tokens = Threads.read(documents, stemming=language).tokens
        comments = np.array([len(document.comments) for document in documents], np.int64)
        start, end = _runs(tokens)
        keys, field = stem_keys(tokens, start, end), tokens.field[start]
        offsets = start.searchsorted(tokens.offsets)
        runs = group(keys, offsets)
        new = np.zeros(len(keys), np.bool_)
        new[group(mix(field, keys), offsets).first] = True
        later = field > TEXT + (comments // 2)[tokens.document[start]]
        return cls(
            comments,
            owners(runs.offsets),
            keys[runs.first],
            field[runs.first] <= TEXT,
            runs.sum(new & ~later & (field > TEXT)),
            runs.sum(new & later),
        )

    @cached_property
    def _table(self) -> HashTable:
        return HashTable.of(mix(self.thread, self.key))

    def look_up(self, values: Array, thread: Array, keys: U64) -> Array:
        """The values of the runs with these keys in these threads; zero where there is none."""
        padded = np.concatenate([values, np.zeros((1, *values.shape[1:]), values.dtype)])
        return padded[self._table.find(mix(thread, keys))]

    def gains(self, spread: F32, threads: int, comments: int) -> F32:
        """n · ln((n / m) / r) for a run in n ≥ 2 of m later comments.

        r is its `spread`, the threads whose comments mention it, over all the site's comments.
        """
        spread = np.maximum(spread, 1)
        share = self.later / (self.sizes - self.sizes // 2)[self.thread]
        gain = self.later * np.log(np.maximum(share * comments / spread, 1))
        # Near the limit of small talk, another sample of the site's threads could fall either way.
        doubt = np.sqrt(2 * SMALL_TALK / max(threads, 1))
        subject = (1 + np.tanh((SMALL_TALK - spread / max(threads, 1)) / (1.2 * doubt))) / 2
        return np.asarray(gain * (self.later >= 2) * subject, np.float32)


def _runs(tokens: Tokens) -> tuple[I64, I64]:
    tag, words = tokens.tag, group(tokens.lemma, tokens.offsets)
    # A word is a noun all through a thread or not at all, so each of its uses is a mention.
    noun = 2 * words.sum(tag <= int(Tag.GERUND)) >= words.sum(tag != int(Tag.EXCLUDED))
    opens, closes = tag <= int(Tag.NUMBER), noun[words.of] & (tag != int(Tag.EXCLUDED))
    found = np.zeros((len(tag), _LONGEST), np.bool_)
    found[:, 0] = closes & (tokens.end - tokens.start > 1)
    for step in range(1, _LONGEST):
        opens = opens[:-1] & (tokens.gap[step:] < int(Gap.PAUSE))
        found[:-step, step] = opens & closes[step:]
    start, more = np.divmod(np.flatnonzero(found), _LONGEST)
    return start, start + more + 1
