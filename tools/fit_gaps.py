"""Refit the shipped weights that tell a subject in a site's comments from talk.

Half of a site is counted, and a phrase of its comments is right if the other half has it as a tag,
or as a leading keyphrase. A common word comes to be in some title by chance, so that has to be so
in a fair share of the articles and threads that use it.
"""

import sys
from pathlib import Path

import numpy as np

from keywright import read
from keywright.arrays import owners
from keywright.collection.discussion import Discussion
from keywright.collection.survey import Survey
from keywright.extraction.extractor import Extractor
from keywright.ranking import fit_ranker
from keywright.text import TITLE, variant_keys

CORPORA = ("haacked-en", "coolshell-zh", "threads-en")
PARTS, DRAWS = 16, 12
TITLE_KEYPHRASES, LEADING = 5, 3
UNCOVERED_WEIGHT = 3
LEAST_SHARE = 0.06


def subjects(documents):
    """The keys of the documents' tags and leading keyphrases; in a title, a few more count."""
    found = Extractor(limit=TITLE_KEYPHRASES).extracted(documents)
    tokens, phrases, best = found.tokens, found.phrases, found.phrase
    rank = np.arange(len(best)) - found.offsets[owners(found.offsets)]
    best = best[(rank < LEADING) | (tokens.field[phrases.first_start[best]] == TITLE)]
    tags = variant_keys([keyword for document in documents for keyword in document.keywords])
    return np.concatenate([phrases.key[best], tags])


def counts(keys, parts):
    """How often each key is in some arrays."""
    found = np.sort(np.concatenate(list(parts)))
    return found.searchsorted(keys, "right") - found.searchsorted(keys)


def examples(documents, random):
    """Features, labels and weights, for sites of several sizes drawn from one."""
    parts = [documents[at::PARTS] for at in range(PARTS)]
    counted = [Survey(Extractor(), "en", discussed=True)(part)[0] for part in parts]
    wanted = list(map(subjects, parts))
    for draw in range(DRAWS):
        order = random.permutation(PARTS)
        shown, hidden = order[: 3 + draw % 6], order[PARTS // 2 :]
        discussion = Discussion()
        for at in shown:
            discussion.add(*counted[at].phrases, counted[at].documents)
        keys = discussion.shared()
        weights = np.where(discussion.covered(keys), 1, UNCOVERED_WEIGHT) / len(keys) ** 0.5
        used = counts(keys, (rows.key for at in hidden for rows in counted[at].phrases))
        labels = counts(keys, (wanted[at] for at in hidden)) > LEAST_SHARE * used
        yield discussion.describe(keys), labels, weights


def fit(splits):
    random = np.random.default_rng(0)
    features, labels, weights = zip(*(e for d in splits for e in examples(d, random)), strict=True)
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    labels, weights = np.concatenate(labels), np.concatenate(weights)
    # The one Chinese site tags mostly in Latin letters, which says nothing about other sites.
    chinese = joined["Chinese words"] > 0.5
    in_chinese, in_others = (
        weights[rows & labels].sum() / weights[rows & ~labels].sum() for rows in (chinese, ~chinese)
    )
    weights[chinese & labels] *= in_others / in_chinese
    return fit_ranker(joined, labels, weights, layers=(16, 8), steps=3000, decay=0.6)


def main():
    ranker = fit([list(read(Path(sys.argv[1], name, "train.jsonl.gz"))) for name in CORPORA])
    ranker.save(Path(__file__).parents[1] / "src/keywright/data/rankers/gaps.npz")


if __name__ == "__main__":
    main()
