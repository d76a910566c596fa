"""Who may ask: programs and pages of this machine, or anyone who has the token."""

import base64
import hmac
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keywright.formats.addresses import is_loopback
from keywright.server.problems import problem

_GUARDED = ("/api/", "/v1/")
"""All else is the same in every installation: the pages, their API's description and `/health`."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """Middleware that checks each request before a route sees it."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        guarded = scope["path"].startswith(_GUARDED)
        caching = (b"cache-control", b"no-store" if guarded else b"no-cache")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, caching]
            await send(message)

        refusal = self._refusal(Headers(scope=scope), guarded)
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, guarded: bool) -> Response | None:
        if not self._token and not is_loopback(_host_name(headers)):
            return problem(403, "Use a loopback address, or start the server with --token.")
        if guarded and _from_another_site(headers):
            return problem(403, "Pages of other sites may not use this service.")
        if guarded and self._token and not hmac.compare_digest(_offered(headers), self._token):
            detail = "Send the server's token as `Authorization: Bearer TOKEN`."
            return problem(401, detail, {"WWW-Authenticate": "Bearer"})
        return None


def _host_name(headers: Headers) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{headers.get('host', '')}").hostname or ""
    return ""


def _from_another_site(headers: Headers) -> bool:
    """The browser's own word comes first: it stays true behind a proxy that rewrites `Host`."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _offered(headers: Headers) -> bytes:
    """A bearer token, or the password that a client with no setting for headers has in its URL."""
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).partition(b":")[2]
    return credentials.encode() if scheme.lower() == "bearer" else b""
