"""The socket, and uvicorn on it."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from keywright.errors import InputError
from keywright.formats.addresses import is_loopback
from keywright.server.stalling import ImpatientProtocol

SHORTEST_TOKEN = 16
_MAKE_TOKEN = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'


def check_exposure(host: str, token: str) -> None:
    """Refuse a host that other machines can reach with no token, and a token that is unfit."""
    if not token and not is_loopback(host):
        raise InputError(
            f"other machines can reach {host!r}, so it needs --token or KEYWRIGHT_TOKEN",
            hint=_MAKE_TOKEN,
        )
    if token and not (len(token) >= SHORTEST_TOKEN and all("!" <= c <= "~" for c in token)):
        problem = f"a token needs {SHORTEST_TOKEN} or more ASCII characters, and no space"
        raise InputError(problem, hint=_MAKE_TOKEN)


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens on this host and port. Raises `InputError` if it cannot."""
    if not 0 <= port <= 65535:
        raise InputError(f"there is no port {port}", hint="Give one up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use", hint="Give another with --port.") from None
        raise InputError(f"cannot listen on {host!r} ({error.strerror})") from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    """Where a browser on this machine finds the desk."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    """The server that will run the application."""
    # No access log: it would keep what editors search for, and their files' names.
    config = uvicorn.Config(
        app, http=ImpatientProtocol, log_level="warning", access_log=False, server_header=False
    )
    return uvicorn.Server(config)
