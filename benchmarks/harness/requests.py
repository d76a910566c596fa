"""The two services, through the REST API that they share. Both listen on loopback only."""

import json
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from contenders import SHORT_TEXT, Record, annif_ensemble, records

from harness.bench import Bench
from harness.commands import WITH_COMMANDS, program, texts
from harness.corpora import Corpus
from harness.processes import start
from harness.speed import timed_documents

_HOST = "127.0.0.1"
_BATCH = 32  # the most that Annif takes
_CLIENTS = 16
_CHARACTERS = 500_000
_PATIENCE = 120  # seconds


def http(bench: Bench) -> None:
    """One client's short text and its batches, and many clients asking for a document each."""
    for corpus in bench.chosen(("stackexchange-en", "csl-zh", "ted-en")):
        for system in WITH_COMMANDS:
            bench.measure("http", system, corpus.name, partial(_served, bench, system, corpus))


def _served(bench: Bench, system: str, corpus: Corpus) -> Record:
    model = bench.model(system, corpus)
    file = texts(bench, system, corpus, list(timed_documents(corpus, _CHARACTERS)))
    documents = list(records(file))
    warming, timed = documents[: len(documents) // 4], documents[len(documents) // 4 :]
    project = f"/v1/projects/{model.name if system == 'keywright' else annif_ensemble.PROJECT}"
    with _service(bench, system, model) as connection:
        one = partial(_post, connection, f"{project}/suggest", "x-www-form-urlencoded")
        many = partial(_post, connection, f"{project}/suggest-batch", "json")
        short = [one(urlencode({"text": d["text"][:SHORT_TEXT]})) for d in warming]
        many(json.dumps({"documents": warming[:_BATCH]}))
        batches = (timed[first : first + _BATCH] for first in range(0, len(timed), _BATCH))
        seconds = sum(many(json.dumps({"documents": batch})) for batch in batches)
        bodies = [urlencode({"text": d["text"]}) for d in timed]
        crowd = _crowded(connection.port, f"{project}/suggest", bodies)
    return {
        "corpus": corpus.name,
        "documents": len(timed),
        "rate": len(timed) / seconds,
        "requests": crowd,
        "short_ms": 1000 * statistics.median(short),
    }


def _crowded(port: int, path: str, bodies: list[str]) -> float:
    """Requests a second, when several clients share the bodies."""

    def client(own: list[str]) -> None:
        with closing(HTTPConnection(_HOST, port, timeout=_PATIENCE)) as connection:
            for body in own:
                _post(connection, path, "x-www-form-urlencoded", body)

    began = time.perf_counter()
    with ThreadPoolExecutor(_CLIENTS) as clients:
        list(clients.map(client, (bodies[first::_CLIENTS] for first in range(_CLIENTS))))
    return len(bodies) / (time.perf_counter() - began)


def _post(connection: HTTPConnection, path: str, kind: str, body: str) -> float:
    """The seconds until the whole answer has come."""
    began = time.perf_counter()
    connection.request("POST", path, body.encode(), {"Content-Type": f"application/{kind}"})
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}: {answer[:500]!r}")
    return time.perf_counter() - began


@contextmanager
def _service(bench: Bench, system: str, model: Path) -> Iterator[HTTPConnection]:
    with socket.create_server((_HOST, 0)) as free:
        port = free.getsockname()[1]
    given = ["serve", "--model", model] if system == "keywright" else ["run"]
    line = [*program(bench, system), *given, "--host", _HOST, "--port", port]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        start(line, annif_ensemble.variables(model), **quiet) as service,
        closing(HTTPConnection(_HOST, port, timeout=_PATIENCE)) as connection,
    ):
        try:
            _connect(connection, service)
            yield connection
        finally:
            service.terminate()


def _connect(connection: HTTPConnection, service: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while service.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            return connection.connect()
        time.sleep(0.2)
    raise RuntimeError(f"{service.args} did not start")
