"""One task of one contender: `python -m contenders TASK NAME LANGUAGE MODEL FILE [OUTPUT]`."""

import json
import statistics
import sys
import time
from importlib import import_module
from pathlib import Path
from types import ModuleType

from contenders import (
    MODULES,
    SHORT_TEXT,
    Answer,
    Record,
    records,
    spaced_text,
    whole_text,
    write_predictions,
    write_records,
)

SHORT_CALLS = 100


def speed(answer: Answer, documents: list[Record]) -> Record:
    """A tenth of the documents warm the process up, and the rest are timed once.

    A second pass over the same documents would flatter whoever keeps the largest cache.
    """
    warming = max(1, len(documents) // 10)
    short = [_short_call(answer, document) for document in documents[:warming][:SHORT_CALLS]]
    # With one text in both scripts, so that whatever is loaded on demand is loaded.
    answer([*documents[:warming], {"text": "关键词 and keywords"}])
    timed = documents[warming:]
    start = time.process_time()
    answer(timed)
    rate = len(timed) / (time.process_time() - start)
    return {"documents": len(timed), "rate": rate, "short_ms": 1000 * statistics.median(short)}


def _short_call(answer: Answer, document: Record) -> float:
    start = time.perf_counter()
    answer([{"text": whole_text(document)[:SHORT_TEXT]}])
    return time.perf_counter() - start


def predict(name: str, language: str, model: Path, documents: list[Record], folder: Path) -> None:
    """Write a file of predictions for each of the contender's settings."""
    contender = _contender(name)
    if hasattr(contender, "settings"):
        ranked = contender.settings(model, language, documents)
    else:
        ranked = {"default": contender.load(name, model, language)(documents)}
    for setting, keywords in ranked.items():
        write_predictions(folder / f"{setting}.jsonl", documents, keywords)


def _contender(name: str) -> ModuleType:
    return import_module(f"contenders.{MODULES[name]}")


def main(task: str, name: str, language: str, *paths: str) -> None:
    model, file, *output = map(Path, paths)
    match task:
        case "train":
            _contender(name).train(name, file, model, language)
        case "predict":
            predict(name, language, model, list(records(file)), *output)
        case "speed":
            figures = speed(_contender(name).load(name, model, language), list(records(file)))
            output[0].write_text(json.dumps(figures))
        case "segment":
            write_records(*output, ({"text": spaced_text(d, language)} for d in records(file)))


if __name__ == "__main__":
    main(*sys.argv[1:])
