"""The overview's draft index, its gaps and its cost.

    python benchmarks/overview.py CORPORA [index] [gaps] [speed]

The index is held against the authors' index terms, beside as many terms by TF-IDF. Gaps are found
in a blog's earlier posts, and are right if a later post has them in its title or as a tag.
"""

import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from contenders import write_records
from harness.corpora import Corpus
from harness.processes import KEYWRIGHT, run

from keywright import Document, Model, extract_many, overview, read
from keywright.text import TEXT, TITLE, analyse, find_phrases, variant_keys

BOOKS = ("book-mt-zh", "book-thinkpython-en")
CUTS = (0.3, 0.4, 0.5, 0.6, 0.7)
GAPS = 20


def keys(terms):
    return variant_keys(list(terms)).tolist()


def f1(found, wanted):
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def by_tfidf(sections, size, model):
    """The (term, section) pairs of the highest TF-IDF, until they hold `size` terms."""
    results = extract_many(sections, method="tfidf", limit=100, model=model)
    ranked = sorted((-s.score, s.keyword, result.id) for result in results for s in result)
    terms, pairs = set(), set()
    for key, (*_, section) in zip(keys(row[1] for row in ranked), ranked, strict=True):
        if key not in terms and len(terms) == size:
            break
        terms.add(key)
        pairs.add((key, section))
    return pairs


def index(book):
    """F1 of the terms, and of terms with their sections."""
    sections = [replace(section, keywords=()) for section in book]
    wanted = {(key, section.id) for section in book for key in keys(section.keywords)}
    entries = overview(sections, kind="book").index
    keyed = zip(keys(entry.keyword for entry in entries), entries, strict=True)
    found = {"draft index": {(key, at.id) for key, entry in keyed for at in entry.references}}
    found["TF-IDF, general frequencies"] = by_tfidf(sections, len(entries), None)
    with tempfile.TemporaryDirectory() as folder, Model.open(folder, create=True) as model:
        model.train(sections)
        found["TF-IDF, the book's frequencies"] = by_tfidf(sections, len(entries), model)
    terms = {key for key, _ in wanted}
    print(f"  {len(entries)} terms, against the authors' {len(terms)}")
    for name, pairs in found.items():
        of_terms = f1({key for key, _ in pairs}, terms)
        print(f"  {name}: terms {of_terms:.3f}, with sections {f1(pairs, wanted):.3f}")


def titled_or_tagged(posts):
    titles = find_phrases(analyse([Document(title=post.title) for post in posts])).key.tolist()
    return {*titles, *keys(keyword for post in posts for keyword in post.keywords)}


def commonest_uncovered(posts):
    """The content words that most comments hold, of those that no post covers."""
    tokens = analyse(posts, comments=True)
    phrases = find_phrases(tokens, 1)
    field = tokens.field[phrases.start]
    dwelt = (phrases.groups.sum(field == TEXT) >= 3) | (phrases.groups.sum(field == TITLE) > 0)
    covered = titled_or_tagged(posts) | set(phrases.key[dwelt].tolist())
    said = np.flatnonzero(field > TEXT)
    places = set(zip(phrases.groups.of[said].tolist(), field[said].tolist(), strict=True))
    counts = Counter(int(phrases.key[phrase]) for phrase, _ in sorted(places))
    return [key for key, _ in counts.most_common() if key not in covered][:GAPS]


def gaps(posts):
    """The share of gaps that come true, pooled over several cuts of `posts`, given in order."""
    ours, words = [], []
    for cut in CUTS:
        earlier, later = posts[: int(cut * len(posts))], posts[int(cut * len(posts)) :]
        taken_up = titled_or_tagged(later)
        found = overview(earlier, limit=GAPS).gaps
        ours += [key in taken_up for key in keys(gap.keyword for gap in found)]
        words += [key in taken_up for key in commonest_uncovered(earlier)]
    print(f"  gaps {sum(ours)} of {len(ours)}, commonest words {sum(words)} of {len(words)}")


def speed(corpus):
    """CPU seconds and peak memory of `overview` and `extract`, by the size of the collection."""
    questions = list(corpus.questions("train"))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.jsonl")
        for size in (len(questions) // 4, len(questions) // 2, len(questions)):
            write_records(file, questions[:size])
            for job in ("extract", "overview"):
                command = [*KEYWRIGHT, job, file, "--output", Path(folder, "output.jsonl")]
                best = min((run(command) for _ in range(2)), key=lambda done: done.cpu_seconds)
                print(
                    f"  {size:,} documents, {job}: {best.cpu_seconds:.1f} s, {best.peak_mb:.0f} MB"
                )


def main():
    corpora, wanted = Path(sys.argv[1]).resolve(), sys.argv[2:] or ("index", "gaps", "speed")
    if "speed" in wanted:
        print("stackexchange-en")
        speed(Corpus(corpora / "stackexchange-en", Path()))
    for name in BOOKS if "index" in wanted else ():
        print(name)
        index(list(read(corpora / name / "test.jsonl.gz")))
    for splits in (["test"], ["train", "test"]) if "gaps" in wanted else ():
        print("coolshell-zh,", " and ".join(splits))
        posts = (p for split in splits for p in read(corpora / f"coolshell-zh/{split}.jsonl.gz"))
        gaps(sorted(posts, key=lambda post: int(post.id)))


if __name__ == "__main__":
    main()
