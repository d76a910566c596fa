"""A long text is stored compressed, apart from the rest of its document."""

import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from keywright import Document
from keywright.errors import ModelError

TEXT = 'A "sourdough" loaf,\\ 面包 and\0 a slow rise.\n' * 2000
LONG = Document(TEXT, "Bread", "long", ("baking",))


def test_it_comes_back_whole_from_a_fraction_of_the_room(model):
    before = model.info().size
    model.add([LONG])
    assert model.info().size - before < len(TEXT) / 5
    assert model.add([LONG]).unchanged == 1
    assert model.document("long") == LONG
    assert TEXT[:10].replace('"', '\\"') in "".join(model.export())


def test_removal_leaves_none_of_its_compressed_form(model):
    def is_stored():
        return zlib.compress(TEXT.encode())[:80] in (model.path / "archive.sqlite").read_bytes()

    model.add([LONG])
    assert is_stored()
    model.remove("long")
    assert not is_stored()


def test_damage_to_it_is_reported(model):
    model.add([LONG])
    with closing(sqlite3.connect(model.path / "archive.sqlite")) as connection, connection:
        connection.execute("UPDATE documents SET text = substr(text, 1, 50) WHERE id = 'long'")
    with pytest.raises(ModelError, match="damaged"):
        model.document("long")


def test_a_decision_loads_neither_the_engine_nor_the_readers_of_xml():
    code = "import sys, keywright.cli.learn; print({'numpy', 'lxml'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
