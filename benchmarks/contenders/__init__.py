"""Keywright and its peers behind one interface, each run in a process of its own.

A contender's module has `load(name, model, language)`, which gives a function from documents to
their ranked keywords. One that learns from an archive also has `train(name, archive, model,
language)`. Only the standard library is common to both environments, so this package imports
nothing else until a contender is chosen.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Answer = Callable[[list[Record]], list[list[str]]]

LIMIT = 10
SHORT_TEXT = 200  # characters
MODULES = {
    "keywright": "keywright_api",
    "annif": "annif_ensemble",
    "napkinxc": "label_trees",
    "napkinxc-dense": "label_trees",
    "omikuji": "label_trees",
    "yake": "extractors",
    "yake-1": "extractors",
    "yake-2": "extractors",
    "yake-rust": "extractors",
    "rapid-textrank": "extractors",
    "jieba": "extractors",
    "jieba-textrank": "extractors",
    "keybert": "extractors",
}


def records(file: Path) -> Iterator[Record]:
    with file.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_records(file: Path, rows: Iterable[Record]) -> Path:
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return file


def write_predictions(file: Path, documents: list[Record], ranked: list[list[str]]) -> None:
    pairs = zip(documents, ranked, strict=True)
    rows = ({"id": d["id"], "keywords": [{"keyword": k} for k in found]} for d, found in pairs)
    write_records(file, rows)


def whole_text(document: Record) -> str:
    return "\n".join(filter(None, (document.get("title"), document.get("text"))))


def spaced_text(document: Record, language: str) -> str:
    """The text for a peer that splits words at spaces, so that Chinese is segmented first."""
    if language != "zh":
        return whole_text(document)
    import jieba

    return " ".join(jieba.cut(whole_text(document)))
