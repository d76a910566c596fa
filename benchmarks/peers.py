"""Keywright beside its peers, each in its own process on one core.

    python benchmarks/peers.py CORPORA SCORER WORK [--parts PART...]

The peers are installed from PyPI into WORK/peers. Each measurement is kept in WORK as it is made,
so the same command resumes an interrupted run. All of them end up in WORK/results.json, from which
charts.py draws, and are printed as Markdown tables.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from contenders import MODULES
from harness import commands, environment, quality, ratios, requests, scaling, speed, thesaurus
from harness.bench import Bench
from harness.processes import KEYWRIGHT, run
from harness.summary import summary

PARTS = {
    part.__name__: part
    for part in (
        quality.quality,
        quality.curve,
        thesaurus.thesaurus,
        quality.phrases,
        speed.training,
        speed.suggesting,
        ratios.ratios,
        speed.extracting,
        commands.starting,
        commands.command,
        commands.jobs,
        requests.http,
        scaling.archive_size,
        scaling.text_length,
    )
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n"
        + "\n".join(f"  {name:12} {part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("corpora", type=Path, help="holds NAME/{train,test}.jsonl.gz")
    parser.add_argument("scorer", type=Path, help="the path of score.py")
    parser.add_argument("work", type=Path, help="a folder for the peers, models and results")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=list(PARTS), metavar="PART")
    parser.add_argument(
        "--systems",
        nargs="+",
        choices=MODULES,
        default=[name for name in MODULES if name != "keybert"],
        help="by default all but keybert, which downloads PyTorch and a model",
    )
    parser.add_argument("--only", nargs="+", default=[], metavar="CORPUS", help="use these corpora")
    parser.add_argument(
        "--again",
        nargs="+",
        choices=MODULES,
        default=[],
        metavar="SYSTEM",
        help="measure these systems afresh in the chosen parts, with new models",
    )
    return parser.parse_args()


def main() -> None:
    given = arguments()
    corpora, scorer, work = (path.resolve() for path in (given.corpora, given.scorer, given.work))
    work.mkdir(parents=True, exist_ok=True)
    if set(given.systems) <= {"keywright", ratios.PEER}:
        environment.install(
            work / "peers", [*environment.NAPKINXC] * (ratios.PEER in given.systems)
        )
    else:
        extra = [environment.KEYBERT] if "keybert" in given.systems else []
        environment.install(work / "peers", [*environment.PEERS, *extra])
    if given.parts and "keywright" in given.systems:
        run([*KEYWRIGHT, "demo"])  # the first run compiles kernels and bytecode, and is not timed
    for system in given.again:
        shutil.rmtree(work / "models" / system, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=work) as scratch:
        bench = Bench(corpora, scorer, work, Path(scratch), given.systems, given.only, given.again)
        try:
            for name in given.parts:
                PARTS[name](bench)
        finally:
            (work / "results.json").write_text(json.dumps(bench.measurements(), indent=1) + "\n")
    print(summary(bench.measurements()))


if __name__ == "__main__":
    main()
