"""Install a built wheel and a local git URL into clean environments, and use each as a user would.

The commands run outside the checkout, from a read-only installation, and fail if they reach for
any address but loopback. The git URL installs what is committed.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
COMMANDS = [
    "demo",
    "demo --save .",
    "train archive.jsonl --model model",
    "suggest new.jsonl --model model --explain",
    "interests article.txt --comments comments.txt --model model",
]
NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        address = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if address[0] not in ("127.0.0.1", "::1", "localhost"):
            print("reached for the network:", address, file=sys.stderr, flush=True)
            os._exit(70)

sys.addaudithook(refuse)
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def install(source, folder):
    """The command that runs Keywright from a new, read-only environment."""
    venv.create(folder)
    python = folder / "bin/python"
    pip("--python", python, "install", "--no-compile", "-c", ROOT / "requirements.lock", source)
    packages = next(folder.glob("lib/*/site-packages"))
    (packages / "no_network.py").write_text(NO_NETWORK)
    (packages / "no_network.pth").write_text("import no_network\n")
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    # Root may write anywhere unless it gives up that right.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return [*bound, folder / "bin/keywright"]


def try_the_desk(keywright, **where):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    get = build_opener(ProxyHandler({})).open
    address = f"http://127.0.0.1:{port}"
    arguments = [*keywright, "serve", "--model", "model", "--port", str(port)]
    with subprocess.Popen(arguments, **where) as server:
        try:
            for _ in range(240):
                with suppress(URLError, ConnectionError), get(address):
                    break
                time.sleep(0.5)
            assert b"<html" in get(address).read()
            answer = get(Request(f"{address}/v1/projects/model/suggest", b"text=firewall"))
            assert json.load(answer)["results"]
        finally:
            server.terminate()


def check(source, folder):
    keywright = install(source, folder / "environment")
    (folder / "work").mkdir()
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    caches = {"XDG_CACHE_HOME": str(folder / "cache"), "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    where = {"cwd": folder / "work", "env": variables | caches}
    for command in COMMANDS:
        subprocess.run([*keywright, *command.split()], check=True, stdout=subprocess.PIPE, **where)
    try_the_desk(keywright, **where)
    assert not list((folder / "environment").rglob("*.nbi")), "the installation was written to"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        sources = {"wheel": next(folder.glob("*.whl")), "git URL": f"git+{ROOT.as_uri()}"}
        for number, (name, source) in enumerate(sources.items()):
            check(source, folder / str(number))
            print(f"The {name} installs and runs.")


if __name__ == "__main__":
    main()
