"""Refit the ranker that every archive starts from, on the train splits in a folder of corpora.

It sees archives of many kinds and sizes, from none at all, also ones that have grown by decisions
since their fit.
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np

from keywright import read
from keywright.parallel import batches
from keywright.ranking import fit_ranker
from keywright.records import Concept, quiet
from keywright.suggesting.indexing import build_index, refit_signals
from keywright.suggesting.training import Rows, judge

TARGET = Path(__file__).parents[1] / "src/keywright/data/rankers/suggesting.npz"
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
WITH_VOCABULARY = ("bangumi-zh", "bills-en", "finna-en", "stackexchange-en", "ted-en", "tibsid-de")
SIZES = (0, 3, 10, 30, 100, 300, 900, 2500, 9000)
FITTED_SHARES = (1, 0.3, 0)
JUDGED = 70
STRANGERS = 15
"""Documents of other corpora, which teach it not to force an archive's keywords on every text."""


def rows_of(documents, others, largest, random):
    for size in [size for size in SIZES if size < largest] + [largest]:
        for share in FITTED_SHARES if size else (1,):
            drawn = [documents[at] for at in random.permutation(len(documents))]
            archive, judged = drawn[:size], drawn[size : size + JUDGED * (2 if share == 1 else 1)]
            judged += [others[at] for at in random.integers(len(others), size=STRANGERS)]
            fitted = int(share * size)
            training = build_index(archive[:fitted], (), quiet)
            index = training.index
            refit_signals(training, index.neighbours.present)
            for batch in batches(archive[fitted:]):
                index.add(batch)
            yield judge(index, index.read(judged))


def rows_with_vocabulary(documents, random):
    """From archives that have few documents or none, and all the corpus's keywords as concepts."""
    concepts = [Concept(label) for label in sorted({k for d in documents for k in d.keywords})]
    for size in (0, 30, 900):
        drawn = [documents[at] for at in random.permutation(len(documents))]
        training = build_index(drawn[:size], concepts, quiet)
        index = training.index
        refit_signals(training, index.neighbours.present)
        yield judge(index, index.read(drawn[size : size + 4 * JUDGED]))


def tagged(path):
    return [document for document in islice(read(path), 40_000) if document.keywords]


def main():
    random, parts = np.random.default_rng(0), []
    corpora = {name: tagged(Path(sys.argv[1], name, "train.jsonl.gz")) for name in CORPORA}
    for name, largest in CORPORA.items():
        alike = [o for o in corpora if o != name and o.endswith("-zh") == name.endswith("-zh")]
        others = [document for other in alike for document in corpora[other][:300]]
        parts += rows_of(corpora[name], others, largest, random)
    for name in WITH_VOCABULARY:
        parts += rows_with_vocabulary(corpora[name], random)
    rows = Rows.join(parts)
    fit_ranker(rows.features, rows.accepted, layers=(48, 16), steps=20_000).save(TARGET)


if __name__ == "__main__":
    main()
