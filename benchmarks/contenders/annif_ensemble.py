"""Annif: Omikuji Bonsai on words and word pairs, averaged with MLLM."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from contenders import LIMIT, Answer, Record, records, spaced_text

WEIGHTS = (5, 7, 9)
"""Omikuji's share of the ensemble, in tenths."""
PROJECT = "ensemble"
_SOURCES = ("omikuji", "mllm")
_BATCH = 32
_BONSAI = "cluster_balanced=False\ncluster_k=100\nmax_depth=3"
_BONSAI_UP_TO = 100_000  # documents; past this, Omikuji's default, Parabel, which trains sooner
_ANALYZERS = {
    "en": "snowball(english)",
    "de": "snowball(german)",
    "zh": "simple(token_min_length=1)",
}
Naming = Callable[[Any, Any], list[list[str]]]
"""From a project and a batch of its suggestions to their keywords."""


def variables(model: Path) -> dict[str, str]:
    """The environment in which the `annif` command finds this model."""
    return {"ANNIF_PROJECTS": str(model / "projects.cfg"), "ANNIF_DATADIR": str(model / "data")}


def train(name: str, archive: Path, model: Path, language: str) -> None:
    model.mkdir(parents=True)
    fit(model, language, "keywords.tsv", _write_corpus(archive, model, language))


def fit(model: Path, language: str, vocabulary: str, size: int) -> None:
    """Load the vocabulary in the model's folder, and train on the `size` lines of corpus.tsv."""
    common = f"language={language}\nvocab=keywords\nanalyzer={_ANALYZERS[language]}"
    trees = _BONSAI if size <= _BONSAI_UP_TO else ""
    (model / "projects.cfg").write_text(
        f"[omikuji]\nbackend=omikuji\nngram=2\nmin_df=2\n{trees}\n{common}\n"
        f"[mllm]\nbackend=mllm\n{common}\n"
        f"[yake]\nbackend=yake\n{common}\n"
        f"[{PROJECT}]\nbackend=ensemble\nsources=omikuji:7,mllm:3\n{common}\n"
    )
    training = [["train", name, "corpus.tsv", "--jobs", "1"] for name in _SOURCES if size]
    for command in (["load-vocab", "keywords", vocabulary, "--language", language], *training):
        subprocess.run([Path(sys.executable).with_name("annif"), *command], cwd=model, check=True)
    # Annif keeps its training data for the next run. It is no part of the model's size.
    for pattern in ("*.tsv", "data/projects/*/*-train.*"):
        for file in model.glob(pattern):
            file.unlink()


def _write_corpus(archive: Path, model: Path, language: str) -> int:
    """Keywords that differ only in case are one subject, as they are to the scorer."""
    uris: dict[str, str] = {}
    size = 0
    with (
        (model / "corpus.tsv").open("w", encoding="utf-8") as corpus,
        (model / "keywords.tsv").open("w", encoding="utf-8") as vocabulary,
    ):
        for document in records(archive):
            subjects = []
            for keyword in document["keywords"]:
                if (key := keyword.casefold()) not in uris:
                    uris[key] = f"<urn:keyword:{len(uris)}>"
                    label = " ".join(spaced_text({"text": keyword}, language).split())
                    vocabulary.write(f"{uris[key]}\t{label}\t{' '.join(keyword.split())}\n")
                subjects.append(uris[key])
            text = " ".join(spaced_text(document, language).split())
            corpus.write(f"{text}\t{' '.join(subjects)}\n")
            size += 1
    return size


def _registry(model: Path) -> Any:
    from annif.registry import AnnifRegistry

    return AnnifRegistry(str(model / "projects.cfg"), str(model / "data"), init_projects=False)


def _batches(documents: list[Record], language: str) -> list[list[Any]]:
    from annif.corpus import Document

    texts = [Document(spaced_text(document, language)) for document in documents]
    return [texts[first : first + _BATCH] for first in range(0, len(texts), _BATCH)]


def _keywords(project: Any, batch: Any) -> list[list[str]]:
    """A subject's notation holds the keyword as written, since a Chinese label is segmented."""
    subjects = project.subjects
    return [[subjects[hit.subject_id].notation for hit in hits] for hits in batch.filter(LIMIT)]


def load(name: str, model: Path, language: str) -> Answer:
    return answering(model, PROJECT, language, _keywords)


def answering(model: Path, name: str, language: str, named: Naming) -> Answer:
    project = _registry(model).get_project(name)
    return lambda documents: [
        keywords
        for batch in _batches(documents, language)
        for keywords in named(project, project.suggest(batch))
    ]


def settings(
    model: Path, language: str, documents: list[Record], named: Naming = _keywords
) -> dict[str, list[list[str]]]:
    """The ensemble's answers at each of the weights, from one pass of its two sources."""
    from annif.suggestion import SuggestionBatch

    registry = _registry(model)
    sources = [registry.get_project(name) for name in _SOURCES]
    ranked: dict[str, list[list[str]]] = {}
    for batch in _batches(documents, language):
        found = [source.suggest(batch) for source in sources]
        for weight in WEIGHTS:
            blend = SuggestionBatch.from_averaged(found, [weight, 10 - weight])
            ranked.setdefault(f"{weight}-{10 - weight}", []).extend(named(sources[0], blend))
    return ranked
