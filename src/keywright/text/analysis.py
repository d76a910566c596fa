"""The steps from documents to tokens."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from keywright.arrays import I64, U8, U64, owners
from keywright.errors import InputError
from keywright.records import Document
from keywright.text import characters, chinese
from keywright.text.compounds import with_compounds
from keywright.text.glossary import Glossary
from keywright.text.keys import spellings
from keywright.text.languages import LANGUAGES, detect, language_number
from keywright.text.markup import in_markup
from keywright.text.new_words import with_new_words
from keywright.text.phrases import running_keys
from keywright.text.pos_tagger import tag_words
from keywright.text.retagging import retag
from keywright.text.tokeniser import MARGIN, Words, cut
from keywright.text.tokens import TEXT, Tag, Tokens
from keywright.text.wrapping import unwrap

LONGEST_DOCUMENT = 20_000_000
"""Characters in a title, a text and comments together: six times War and Peace."""

_GLOSSARY = Glossary()


def analyse(
    documents: Sequence[Document],
    *,
    language: str | None = None,
    stemming: str | None = None,
    comments: bool = False,
    whole: Sequence[str] = (),
    for_phrases: bool = True,
) -> Tokens:
    """The words of each document's title and text, and of its comments if asked.

    Each document's `language` is detected unless given. `stemming` is an archive's language: it
    is then the one expected, and all words are reduced by its rules so that they match the archive.
    No Chinese word is made to reach across the edge of a term in `whole`. Without `for_phrases`,
    the steps are left out that only serve to find phrases.
    """
    fields = [(d.title, d.text, *(d.comments if comments else ())) for d in documents]
    for document, parts in zip(documents, fields, strict=True):
        if sum(map(len, parts)) > LONGEST_DOCUMENT:
            raise InputError(
                f"document {document.id!r} has over {LONGEST_DOCUMENT:,} characters",
                hint="Cut it into sections.",
            )
    tokens = _analyse(fields, language, stemming, prose=True, whole=whole)
    if not for_phrases:
        return tokens
    retag(tokens)
    return with_compounds(with_new_words(tokens))


def analyse_labels(labels: Sequence[str], language: str) -> Tokens:
    """Keywords as one document each, with every Chinese character a word of its own."""
    return _analyse([("", label) for label in labels], language, language, prose=False)


def main_language(documents: Sequence[Document]) -> str:
    """The code of the commonest language in a sample of the documents."""
    sample = documents[:: len(documents) // 200 + 1]
    tokens = analyse([Document(d.text[:2000], d.title) for d in sample])
    return LANGUAGES[int(np.bincount(tokens.language, minlength=1).argmax())].code


def variant_keys(keywords: Sequence[str], language: str = "en") -> U64:
    """Keys that are equal where keywords differ only in case, number, hyphens or Chinese script."""
    tokens = analyse_labels(keywords, language)
    keys = np.append(running_keys(tokens), np.uint64(0))[tokens.offsets[1:] - 1]
    wordless = np.flatnonzero(np.diff(tokens.offsets) == 0)
    keys[wordless] = spellings("".join(f"{keywords[at]!a}\n" for at in wordless.tolist()))
    return keys


def join_fields(fields: Sequence[str]) -> tuple[str, I64]:
    """The fields as one text, and where each starts in it."""
    bounds = accumulate([len(field) + 1 for field in fields], initial=len(MARGIN))
    return MARGIN + "\n".join(fields) + "\n" + MARGIN, np.fromiter(
        bounds, np.int64, len(fields) + 1
    )


def _analyse(
    documents: Sequence[Sequence[str]],
    language: str | None,
    stemming: str | None,
    prose: bool,
    whole: Sequence[str] = (),
) -> Tokens:
    fields = [field for parts in documents for field in parts]
    first_field = np.array([0, *accumulate(map(len, documents))])
    text, bounds = join_fields(fields)
    kinds, folded = characters.classify(text)
    unwrap(kinds, bounds)
    cuts = kinds == characters.HAN
    if prose:
        cuts = chinese.segment(kinds, folded, bounds[first_field], whole)
    words = cut(kinds, folded, cuts, bounds)

    offsets = words.offsets[first_field]
    document = owners(offsets)
    rules = language_number(stemming) if stemming else None
    languages = _languages(words, offsets, language, rules)
    entries = _GLOSSARY.look_up(
        words, kinds, folded, languages.repeat(offsets[1:] - offsets[:-1]), rules
    )
    tag = tag_words(words, folded, entries.tagger, entries.word_class)
    if prose:
        tag[in_markup(fields, bounds, words.start)] = Tag.EXCLUDED
    field = np.array([at for parts in documents for at in range(len(parts))], np.int32)
    return Tokens(
        text=text,
        folded=folded,
        offsets=offsets,
        text_start=bounds[first_field[:-1] + TEXT],
        language=languages,
        document=document,
        field=field.repeat(words.offsets[1:] - words.offsets[:-1]),
        start=words.start,
        end=words.end,
        gap=words.gap,
        shape=words.shape,
        tag=tag,
        bound=np.zeros(len(tag), np.bool_),
        zipf=entries.zipf,
        stem=entries.stem,
        lemma=entries.lemma,
        shift=words.shift,
    )


def _languages(words: Words, offsets: I64, given: str | None, expected: int | None) -> U8:
    if given:
        return np.full(len(offsets) - 1, language_number(given), np.uint8)
    return detect(words.spelling, words.shape, offsets, expected or 0)
