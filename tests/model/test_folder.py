import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from keywright import Document, Model
from keywright.errors import InputError, ModelError
from keywright.records import Concept
from keywright.store import database, folder, migration, schema
from keywright.store.queue import Queue


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "archive.sqlite", isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_missing_model_is_not_made_by_accident(tmp_path):
    with pytest.raises(ModelError, match="no model here"):
        Model.open(tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


def test_other_things_are_refused_untouched(tmp_path):
    (tmp_path / "thesis.docx").write_text("years of work")
    for path in (tmp_path, tmp_path / "thesis.docx"):
        with pytest.raises(ModelError, match=r"other things|a file"):
            Model.open(path, create=True)
    sql(tmp_path, "CREATE TABLE mail (body)")
    before = contents(tmp_path)
    with pytest.raises(ModelError, match="not a Keywright archive"):
        Model.open(tmp_path, create=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("left", [".DS_Store", "archive.sqlite"])
def test_litter_or_an_interrupted_start_counts_as_empty(tmp_path, left):
    (tmp_path / left).touch()
    with Model.open(tmp_path, create=True) as model:
        assert model.info().documents == 0


def test_a_newer_model_is_refused_untouched(model):
    sql(model.path, f"PRAGMA user_version = {schema.FORMAT + 1}")
    before = contents(model.path)
    with pytest.raises(ModelError, match="newer Keywright"):
        Model.open(model.path, create=True)
    with pytest.raises(ModelError, match="newer Keywright"):
        model.block("bread")
    assert contents(model.path) == before


def test_a_damaged_archive_is_named_and_left_alone(model):
    model.close()
    (model.path / "archive.sqlite").write_bytes(b"not what it was" * 99)
    before = contents(model.path)
    with pytest.raises(ModelError, match="damaged"):
        Model.open(model.path, create=True)
    assert contents(model.path) == before


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize("length", [0, 1, 4096, 30_000, None])
def test_an_archive_that_was_cut_short_or_lost_is_not_taken_for_a_new_one(model, length, create):
    model.close()
    file = model.path / "archive.sqlite"
    file.unlink() if length is None else os.truncate(file, length)
    before = contents(model.path)
    with pytest.raises(ModelError, match="damaged"):
        Model.open(model.path, create=create)
    assert contents(model.path) == before


def test_an_archive_that_is_emptied_while_open_is_named_too(model):
    os.truncate(model.path / "archive.sqlite", 0)
    before = contents(model.path)
    for use in (model.train, model.info, lambda: model.suggest("oven"), lambda: model.learn("x")):
        with pytest.raises(ModelError, match="damaged"):
            use()
    assert contents(model.path) == before


def test_a_closed_model_says_so(model):
    model.suggest("oven")
    model.close()
    model.close()
    for use in (model.train, model.info, model.history, model.undo, lambda: model.suggest("oven")):
        with pytest.raises(ModelError, match="closed"):
            use()


def test_too_old_an_sqlite_is_named(model, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(ModelError, match=r"3\.25 or later"):
        Model.open(model.path)


def test_a_migration_runs_whole_or_not_at_all(model, monkeypatch):
    following, add = schema.FORMAT + 1, "ALTER TABLE settings ADD COLUMN note"
    for module in (database, folder, migration):
        monkeypatch.setattr(module, "FORMAT", following)
    monkeypatch.setitem(schema.MIGRATIONS, following, (add, "NO SUCH STATEMENT"))
    with pytest.raises(sqlite3.OperationalError):
        Model.open(model.path)
    monkeypatch.setitem(schema.MIGRATIONS, following, (add,))
    Model.open(model.path).close()
    assert sql(model.path, "PRAGMA user_version") == [(following,)]


def flip(file):
    data = bytearray(file.read_bytes())
    data[10] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize("harm", [Path.unlink, flip, lambda file: file.write_bytes(b"")])
def test_harmed_arrays_are_rebuilt_once(model, ledger, suggested, caplog, harm):
    model.learn(Document(id="c", keywords=["tcp"]))
    harm(next(model.path.glob("*.arrays")))
    for _ in range(2):
        with Model.open(model.path) as opened:
            assert suggested(opened, "port") == ["firewall", "tcp"]
    assert ledger.fits == 2
    assert caplog.text.count("rebuilding") == 1
    assert len(list(model.path.glob("*.arrays"))) == 1


def test_arrays_of_another_layout_are_rebuilt(model, ledger, suggested):
    ledger.LAYOUT += 1
    assert suggested(model, "port") == ["firewall"]
    assert ledger.fits == 2


def test_a_copied_folder_needs_no_refit(model, ledger, suggested, tmp_path):
    shutil.copytree(model.path, tmp_path / "copy", copy_function=shutil.copyfile)
    with Model.open(tmp_path / "copy") as copy:
        assert suggested(copy, "port") == ["firewall"]
    assert ledger.fits == 1


@pytest.mark.skipif(not hasattr(os, "seteuid"), reason="needs POSIX permissions")
@pytest.mark.parametrize("arrays", [True, False])
def test_a_read_only_model_suggests_and_refuses_changes(model, other, suggested, read_only, arrays):
    model.learn(Document(id="c", keywords=["tcp"]))
    if not arrays:
        next(model.path.glob("*.arrays")).unlink()
    with read_only(model.path) as folder, Model.open(folder) as frozen:
        assert suggested(frozen, "port") == ["firewall", "tcp"]
        assert frozen.info().documents == 3
        for change in (frozen.train, frozen.undo, lambda: frozen.remove("a")):
            with pytest.raises(ModelError):
                change()


@pytest.fixture
def exported(model):
    model.train(vocabulary=[Concept("Baking", ["bakes"], "urn:b", "1", {"zh": "烘焙"})])
    model.learn(
        Document("oven bread 2", id="a", keywords=["yeast"], rejected=["bread"]), editor="李"
    )
    model.learn([Document("comet\u2028", id="d", keywords=["space"]), Document("x", id="e")])
    model.undo()
    model.train([Document("oven bread 3", id="a", keywords=["bread"])])
    model.merge("cakes", into="yeast")
    model.block("firewall")
    model.decline("yeast", "space")
    model.train(terms=["sour dough"])
    with closing(Queue(model.connect())) as queue:
        for text in ("The tram runs at night.", "The tram runs all night."):
            queue.add([Document(text, id="q", keywords=["trams"])], [0.5], "march.xlsx")
    return list(model.export())


def test_a_model_is_rebuilt_from_its_export(model, exported, suggested, tmp_path):
    with Model.open(tmp_path / "twin", create=True) as twin:
        twin.suggest("oven")
        twin.restore(exported)
        assert list(twin.export())[1:] == exported[1:]
        for each in (model, twin):
            each.undo(1, 4, 5)
        assert list(twin.documents()) == list(model.documents())
        assert (twin.history(), twin.keywords()) == (model.history(), model.keywords())
        assert twin.versions("q") == model.versions("q")
        assert (len(twin.versions("q")), twin.vocabulary().terms) == (2, ("sour dough",))
        assert suggested(twin, "oven port") == suggested(model, "oven port")
        assert twin.block("x").number == 8


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[:-2], "not complete"),
        (lambda lines: [], "not complete"),
        (lambda lines: [*lines[:2], lines[2][:20], *lines[3:]], "line 3"),
        (lambda lines: [line.replace('["yeast"]', '"yeast"') for line in lines], "line 7"),
        (lambda lines: [line.replace('"number":2', '"number":1') for line in lines], "twice"),
        (lambda lines: ['{"keywright_export": 99}', *lines[1:]], "newer"),
    ],
)
def test_a_spoilt_export_restores_nothing(exported, tmp_path, spoil, message):
    with Model.open(tmp_path / "twin", create=True) as twin:
        with pytest.raises((InputError, ModelError), match=message):
            twin.restore(spoil(exported))
        assert twin.info().documents == 0


def test_an_export_is_not_poured_into_a_model_in_use(model, exported):
    with pytest.raises(ModelError, match="empty model"):
        model.restore(exported)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_nothing_is_lost_to_kills_a_full_disk_or_rival_writers():
    script = Path(__file__).parents[2] / "benchmarks" / "durability.py"
    command = [sys.executable, script, "--kills", "10", "--decisions", "20"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert orjson.loads(run.stdout)["full disk"]["refused steps"] > 0
