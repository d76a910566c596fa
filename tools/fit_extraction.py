"""Refit the shipped extraction weights on the train splits in a folder of corpora.

python tools/fit_extraction.py CORPORA [--without NAME...] [--output FOLDER]

The sources, features and settings were chosen by leaving whole corpora out of the fit.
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

from keywright.arrays import HashTable, greatest, group, mix, owners
from keywright.extraction import boundary_words
from keywright.extraction.priors import within_longer
from keywright.extraction.scoring import describe_phrases
from keywright.ranking import fit_ranker, probability
from keywright.ranking.ranker import STRIDE
from keywright.records import Document
from keywright.text import analyse, find_phrases, variant_keys
from keywright.text.analysis import analyse_labels
from keywright.text.repeats import run_keys

RANKERS = Path(__file__).parents[1] / "src/keywright/data/rankers"
LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True)
class Source:
    name: str
    weight: float
    """Of all its keyphrases together."""
    documents: int | None = None
    """How many to take with their own keywords. If None, those in LABELS are taken."""
    split: str = "train"
    tags: bool = False
    """Its keywords teach what a text is about, but not where a phrase begins and ends."""
    apart: bool = False
    """Its keywords follow one site's habits. An input marks them, and is left off afterwards."""

    @property
    def language(self):
        code = self.name.rpartition("-")[2]
        return code if len(code) == 2 else "en"


SOURCES = [
    # Abstracts
    Source("inspec", 4, 1000),
    Source("kdd", 1, 453),
    Source("papyrus-en", 1, 1166),
    Source("papyrus-fr", 1, 1110),
    Source("csl-zh", 3, 3758),
    # Whole papers
    Source("semeval2010", 1.5, 144),
    Source("nus-en", 1, 105),
    Source("citeulike180-en", 0.5, 91, tags=True),
    Source("dhd-de", 1, 705),
    Source("cacicwicc-es", 0.6, 67),
    # News, talks, posts and stories
    Source("selnews-en", 2.5),
    Source("tech-news", 2.5, split="all"),
    Source("ted-en", 0.4),
    Source("coolshell-zh", 2),
    Source("bangumi-zh", 0.3),
    # Tags and subject headings, which are broader than keyphrases
    Source("stackexchange-en", 0.8, 3000, tags=True),
    Source("ted-en", 0.5, 250, tags=True),
    Source("haacked-en", 0.4, 600, tags=True, apart=True),
    Source("coolshell-zh", 0.2, 433, tags=True, apart=True),
    Source("tibsid-de", 0.6, 3000, tags=True),
    Source("uat-en", 0.4, 800, tags=True),
]
SHORT_TEXT, MANY_PHRASES = 2000, 300
ROWS, STEPS, DECAY = 600_000, 12_000, 0.6
FEWEST_DOCUMENTS, SHRINKAGE = 5, 4
"""A word needs this many documents for a weight, and its L2 penalty. Both keep the weights from
learning the training documents by heart, which would mislead `suggest` on the same archive."""


@dataclass(frozen=True)
class Examples:
    """A source's keyphrases, and a sample of its other phrases."""

    source: Source
    features: dict
    picked: np.ndarray  # (rows)
    stands_for: np.ndarray  # (rows) how many phrases
    document: np.ndarray  # (rows)
    # One entry for each cue of each row:
    row: np.ndarray
    cue: np.ndarray
    share: np.ndarray  # of the phrase's occurrences


def read(corpora, source):
    with gzip.open(corpora / source.name / f"{source.split}.jsonl.gz") as lines:
        rows = map(json.loads, lines)
        if source.documents:
            return [row for row in islice(rows, source.documents) if row.get("text")]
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


def keyphrases(tokens, phrases, rows, language):
    """Which phrases are their document's keywords, or else the commonest with the same stems."""
    keywords = [keyword for row in rows for keyword in row["keywords"]]
    owner = np.array([number for number, row in enumerate(rows) for _ in row["keywords"]])
    document = owners(phrases.offsets)
    exact = np.isin(mix(document, phrases.key), mix(owner, variant_keys(keywords, language)))

    def stems(words, start, end):
        return run_keys(replace(words, lemma=words.stem), start, end)

    labels = analyse_labels(keywords, language)
    at = np.flatnonzero(np.diff(labels.offsets))
    wanted = mix(owner[at], stems(labels, labels.offsets[at], labels.offsets[at + 1]))
    found = mix(document, stems(tokens, phrases.first_start, phrases.first_end))
    alike = group(found)
    merit = np.where(exact, np.inf, phrases.count)
    best = merit == greatest(merit, alike.of, len(alike.first))[alike.of]
    return exact | (best & np.isin(found, wanted))


def examples(source, rows, random):
    tokens = analyse([Document(row["text"], row.get("title", "")) for row in rows])
    phrases = find_phrases(tokens)
    document, count = owners(phrases.offsets), phrases.count
    picked = keyphrases(tokens, phrases, rows, source.language)
    # A phrase that a long text uses once is seldom picked, and there are very many of those.
    rivals = np.diff(phrases.offsets)[document]
    chance = np.select(
        [picked, count >= 4, (count == 1) & (rivals > MANY_PHRASES)], [1, 0.7, 30 / rivals], 0.3
    )
    kept = random.random(len(chance)) < chance
    features = describe_phrases(tokens, phrases)
    features["apart"] = np.full(len(count), source.apart)
    if source.tags:
        kept &= ~(picked & ((within_longer(features) >= 1) | (features["cuts a name"] >= 1)))
    cues = boundary_words.cues(tokens, phrases)
    of = np.broadcast_to(phrases.groups.of, cues.shape)
    wanted = kept[of] & (cues != boundary_words.NO_CUE)
    of, cues = of[wanted], cues[wanted]
    same = group(mix(of, cues))
    of = of[same.first]
    return Examples(
        source,
        {name: column[kept] for name, column in features.items()},
        picked[kept],
        1 / chance[kept],
        document[kept],
        (kept.cumsum() - 1)[of],
        cues[same.first],
        same.sum() / count[of],
    )


def fit_network(parts, random):
    """Rows are drawn by importance, so that a small source of much weight is in every batch."""
    picked, stands_for = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("picked", "stands_for")
    )
    weights = np.concatenate([p.stands_for * p.source.weight / p.picked.sum() for p in parts])
    importance = weights / np.sqrt(stands_for) * np.where(picked, 4, 1)
    expected = importance * ROWS / importance.sum()
    rows = np.arange(len(picked)).repeat((expected + random.random(len(picked))).astype(int))
    features = {
        name: np.concatenate([part.features[name] for part in parts])[rows]
        for name in parts[0].features
    }
    options = {"layers": (32, 16), "steps": STEPS, "decay": DECAY}
    return fit_ranker(features, picked[rows], (weights / expected)[rows], **options)


def common_cues(parts):
    once_a_document = [p.cue[group(mix(p.document[p.row], p.cue)).first] for p in parts]
    keys, documents = np.unique(np.concatenate(once_a_document), return_counts=True)
    return keys[documents >= FEWEST_DOCUMENTS]


def cue_shares(part, table):
    """(rows, cues) the share of each phrase's occurrences that have each cue."""
    column = table.find(part.cue)
    at = column >= 0
    shape = len(part.picked), table.size
    return sparse.csr_array((part.share[at], (part.row[at], column[at])), shape)


def levelled(part, network):
    """The network's log-odds, moved to the source's own rate, which no word should explain."""
    log_odds = network.log_odds(part.features)
    for _ in range(3):
        log_odds += np.log(part.picked.sum() / (probability(log_odds) @ part.stands_for))
    return log_odds


def fit_boundary_words(parts, network):
    """Logistic regression on what the network leaves unexplained, by damped Newton steps."""
    keys = common_cues(parts)
    shares = sparse.vstack([cue_shares(part, HashTable.of(keys)) for part in parts])
    squares = shares.power(2)
    picked = np.concatenate([part.picked for part in parts])
    stands_for = np.concatenate([part.stands_for for part in parts])
    log_odds = np.concatenate([levelled(part, network) for part in parts])
    weights = np.zeros(len(keys))
    for _ in range(12):
        chance = probability(log_odds + shares @ weights)
        slope = ((picked - chance) * stands_for) @ shares - SHRINKAGE * weights
        weights += 0.4 * slope / ((chance * (1 - chance) * stands_for) @ squares + SHRINKAGE)
    return keys, np.append(weights, 0).astype(np.float16)


def without_last_input(network):
    """The network as it works where that input is 0."""
    names = network.names[:-1]
    size = len(names) + -len(names) % STRIDE
    centre, spread, w1 = network.centre[:size], network.spread[:size], network.w1[:, :size].copy()
    return replace(network, names=names, centre=centre, spread=spread, w1=w1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--without", nargs="+", default=[], help="corpora to leave out")
    parser.add_argument("--output", type=Path, default=RANKERS)
    arguments = parser.parse_args()
    random = np.random.default_rng(0)
    parts = [
        examples(source, list(varied(read(arguments.corpora, source))), random)
        for source in SOURCES
        if source.name not in arguments.without
    ]
    network = fit_network(parts, random)
    keys, weights = fit_boundary_words(parts, network)
    without_last_input(network).save(arguments.output / "extraction.npz")
    np.savez_compressed(arguments.output / boundary_words.FILE, keys=keys, weights=weights)


if __name__ == "__main__":
    main()
