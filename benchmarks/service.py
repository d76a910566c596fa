"""The service over loopback: one client's latency, many clients' rate, and a refit under load.

    python benchmarks/service.py CORPORA [--corpus stackexchange-en] [--seconds 60] [--model DIR]

It serves a model trained on the corpus's train file, or a copy of --model, and asks about the test
file's documents. It fails if a request does, or if an acknowledged decision is missing after the
server has been killed. The clients share the machine with the server, so run it on a quiet one.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from keywright import Document, Model, read

CLIENTS = 16
SUGGESTIONS_A_DECISION = 4
OURS, ANNIFS = "/api/projects/site", "/v1/projects/site"


class Client:
    """One kept-alive connection, with the seconds that each of its suggestions took."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.seconds: list[float] = []
        self.decided: list[str] = []

    def close(self) -> None:
        self._connection.close()

    def ask(self, method: str, path: str, body: str = "", kind: str = "json") -> Any:
        self._connection.request(
            method, path, body.encode(), {"Content-Type": f"application/{kind}"}
        )
        response = self._connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path} answered {response.status}: {answer[:500]!r}")
        return json.loads(answer or "null")

    def suggest(self, document: Document) -> None:
        form = urlencode({"text": document.text, "metadata_title": document.title})
        began = time.perf_counter()
        self.ask("POST", f"{ANNIFS}/suggest", form, "x-www-form-urlencoded")
        self.seconds.append(time.perf_counter() - began)

    def decide(self, document: Document, name: str) -> None:
        said = {"id": name, "title": document.title, "text": document.text}
        self.ask("POST", f"{OURS}/decisions", json.dumps([said | {"keywords": document.keywords}]))
        self.decided.append(name)


@contextmanager
def served(folder: Path) -> Iterator[int]:
    """The port of a server, which is killed without warning when the block ends."""
    command = [sys.executable, "-m", "keywright", "serve", "--model", str(folder), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stderr or ())
            yield int(next(filter(None, said))[1])
        finally:
            server.kill()


def crowd(
    port: int, size: int, turn: Callable[[Client, int], None], meanwhile: Callable[[], None]
) -> tuple[list[Client], float]:
    """Clients that take numbered turns until `meanwhile` returns, and the seconds that it took."""
    turns, working = count(), True

    def work() -> Client:
        with closing(Client(port)) as client:
            while working:
                turn(client, next(turns))
        return client

    began = time.perf_counter()
    with ThreadPoolExecutor(size) as threads:
        clients = [threads.submit(work) for _ in range(size)]
        try:
            meanwhile()
        finally:
            working = False
    return [client.result() for client in clients], time.perf_counter() - began


def summary(clients: Sequence[Client], seconds: float) -> dict[str, float]:
    taken = [1000 * each for client in clients for each in client.seconds]
    requests = len(taken) + sum(len(client.decided) for client in clients)
    return {
        "requests": requests,
        "requests a second": round(requests / seconds, 1),
        "suggestion, median ms": round(statistics.median(taken), 2),
        "suggestion, 99th percentile ms": round(statistics.quantiles(taken, n=100)[-1], 2),
    }


def suggesting(
    port: int, size: int, documents: Sequence[Document], seconds: float
) -> dict[str, float]:
    def turn(client: Client, number: int) -> None:
        client.suggest(documents[number % len(documents)])

    return summary(*crowd(port, size, turn, lambda: time.sleep(seconds)))


def mixed(
    port: int, documents: Sequence[Document], seconds: float
) -> tuple[dict[str, float], list[str]]:
    """A refit starts a third of the way in, and the clients go on until a while after it."""
    refit = {}

    def turn(client: Client, number: int) -> None:
        document = documents[number % len(documents)]
        if number % (SUGGESTIONS_A_DECISION + 1):
            client.suggest(document)
        else:
            client.decide(document, f"decision-{number}")

    def refit_in_the_middle() -> None:
        time.sleep(seconds / 3)
        began = time.perf_counter()
        with closing(Client(port)) as client:
            client.ask("POST", f"{OURS}/refit")
            while (status := client.ask("GET", f"{OURS}/refit"))["state"] == "running":
                time.sleep(0.5)
        if status["state"] != "done":
            raise RuntimeError(status["error"])
        refit["refit seconds"] = round(time.perf_counter() - began, 1)
        time.sleep(max(seconds / 6, 2 * seconds / 3 - refit["refit seconds"]))

    clients, taken = crowd(port, CLIENTS, turn, refit_in_the_middle)
    decided = [name for client in clients for name in client.decided]
    return summary(clients, taken) | refit | {
        "seconds": round(taken),
        "decisions": len(decided),
    }, decided


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="stackexchange-en")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    documents = list(read(options.corpora / options.corpus / "test.jsonl.gz"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "site"
        if options.model:
            shutil.copytree(options.model, folder)
        else:
            with Model.open(folder, create=True) as model:
                model.train(read(options.corpora / options.corpus / "train.jsonl.gz"))
        with served(folder) as port:
            report = {
                "one client": suggesting(port, 1, documents, options.seconds / 6),
                f"{CLIENTS} clients": suggesting(port, CLIENTS, documents, options.seconds / 6),
            }
            report["with decisions and a refit"], decided = mixed(port, documents, options.seconds)
        with Model.open(folder) as model:
            lost = set(decided) - {document.id for document in model.documents(decided)}
    print(json.dumps(report | {"lost": len(lost)}, indent=2))
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
