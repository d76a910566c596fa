"""Refit the classifier that tells an archive's kind of text from strangers.

python tools/fit_familiarity.py CORPORA
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from archives import FIELDS, drawn, excerpt, small_site, strangers, tagged

from keywright.ranking import fit_ranker
from keywright.ranking.familiarity import WITNESSES, Familiarity
from keywright.retrieval.knn import Neighbours
from keywright.retrieval.tfidf import Terms, count_terms
from keywright.text import analyse, main_language

TARGET = Path(__file__).parents[1] / "src/keywright/data/rankers/familiarity.npz"
SIZES = (3, 10, 30, 30, 100, 100, 100, 300, 300, 1000, 3000, 10_000)
MOST_CHARACTERS = 12_000_000
ASKED, SITES = 120, 120


def archives(corpora, random):
    """Each with its corpora, and with later documents that share a keyword with it."""
    for name in FIELDS:
        documents = tagged(corpora, name)
        for size in SIZES:
            both = drawn(documents, size + ASKED, random)
            archive, later = both[:size], both[size:]
            if later and sum(len(document.text) for document in archive) < MOST_CHARACTERS:
                known = {keyword for document in archive for keyword in document.keywords}
                yield [name], archive, [d for d in later if not known.isdisjoint(d.keywords)]
    for number in range(SITES):
        names, archive, later = small_site(corpora, random)
        if number % 2:
            archive = [
                replace(d, text=d.text[: 300 if d.text[:50].isascii() else 100]) for d in archive
            ]
        yield names, archive, later


def examples(archive, asked, random):
    """The features of the asked texts, as after a fit and as if the archive had grown since."""
    language = main_language(archive)
    bags = count_terms(analyse(archive, stemming=language))
    terms = Terms.fit([bags], language)
    vectors, _ = terms.vectors(bags)
    neighbours = Neighbours.fit(vectors, terms.table.size)
    asked = [excerpt(d, random) if number % 3 == 0 else d for number, d in enumerate(asked)]
    bags = count_terms(analyse(asked, stemming=language))
    near = neighbours.nearest(terms.vectors(bags)[0], WITNESSES)
    whole = Familiarity.fit(neighbours, vectors)
    early = vectors.take(np.arange(int(len(vectors) * random.choice([0, 0.1, 0.4]))))
    for familiarity in (
        whole,
        whole,
        Familiarity.fit(Neighbours.fit(early, terms.table.size), early),
    ):
        yield familiarity.describe(terms, bags, near)


def main():
    corpora, random, parts, labels = Path(sys.argv[1]), np.random.default_rng(0), [], []
    for names, archive, later in archives(corpora, random):
        asked = later + strangers(corpora, names, max(len(later), 20), random)
        for features in examples(archive, asked, random) if asked else ():
            parts.append(features)
            labels.append(np.arange(len(asked)) < len(later))
    features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    fit_ranker(features, np.concatenate(labels), layers=(24, 8), steps=5000, decay=0.1).save(TARGET)


if __name__ == "__main__":
    main()
