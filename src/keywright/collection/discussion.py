"""How a site's comments and articles use each phrase, counted by threads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I32, I64, U64, Array, Columns, Mask, Tally, group, mix
from keywright.extraction.extractor import Extracted
from keywright.extraction.scoring import phrase_log_odds
from keywright.extraction.shape import describe_shape
from keywright.extraction.word_lists import describe_words
from keywright.readers.comments.small_talk import SmallTalk
from keywright.readers.comments.threads import Threads
from keywright.readers.ranking.frequencies import Frequencies, fullest_extension
from keywright.text import TEXT, TITLE, Gap, Phrases, find_phrases

_SHAPE = (
    "words", "letters", "Chinese words", "nouns", "numbers", "ends with acronym", "Zipf of words",
    "Zipf of last word", "capitalised", "as name", "as no noun", "after determiner", "open left",
    "open right", "set apart",
)  # fmt: skip
_IN_COMMENTS = (
    "keyphrase", "small talk", "brief", "opens comment", "ends comment", "lengthened", "in article",
    "among code",
)  # fmt: skip
_MEANS = (*_SHAPE, *_IN_COMMENTS, "furniture", "in dictionary")
_ASKS = re.compile(r"[\"'”’)）]{0,2}[.!。！]*[?？]|(?<=[吗嗎])")
_CODE_MARKS = np.array([ord(mark) for mark in "{}[];=<>*_$/"])
_BESIDE = 12
"""Characters on either side of a phrase in which such marks count."""
_DWELT_ON = 3
"""An article that names a phrase this often covers it."""


@dataclass(frozen=True)
class CommentPhrases:
    """A row for each phrase of each thread's comments."""

    document: I64
    key: U64
    comments: F32  # that hold it
    asked: Mask  # in a question
    example: I32  # the comment to quote, which is a question if there is one
    means: F32  # (features, rows) to be averaged over a phrase's threads

    @classmethod
    def of(cls, threads: Threads) -> Self:
        """The phrases of a batch of threads, less those in quotations and repeated comments."""
        tokens = threads.tokens
        phrases = find_phrases(tokens)
        counts = Frequencies.of(threads, phrases.start, phrases.groups)
        rows = np.flatnonzero((counts.comments > 0) & ~threads.is_blocked(phrases.key))
        said = threads.in_comment[phrases.start]
        asking = said & _questions(threads)[threads.sentence[phrases.start]]
        example = np.zeros(len(phrases.key), np.int32)
        for at in (np.flatnonzero(said)[::-1], np.flatnonzero(asking)[::-1]):
            example[phrases.groups.of[at]] = tokens.field[phrases.start[at]] - TEXT - 1
        columns = describe_shape(tokens, phrases, _SHAPE) | _in_comments(threads, phrases, counts)
        columns |= describe_words(tokens, phrases)
        return cls(
            tokens.document[phrases.first_start[rows]],
            phrases.key[rows],
            counts.comments[rows],
            phrases.groups.sum(asking)[rows] > 0,
            example[rows],
            np.stack([columns[name][rows] for name in _MEANS], dtype=np.float32),
        )


def _questions(threads: Threads) -> Mask:
    """(sentences) whether each asks something."""
    text, ends = threads.tokens.text, threads.tokens.end[threads.sentences[1:] - 1]
    return np.array([bool(_ASKS.match(text, end)) for end in ends.tolist()], np.bool_)


def _in_comments(threads: Threads, phrases: Phrases, counts: Frequencies) -> Columns:
    """Thanks come in brief comments, and people are named at either end of one."""
    tokens, said = threads.tokens, np.maximum(counts.in_comments, 1)
    edge = np.append(tokens.gap == int(Gap.FIELD), True)
    inside = threads.in_comment[phrases.start]
    marks = np.flatnonzero(np.isin(tokens.folded, _CODE_MARKS))
    left, right = tokens.start[phrases.start] - _BESIDE, tokens.end[phrases.end - 1] + _BESIDE
    in_code = marks.searchsorted(left) < marks.searchsorted(right)
    return {
        "keyphrase": phrase_log_odds(tokens, phrases),
        "small talk": SmallTalk.of(threads, phrases, counts).chance,
        "brief": counts.brief / np.maximum(counts.comments, 1),
        "opens comment": phrases.groups.sum(inside & edge[phrases.start]) / said,
        "ends comment": phrases.groups.sum(inside & edge[phrases.end]) / said,
        "lengthened": fullest_extension(phrases) / phrases.count,
        "in article": counts.in_title + counts.in_text > 0,
        "among code": phrases.groups.sum(inside & in_code) / said,
    }


@dataclass(frozen=True)
class ArticlePhrases:
    """A row for each phrase of each article."""

    key: U64
    covered: Mask  # in the title, or dwelt on
    chance: F32  # of being a keyphrase; 0 for all but the best

    @classmethod
    def of(cls, found: Extracted) -> Self:
        """All the phrases that an extractor chose among."""
        phrases = found.phrases
        in_title = found.tokens.field[phrases.first_start] == TITLE
        chance = np.zeros(len(phrases.key), np.float32)
        best = np.arange(len(found.phrase)) - found.offsets[:-1].repeat(np.diff(found.offsets)) < 10
        chance[found.phrase[best]] = found.score[best]
        return cls(phrases.key, in_title | (phrases.count + (chance > 0) >= _DWELT_ON), chance)


class Discussion:
    """Both kinds of row, summed by phrase as the batches of a site come in."""

    def __init__(self) -> None:
        self._comments, self._articles = Tally.empty(3 + len(_MEANS)), Tally.empty(3)
        self._rows: list[tuple[Array, ...]] = []
        self.threads = self.articles = 0

    def add(self, said: CommentPhrases, written: ArticlePhrases, articles: int) -> None:
        """Count the next batch, which has so many articles."""
        self._comments.add(said.key, 1, said.comments, said.asked, *said.means)
        self._articles.add(written.key, 1, written.covered, written.chance)
        worth = said.comments / (said.comments + 1) + said.asked
        self._rows.append((said.key, said.document + self.articles, said.example, worth))
        self.threads += len(group(mix(said.document, 0)).first)
        self.articles += articles

    def shared(self) -> U64:
        """The keys of the phrases that two threads or more hold."""
        table = self._comments.table
        return table.keys[: table.size][self._comments.counts[: table.size, 0] >= 2]

    def counts(self, keys: U64) -> F32:
        """(3, keys) the threads that hold each, their comments that do, and those that ask."""
        return self._comments[keys][:3]

    def covered(self, keys: U64) -> Mask:
        """Whether some article has each phrase in its title, or dwells on it."""
        return np.asarray(self._articles[keys][1] > 0)

    def mentions(self, keys: U64) -> F32:
        """How many articles name each phrase, if only in passing."""
        return np.asarray(self._articles[keys][0])

    def describe(self, keys: U64) -> Columns:
        """The features by which a subject is told from talk.

        A phrase that no article covers is judged only by how readers write it, or the very thing
        that makes it a gap would count against it.
        """
        threads, comments, asked, *sums = self._comments[keys]
        mentioned, covered, chance = self._articles[keys]
        means = {name: total / threads for name, total in zip(_MEANS, sums, strict=True)}
        on_site = {
            "in article": means.pop("in article"),
            "threads": np.log(threads),
            "share of threads": np.log(threads / (self.threads + 20)),
            "comments a thread": np.log(comments / threads),
            "share asked": asked / (threads + 1),
            "articles": np.log1p(mentioned),
            "articles against threads": np.log((mentioned + 0.5) / (threads + 0.5)),
            "share covered": covered / (mentioned + 1),
            "covered": np.log1p(covered),
            "keyphrase of articles": chance / (mentioned + 1),
        }
        return means | {name: column * (covered > 0) for name, column in on_site.items()}

    def examples(self, keys: U64, most: int) -> Sequence[list[tuple[int, int]]]:
        """For each key, some (document, comment) that hold it: questions, then busy threads."""
        parts = ([column[np.isin(rows[0], keys)] for column in rows] for rows in self._rows)
        key, document, comment, worth = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(-worth, kind="stable")
        best = (order[key[order] == own][:most] for own in keys)
        return [list(zip(document[at].tolist(), comment[at].tolist(), strict=True)) for at in best]
