"""The cost of a large thesaurus: loading it, and the rate of suggesting with and without it.

    python benchmarks/large_thesaurus.py CORPORA [--concepts N]

The thesaurus is made up, in English, German and French, of the words of real texts, so that texts
match it often. Each concept has a synonym and a broader one, and half have a related one.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from contenders import write_records
from harness.corpora import Corpus
from harness.processes import KEYWRIGHT, run
from harness.summary import table

SOURCES = {"en": "bills-en", "de": "tibsid-de", "fr": "papyrus-fr"}
EXAMPLES, QUESTIONS = 2000, 4000
_COMMONEST = 200  # words, which are in no label


def labels(corpus: Corpus, chance: random.Random) -> Iterator[str]:
    """Distinct labels of one to three words, a common word being in more of them."""
    texts = (document["text"].lower() for document in islice(corpus.documents("train"), 10_000))
    counts = Counter(word for text in texts for word in re.findall(r"[^\W\d_]{4,}", text))
    words, uses = zip(*counts.most_common()[_COMMONEST:], strict=True)
    weights, seen = list(accumulate(count**0.5 for count in uses)), set()
    while True:
        label = " ".join(chance.choices(words, cum_weights=weights, k=chance.choice((1, 2, 2, 3))))
        if label not in seen:
            seen.add(label)
            yield label.capitalize()


def write_thesaurus(file: Path, corpora: Path, size: int) -> None:
    chance = random.Random(0)
    names = {tag: labels(Corpus(corpora / name, Path()), chance) for tag, name in SOURCES.items()}
    with file.open("w", encoding="utf-8") as turtle:
        turtle.write("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n")
        turtle.write("@prefix c: <http://example.org/concepts/> .\n")
        for number in range(size):
            preferred = ", ".join(f'"{next(own)}"@{tag}' for tag, own in names.items())
            tag = chance.choice(list(names))
            facts = [f"skos:prefLabel {preferred}", f'skos:altLabel "{next(names[tag])}"@{tag}']
            facts += [f"skos:broader c:{number // 8}"] * (number >= 8)
            facts += [f"skos:related c:{chance.randrange(size)}"] * (number % 2)
            turtle.write(f"c:{number} a skos:Concept; {'; '.join(facts)} .\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, help="holds NAME/train.jsonl.gz")
    parser.add_argument("--concepts", type=int, default=200_000)
    given, rows = parser.parse_args(), []
    corpus = Corpus(given.corpora.resolve() / SOURCES["en"], Path())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_thesaurus(folder / "thesaurus.ttl", given.corpora, given.concepts)
        archive = write_records(folder / "a.jsonl", islice(corpus.documents("train"), EXAMPLES))
        later = islice(corpus.questions("train"), EXAMPLES, EXAMPLES + QUESTIONS)
        questions = write_records(folder / "questions.jsonl", later)
        vocabulary = "--vocabulary", folder / "thesaurus.ttl"
        cases = {"archive": [archive], "thesaurus": vocabulary, "both": [archive, *vocabulary]}
        for name, inputs in cases.items():
            model, figures = folder / name, folder / "speed.json"
            costs = run([*KEYWRIGHT, "train", *inputs, "--model", model]).costs()
            task = "speed", "keywright", "en", model, questions, figures
            run([sys.executable, "-m", "contenders", *task])
            rate = json.loads(figures.read_text())["rate"]
            rows.append({"trained on": name, **costs, "documents a CPU second": rate})
            print(json.dumps(rows[-1]), file=sys.stderr)
    print(table(rows))


if __name__ == "__main__":
    main()
