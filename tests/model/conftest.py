import os
import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import orjson
import pytest

from keywright import Document, Model, Result, Suggestion
from keywright.model.parts import PARTS, SUGGESTER


def plain(record):
    return orjson.loads(orjson.dumps(asdict(record)))


class Ledger:
    """Stands in for the suggester, and insists on unlearning exactly what it was given."""

    LAYOUT = 1
    fits = 0
    while_fitting = None

    def __init__(self, documents, concepts):
        self.documents, self.concepts = documents, concepts

    @classmethod
    def fit(cls, documents, concepts, progress):
        cls.fits += 1
        if interruption := cls.while_fitting:
            cls.while_fitting = None
            interruption()
        progress("Fitting", 0.5)
        return cls({d.id: plain(d) for d in documents}, [plain(c) for c in concepts])

    def to_arrays(self):
        return {"all": np.frombuffer(orjson.dumps([self.documents, self.concepts]), np.uint8)}

    @classmethod
    def from_arrays(cls, arrays):
        return cls(*orjson.loads(arrays["all"].tobytes()))

    def learn(self, removed, added):
        for document in removed:
            assert self.documents.pop(document.id) == plain(document)
        for document in added:
            assert document.id not in self.documents
            self.documents[document.id] = plain(document)

    def suggest(self, documents, options, spare):
        blocked = {name.lower() for name in options.blocked}
        lists = ([s for s in self._votes(d) if s.keyword not in blocked] for d in documents)
        pairs = zip(documents, lists, strict=True)
        return [Result(d.id, found[: options.limit + spare]) for d, found in pairs]

    def _votes(self, document):
        votes = Counter()
        for stored in self.documents.values():
            if set(stored["text"].split()) & set(document.text.split()):
                votes.update(stored["keywords"])
                votes.subtract(stored["rejected"])
        ranked = sorted((+votes).items(), key=lambda vote: (-vote[1], vote[0]))
        return [Suggestion(keyword, n / (n + 1), known=True) for keyword, n in ranked]


@pytest.fixture
def ledger(monkeypatch):
    kind = type("Ledger", (Ledger,), {})
    monkeypatch.setitem(PARTS, SUGGESTER, SimpleNamespace(load=lambda: kind, effort=1.0))
    for name in PARTS.keys() - {SUGGESTER}:
        monkeypatch.delitem(PARTS, name)
    return kind


@pytest.fixture
def empty(tmp_path, ledger):
    with Model.open(tmp_path / "model", create=True) as model:
        yield model


@pytest.fixture
def model(empty):
    empty.train(
        [
            Document("oven bread", "Loaves", "a", ["baking", "bread"], comments=["Tasty"]),
            Document("oven cake", "Cakes", "b", ["baking", "cakes"], category="Food"),
            Document("port packet", "Filters", "c", ["firewall"], category="Computing"),
        ]
    )
    return empty


@pytest.fixture
def other(model):
    """The same folder, as another process would have it open."""
    with Model.open(model.path) as other:
        other.suggest("oven")
        yield other


@pytest.fixture
def read_only():
    """Gives a copy of a folder that cannot be written to, even where the tests run as root."""

    @contextmanager
    def copied(folder):
        with tempfile.TemporaryDirectory() as name:
            copy = shutil.copytree(folder, name, dirs_exist_ok=True)
            for path in (*Path(copy).iterdir(), Path(copy)):
                path.chmod(0o555)
            user = os.geteuid()
            os.seteuid(user or 65534)
            try:
                yield copy
            finally:
                os.seteuid(user)

    return copied


@pytest.fixture
def suggested():
    return lambda model, text, **options: [s.keyword for s in model.suggest(text, **options)]
