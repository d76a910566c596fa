"""Tag training texts with spaCy's small models, for `build_lexicons.py` to learn from.

    python tools/tag_with_spacy.py CORPORA TAGGED

Needs rjieba, and spaCy with the models named below. Writes a file a language to TAGGED.
"""

import gzip
import json
import sys
from itertools import islice
from pathlib import Path

import rjieba
import spacy
from spacy.tokens import Doc

# For each model: the file, how many of its documents, and how many characters of each.
SOURCES = {
    "en_core_web_sm": [
        ("tech-news/all", 2000, 2500),
        ("inspec/train", 1000, 2000),
        ("semeval2010/train", 144, 8000),
        ("ted-en/train", 1500, 2000),
        ("stackexchange-en/train", 2000, 800),
        ("haacked-en/train", 700, 1200),
        ("bills-en/train", 1500, 1000),
    ],
    "zh_core_web_sm": [
        ("csl-zh/train", 3758, 1000),
        ("coolshell-zh/train", 433, 2000),
        ("bangumi-zh/train", 3000, 400),
    ],
    "de_core_news_sm": [("tibsid-de/train", 7000, 900)],
}


def texts(corpora, sources):
    for name, documents, characters in sources:
        with gzip.open(corpora / f"{name}.jsonl.gz") as lines:
            for line in islice(lines, documents):
                yield " ".join(json.loads(line)["text"][:characters].split())


def as_jieba_cuts(text, vocab):
    words = rjieba.cut(text)
    return Doc(vocab, words, [False] * len(words))


def main():
    corpora, folder = map(Path, sys.argv[1:])
    folder.mkdir(exist_ok=True)
    for model, sources in SOURCES.items():
        tagger = spacy.load(model, enable=["tok2vec", "tagger"])
        if tagger.lang == "zh":
            tagger.tokenizer = lambda text, vocab=tagger.vocab: as_jieba_cuts(text, vocab)
        with (folder / f"{tagger.lang}.jsonl").open("w") as file:
            for words in tagger.pipe(texts(corpora, sources), batch_size=32):
                tags = [(word.idx, word.tag_) for word in words]
                print(json.dumps({"text": words.text, "tags": tags}), file=file)


if __name__ == "__main__":
    main()
