"""A folder that release 0.1.0 wrote, and its export. `held.json` is what that release read in it.

These files are never remade: every later release has to open them whole.
"""

import gzip
import os
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import orjson
import pytest

from keywright import Document, Model, read
from keywright.errors import ModelError
from keywright.store.queue import Queue

RELEASED = Path(__file__).with_name("released")
HELD = orjson.loads((RELEASED / "held.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "old").mkdir()
    packed = (RELEASED / "archive.sqlite.gz").read_bytes()
    (folder / "archive.sqlite").write_bytes(gzip.decompress(packed))
    return folder


def assert_whole(model, queued=True):
    with closing(Queue(model.connect())) as queue:
        items = [each for state in ("waiting", "reviewed") for each in queue.documents(state)]
    found = {
        "documents": list(map(asdict, model.documents())),
        "history": list(map(asdict, model.history())),
        "keywords": list(map(asdict, model.keywords())),
        "queue": [asdict(item) | {"text": document.text} for item, document in items],
    }
    for kind, records in orjson.loads(orjson.dumps(found)).items():
        held = HELD[kind] if queued or kind != "queue" else []
        assert [
            {name: record[name] for name in then}
            for record, then in zip(records, held, strict=True)
        ] == held
    assert model.acceptance()[0].added == 1


def test_the_folder_opens_whole_and_suggests(folder):
    with Model.open(folder) as model:
        assert_whole(model)
        best = model.suggest("A firewall drops packets.")
    assert (best[0].keyword, best[0].uri) == ("Firewalls", "https://example.org/firewall")
    assert "packets" not in [suggestion.keyword for suggestion in best]


@pytest.mark.skipif(not hasattr(os, "seteuid"), reason="needs POSIX permissions")
def test_a_read_only_one_opens_whole_and_is_left_as_it_is(folder, ledger, read_only, suggested):
    before = (folder / "archive.sqlite").read_bytes()
    with Model.open(folder.with_name("warm"), create=True) as warm:
        warm.suggest("oven")  # the code is loaded while it may still be read
    with read_only(folder) as copy, Model.open(copy) as model:
        assert_whole(model)
        assert suggested(model, "Simmer") == ["cookery"]
        with pytest.raises(ModelError, match="read-only"):
            model.block("tea")
        assert Path(copy, "archive.sqlite").read_bytes() == before


def test_its_export_is_restored(empty):
    empty.restore((RELEASED / "export.jsonl").read_bytes().splitlines())
    assert_whole(empty, queued=False)


def test_it_goes_through_a_new_export_with_its_queue(folder, empty):
    with Model.open(folder) as model:
        empty.restore(model.export())
    assert_whole(empty)


def test_its_edits_can_each_be_undone_alone(folder, ledger):
    with Model.open(folder) as model:
        model.undo(2, 6)
        assert [model.document(id).keywords[0] for id in "cef"] == ["baking"] * 3
        assert model.vocabulary().is_blocked("baking")
        assert [d.number for d in model.history(search="sponge")] == [3]


def test_its_files_and_items_are_recognised_though_it_kept_no_paths(folder, ledger, tmp_path):
    (posts := tmp_path / "posts").mkdir()
    (posts / "tea.md").write_text(
        "---\ntitle: Green tea\n---\nGreen tea is steeped in water that is a little below the boil."
    )
    with Model.open(folder) as model:
        assert model.train(read(posts)).updated == 1
        [cheese] = model.recognise([Document("Cheese ripens in a cave.", "Cheese", "1")])
    assert cheese.id == HELD["queue"][1]["id"]


def test_a_damaged_one_is_not_migrated(folder):
    file = folder / "archive.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'names'")
    spoilt = bytearray(file.read_bytes())
    spoilt[4096 * (page - 1) : 4096 * page] = b"\xff" * 4096
    file.write_bytes(spoilt)
    with pytest.raises(ModelError, match="damaged"):
        Model.open(folder)
    assert file.read_bytes() == spoilt
