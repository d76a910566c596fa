import io
import os
import subprocess
import sys

import pytest

from keywright.cli import main
from keywright.cli.app import COMMANDS
from keywright.cli.progress import progress_bar, tracked
from keywright.cli.result_table import table_of
from keywright.records import Reason, Related, Result, Suggestion

HEAVY = "numpy numba lxml selectolax yaml pypdfium2 python_calamine xlsxwriter pyoxigraph"
KEYWRIGHT = [sys.executable, "-m", "keywright"]


def test_help_lists_every_command(capsys):
    main(["--help"])
    shown = capsys.readouterr().out
    assert all(name in shown for commands in COMMANDS.values() for name in commands)


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["convert", "-"]])
def test_a_command_loads_only_what_it_uses(arguments):
    script = f"import sys, keywright.cli as c; c.main({arguments}); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=b'{"text": "x"}', capture_output=True, check=True
    )
    assert not set(done.stdout.decode().splitlines()[-1].split()) & set(HEAVY.split())


def test_an_error_is_one_harmless_line(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["convert", "absent\x1b[2J.csv"])
    assert stopped.value.code == 1
    message = "Error: absent\ufffd[2J.csv: there is no such file or folder. Check the name.\n"
    assert capsys.readouterr() == ("", message)


def test_an_interruption_is_quiet(capsys, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("keywright.cli.inputs.read", interrupt)
    with pytest.raises(SystemExit) as stopped:
        main(["convert", "a.csv"])
    assert (stopped.value.code, capsys.readouterr().err) == (130, "")


def test_output_is_utf8_in_any_locale_and_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "防火墙"}\n' * 20_000, "utf-8")
    locale = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*KEYWRIGHT, "convert", tmp_path], env=locale, **pipes) as process:
        assert "防火墙" in process.stdout.readline().decode()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_table_lines_up_chinese_and_gives_reasons():
    why = Reason(["packet"], [Related("d1", 0.5, "On\nwalls")])
    suggestions = [
        Suggestion("防火墙", 0.912, known=True, why=why),
        Suggestion("a\x1bb", 0.4, known=False),
    ]
    assert table_of(Result("a1", suggestions, "Security")).splitlines() == [
        "a1",
        "  0.91  防火墙  known",
        "          words: packet",
        "          documents:",
        "            0.50  On walls",
        "  0.40  a\ufffdb     new",
        "  category: Security",
    ]
    assert table_of(Result("a2", [])) == "a2\n  (no keywords)\n"


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar() as progress:
        progress("Fitting", 0.5)
    assert list(tracked("ab", "Letters")) == ["a", "b"]
    assert ("Fitting" in screen.getvalue(), "Letters" in screen.getvalue()) == (terminal, terminal)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["convert"], "INPUT is missing. See `keywright convert --help`."),
        (["convert", "a.csv", "--depth"], "--depth needs a value."),
        (["convert", "a.csv", "--zzz"], "Unknown option: --zzz."),
        (["convert", "a.csv", "-o", "a.xls"], "a.xls: .xls files are not written."),
        (["convert", "tea is nice"], "tea is nice: there is no such file or folder. To give a"),
    ],
)
def test_a_slip_in_a_command_is_one_line_like_any_error(capsys, arguments, problem):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    [line] = capsys.readouterr().err.splitlines()
    assert stopped.value.code == 1
    assert line.startswith(f"Error: {problem}")


def test_a_command_has_its_whole_help_and_no_idle_defaults(capsys):
    main(["train", "--help"])
    shown = capsys.readouterr().out
    assert "[INPUT...]" in shown
    assert "With no input it refits" in shown
    assert "default:" not in shown
