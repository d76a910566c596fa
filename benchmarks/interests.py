"""How well, and how fast, readers' interests are found.

    python benchmarks/interests.py quality CORPORA SCORER [--only lists external ...]
    python benchmarks/interests.py speed CORPORA
    python benchmarks/interests.py search CORPORA POSTS

CORPORA is a folder of corpora, and SCORER the path of the independent `score.py`. Models are
trained on `train` files and measured on `test` files. `speed` needs YAKE (`pip install yake`), and
a quiet machine, as does `search`, for which POSTS is a folder or an archive of Markdown posts.
"""

import argparse
import math
import random
import runpy
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from typing import get_args

import numpy as np
from scipy.stats import rankdata

from keywright import Document, Model, interests, interests_many, read, related_many
from keywright.evaluation.interests import by_later_comments, first_halves
from keywright.readers import Parameters, Setting

THREADS = ("haacked-en", "coolshell-zh", "threads-en")


class Bench:
    def __init__(self, corpora, scorer, scratch):
        self.corpora, self.scratch = corpora, scratch
        self.scorer = SimpleNamespace(**runpy.run_path(str(scorer)))
        # The scorer finds the same comments' phrases again for every list that it scores.
        self.scorer.Language.phrases = cache(self.scorer.Language.phrases)
        self.documents, self.model, self.language = map(
            cache, (self._read, self._train, self._rules)
        )

    def path(self, name, split):
        return self.corpora / name / f"{split}.jsonl.gz"

    def _read(self, name, split):
        return list(read(self.path(name, split)))

    def _train(self, name, *splits):
        model = Model.open(self.scratch / "-".join((name, *splits)), create=True)
        # Keywords play no part in finding interests, and learning them takes most of the time.
        model.train(
            replace(d, keywords=()) for split in splits for d in self.documents(name, split)
        )
        return model

    def _rules(self, name):
        return self.scorer.Language(self.path(name, "test"))

    def shown(self, name):
        return [bare(thread) for thread in first_halves(self.documents(name, "test"))]

    def ndcg(self, name, lists):
        rows = self.scorer.read(self.path(name, "test"))
        return self.scorer.interest(rows, lists, self.language(name))["ndcg@10"]


def bare(document):
    return Document(document.text, document.title, document.id, comments=document.comments)


def keywords(results):
    return {result.id: [interest.keyword for interest in result] for result in results}


def table(title, header, rows):
    print(f"\n{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def tfidf(bench, name, documents, train):
    """The baseline: single nouns by the scorer's own rules, with the IDF of the `train` texts."""
    language = bench.language(name)

    def words(document):
        return language.words("\n".join((document.title, document.text, *document.comments)))

    held = Counter(key for d in train for key in {language.join([w]) for w in set(words(d))})
    nouns = cache(lambda word: language.join([word]) in language.phrases(word))
    ranked = {}
    for document in documents:
        own = list(filter(nouns, words(document)))
        written = {language.join([word]): word for word in own}
        counts = Counter(language.join([word]) for word in own)
        weight = {k: n * math.log((len(train) + 2) / (held[k] + 1)) for k, n in counts.items()}
        ranked[document.id] = [
            written[k] for k in sorted(weight, key=weight.get, reverse=True)[:10]
        ]
    return ranked


def lists(bench):
    """Every method and setting, with and without comments and a model."""

    def ndcg(name, comments, model, options):
        shown = [d if comments else replace(d, comments=()) for d in bench.shown(name)]
        if options is None:
            train = bench.documents(name, "train")
            return bench.ndcg(name, tfidf(bench, name, shown, train)) if model else ""
        site = bench.model(name, "train") if model else None
        return bench.ndcg(name, keywords(interests_many(shown, model=site, reading=0, **options)))

    def rows(name):
        methods = {"auto": {}, "TF-IDF": None}
        methods |= {s: {"method": "interestfinder", "candidates": s} for s in get_args(Setting)}
        for label, options in methods.items():
            yield label, *(ndcg(name, c, m, options) for m in (False, True) for c in (False, True))

    header = "Method", "Article", "With comments", "Article, model", "With comments, model"
    for name in THREADS:
        table(f"nDCG@10 on {name}. Setting 7 is pn+wn with a model.", header, rows(name))


def agreement(bench):
    def row(name):
        model = bench.model(name, "train")
        results = list(interests_many(bench.shown(name), model=model, reading=0))
        ours = by_later_comments(bench.documents(name, "test"), results)
        words = bench.language(name).words
        phrases = fmean(sum(map(str.isalnum, words(i.keyword))) > 1 for r in results for i in r)
        return name, bench.ndcg(name, keywords(results)), ours.ndcg_at_10, phrases

    header = "Corpus", "The scorer", "`evaluate interests`", "Share of several words"
    table("The default method, with comments and a model", header, map(row, THREADS))


def external(bench, name="haacked-en"):
    language, shown = bench.language(name), bench.shown(name)

    def stems(*texts):
        return language.join(language.words("\n".join(texts)))

    early = {d.id: stems(d.title, d.text, *d.comments) for d in shown}
    later = {
        d.id: stems(*d.comments[len(d.comments) // 2 :]) for d in bench.documents(name, "test")
    }

    def row(label, found):
        new = {id: [t for t in found[id] if language.key(t) not in early[id]][:5] for id in early}
        hits = fmean(sum(language.key(t) in later[id] for t in new[id]) / 5 for id in early)
        return label, hits, f"{bench.ndcg(name, new):.4f}"

    def ours(**options):
        results = interests_many(shown, external=bench.model(name, "train"), reading=0, **options)
        return {result.id: [interest.keyword for interest in result.external] for result in results}

    # The scorer's keys are stems, so each is offered as a word that has that stem.
    posts = [
        f"{d.title}\n{d.text}\n" + "\n".join(d.comments) for d in bench.documents(name, "train")
    ]
    word = {language.join([w]): w for post in posts for w in language.words(post)}
    held = Counter(key for post in posts for key in sorted(language.phrases(post)) if key in word)
    commonest = [word[key] for key, _ in held.most_common(1000)]
    usual, printed = Parameters(damping=0.85, content_weight=3), Parameters(smoothing=0)
    rows = (
        row("auto", ours()),
        row("The paper's setting 6", ours(method="interestfinder")),
        row("The same with λ 0.85 and m 3", ours(method="interestfinder", parameters=usual)),
        row("The same with no smoothing", ours(method="interestfinder", parameters=printed)),
        row("The collection's commonest terms", dict.fromkeys(early, commonest)),
    )
    header = "Top five external terms", "Come up in later comments", "nDCG@10"
    table(f"External interests on {name}", header, rows)


def reading(bench, name="threads-en"):
    splits = "train", "test"
    rows = [row for split in splits for row in bench.scorer.read(bench.path(name, split))]
    links = {row["id"]: row["related_by_readers"] for row in rows if row.get("related_by_readers")}
    asked = [bare(d) for split in splits for d in bench.documents(name, split) if d.id in links]

    def row(label, documents):
        model = bench.model(name, *splits)
        lists = (
            {result.id: result.reading for result in interests_many(documents, model=model)},
            {result.id: result.related for result in related_many(documents, model)},
        )
        pairs = [(id, linked) for id in links for linked in links[id]]
        shares = (fmean(to in {post.id for post in top[id]} for id, to in pairs) for top in lists)
        return label, len(pairs), *shares

    rows = (
        row("Article and comments", asked),
        row("Article alone", [replace(document, comments=()) for document in asked]),
    )
    header = "Given", "Readers' links", "Further reading", "`related`"
    table(f"The share of readers' links in the top five on {name}", header, rows)


def strangers(bench):
    """How many texts get related posts, of an archive's own kind and of another field."""

    def row(name, size, other):
        with Model.open(bench.scratch / f"{name}-{size}", create=True) as model:
            model.train(map(bare, bench.documents(name, "train")[:size]))
            texts = (bench.documents(corpus, "test")[:200] for corpus in (name, other))
            found = (related_many((Document(d.text, d.title) for d in own), model) for own in texts)
            return name, size, other, *(fmean(bool(r.related) for r in each) for each in found)

    rows = (
        row(name, size, other)
        for name, other, sizes in (
            ("stackexchange-en", "bills-en", (10, 100, 1000, 10_000)),
            ("bills-en", "stackexchange-en", (10, 100, 1000, 10_000)),
            ("csl-zh", "bangumi-zh", (10, 100, 1000)),
            ("ted-en", "semeval2010", (10, 100, 1000)),
        )
        for size in sizes
    )
    table("Texts with related posts", ("Archive", "Size", "Strangers", "Own", "Others"), rows)


def reactions(bench, name="ted-en"):
    talks = [talk for talk in bench.documents(name, "test") if sum(talk.reactions.values())]
    results = interests_many(map(bare, talks), model=bench.model(name, "train"), reading=0)
    chances = [{reaction.name: reaction.score for reaction in r.reactions} for r in results]

    def auc(reaction):
        share = np.array([t.reactions.get(reaction, 0) / sum(t.reactions.values()) for t in talks])
        top = share > np.quantile(share, 0.8)
        ranks = rankdata([chance.get(reaction, 0) for chance in chances])
        return float((ranks[top].mean() - (top.sum() + 1) / 2) / (~top).sum())

    found = {reaction: auc(reaction) for reaction in sorted(chances[0])}
    rows = [*found.items(), ("Mean", fmean(found.values()))]
    table(f"Finding the top fifth of {name} for each reaction", ("Reaction", "AUC"), rows)


def talks(bench):
    ten = [bare(talk) for talk in bench.documents("ted-ten", "test")]
    for method in ("auto", "interestfinder"):
        results = interests_many(ten, external=bench.model("tech-news", "all"), method=method)
        rows = (
            (
                talk.title,
                *(", ".join(i.keyword for i in found) for found in (result, result.external)),
            )
            for talk, result in zip(ten, results, strict=True)
        )
        table(
            f"The ten talks against tech-news, by {method}", ("Talk", "Interests", "External"), rows
        )


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def against_yake(corpora, name):
    import yake

    threads = [bare(d) for d in read(corpora / name / "test.jsonl.gz") if len(d.comments) >= 8][
        :150
    ]
    texts = ["\n".join((thread.title, thread.text, *thread.comments)) for thread in threads]
    list(interests_many(threads[:5]))
    ours = min(seconds(list, interests_many(threads)) for _ in range(3))
    rates = [len(threads) / ours]
    for words in (3, 1):
        peer = yake.KeywordExtractor(n=words, top=10)
        rates.append(len(texts) / seconds(list, map(peer.extract_keywords, texts)))
    return name, *map(round, rates), f"{rates[0] / rates[1]:.1f}", f"{rates[0] / rates[2]:.1f}"


def one_long_thread(corpora, size):
    posts = list(read(corpora / "haacked-en" / "train.jsonl.gz"))
    posts += read(corpora / "haacked-en" / "test.jsonl.gz")
    comments = [comment for post in posts for comment in post.comments]
    thread = replace(bare(posts[0]), comments=random.Random(0).sample(comments, size))
    taken = seconds(interests, thread)
    tracemalloc.start()
    interests(thread)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{size:,}", f"{taken:.2f}", round(peak / 1e6)


def speed(corpora):
    header = "Corpus", "Keywright", "YAKE", "YAKE, single words", "Ratio", "Ratio to single words"
    rows = (against_yake(corpora, name) for name in ("haacked-en", "threads-en"))
    table("Threads a CPU second", header, rows)
    rows = (one_long_thread(corpora, size) for size in (2500, 5000, 10_000, 20_000))
    table("One long thread", ("Comments", "CPU seconds", "Peak MB"), rows)


def search(corpora, posts):
    """Whole commands, the best of three, in seconds on the clock."""

    def run(*arguments):
        started = time.perf_counter()
        command = [sys.executable, "-m", "keywright", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started

    def row(label, archive, given, command, model):
        run("train", archive, "--model", model)
        ours, theirs = (
            min(run(name, given, "--model", model, "--format", "jsonl") for _ in range(3))
            for name in (command, "suggest")
        )
        return label, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"

    with tempfile.TemporaryDirectory() as name:
        scratch, questions = Path(name), corpora / "stackexchange-en" / "train.jsonl.gz"
        text = scratch / "question.txt"
        text.write_text("How do I keep a sourdough starter from going mouldy in the fridge?")
        rows = (
            row(
                "A first `interests` on stackexchange-en",
                questions,
                text,
                "interests",
                scratch / "a",
            ),
            row("`related` for all the posts", posts, posts, "related", scratch / "b"),
        )
    table("Against `suggest` on the same input", ("Job", "Seconds", "`suggest`", "Ratio"), rows)


TABLES = {f.__name__: f for f in (lists, agreement, external, reading, strangers, reactions, talks)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("speed").add_argument("corpora", type=Path)
    searching = commands.add_parser("search")
    searching.add_argument("corpora", type=Path)
    searching.add_argument("posts", type=Path)
    quality = commands.add_parser("quality")
    quality.add_argument("corpora", type=Path)
    quality.add_argument("scorer", type=Path)
    quality.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    given = parser.parse_args()
    if given.command == "speed":
        speed(given.corpora)
        return
    if given.command == "search":
        search(given.corpora, given.posts)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bench = Bench(given.corpora, given.scorer, Path(scratch))
        for name in given.only:
            TABLES[name](bench)


if __name__ == "__main__":
    main()
