"""Reading a request's body: no more than its limit, and JSON as it is read from files."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from keywright.formats.json_syntax import parse
from keywright.formats.limits import MB

LARGEST_BODY = 32 * MB
LARGEST_FILE = 256 * MB


async def read_body(request: Request, limit: int = LARGEST_BODY) -> bytes:
    """A body that declares too great a length is refused unread, any other once past the limit."""
    too_large = HTTPException(413, f"The most that can be sent here is {limit // MB} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short.") from None
    return bytes(body)


def expect_type(request: Request, media_type: str) -> None:
    """Refuse, with 415, a request whose body is not declared as this media type."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != media_type:
        raise HTTPException(415, f"Send the body as {media_type}.")


class _JsonRequest(Request):
    _read: bytes | None = None

    async def body(self) -> bytes:
        if self._read is None:
            self._read = await read_body(self)
            if self._read:
                expect_type(self, "application/json")
        return self._read

    async def json(self) -> Any:
        try:
            return parse((await self.body()).decode("utf-8-sig"))
        except ValueError as error:
            raise HTTPException(400, f"The body is not valid JSON in UTF-8: {error}") from None


class JsonRoute(APIRoute):
    """A route whose declared body is read by the rules above."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """The usual handler, given a request that reads its JSON as this module does."""
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_json
