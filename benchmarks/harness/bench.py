"""Where a comparison keeps its models and its measurements, so that it can be resumed."""

import json
import shutil
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from contenders import Record, annif_ensemble

from harness.corpora import Corpus
from harness.processes import Run, megabytes, run


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scorer: Path
    work: Path
    """Holds the peers' environment, the models, and a file for each measurement."""
    scratch: Path
    systems: Collection[str]
    only: Sequence[str]
    """Corpora to use in place of each part's own."""
    again: Collection[str]
    """Systems to measure afresh."""

    def corpus(self, name: str) -> Corpus:
        return Corpus(self.corpora / name, self.scorer)

    def chosen(self, corpora: Iterable[str]) -> list[Corpus]:
        return [self.corpus(name) for name in self.only or corpora]

    @property
    def no_model(self) -> Path:
        """Given for a model, it makes a contender extract."""
        return self.scratch / "none"

    def program(self, name: str) -> Path:
        return self.work / "peers" / "bin" / name

    def measure(self, part: str, system: str, case: str, figures: Callable[[], Record]) -> None:
        """Take a measurement and keep it, unless it is there already."""
        file = self.work / "measurements" / part / f"{system}.{case}.json"
        if system not in self.systems or (file.exists() and system not in self.again):
            return
        row = {"part": part, "system": system} | {
            name: round(value, 4) if isinstance(value, float) else value
            for name, value in figures().items()
        }
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        draft.write_text(json.dumps(row))
        draft.replace(file)
        print(json.dumps(row), file=sys.stderr)

    def measurements(self) -> list[Record]:
        files = sorted((self.work / "measurements").glob("*/*.json"))
        return [json.loads(file.read_text()) for file in files]

    def task(self, task: str, system: str, corpus: Corpus, model: Path, *files: Path) -> Run:
        python = sys.executable if system == "keywright" else self.program("python")
        command = [python, "-m", "contenders", task, system, corpus.language, model, *files]
        return run(command, annif_ensemble.variables(model))

    def train(self, system: str, corpus: Corpus, share: float = 1.0) -> tuple[Path, Record]:
        """A new model and what it cost. One of the whole archive is kept for the other parts."""
        archive, model = self.scratch / "archive.jsonl", self.scratch / "model"
        size = corpus.archive(archive, share)
        shutil.rmtree(model, ignore_errors=True)
        costs = self.task("train", system, corpus, model, archive).costs()
        if share == 1:
            kept = self._home(system, corpus)
            shutil.rmtree(kept, ignore_errors=True)
            kept.parent.mkdir(parents=True, exist_ok=True)
            model = model.rename(kept)
        return model, {"archive": size, **costs, "model_mb": megabytes(model)}

    def model(self, system: str, corpus: Corpus) -> Path:
        system = system.removesuffix("-dense")
        home = self._home(system, corpus)
        return home if home.exists() else self.train(system, corpus)[0]

    def _home(self, system: str, corpus: Corpus) -> Path:
        return self.work / "models" / system / corpus.name
