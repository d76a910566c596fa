"""Fixed, plain rules for which runs of words a comment mentions.

They use none of Keywright's own text analysis, so a change to that cannot move the measure.
"""

import gzip
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

import Stemmer

from keywright.records import keyword_key

Run = tuple[str, ...]
"""Stems. In Chinese, characters, since a run is the same however it was cut into words."""

_WORD = re.compile(r"\w+[+#]*|[^\w\s-]")
_HAN = re.compile("[\u4e00-\u9fff]")
_CHINESE_NOUNS = ("n", "vn", "j", "l", "x")
_LONGEST = 3


@cache
def _words(name: str) -> frozenset[str]:
    packed = (files("keywright") / "data" / "evaluation" / f"{name}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())


class Tokeniser:
    """For alphabetic languages, with English stems and parts of speech."""

    def __init__(self) -> None:
        self._stems = Stemmer.Stemmer("english").stemWords

    def cut(self, text: str) -> list[str]:
        """The text's folded words."""
        return _WORD.findall(keyword_key(text))

    def run(self, words: list[str]) -> Run:
        """What equal runs of words have in common: their stems."""
        return tuple(self._stems(words))

    def is_noun(self, word: str) -> bool:
        """Whether the word can end a mention."""
        return word not in _words("not-nouns")

    def mentions(self, comment: str) -> set[Run]:
        """Runs of up to three words within a line, from a content word to a noun."""
        return {self.run(run) for line in comment.split("\n") for run in self._runs(self.cut(line))}

    def _runs(self, words: list[str]) -> Iterator[list[str]]:
        empty = _words("function-words")
        for last, noun in enumerate(words):
            if noun in empty or not self.is_noun(noun):
                continue
            for first in range(last, max(last - _LONGEST, -1), -1):
                if not words[first][0].isalnum():
                    break
                spelled = "".join(words[first : last + 1])
                if words[first] not in empty and len(spelled) > 1 and not spelled.isdigit():
                    yield words[first : last + 1]


class ChineseTokeniser(Tokeniser):
    """Cuts and tags with jieba. Runs are compared by character, however they were cut."""

    def __init__(self) -> None:
        import rjieba

        self._cut, self._tag = rjieba.cut, cache(rjieba.tag)

    def cut(self, text: str) -> list[str]:
        """The text's words, as the segmenter cuts them."""
        return [word for word in self._cut(keyword_key(text)) if not word.isspace()]

    def run(self, words: list[str]) -> Run:
        """The words' characters, so that it does not matter how they were cut."""
        return tuple("".join(words))

    def is_noun(self, word: str) -> bool:
        """Whether the word ends in a noun, or is in ASCII."""
        return word.isascii() or bool(self._tag(word)[-1][1].startswith(_CHINESE_NOUNS))


def tokeniser_for(comments: Iterable[str]) -> Tokeniser:
    """The tokeniser for the script of most of the comments."""
    in_chinese = [bool(_HAN.search(comment)) for comment in comments]
    return ChineseTokeniser() if 2 * sum(in_chinese) > len(in_chinese) else Tokeniser()
