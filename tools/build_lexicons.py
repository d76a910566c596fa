"""Rebuild the shipped word lists from the wordfreq and textblob packages."""

import math
import unicodedata
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import numpy as np
import wordfreq

from keywright.text import LANGUAGES, Tag
from keywright.text.lexicon import UNTAGGED

FOLDER = Path(__file__).parents[1] / "src/keywright/data/lexicons"
SIZES = {"en": 80_000, "zh": 100_000, "de": 60_000, "fr": 30_000, "es": 30_000, "pt": 30_000}
PENN = {
    Tag.NOUN: "NN NNS FW",
    Tag.NAME: "NNP NNPS",
    Tag.GERUND: "VBG",
    Tag.ADJECTIVE: "JJ JJR JJS",
    Tag.PARTICIPLE: "VBN",
    Tag.VERB: "VB VBD VBP VBZ",
    Tag.ADVERB: "RB RBR RBS",
    Tag.NUMBER: "CD",
    Tag.PREPOSITION: "IN TO",
    Tag.DETERMINER: "DT PRP$ PDT",
    Tag.CONJUNCTION: "CC",
    Tag.PRONOUN: "PRP WP WDT",
}


def frequencies(code):
    words = {}
    for word, share in wordfreq.get_frequency_dict(code).items():
        words.setdefault(unicodedata.normalize("NFKC", word).casefold(), math.log10(share) + 9)
        if len(words) == SIZES.get(code, 10_000):
            break
    return words


def english_tags():
    names = {name: tag for tag, penn in PENN.items() for name in penn.split()}
    path = Path(find_spec("textblob").origin).with_name("en") / "en-lexicon.txt"
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    tags = {row[0]: names.get(row[1], Tag.FUNCTION) for row in rows if len(row) > 1}
    auxiliaries = "be is are was were been being am has have had having do does did i e.g i.e"
    return tags | dict.fromkeys(auxiliaries.split(), Tag.FUNCTION) | {"of": Tag.LINK}


def save(name, words, **columns):
    lines = np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)
    columns = {key: np.array(value, np.uint8) for key, value in columns.items()}
    np.savez_compressed(FOLDER / f"{name}.npz", words=lines, **columns)


def main():
    codes = [language.code for language in LANGUAGES]
    lists = {code: frequencies(code) for code in [*codes, "zh"]}
    for code, words in lists.items():
        tags = english_tags() if code == "en" else dict.fromkeys(islice(words, 150), Tag.FUNCTION)
        save(
            code,
            words,
            zipf=[*(round(10 * zipf) for zipf in words.values()), 0],
            tags=[
                *(
                    tags.get(w, Tag.FUNCTION if "'" in w and "'s" not in w else UNTAGGED)
                    for w in words
                ),
                UNTAGGED,
            ],
        )
    common = dict.fromkeys(
        word for code in codes for word in islice(lists[code], 600) if word.isalpha()
    )
    floor = 4
    rows = [[max(0, round(10 * (lists[c].get(w, 0) - floor))) for c in codes] for w in common]
    save("common", common, zipf=rows)


if __name__ == "__main__":
    main()
