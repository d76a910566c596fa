"""The extractors that need no archive, each with its default settings and ten keywords."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from contenders import LIMIT, Answer, whole_text

Extract = Callable[[str], list[str]]


def _yake(language: str, words: int = 3) -> Extract:
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan=language, n=words, top=LIMIT)
    return lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def _yake_rust(language: str) -> Extract:
    from yake_rust import Yake

    extractor = Yake(language=language)
    return lambda text: [phrase for phrase, _ in extractor.get_n_best(text, n=LIMIT)]


def _rapid_textrank(language: str) -> Extract:
    from rapid_textrank import BaseTextRank

    extractor = BaseTextRank(top_n=LIMIT, language=language)
    return lambda text: [phrase.text for phrase in extractor.extract_keywords(text).phrases]


def _jieba(language: str) -> Extract:
    from jieba.analyse import extract_tags

    return lambda text: extract_tags(text, topK=LIMIT)


def _jieba_textrank(language: str) -> Extract:
    from jieba.analyse import textrank

    return lambda text: textrank(text, topK=LIMIT)


def _keybert(language: str) -> Extract:
    from keybert import KeyBERT

    extractor = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    return lambda text: [
        phrase
        for phrase, _ in extractor.extract_keywords(text, keyphrase_ngram_range=(1, 2), top_n=LIMIT)
    ]


_EXTRACTORS: dict[str, Callable[[str], Extract]] = {
    "yake": _yake,
    "yake-1": partial(_yake, words=1),
    "yake-2": partial(_yake, words=2),
    "yake-rust": _yake_rust,
    "rapid-textrank": _rapid_textrank,
    "jieba": _jieba,
    "jieba-textrank": _jieba_textrank,
    "keybert": _keybert,
}


def load(name: str, model: Path, language: str) -> Answer:
    extract = _EXTRACTORS[name](language)
    return lambda documents: [extract(whole_text(document)) for document in documents]
