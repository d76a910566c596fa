"""Dropping a client that stops sending or receiving, for which uvicorn would wait for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE = 30.0
"""Seconds without a byte either way, while it is the client's turn."""
_LAST_CALL = 2.0  # seconds that a client has left to finish when the server stops


class ImpatientProtocol(HttpToolsProtocol):
    """HTTP with a time limit on the client's turns. The server's own work may take any time."""

    _received = 0
    _stopping = False
    _watch: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._look_in(PATIENCE)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def shutdown(self) -> None:
        super().shutdown()
        self._stopping = True
        self._watch.cancel()
        self._look_in(_LAST_CALL)

    def _look_in(self, seconds: float) -> None:
        self._watch = self.loop.call_later(seconds, self._look, self._traffic(), seconds)

    def _look(self, earlier: tuple[int, int] | None, seconds: float) -> None:
        traffic = self._traffic()
        if traffic and earlier and (traffic == earlier or self._stopping):
            self.transport.abort()
        else:
            self._look_in(seconds)

    def _traffic(self) -> tuple[int, int] | None:
        """The bytes received and those not yet taken; None while it is the server's turn."""
        unsent = self.transport.get_write_buffer_size()
        answering = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        return None if answering and not unsent else (self._received, unsent)
