import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from keywright.cli import main


@pytest.fixture
def refusal(capsys, monkeypatch):
    monkeypatch.delenv("KEYWRIGHT_TOKEN", raising=False)

    def run(*arguments):
        with pytest.raises(SystemExit):
            main(["serve", *map(str, arguments)])
        return capsys.readouterr().err

    return run


def test_serves_on_loopback_until_it_is_interrupted(folder):
    command = [sys.executable, "-m", "keywright", "serve", "--model", folder, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http\S+", line)))
            assert url.startswith("http://127.0.0.1:")
            assert httpx.get(f"{url}health", trust_env=False, timeout=60).status_code == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


def test_any_other_address_needs_a_good_token(refusal, folder):
    nowhere = ("--model", folder, "--port", 99999)  # so that no failure here can open a port
    assert "needs --token" in refusal(*nowhere, "--host", "0.0.0.0")
    assert "needs --token" in refusal(*nowhere, "--host", "")
    assert "16 or more" in refusal(*nowhere, "--token", "short")
    assert "no port 99999" in refusal(*nowhere)


def test_a_port_in_use_is_named(refusal, folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("--model", folder, "--port", port)


def test_a_mistyped_folder_is_not_created(refusal, tmp_path):
    assert "no model here" in refusal("--model", tmp_path / "typo", "--port", 0)
    assert not (tmp_path / "typo").exists()


def test_two_models_cannot_share_a_name(refusal, folder, trained):
    assert "two models" in refusal("--model", folder, "--model", trained, "--port", 0)
