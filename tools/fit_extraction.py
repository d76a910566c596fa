"""Refit the shipped extraction weights on the train splits in a folder of corpora."""

import gzip
import json
import sys
from itertools import islice
from pathlib import Path

import numpy as np

from keywright.arrays import mix, owners
from keywright.ranking import fit_ranker
from keywright.records import Document
from keywright.signals.wording import describe_phrases
from keywright.text import analyse, find_phrases, variant_keys

SIZES = {"inspec": 1000, "csl-zh": 1500, "coolshell-zh": 100, "stackexchange-en": 1000}


def examples(path, size):
    with gzip.open(path) as lines:
        rows = [json.loads(line) for line in islice(lines, size)]
    tokens = analyse([Document(row["text"], row.get("title", "")) for row in rows])
    phrases = find_phrases(tokens)
    owner = np.array([n for n, row in enumerate(rows) for _ in row["keywords"]])
    gold = mix(owner, variant_keys([keyword for row in rows for keyword in row["keywords"]]))
    labels = np.isin(mix(owners(phrases.offsets), phrases.key), gold)
    return describe_phrases(tokens, phrases), labels


def main():
    parts = [examples(Path(sys.argv[1], name, "train.jsonl.gz"), n) for name, n in SIZES.items()]
    features = {name: np.concatenate([f[name] for f, _ in parts]) for name in parts[0][0]}
    ranker = fit_ranker(features, np.concatenate([labels for _, labels in parts]), layers=(32, 16))
    ranker.save(Path(__file__).parents[1] / "src/keywright/data/rankers/extraction.npz")


if __name__ == "__main__":
    main()
