"""Rebuild the shipped word lists and taggers, then refit the rankers that rest on them.

    python tools/build_lexicons.py WORDNET [TAGGED]

WORDNET is the folder of WordNet 3.0's `index.noun`. TAGGED is the folder that `tag_with_spacy.py`
wrote; without it, what the shipped taggers learned is kept. Needs the wordfreq package.
"""

import math
import re
import sys
import tomllib
import unicodedata
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import wordfreq
from distil_tagger import FIRST_RULED_CLASS, OWN_CLASSES, Distilled, by_ending, distil

from keywright.text import LANGUAGES, Shape, Tag, pos_tagger, variant_keys
from keywright.text.lexicon import LONGEST_ENDING, UNCLASSED, TermList, read_arrays

FOLDER = Path(__file__).parents[1] / "src/keywright/data/lexicons"
RULES = tomllib.loads(Path(__file__).with_name("word_classes.toml").read_text(encoding="utf-8"))
SIZES = {"en": 80_000, "zh": 100_000, "de": 60_000, "fr": 30_000, "es": 30_000, "pt": 30_000}
OTHER_SIZE = 10_000
FUNCTION_WORDS = 150
"""In a language without rules, this many of the commonest words are taken for function words."""
COMMON_WORDS, COMMON_ZIPF = 600, 4
"""The words of each language that vote on which one a text is in, and the frequency of no vote."""

RAREST_FORM, RARE_NOUN = 5e-8, 4.5

VERB_OR_NOUN = Tag.GERUND
"""The plain tagger's classes are the tags themselves, with this one put to another use."""


def frequencies(code):
    words = {}
    for word, share in wordfreq.get_frequency_dict(code).items():
        words.setdefault(unicodedata.normalize("NFKC", word).casefold(), math.log10(share) + 9)
        if len(words) == SIZES.get(code, OTHER_SIZE):
            break
    return words


def ruled(code, table):
    lists = RULES.get(code, {}).get(table, {})
    return {word: int(Tag[name]) for name, words in lists.items() for word in words.split()}


def verb_forms(code, zipf):
    """The forms in use of the words that conjugate like verbs."""
    forms, attested = {}, wordfreq.get_frequency_dict(code)
    for ending, (proofs, *groups) in RULES[code]["verbs"].items():
        stems = [word.removesuffix(ending) for word in attested if word.endswith(ending)]
        stems = [s for s in stems if len(s) > 2 and any(s + p in attested for p in proofs.split())]
        for tag, group in zip((Tag.VERB, VERB_OR_NOUN, Tag.PARTICIPLE), groups, strict=True):
            forms |= {stem + end: tag for stem in stems for end in group.split()}
        # Under stress the last vowel may change: suggérer and suggèrent, mostrar and muestran.
        for vowel, stressed in RULES[code].get("stressed", []):
            changed = [stressed.join(stem.rsplit(vowel, 1)) for stem in stems if vowel in stem[-4:]]
            for tag, group in zip((Tag.VERB, VERB_OR_NOUN), groups, strict=False):
                forms = {stem + end: tag for stem in changed for end in group.split()} | forms
    return {f: tag for f, tag in forms.items() if f in zipf or attested.get(f, 0) >= RAREST_FORM}


def plain_classes(code, zipf):
    """The classes of words and of endings for a language that has no tagger of its own."""
    if code not in RULES:
        return dict.fromkeys(islice(zipf, FUNCTION_WORDS), Tag.FUNCTION), {"": Tag.NOUN}
    endings = ruled(code, "endings")
    short = {end: tag for end, tag in endings.items() if len(end) <= LONGEST_ENDING}
    long = {end: tag for end, tag in endings.items() if end not in short}
    classes = {word: tag for end, tag in long.items() for word in zipf if word[1:].endswith(end)}
    return verb_forms(code, zipf) | classes | ruled(code, "words"), {"": Tag.NOUN} | short


def plain_tagger():
    """Each class gives its own tag, but for a few rules of the Romance languages."""
    weights = np.zeros((pos_tagger.CUES, 256, pos_tagger.TAGS), np.int8)
    usual = np.zeros(256, np.uint8)
    usual[: len(Tag)] = list(Tag)
    for tag in Tag:
        weights[pos_tagger.OWN, tag, Tag.VERB if tag == VERB_OR_NOUN else tag] = 10
    before_nouns = Tag.DETERMINER, Tag.LINK, Tag.PREPOSITION
    nouns = [Tag.NOUN, Tag.NAME]
    nouns_after = {
        Tag.VERB: [Tag.DETERMINER],
        VERB_OR_NOUN: [*before_nouns, Tag.VERB, Tag.NUMBER, Tag.ADJECTIVE, Tag.CONJUNCTION],
        # An adjective that follows its noun counts as one more noun, so that it can end a phrase.
        Tag.ADJECTIVE: [*before_nouns, *nouns],
        Tag.PARTICIPLE: [*before_nouns, *nouns],
    }
    for own, tags in nouns_after.items():
        for before in tags:
            weights[pos_tagger.TAG_AND_USUAL, before * pos_tagger.TAGS + own, Tag.NOUN] = 20
    # A participle before a preposition opens a clause: une approche basée sur le jeu.
    for before in nouns:
        weights[pos_tagger.TAG_AND_USUAL, before * pos_tagger.TAGS + Tag.PARTICIPLE, Tag.NOUN] = 12
    for after in Tag.PREPOSITION, Tag.DETERMINER, Tag.CONJUNCTION:
        pair = Tag.PARTICIPLE * pos_tagger.TAGS + after + 1
        weights[pos_tagger.USUAL_PAIR, pair, Tag.VERB] = 15
    # No noun stands right before an article, unless a word before it shows that it is one.
    for own in Tag.NOUN, VERB_OR_NOUN:
        weights[pos_tagger.USUAL_PAIR, own * pos_tagger.TAGS + Tag.DETERMINER + 1, Tag.VERB] = 15
    for before in before_nouns:
        weights[pos_tagger.TAG_AND_USUAL, before * pos_tagger.TAGS + Tag.NOUN, Tag.NOUN] = 10
        weights[pos_tagger.TAG_AND_USUAL, before * pos_tagger.TAGS + VERB_OR_NOUN, Tag.NOUN] = 28
    weights[pos_tagger.TAG_AND_USUAL, Tag.PRONOUN * pos_tagger.TAGS + Tag.NOUN, Tag.VERB] = 15
    weights[pos_tagger.USUAL_PAIR, VERB_OR_NOUN * pos_tagger.TAGS + Tag.ADJECTIVE + 1, Tag.NOUN] = (
        12
    )
    weights[pos_tagger.OWN_LOOK, Shape.UPPER * pos_tagger.TAGS + Tag.LINK, Tag.NAME] = (
        50  # vitamine D
    )
    for shape in Shape.CAPITAL, Shape.MIXED, Shape.UPPER:
        first = shape * pos_tagger.TAGS
        weights[pos_tagger.OWN_LOOK, first : first + Tag.VERB + 1, Tag.NAME] = 50
    return Distilled({}, {}, usual, weights)


def name_symbols_and_loans(weights):
    """What spaCy's texts show too seldom: C++ is a name, and so is a Latin word amid Chinese."""
    by_look = weights[pos_tagger.OWN_LOOK].reshape(-1, pos_tagger.TAGS, pos_tagger.TAGS)
    by_look[Shape.MIXED, :, Tag.NAME] = 127
    by_look[Shape.UPPER, : Tag.VERB + 1, Tag.NAME] = 100
    for cue in pos_tagger.BEFORE, pos_tagger.AFTER, pos_tagger.TWO_BEFORE, pos_tagger.TWO_AFTER:
        weights[cue, pos_tagger.FOREIGN_CLASS] = weights[cue, pos_tagger.PAUSE_CLASS]
    weights[[pos_tagger.BEFORE, pos_tagger.AFTER], pos_tagger.FOREIGN_CLASS, Tag.NAME] = 40


def shipped(code):
    """The tagger that comes with the package."""
    arrays, taggers = read_arrays(code), read_arrays("taggers")
    words, endings = (arrays[name].tobytes().decode().split("\n") for name in ("words", "endings"))
    classes = zip(words, arrays["classes"].tolist(), strict=True)
    return Distilled(
        {word: number for word, number in classes if number != UNCLASSED},
        dict(zip(endings, arrays["ending_classes"].tolist(), strict=False)),
        *(taggers[name][pos_tagger.tagger_number(code)] for name in ("usual", "weights")),
    )


def overrule(tagger, words):
    """Give each word its tag, unless it is common enough for the tagger to have learned that."""
    for word, tag in words.items():
        if tagger.classes.get(word, FIRST_RULED_CLASS) > OWN_CLASSES:
            number = tagger.classes[word] = FIRST_RULED_CLASS + tag
            tagger.usual[number], tagger.weights[pos_tagger.OWN, number, tag] = tag, 127


def read_wordnet(folder, kind):
    rows = (folder / f"index.{kind}").read_text().splitlines()
    return {row.split()[0].replace("_", " ") for row in rows if not row.startswith(" ")}


def class_dictionary_nouns(tagger, zipf, folder):
    """Words that can only be nouns, where spaCy's texts or their endings say otherwise: marshes."""
    others = set().union(*(read_wordnet(folder, kind) for kind in ("verb", "adj", "adv")))
    nouns = {noun for noun in read_wordnet(folder, "noun") - others if len(noun) > 3}
    nouns = {noun for noun in nouns if not noun.endswith(("ed", "ing"))}
    plurals = {
        re.sub("(?<=[sxzh])s$", "es", re.sub("(?<=[^aeo])ys$", "ies", n + "s")) for n in nouns
    }
    for words in nouns, plurals - others:
        words = sorted(word for word in words if 0 < zipf.get(word, 0) < RARE_NOUN)
        (usual, _), *_ = Counter(filter(None, map(tagger.classes.get, words))).most_common()
        for word in words:
            number = tagger.classes.get(word) or by_ending(word, tagger.endings)
            if tagger.usual[number] > Tag.GERUND and number < FIRST_RULED_CLASS:
                tagger.classes[word] = usual


def lines(words):
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def save_lexicon(code, zipf, classes, endings):
    # In alphabetical order, which compresses best.
    words = sorted(zipf | classes)
    np.savez_compressed(
        FOLDER / f"{code}.npz",
        words=lines(words),
        zipf=np.array([*(round(10 * zipf.get(word, 0)) for word in words), 0], np.uint8),
        classes=np.array([*(classes.get(word, UNCLASSED) for word in words), UNCLASSED], np.uint8),
        endings=lines(endings),
        ending_classes=np.array(list(endings.values()), np.uint8),
    )


def save_common_words(lists):
    words = dict.fromkeys(w for zipf in lists for w in islice(zipf, COMMON_WORDS) if w.isalpha())
    rows = [[max(0, round(10 * (zipf.get(w, 0) - COMMON_ZIPF))) for zipf in lists] for w in words]
    np.savez_compressed(FOLDER / "common.npz", words=lines(words), zipf=np.array(rows, np.uint8))


def main():
    wordnet, *tagged = map(Path, sys.argv[1:])
    codes = [language.code for language in LANGUAGES]
    lists = {code: frequencies(code) for code in [*codes, "zh"]}
    save_common_words([lists[code] for code in codes])
    taggers = {"plain": plain_tagger()}
    for code in pos_tagger.TAGGERS[1:]:
        words = ruled(code, "words")
        taggers[code] = (
            distil(tagged[0] / f"{code}.jsonl", code, words) if tagged else shipped(code)
        )
        overrule(taggers[code], words)
    class_dictionary_nouns(taggers["en"], lists["en"], wordnet)
    terms = sorted(noun for noun in read_wordnet(wordnet, "noun") if " " in noun)
    np.savez_compressed(FOLDER / "terms.npz", keys=TermList.packed(variant_keys(terms)))
    name_symbols_and_loans(taggers["en"].weights)
    np.savez_compressed(
        FOLDER / "taggers.npz",
        weights=np.stack([tagger.weights for tagger in taggers.values()]),
        usual=np.stack([tagger.usual for tagger in taggers.values()]),
    )
    for code, zipf in lists.items():
        if code in taggers:
            save_lexicon(code, zipf, taggers[code].classes, taggers[code].endings)
        else:
            save_lexicon(code, zipf, *plain_classes(code, zipf))


if __name__ == "__main__":
    main()
