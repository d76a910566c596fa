"""Refit the shipped interest weights on the train splits in a folder of corpora."""

import random
import sys
from dataclasses import replace
from pathlib import Path

from keywright import read
from keywright.parallel import batches
from keywright.readers.ranking.comment_statistics import CommentStatistics
from keywright.readers.ranking.training import LEAST_COMMENTS, fit_examples, holdouts
from keywright.readers.site import threads_of

CORPORA = ("haacked-en", "coolshell-zh", "threads-en")
SMALL_SITE = 30
SHUFFLES = 2


def examples(documents):
    """Each thread as seen with its whole site, with a small part of it, and with none."""
    threads = threads_of(documents)
    site, small = (CommentStatistics.fit(part, "en") for part in (threads, threads[:SMALL_SITE]))
    for inside, part in ((True, threads[:SMALL_SITE]), (False, threads[SMALL_SITE:])):
        for batch in batches(thread for thread in part if len(thread.comments) >= LEAST_COMMENTS):
            for number, holdout in enumerate(holdouts(batch, site, "en")):
                yield holdout.examples(site, counted=True)
                yield holdout.examples(CommentStatistics(), counted=False)
                if number == 0:
                    yield holdout.examples(small, counted=inside)


def orders(documents):
    """The comments as they were posted, and then shuffled, which gives other halves."""
    yield documents
    chance = random.Random(0)
    for _ in range(SHUFFLES):
        yield [replace(d, comments=chance.sample(d.comments, len(d.comments))) for d in documents]


def fit(sites):
    found = [part for documents in sites for order in orders(documents) for part in examples(order)]
    return fit_examples(found, layers=(32, 16), steps=8000, decay=0.2)


def main():
    ranker = fit(list(read(Path(sys.argv[1], name, "train.jsonl.gz"))) for name in CORPORA)
    ranker.save(Path(__file__).parents[1] / "src/keywright/data/rankers/interests.npz")


if __name__ == "__main__":
    main()
