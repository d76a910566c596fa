"""Does a model keep every acknowledged decision through kills, a full disk and rival writers?

    python benchmarks/durability.py [--kills 200] [--decisions 300] [--small-disk FOLDER]

It prints what was done as JSON, and fails at the first thing lost. It needs `fork`. A full disk is
played by a limit on file size, unless --small-disk names a folder on a small file system to fill.
"""

import argparse
import json
import logging
import multiprocessing
import os
import random
import resource
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

from keywright import Document, KeywrightError, Model

TOPICS = {
    "firewall": "firewall packet port rule network traffic filter router",
    "baking": "oven bread dough flour yeast crust loaf starter",
    "astronomy": "telescope galaxy orbit planet comet nebula lens eclipse",
    "数据库": "数据库 索引 查询 事务 主键 存储 备份 日志",
}
PROBE = TOPICS["baking"]
ARCHIVE = 40
FORK = multiprocessing.get_context("fork")


class Rebuilds(logging.Handler):
    """A rebuild would hide a torn file, so here it is a failure."""

    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(record.getMessage())


def made_up(name: str, words: int = 20) -> Document:
    chance = random.Random(name)
    topic = chance.choice(list(TOPICS))
    return Document(" ".join(chance.choices(TOPICS[topic].split(), k=words)), "", name, [topic])


def new_model(folder: Path) -> Path:
    with Model.open(folder, create=True) as model:
        model.train(made_up(f"archive-{n}") for n in range(ARCHIVE))
        model.learn(made_up("archive-0"))
        model.suggest(PROBE)  # all the code is loaded before any fork
    return folder


def decide(model: Model, mark: str, words: int = 20) -> None:
    """Two decisions in one step, both under the mark as their editor's name."""
    chance = random.Random(mark)
    names = [f"archive-{n}" for n in chance.sample(range(2 * ARCHIVE), 2)]
    model.learn([made_up(name, words) for name in names], editor=mark)


def import_pair(model: Model, mark: str) -> None:
    model.train([made_up(f"{mark}/a"), made_up(f"{mark}/b")])


def check(folder: Path, acknowledged: list[str]) -> None:
    """The model opens and answers, and has all of each step or, if unacknowledged, none of it."""
    with Model.open(folder) as model:
        marks = Counter(decision.editor for decision in model.history() if decision.editor)
        marks.update(d.id.split("/")[0] for d in model.documents() if "/" in d.id)
        assert not set(acknowledged) - set(marks), f"lost: {set(acknowledged) - set(marks)}"
        assert set(marks.values()) <= {2}, "a step was saved in part"
        assert model.suggest(PROBE)[0].keyword == "baking"
    with closing(sqlite3.connect(folder / "archive.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def repeat(folder: Path, step: Callable[[Model, str], None], name: str, pipe: Connection) -> None:
    with Model.open(folder) as model:
        pipe.send("")
        for number in count():
            step(model, f"{name}-{number}")
            pipe.send(f"{name}-{number}")


def drained(pipe: Connection) -> Iterator[str]:
    with suppress(EOFError), pipe:
        while True:
            yield pipe.recv()


def kills(folder: Path, rounds: int, chance: random.Random) -> dict[str, int]:
    """Kill a process that learns, or one that trains, at a random moment."""
    lifetimes = {}
    for step, repeats in ((decide, 5), (import_pair, 2)):
        with Model.open(folder) as model:
            started = time.perf_counter()
            step(model, f"timing-{step.__name__}")
            lifetimes[step] = repeats * (time.perf_counter() - started)
    acknowledged: list[str] = []
    seen = Counter({"kills": rounds})
    for number in range(rounds):
        step = (decide, import_pair)[number % 2]
        receiver, sender = FORK.Pipe(duplex=False)
        victim = FORK.Process(target=repeat, args=(folder, step, f"kill{number}", sender))
        victim.start()
        sender.close()
        receiver.recv()
        time.sleep(chance.uniform(0, lifetimes[step]))
        victim.kill()
        victim.join()
        assert victim.exitcode == -9, "the process failed before it was killed"
        acknowledged += drained(receiver)
        seen["inside a transaction"] += (folder / "archive.sqlite-journal").exists()
        seen["leaving two array files"] += len(list(folder.glob("suggester-*"))) > 1
        check(folder, acknowledged)
    return {**seen, "acknowledged steps": len(acknowledged)}


@contextmanager
def size_limit(folder: Path, room: int) -> Iterator[None]:
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    limit = (folder / "archive.sqlite").stat().st_size + room
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def ballast(folder: Path, room: int) -> Iterator[None]:
    free = shutil.disk_usage(folder).free
    assert free < 2**28, "--small-disk must have under 256 MB free, as it is filled"
    with tempfile.TemporaryFile(dir=folder.parent) as file:
        os.posix_fallocate(file.fileno(), 0, max(1, free - room))
        yield


def full_disk(folder: Path, *, real: bool) -> dict[str, int]:
    """Learn and train until the room runs out, with more and more room."""
    acknowledged, refused = [], 0
    steps = (lambda model, mark: decide(model, mark, words=1500 + refused), import_pair)
    for room in (0, 60_000, 150_000, 400_000):
        with Model.open(folder) as model, (ballast if real else size_limit)(folder, room):
            for step in steps:
                for number in range(5):
                    mark = f"disk{refused}-{len(acknowledged)}-{number}"
                    try:
                        step(model, mark)
                    except KeywrightError:
                        refused += 1
                        break
                    acknowledged.append(mark)
            assert model.suggest(PROBE)[0].keyword == "baking"
        check(folder, acknowledged)
    assert refused, "the disk never filled"
    return {"acknowledged steps": len(acknowledged), "refused steps": refused}


def write(folder: Path, name: str, steps: int) -> None:
    with Model.open(folder) as model:
        for number in range(steps):
            decide(model, f"{name}-{number}")
            if number == steps // 2:
                model.train()


def rivals(folder: Path, steps: int) -> dict[str, int]:
    """Two writers, each refitting midway, beside a reader that must end as a new reader starts."""
    names = ("left", "right")
    writers = [FORK.Process(target=write, args=(folder, name, steps)) for name in names]
    for writer in writers:
        writer.start()
    answers = 0
    with Model.open(folder) as reader:
        while any(writer.is_alive() for writer in writers):
            assert reader.suggest(PROBE)[0].keyword == "baking"
            answers += 1
        assert [writer.exitcode for writer in writers] == [0, 0]
        with Model.open(folder) as fresh:
            assert reader.suggest(PROBE)[0].keyword == fresh.suggest(PROBE)[0].keyword
            assert reader.keywords() == fresh.keywords()
    check(folder, [f"{name}-{number}" for name in names for number in range(steps)])
    return {"acknowledged steps": 2 * steps, "answers meanwhile": answers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--decisions", type=int, default=300, help="for each rival writer")
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    logging.getLogger("keywright.model").addHandler(Rebuilds())
    with (
        tempfile.TemporaryDirectory() as usual,
        tempfile.TemporaryDirectory(dir=options.small_disk) as small,
    ):
        chance, real = random.Random(options.seed), bool(options.small_disk)
        report = {
            "kills": kills(new_model(Path(usual, "kills")), options.kills, chance),
            "full disk": full_disk(new_model(Path(small, "full")), real=real),
            "two writers": rivals(new_model(Path(usual, "rivals")), options.decisions // 2),
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
