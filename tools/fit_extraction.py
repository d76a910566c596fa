"""Refit the shipped extraction weights on the train splits in a folder of corpora.

python tools/fit_extraction.py CORPORA [--without NAME] [--output FOLDER]
"""

import argparse
import gzip
import json
import re
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse

from keywright.arrays import HashTable, mix, owners
from keywright.extraction import boundary_words
from keywright.extraction.scoring import describe_phrases
from keywright.ranking import fit_ranker, probability
from keywright.records import Document
from keywright.text import analyse, find_phrases, variant_keys

RANKERS = Path(__file__).parents[1] / "src/keywright/data/rankers"
LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True)
class Source:
    name: str
    weight: float
    """Of all its keyphrases together."""
    documents: int | None = None
    """How many to take with their own keywords. If None, those in LABELS are taken."""
    tags: bool = False
    """Its keywords are broad tags. They teach what a text is about, but not how to word it."""
    split: str = "train"


SOURCES = [
    Source("inspec", 4, 1000),
    Source("semeval2010", 1.5, 144),
    Source("csl-zh", 5, 3758),
    Source("tech-news", 1.5, split="all"),
    Source("ted-en", 0.4),
    Source("coolshell-zh", 0.7),
    Source("bangumi-zh", 0.3),
    Source("stackexchange-en", 0.4, 1500, tags=True),
    Source("ted-en", 0.2, 150, tags=True),
    Source("haacked-en", 0.2, 300, tags=True),
    Source("coolshell-zh", 0.3, 200, tags=True),
]
SHORT_TEXT = 2000
STEPS, DECAY = 16_000, 0.1
FEWEST_DOCUMENTS, SHRINKAGE = 10, 5
"""A word needs this many documents for a weight, and its L2 penalty. Both keep the weights from
learning the training documents by heart, which would mislead `suggest` on the same archive."""


@dataclass(frozen=True)
class Examples:
    source: Source
    features: dict
    picked: np.ndarray  # (phrases)
    document: np.ndarray  # (phrases)
    cues: np.ndarray  # (cues, occurrences)
    of: np.ndarray  # (occurrences) the phrase


def read(corpora, source):
    with gzip.open(corpora / source.name / f"{source.split}.jsonl.gz") as lines:
        rows = map(json.loads, lines)
        if source.documents:
            return list(islice(rows, source.documents))
        text = (LABELS / f"{source.name}.tsv").read_text(encoding="utf-8")
        labels = dict(line.split("\t") for line in text.splitlines())
        return [r | {"keywords": labels[r["id"]].split("; ")} for r in rows if r["id"] in labels]


def varied(rows):
    """The rows, with some as users bring them: with no title, or only a few sentences long."""
    for number, row in enumerate(rows):
        title, text = row.get("title", ""), row["text"]
        match number % 8:
            case 0 | 1:
                yield row | {"title": ""}
            case 2:
                yield row | {"title": "", "text": f"{title}\n\n{text}"}
            case 3 if len(text) < SHORT_TEXT:
                sentences = re.split(r"(?<=[。])|(?<=\.)(?=[ \u4e00-\u9fff])", text)
                yield row | {"title": "", "text": "".join(sentences[:3])}
            case _:
                yield row


def examples(source, rows):
    tokens = analyse([Document(row["text"], row.get("title", "")) for row in rows])
    phrases = find_phrases(tokens)
    document = owners(phrases.offsets)
    owner = np.array([number for number, row in enumerate(rows) for _ in row["keywords"]])
    gold = mix(owner, variant_keys([keyword for row in rows for keyword in row["keywords"]]))
    picked = np.isin(mix(document, phrases.key), gold)
    features, cues = describe_phrases(tokens, phrases), boundary_words.cues(tokens, phrases)
    return Examples(source, features, picked, document, cues, phrases.groups.of)


def thinned(part, random):
    """The keyphrases and a sample of the rest, weighted to stand for all: (rows, weights).

    A phrase that a long text uses once is seldom picked, and there are very many of those.
    """
    phrases = np.bincount(part.document)[part.document]
    chance = np.where((part.features["count"] == 0) & (phrases > 300), 0.05, 0.35)
    chance[part.picked] = 1
    rows = np.flatnonzero(random.random(len(chance)) < chance)
    return rows, part.source.weight / part.picked.sum() / chance[rows]


def fit_network(parts, seed=0):
    random = np.random.default_rng(seed)
    rows, weights = zip(*(thinned(part, random) for part in parts), strict=True)
    pairs = list(zip(parts, rows, strict=True))
    names = list(parts[0].features)
    features = {name: np.concatenate([p.features[name][at] for p, at in pairs]) for name in names}
    # One more input marks tags. It is left off afterwards, which asks for keyphrases.
    features["tags"] = np.concatenate([np.full(len(at), p.source.tags) for p, at in pairs])
    picked = np.concatenate([part.picked[at] for part, at in pairs])
    options = {"layers": (32, 16), "steps": STEPS, "decay": DECAY, "seed": seed}
    return replace(fit_ranker(features, picked, np.concatenate(weights), **options), names=names)


def common_cues(parts):
    keys = []
    for part in parts:
        cues = part.cues.ravel()
        document = np.tile(part.document[part.of], len(part.cues))
        keys.append(cues[np.unique(mix(document, cues), return_index=True)[1]])
    keys, documents = np.unique(np.concatenate(keys), return_counts=True)
    return keys[(documents >= FEWEST_DOCUMENTS) & (keys != boundary_words.NO_CUE)]


def cue_shares(part, table):
    """(phrases, cues) the share of each phrase's occurrences that have each cue."""
    columns, rows = table.find(part.cues.ravel()), np.tile(part.of, len(part.cues))
    columns, rows = columns[columns >= 0], rows[columns >= 0]
    shares = 1 / np.bincount(part.of)[rows]
    return sparse.csr_array((shares, (rows, columns)), (len(part.picked), table.size))


def fit_boundary_words(parts, network):
    """Logistic regression on what the network leaves unexplained, by damped Newton steps."""
    parts = [part for part in parts if not part.source.tags]
    keys = common_cues(parts)
    shares = sparse.vstack([cue_shares(part, HashTable.of(keys)) for part in parts])
    squares = shares.power(2)
    picked = np.concatenate([part.picked for part in parts])
    log_odds = np.concatenate([network.log_odds(part.features) for part in parts])
    weights = np.zeros(len(keys))
    for _ in range(30):
        chance = probability(log_odds + shares @ weights)
        slope = (picked - chance) @ shares - SHRINKAGE * weights
        weights += 0.3 * slope / ((chance * (1 - chance)) @ squares + SHRINKAGE)
    return keys, np.append(weights, 0).astype(np.float16)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--without", help="a corpus to leave out")
    parser.add_argument("--output", type=Path, default=RANKERS)
    arguments = parser.parse_args()
    sources = [source for source in SOURCES if source.name != arguments.without]
    parts = [examples(source, list(varied(read(arguments.corpora, source)))) for source in sources]
    network = fit_network(parts)
    keys, weights = fit_boundary_words(parts, network)
    network.save(arguments.output / "extraction.npz")
    np.savez_compressed(arguments.output / boundary_words.FILE, keys=keys, weights=weights)


if __name__ == "__main__":
    main()
