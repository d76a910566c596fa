import threading
from types import SimpleNamespace

import pytest

from keywright import Document, Model
from keywright.model import parts
from keywright.model.parts import PARTS


@pytest.fixture
def second(model, ledger, monkeypatch):
    kind = type("Second", (ledger,), {"fits": 0})
    monkeypatch.setitem(PARTS, "second", SimpleNamespace(load=lambda: kind, effort=1.0))
    model.train()
    return kind


def test_stored_parts_are_rebuilt_when_the_shipped_data_changes(model, ledger, monkeypatch):
    monkeypatch.setattr(parts, "_shipped_checksum", lambda: 7)
    for _ in range(2):
        with Model.open(model.path) as upgraded:
            assert upgraded.suggest("oven")
        assert ledger.fits == 2


def test_every_part_catches_up_with_decisions(model, second):
    model.learn([Document(id="a", keywords=["yeast"]), Document("comet", id="d", keywords=["sky"])])
    with model.part("second") as part:
        assert "yeast" in part.documents["a"]["keywords"]
        assert "d" in part.documents
    model.undo()
    with model.part("second") as part:
        assert "d" not in part.documents


def test_rebuilding_one_part_keeps_the_versions_that_another_must_unlearn(model, second):
    model.learn(Document("oven bread and rye", id="a", keywords=["yeast"]))
    next(model.path.glob("suggester-*")).unlink()
    with Model.open(model.path) as other:
        other.suggest("oven")
        with other.part("second") as part:
            assert part.documents["a"]["text"] == "oven bread and rye"


def test_a_part_in_use_delays_no_other(model, second):
    with model.part("second"):
        asking = threading.Thread(target=model.suggest, args=["oven"])
        asking.start()
        asking.join(30)
        assert not asking.is_alive()
