"""The corpora, slices of them, and their scorer."""

import gzip
import json
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from contenders import Record, write_records

from harness.processes import run

ARCHIVES = (
    "coolshell-zh",
    "csl-zh",
    "bangumi-zh",
    "ted-en",
    "bills-en",
    "stackexchange-en",
    "tibsid-de",
)
"""The tagged corpora on which suggestions are scored, the quickest first."""


@dataclass(frozen=True)
class Corpus:
    """A folder with `train.jsonl.gz` and `test.jsonl.gz`. Its name's ending gives the language."""

    folder: Path
    scorer: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def language(self) -> str:
        ending = self.name.rpartition("-")[2]
        return ending if ending in ("zh", "de") else "en"

    def documents(self, split: str) -> Iterator[Record]:
        with gzip.open(self.folder / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)

    def archive(self, file: Path, share: float = 1.0, start: float = 0.0) -> int:
        """Write the train split from `start` to `share` of a seeded shuffle, and count it."""
        size = sum(1 for _ in self.documents("train"))
        shuffled = random.Random(0).sample(range(size), size)
        chosen = set(shuffled[round(start * size) : round(share * size)])
        write_records(file, (d for n, d in enumerate(self.documents("train")) if n in chosen))
        return len(chosen)

    def questions(self, split: str = "test") -> Iterator[Record]:
        """What a system may see of each document: no keywords, category or comments."""
        for document in self.documents(split):
            yield {name: document[name] for name in ("id", "title", "text") if name in document}

    def score(self, task: str, predictions: Path) -> Record:
        command = [sys.executable, self.scorer, task, self.folder / "test.jsonl.gz", predictions]
        return json.loads(run(command).output)
