"""How long each request of the desk takes while 20,000 items are queued.

    python benchmarks/desk.py CORPORA [--corpus stackexchange-en] [--items 20000] [--model DIR]

The last `--items` documents of the corpus's train file are queued without their keywords, and the
others are the archive. With --model, it serves a copy of a model that has its queue already.
It prints each request's median and slowest milliseconds, and fails if a median is over 100.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from service import OURS, Client, served

from keywright import Model, read
from keywright.server.reviewing import Reviews

ROUNDS = 20
SOURCES = 10
SLOWEST = 100  # milliseconds

Ask = Callable[..., Any]
"""Takes the action's name, the method, the path, any body, and the query by keyword."""


def prepare(folder: Path, corpus: Path, items: int) -> None:
    """Make the model and its queue."""
    documents = list(read(corpus))
    waiting = [replace(document, keywords=()) for document in documents[-items:]]
    with Model.open(folder, create=True) as model:
        model.train(documents[:-items])
        with closing(Reviews(model)) as reviews:
            for source in range(SOURCES):
                reviews.add(waiting[source::SOURCES], f"part-{source}.csv")


def work(ask: Ask, turn: int) -> None:
    """One round of all that an editor does."""
    order = {"order": ("arrival", "uncertainty")[turn % 2]}
    after = 1 + 997 * turn
    number = ask("next", "POST", "/queue/next", desk="a", after=after, **order)["number"]
    page = ask("list", "GET", "/queue", around=number, **order)
    ask("search the queue", "GET", "/queue", search="how to", **order)
    ask("filter by source", "GET", "/queue", source="part-3.csv", **order)
    ask("news", "POST", "/presence", desk="a", item=number)
    ask("figures", "GET", "")
    item = f"/queue/items/{number}"
    review = ask("open", "GET", item)
    best, other, *_ = (suggestion["keyword"] for suggestion in review["result"]["keywords"])
    ask("complete", "GET", "/keywords/completions", typed=best[:2])
    ask("type keywords", "GET", f"{item}/keywords", typed=f"{best}, something new")
    ask("readers", "POST", "/interests", review["document"])
    verdict = {"keywords": [best], "rejected": [other]}
    saved = ask("save", "POST", f"{item}/review", verdict, revision=review["revision"])
    ask("list the reviewed", "GET", "/queue", state="reviewed", order="last_reviewed")
    ask("search the history", "GET", "/decisions", search=best)
    ask("progress", "GET", "/acceptance", zone="Asia/Shanghai")
    ask("search keywords", "GET", "/keywords", search=best[:3], limit=50)
    ask("a keyword's documents", "GET", "/keywords/documents", keyword=best, limit=31)
    ask("proposals", "GET", "/keywords/proposals")
    renamed = ask("rename", "POST", "/keywords/rename", {"keyword": best, "name": f"name {turn}"})
    ask("undo a rename", "POST", f"/decisions/{renamed['number']}/undo")
    ask("undo a save", "POST", f"/decisions/{saved['number']}/undo")
    sure = ask("list sure items", "GET", "/queue/confident")["items"]
    accepted = [{"number": each["item"]["number"], "keywords": each["keywords"]} for each in sure]
    made = ask("accept them", "POST", "/queue/reviews", accepted)
    ask("undo those", "POST", "/decisions/undo", [decision["number"] for decision in made])
    ask("paste", "POST", "/queue", [{"text": f"A pasted text on {best}, number {turn}."}])
    cleared = ask("clear all", "POST", "/queue/clear", revision=page["revision"])
    ask("restore all", "POST", "/queue/restore", clearing=cleared["revision"])


def measure(client: Client) -> dict[str, dict[str, float]]:
    """The first round is not counted, since it loads the model's parts."""
    taken = defaultdict(list)

    def ask(action: str, method: str, path: str, body: Any = None, **query: Any) -> Any:
        began = time.perf_counter()
        answer = client.ask(method, f"{OURS}{path}?{urlencode(query)}", json.dumps(body))
        taken[action].append(1000 * (time.perf_counter() - began))
        return answer

    for turn in range(ROUNDS + 1):
        work(ask, turn)
    return {
        action: {"median": round(statistics.median(rest), 1), "slowest": round(max(rest), 1)}
        for action, (_, *rest) in taken.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="stackexchange-en")
    parser.add_argument("--items", type=int, default=20_000)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "site"
        if options.model:
            shutil.copytree(options.model, folder)
        else:
            prepare(folder, options.corpora / options.corpus / "train.jsonl.gz", options.items)
        with served(folder) as port, closing(Client(port)) as client:
            report = measure(client)
    print(json.dumps(report, indent=2))
    sys.exit(any(each["median"] > SLOWEST for each in report.values()))


if __name__ == "__main__":
    main()
