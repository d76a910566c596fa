"""What editors' verdicts do to the next suggestions, on real archives.

    python benchmarks/verdicts.py CORPORA [NAME...]

For each of 100 test documents, its three nearest archive documents accept a made-up keyword, and
then reject its first suggestion. Last, two thirds of the test documents are reviewed as an editor
would, each wrong suggestion among five rejected, and the other third is scored.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from keywright import Document, read
from keywright.parallel import batches
from keywright.records import keyword_key
from keywright.retrieval.knn import Neighbours
from keywright.suggesting import Suggester, SuggestOptions

PROBES, UNRELATED = 100, 0.05


def suggested(suggester, documents, limit):
    hidden = (Document(d.text, d.title) for d in documents)
    results = (r for b in batches(hidden) for r in suggester.suggest(b, SuggestOptions(limit)))
    return [[suggestion.keyword for suggestion in result] for result in results]


def vectors(suggester, documents):
    return suggester.index.terms.vectors(suggester.index.read(documents).bags)[0]


def after(suggester, old, new, documents):
    suggester.learn(old, new)
    lists = suggested(suggester, documents, 10)
    suggester.learn(new, old)
    return lists


def probe(suggester, train, test):
    """Shares of: coined keywords in the top three, rejected ones out of it, ranks kept."""
    index, by_id = suggester.index, {d.id: d for d in train}
    lists, coined, dropped, kept = suggested(suggester, test, 10), [], [], []
    others = Neighbours.fit(vectors(suggester, test), index.terms.table.size)
    for number, document in enumerate(test[:PROBES]):
        near = index.neighbours.nearest(vectors(suggester, [document]), 3)
        old, new, first = [by_id[index.ids[n]] for n in near.items], f"zq{number}", lists[number][0]
        accepting = [replace(d, keywords=[*d.keywords, new]) for d in old]
        coined.append(new in after(suggester, old, accepting, [document])[0][:3])

        close = others.nearest(vectors(suggester, old), len(test), 10**7)
        related = set(close.items[close.weights > UNRELATED].tolist())
        far = [n for n, own in enumerate(lists) if first in own[:3] and n not in related][:5]
        rejecting = [
            replace(d, keywords=[k for k in d.keywords if k != first], rejected=[first])
            for d in old
        ]
        own, *rest = after(suggester, old, rejecting, [document, *(test[n] for n in far)])
        dropped.append(first not in own[:3])
        pairs = zip(far, rest, strict=True)
        kept += [first in now[: lists[n].index(first) + 1] for n, now in pairs]
    return np.mean(coined), np.mean(dropped), np.mean(kept)


def f1_at_5(suggester, documents):
    gold = [set(map(keyword_key, d.keywords)) for d in documents]
    pairs = zip(suggested(suggester, documents, 5), gold, strict=True)
    return np.mean([2 * len(set(map(keyword_key, own)) & g) / (5 + len(g)) for own, g in pairs])


def review(suggester, test):
    reviewed, scored = test[: len(test) * 2 // 3], test[len(test) * 2 // 3 :]
    before, decided = f1_at_5(suggester, scored), []
    for document, shown in zip(reviewed, suggested(suggester, reviewed, 5), strict=True):
        gold = set(map(keyword_key, document.keywords))
        decided.append(replace(document, rejected=[k for k in shown if keyword_key(k) not in gold]))
    suggester.learn([], decided)
    return before, f1_at_5(suggester, scored)


def main():
    corpora, *names = sys.argv[1:]
    print("| Corpus | Coined, in top 3 | Rejected, out | Rank kept | F1@5 | After reviews |")
    print("|---|---|---|---|---|---|")
    for name in names or ("csl-zh", "bills-en", "stackexchange-en"):
        train, test = (list(read(Path(corpora, name, f"{s}.jsonl.gz"))) for s in ("train", "test"))
        suggester = Suggester.fit(train)
        shares = (f"{share:.0%}" for share in probe(suggester, train, test))
        scores = (f"{score:.3f}" for score in review(suggester, test))
        print("|", " | ".join([name, *shares, *scores]), "|", flush=True)


if __name__ == "__main__":
    main()
