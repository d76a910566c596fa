"""Clients that go silent."""

import socket
import time
from contextlib import ExitStack, suppress

import httpx
import pytest

from keywright import Model
from keywright.server import stalling

HEAD = b"POST /api/extract HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
HALF_SENT = HEAD + b'Content-Length: 99\r\n\r\n{"text": '


def connected(url, sent):
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=60)
    connection.sendall(sent)
    return connection


def is_dropped(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(stalling, "PATIENCE", 0.2)


def test_a_client_that_stops_sending_is_dropped(impatient, client):
    for sent in (b"", HEAD, HALF_SENT):
        with connected(client.base_url, sent) as connection:
            assert is_dropped(connection)


def test_a_slow_answer_is_not_the_clients_fault(impatient, client, monkeypatch):
    monkeypatch.setattr(Model, "history", lambda *_, **__: time.sleep(1))
    assert client.get("/health").status_code == 200


def test_stalled_clients_do_not_keep_the_server_from_stopping(running, folder, monkeypatch):
    monkeypatch.setattr(stalling, "PATIENCE", 3600)
    never_read = b"GET /swagger-ui/swagger-ui-bundle.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20
    with ExitStack() as connections:
        with running(folder) as url:
            silent = connections.enter_context(connected(url, HALF_SENT))
            connections.enter_context(connected(url, never_read)).recv(1)
        assert is_dropped(silent)
