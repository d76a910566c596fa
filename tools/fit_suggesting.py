"""Refit the rankers that archives start from, on the train splits in a folder of corpora.

One is for archives with an imported vocabulary, and one for the rest. Each sees archives of many
kinds and sizes, from none at all, also ones that have grown by decisions since their fit.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from archives import drawn

from keywright import read, read_vocabulary
from keywright.parallel import batches
from keywright.ranking import fit_ranker
from keywright.records import Concept, keyword_key, quiet
from keywright.suggesting.indexing import build_index, refit_signals
from keywright.suggesting.training import Rows, judge

TARGET = Path(__file__).parents[1] / "src/keywright/data/rankers"
# Each corpus with the largest archive drawn from it.
CORPORA = {
    "bangumi-zh": 2500,
    "bills-en": 2500,
    "coolshell-zh": 300,
    "csl-zh": 2500,
    "finna-en": 9000,
    "haacked-en": 900,
    "inspec": 700,
    "stackexchange-en": 9000,
    "ted-en": 700,
    "tibsid-de": 2500,
}
SIZES = (0, 3, 10, 30, 100, 300, 900, 2500, 9000)
FITTED_SHARES = (1, 0.3, 0)
JUDGED = 70
STRANGERS = 15
"""Documents of other corpora, which teach it not to force an archive's keywords on every text."""

THESAURUS = "uat-en"
"""The one corpus with a real thesaurus. The others' vocabularies are made from their keywords."""
# Each with the fewest uses that put a keyword in the vocabulary. Rarer ones are new phrases.
WITH_VOCABULARY = {
    "bangumi-zh": 1,
    "bills-en": 1,
    "csl-zh": 2,
    "finna-en": 1,
    "stackexchange-en": 1,
    "ted-en": 1,
    "tibsid-de": 1,
}
CLASSIFIED = ("finna-en", "tibsid-de")
THESAURUS_PLAN = (
    (0, 1, 1800),
    (10, 1, 200),
    (30, 0, 200),
    (100, 1, 500),
    (100, 1, 500),
    (300, 0.3, 200),
    (600, 1, 400),
    (1400, 1, 400),
    (1400, 1, 400),
    (1400, 1, 400),
)
LIST_PLAN = ((0, 1, 200), (30, 1, 100), (900, 1, 150))
LINKED_PLAN = ((0, 1, 150), (100, 1, 150), (300, 0, 70))
CLASSIFIED_PLAN = ((0, 1, 300), (100, 1, 500))


def rows_of(documents, others, largest, random):
    for size in [size for size in SIZES if size < largest] + [largest]:
        for share in FITTED_SHARES if size else (1,):
            shuffled = drawn(documents, size + JUDGED * (2 if share == 1 else 1), random)
            archive, judged = shuffled[:size], shuffled[size:]
            judged += [others[at] for at in random.integers(len(others), size=STRANGERS)]
            fitted = int(share * size)
            training = build_index(archive[:fitted], (), quiet)
            index = training.index
            refit_signals(training, index.neighbours.present)
            for batch in batches(archive[fitted:]):
                index.add(batch)
            yield judge(index, index.read(judged))


def rows_with_vocabulary(documents, concepts, others, plan, random):
    """`plan` gives the size of each archive, the share of it fitted, and how many are judged."""
    for size, share, count in plan:
        shuffled = drawn(documents, size + count, random)
        archive, judged = shuffled[:size], shuffled[size:] + drawn(others, count // 12, random)
        training = build_index(archive[: int(share * size)], concepts, quiet)
        index = training.index
        refit_signals(training, index.neighbours.present)
        for batch in batches(archive[int(share * size) :]):
            index.add(batch)
        if index.signals.thesaurus:
            yield from (judge(index, index.read(batch)) for batch in batches(judged))


def keyword_list(documents, least=1):
    """The keywords that `least` of the documents carry, as a flat vocabulary."""
    uses = Counter(keyword_key(k) for document in documents for k in document.keywords)
    labels = {keyword_key(k): k for document in documents for k in document.keywords}
    return [Concept(label) for key, label in sorted(labels.items()) if uses[key] >= least]


def with_hierarchy(concepts, documents):
    """Each under the concept that its label ends in, and under its documents' usual category."""
    labels = {keyword_key(concept.label) for concept in concepts}
    categories = defaultdict(Counter)
    for document in filter(lambda d: d.category, documents):
        for keyword in document.keywords:
            categories[keyword_key(keyword)][f"<by {document.category}>"] += 1

    def broader(key):
        endings = (
            key[at:] for at in range(1, len(key) - 3) if " " not in key or key[at - 1] == " "
        )
        heads = [ending for ending in endings if ending in labels]
        return heads[:1] + [name for name, _ in categories[key].most_common(1)]

    linked = [replace(c, broader=broader(keyword_key(c.label))) for c in concepts]
    groups = sorted({name for counts in categories.values() for name in counts})
    return linked + [Concept(name, assignable=False) for name in groups]


def as_classified(documents, concepts, random):
    """With one concept each, as in a classification, some of whose labels have two parts."""
    labels = [concept.label for concept in drawn(concepts, 3000, random)]
    classes = {}
    while labels:
        parts = [labels.pop() for _ in range(min(len(labels), random.integers(1, 3)))]
        classes |= dict.fromkeys(parts, ". ".join(part.capitalize() for part in parts))
    own = ([classes[k] for k in document.keywords if k in classes] for document in documents)
    classified = [
        replace(d, keywords=drawn(k, 1, random)) for d, k in zip(documents, own, strict=True) if k
    ]
    return classified, [Concept(label) for label in dict.fromkeys(classes.values())]


def plain_rows(corpora, random):
    for name, largest in CORPORA.items():
        documents = tagged(corpora, name, 40_000)
        yield from rows_of(documents, strangers(corpora, name), largest, random)


def thesaurus_rows(corpora, random):
    documents, others = tagged(corpora, THESAURUS), strangers(corpora, THESAURUS)
    concepts = read_vocabulary(corpora / THESAURUS / "vocabulary.rdf.gz")
    yield from rows_with_vocabulary(documents, concepts, others, THESAURUS_PLAN, random)
    flat = [Concept(concept.label) for concept in concepts]
    yield from rows_with_vocabulary(documents, flat, others, LIST_PLAN, random)
    for name, least in WITH_VOCABULARY.items():
        documents, others = tagged(corpora, name), strangers(corpora, name)
        flat = keyword_list(documents, least)
        yield from rows_with_vocabulary(documents, flat, others, LIST_PLAN, random)
        linked = with_hierarchy(flat, documents)
        yield from rows_with_vocabulary(documents, linked, others, LINKED_PLAN, random)
        if name in CLASSIFIED:
            classified = as_classified(documents, keyword_list(documents, 3), random)
            yield from rows_with_vocabulary(*classified, others, CLASSIFIED_PLAN, random)


@cache
def tagged(corpora, name, count=12_000):
    return [d for d in islice(read(corpora / name / "train.jsonl.gz"), count) if d.keywords]


def strangers(corpora, name):
    alike = [o for o in CORPORA if o != name and o.endswith("-zh") == name.endswith("-zh")]
    return [document for other in alike for document in tagged(corpora, other, 300)]


def thinned(rows, random):
    """Most candidates are absent and hopeless, so a sample of those stands for them all."""
    features = rows.features
    hope = features["present"] + features["votes"] + 10 * features["wording promise"]
    chance = np.where(rows.accepted, 1, np.clip(hope, 0.3, 1)).astype(np.float32)
    at = np.flatnonzero(random.random(len(chance)) < chance)
    kept = {name: column[at] for name, column in features.items()}
    return Rows(kept, rows.accepted[at], 1 / chance[at], rows.bias[at])


def fit_plain(corpora, random):
    rows = Rows.join(list(plain_rows(corpora, random)))
    return fit_ranker(rows.features, rows.accepted, layers=(48, 16), steps=20_000)


def fit_thesaurus(corpora, random):
    rows = Rows.join([thinned(rows, random) for rows in thesaurus_rows(corpora, random)])
    return fit_ranker(
        rows.features, rows.accepted, rows.weight, layers=(48, 16), steps=20_000, decay=0.12
    )


RANKERS = {"suggesting": fit_plain, "thesaurus": fit_thesaurus}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="holds NAME/train.jsonl.gz")
    parser.add_argument("--only", choices=RANKERS)
    given = parser.parse_args()
    for name in [given.only] if given.only else RANKERS:
        RANKERS[name](given.corpora, np.random.default_rng(0)).save(TARGET / f"{name}.npz")


if __name__ == "__main__":
    main()
