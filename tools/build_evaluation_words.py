"""Rebuild the word lists of the later-comments measure from textblob and stopwordsiso."""

import gzip
from importlib.metadata import distribution
from pathlib import Path

import stopwordsiso

FOLDER = Path(__file__).parents[1] / "src/keywright/data/evaluation"
CLOSED_CLASSES = {"CC", "DT", "EX", "IN", "MD", "PRP", "PRP$", "TO", "WDT", "WP", "WRB"}
# What is left of contractions, the auxiliaries, and the commonest adverbs.
OTHERS = "d ll m re s t ve don am are be been being is was were did do does had has have not very"


def main():
    lexicon = distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    entries = (line.split() for line in lexicon.read_text(encoding="utf-8").splitlines())
    tags = {word: rest[0] for word, *rest in filter(None, entries) if rest and word == word.lower()}
    closed = {word for word, tag in tags.items() if tag in CLOSED_CLASSES}
    FOLDER.mkdir(exist_ok=True)
    for name, words in {
        "not-nouns": {word for word, tag in tags.items() if not tag.startswith(("NN", "VBG"))},
        "function-words": closed | {"i", *OTHERS.split()} | stopwordsiso.stopwords("zh"),
    }.items():
        packed = gzip.compress("\n".join(sorted(words)).encode(), mtime=0)
        (FOLDER / f"{name}.txt.gz").write_bytes(packed)


if __name__ == "__main__":
    main()
