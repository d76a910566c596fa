from types import SimpleNamespace

import pytest

from keywright.cli import main
from keywright.formats.wordpress.connection import PASSWORD


@pytest.fixture(autouse=True)
def clean_start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(PASSWORD, "")
    monkeypatch.delenv("KEYWRIGHT_MODEL", raising=False)


@pytest.fixture
def run(capsys, caplog):
    """Runs a command, and gives its output and its messages."""

    def run(*arguments, status=0):
        try:
            main(list(map(str, arguments)))
            code = 0
        except SystemExit as stop:
            code = stop.code
        shown = capsys.readouterr()
        assert code == status, shown.err
        warnings = "".join(f"{message}\n" for message in caplog.messages)
        caplog.clear()
        return SimpleNamespace(out=shown.out, err=warnings + shown.err)

    return run
