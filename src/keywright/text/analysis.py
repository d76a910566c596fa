"""The steps from documents to tokens."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from keywright.arrays import F32, I32, I64, U8, U64, group, mix, owners, ranges, starts
from keywright.errors import InputError
from keywright.records import Document
from keywright.text import characters, chinese
from keywright.text.keys import as_unit, spellings
from keywright.text.languages import LANGUAGES, detect, language_number
from keywright.text.lexicon import lexicon
from keywright.text.markup import in_markup
from keywright.text.phrases import running_keys
from keywright.text.tagging import guess_tags, tag_in_context
from keywright.text.tokeniser import MARGIN, Words, cut
from keywright.text.tokens import TEXT, Shape, Tag, Tokens
from keywright.text.wrapping import unwrap

LONGEST_DOCUMENT = 20_000_000
"""Characters in a title, a text and comments together: six times War and Peace."""


def analyse(
    documents: Sequence[Document],
    *,
    language: str | None = None,
    stemming: str | None = None,
    comments: bool = False,
) -> Tokens:
    """The words of each document's title and text, and of its comments if asked.

    Each document's `language` is detected unless given. `stemming` is an archive's language: it
    is then the one expected, and all words are reduced by its rules so that they match the archive.
    """
    fields = [(d.title, d.text, *(d.comments if comments else ())) for d in documents]
    for document, parts in zip(documents, fields, strict=True):
        if sum(map(len, parts)) > LONGEST_DOCUMENT:
            raise InputError(
                f"document {document.id!r} has over {LONGEST_DOCUMENT:,} characters",
                cure="Cut it into sections.",
            )
    return _analyse(fields, language, stemming, segment=True)


def analyse_labels(labels: Sequence[str], language: str) -> Tokens:
    """Keywords as one document each, with every Chinese character a word of its own."""
    return _analyse([("", label) for label in labels], language, language, segment=False)


def variant_keys(keywords: Sequence[str], language: str = "en") -> U64:
    """Keys that are equal where keywords differ only in case, number, hyphens or Chinese script."""
    tokens = analyse_labels(keywords, language)
    keys = np.append(running_keys(tokens), np.uint64(0))[tokens.offsets[1:] - 1]
    wordless = np.flatnonzero(np.diff(tokens.offsets) == 0)
    keys[wordless] = spellings("".join(f"{keywords[at]!a}\n" for at in wordless))
    return keys


def _analyse(
    documents: Sequence[Sequence[str]], language: str | None, stemming: str | None, segment: bool
) -> Tokens:
    fields = [field for parts in documents for field in parts]
    first_field = starts(np.fromiter(map(len, documents), np.int64, len(documents)))
    bounds = len(MARGIN) + starts(np.fromiter(map(len, fields), np.int64, len(fields)) + 1)
    text = MARGIN + "\n".join(fields) + "\n" + MARGIN

    kinds, folded = characters.classify(text)
    unwrap(kinds, bounds)
    if segment:
        cuts = chinese.segment(kinds, folded)
    else:
        cuts = np.where(kinds == characters.HAN, Tag.NOUN, chinese.INSIDE).astype(np.uint8)
    words = cut(kinds, folded, cuts, bounds)

    offsets = words.offsets[first_field]
    document = owners(offsets)
    rules = language_number(stemming) if stemming else None
    if language:
        languages = np.full(len(documents), language_number(language), np.uint8)
    else:
        languages = detect(words.spelling, offsets, rules or 0)
        han = np.bincount(document, words.shape == int(Shape.HAN), len(documents))
        languages[2 * han > np.diff(offsets)] = language_number("zh")
    stem, lemma, zipf, tag = _describe(words, kinds, folded, cuts, languages[document], rules)
    tag_in_context(tag, words.shape, words.gap)
    if segment:
        tag[in_markup(fields, bounds, words.start)] = Tag.MARKUP
    return Tokens(
        text=text,
        folded=folded,
        offsets=offsets,
        text_start=bounds[first_field[:-1] + TEXT],
        language=languages,
        document=document,
        field=(owners(words.offsets) - first_field[document]).astype(np.int32),
        start=words.start,
        end=words.end,
        gap=words.gap,
        shape=words.shape,
        tag=tag,
        zipf=zipf,
        stem=stem,
        lemma=lemma,
        shift=words.shift,
    )


def _describe(
    words: Words, kinds: U8, folded: I32, cuts: U8, language: U8, rules: int | None
) -> tuple[U64, U64, F32, U8]:
    """Each word's stem, lemma, frequency and tag, worked out once for each distinct word."""
    distinct = group(mix(language, words.spelling))
    first = distinct.first
    stem, lemma = words.spelling[first], words.spelling[first]
    zipf, tag = np.zeros(len(first), np.float32), np.full(len(first), Tag.FUNCTION, np.uint8)
    shape, language = words.shape[first], language[first]

    han = np.flatnonzero(shape == int(Shape.HAN))
    if len(han):
        zipf[han] = lexicon("zh").look_up(stem[han])[0]
    alphabetic = shape < int(Shape.HAN)
    for number in np.flatnonzero(np.bincount(language[alphabetic])).tolist():
        at = np.flatnonzero(alphabetic & (language == number))
        lines = _lines(kinds, folded, words.start[first[at]], words.end[first[at]])
        zipf[at], tags = lexicon(LANGUAGES[number].code).look_up(spellings(lines))
        guess_tags(lines.split("\n"), tags, LANGUAGES[number].code)
        tag[at] = tags
        reducer = LANGUAGES[number if rules is None else rules]
        stem[at] = as_unit(spellings(reducer.stems(lines)))
        lemma[at] = as_unit(spellings(reducer.lemmas(lines))) if reducer.inflection else stem[at]
    of = distinct.of
    tags = np.where(words.shape == int(Shape.HAN), cuts[words.start], tag[of])
    return stem[of], lemma[of], zipf[of], tags


def _lines(kinds: U8, folded: I32, start: I32, end: I32) -> str:
    """The words, fully folded, one a line."""
    at: I64 = ranges(start, end - start + 1)
    codes = folded[at]
    shown = kinds[at] != characters.INVISIBLE
    ends = starts(end - start + 1)[1:] - 1
    codes[ends], shown[ends] = ord("\n"), True
    return unicodedata.normalize("NFKC", characters.decode(codes[shown])).casefold()
