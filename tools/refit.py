"""Refit all the shipped weights, in order, on the train splits in a folder of corpora.

python tools/refit.py CORPORA

Stored models notice the new weights, and rebuild their parts when they are next opened.
"""

import argparse
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

STAGES = (
    ("fit_extraction", "fit_familiarity"),
    ("fit_suggesting", "fit_interests", "fit_gaps"),
)
"""The tools of one stage run side by side. They may use the weights of the stages before."""


def run(corpora, tool):
    start = time.monotonic()
    subprocess.run([sys.executable, Path(__file__).with_name(f"{tool}.py"), corpora], check=True)
    print(f"{tool}: {time.monotonic() - start:.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="holds NAME/train.jsonl.gz")
    corpora = parser.parse_args().corpora
    for tools in STAGES:
        with ThreadPoolExecutor(len(tools)) as pool:
            list(pool.map(partial(run, corpora), tools))


if __name__ == "__main__":
    main()
