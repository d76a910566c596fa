"""Requests to the site that a user named: signing in, paging, waiting, and plain errors."""

import datetime
import logging
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any, TypeVar

import httpx
import orjson

from keywright.errors import InputError
from keywright.formats.addresses import is_loopback
from keywright.formats.limits import check_piece

PASSWORD = "KEYWRIGHT_WORDPRESS_PASSWORD"
"""The environment variable that holds an application password."""
SIGN_IN = f"Name the site as https://USER@example.org, with an application password in {PASSWORD}."
PAGE = 100
"""The most that WordPress gives at once."""

_SILENCE = 30.0
"""Seconds without a byte; a whole answer may take four times as long."""
_ATTEMPTS = 5
_LONGEST_WAIT = 300.0
_MOST_REDIRECTS = 5
_ADMINISTRATION = re.compile(r"/(wp-json|wp-admin|wp-login\.php|index\.php)(/.*)?$")
_FOREIGN = "its answer is not WordPress's"
_NOT_SIGNED_IN = ("incorrect_password", "invalid_username", "invalid_email", "rest_not_logged_in")

_Result = TypeVar("_Result")
_log = logging.getLogger("keywright")


class Refusal(InputError):
    """The site's answer was no, for the reason that its `code` names."""

    status = 0
    code = ""
    details: Mapping[str, Any] = {}


class _Passing(Exception):
    """A failure that may pass, and the seconds that the site asked to be left alone, if it did."""

    def __init__(self, problem: str, wait: float | None = None) -> None:
        super().__init__(problem)
        self.wait = wait


class Connection:
    """One site. It signs in only if its address names a user, so no other gets the password."""

    def __init__(self, address: str) -> None:
        try:
            url = httpx.URL(address)
        except (httpx.InvalidURL, UnicodeError):  # Its message may quote a password.
            raise InputError("the site's address is not valid", hint=SIGN_IN) from None
        self.user = url.username
        """Empty for a visitor."""
        self._base = self._top(url)
        if url.password or not url.host:
            problem = "an address must not hold a password" if url.host else "it names no site"
            raise self.error(problem, SIGN_IN if url.host else "Check the address.")
        password = os.environ.get(PASSWORD, "").strip() if self.user else ""
        if self.user and not password:
            raise self.error(f"there is no password for {self.user!r}", f"Put one in {PASSWORD}.")
        local = is_loopback(url.host)
        if password and url.scheme != "https" and not local:
            raise self.error("the password would travel in clear", "Name the site with https://.")
        self._credentials = httpx.BasicAuth(self.user, password) if password else None
        self._client = httpx.Client(
            timeout=_SILENCE,
            trust_env=not local,  # A proxy would take the password beyond this machine.
            headers={"User-Agent": "Keywright", "Cache-Control": "no-cache"},
        )
        self._pretty = False
        self._answered = False
        self.clock = datetime.datetime.now(datetime.UTC)
        """The site's time at its latest answer."""

    @staticmethod
    def _top(url: httpx.URL) -> httpx.URL:
        path = _ADMINISTRATION.sub("", url.path).rstrip("/") + "/"
        return url.copy_with(userinfo=b"", path=path, query=None, fragment=None)

    @property
    def address(self) -> str:
        """With no user's name in it."""
        return str(self._base).rstrip("/")

    def close(self) -> None:
        """Lets go of its sockets."""
        self._client.close()

    def error(self, problem: str, hint: str = "") -> InputError:
        """An error that names the site."""
        return InputError(problem, file=self.address, hint=hint)

    @contextmanager
    def expecting_wordpress(self) -> Iterator[None]:
        """Turns an answer of the wrong shape, which a plug-in may give, into a plain error."""
        try:
            yield
        except InputError:
            raise
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise self.error(_FOREIGN, "A plug-in may have changed its API.") from error

    def sign_in(self) -> dict[str, Any]:
        """Gives what the site says of itself.

        It is asked as a visitor first, so that a mistyped address is sent no password.
        """
        try:
            index = self._index()
        except Refusal as refusal:
            if not self._credentials or refusal.status not in (401, 403):
                raise
            index = {}
        if self._credentials:
            self._client.auth = self._credentials
        return index or self._index()

    def _index(self) -> dict[str, Any]:
        """Finds the form of address that the API answers to."""
        refusals = []
        for pretty in (False, True):
            self._pretty = pretty
            try:
                index = self.get("/", _fields="home,url,namespaces")
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            if isinstance(index, dict) and "wp/v2" in (index.get("namespaces") or ()):
                return index
        for each in refusals:
            if each.status >= 500 or (each.code and each.status != 404):
                raise each
        hint = "Check the address, and that no plug-in or firewall has turned the REST API off."
        raise self.error("no WordPress API answers there", hint)

    def get(self, route: str, **query: object) -> Any:
        """The JSON at a route such as `/wp/v2/posts`."""
        return self.patiently(lambda: self.send("GET", route, query))

    def pages(self, route: str, **query: object) -> Iterator[dict[str, Any]]:
        """Every item of a collection."""
        page = last = 1
        while page <= last:
            asked = {"per_page": PAGE, "page": page, **query}
            try:
                items, headers = self.patiently(partial(self._json, "GET", route, asked))
            except Refusal as refusal:
                if refusal.code.endswith("invalid_page_number"):  # It shrank meanwhile.
                    return
                raise
            if not isinstance(items, list):
                raise self.error(_FOREIGN, "Check its plug-ins.")
            yield from items
            # A proxy may drop the count of pages.
            last = int(headers.get("X-WP-TotalPages") or page + (len(items) >= PAGE))
            page += 1

    def patiently(self, attempt: Callable[[], _Result]) -> _Result:
        """Makes an attempt again, from its start, while the site is busy or does not answer."""
        made = 0
        while True:
            made += 1
            try:
                return attempt()
            except _Passing as failure:
                wait = 2.0 ** (made - 1) if failure.wait is None else failure.wait
                if made == _ATTEMPTS or wait > _LONGEST_WAIT:
                    when = f"in {wait / 60:.0f} minutes" if wait > _LONGEST_WAIT else "later"
                    raise self.error(str(failure), f"Try again {when}.") from None
                if wait > 10:
                    _log.warning("%s asks for a pause of %.0f seconds.", self.address, wait)
                time.sleep(wait)

    def send(self, method: str, route: str, query: Mapping[str, object], body: Any = None) -> Any:
        """One request, to be made within `patiently`."""
        return self._json(method, route, query, body)[0]

    def shows(self, number: int) -> bool:
        """Whether visitors may still find something under this number, whatever its type."""
        url = self._base.copy_merge_params({"p": number})
        response, _ = self.patiently(lambda: self._exchange("HEAD", url, None))
        if response.has_redirect_location:  # Many sites lead from what is missing to their top.
            return url.join(response.headers["Location"]).raw_path != self._base.raw_path
        return response.status_code not in (404, 410)

    def _json(
        self, method: str, route: str, query: Mapping[str, object], body: Any = None
    ) -> tuple[Any, httpx.Headers]:
        asked = {name: str(value) for name, value in query.items()}
        if self._pretty:
            url = self._base.join(f"wp-json{route}").copy_merge_params(asked)
        else:
            url = self._base.copy_merge_params({"rest_route": route, **asked})
        for _ in range(_MOST_REDIRECTS):
            response, content = self._exchange(method, url, body)
            if not response.has_redirect_location:
                return self._understood(response, content), response.headers
            url = self._redirected(url, url.join(response.headers["Location"]), method, route)
        raise self.error("it redirects without end", "Check the address.")

    def _redirected(self, url: httpx.URL, to: httpx.URL, method: str, route: str) -> httpx.URL:
        """With no password a site may say at first that it has moved, as to `www.` or HTTPS."""
        stays = (to.scheme, to.netloc) == (url.scheme, url.netloc)
        moved = not self.user and route == "/" and to.scheme in (url.scheme, "https")
        inward = is_loopback(to.host) and not is_loopback(url.host)
        if method != "GET" or not (stays or moved) or inward:
            hint = "If that is the site, name it by that address."
            raise self.error(f"it redirects to {str(self._top(to)).rstrip('/')}", hint)
        if route == "/" and ("rest_route" in to.params or "/wp-json" in to.path):
            self._base = self._top(to)
        return to.copy_with(userinfo=b"")

    def _exchange(self, method: str, url: httpx.URL, body: Any) -> tuple[httpx.Response, bytes]:
        content, deadline = bytearray(), time.monotonic() + 4 * _SILENCE
        try:
            with self._client.stream(method, url, json=body) as response:
                for block in response.iter_bytes():
                    content += block
                    check_piece(len(content), self.address)
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            slow = isinstance(error, httpx.TimeoutException)
            # Other errors quote what the server said, which could be what it was sent.
            told = str(error) if isinstance(error, httpx.NetworkError) else "a broken answer"
            cause = re.sub(r"\[.*?\] | \(_ssl.*", "", told).rstrip(".")
            problem = "it did not answer in time" if slow else f"it cannot be reached ({cause})"
            if not self._answered:
                raise self.error(problem, "Check the address.") from None
            raise _Passing(problem) from None
        self._answered = True
        self.clock = _http_date(response.headers.get("Date")) or datetime.datetime.now(datetime.UTC)
        if response.status_code in (429, 502, 503, 504):
            asked = response.headers.get("Retry-After", "").strip()
            until = _http_date(asked)
            wait = max(0.0, (until - self.clock).total_seconds()) if until else None
            problem = f"it is too busy to answer (status {response.status_code})"
            raise _Passing(problem, float(asked) if asked.isdecimal() else wait)
        return response, bytes(content)

    def _understood(self, response: httpx.Response, content: bytes) -> Any:
        try:
            answer = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
        except orjson.JSONDecodeError:
            answer = None
        if response.is_success and answer is not None:
            return answer
        told = answer if isinstance(answer, dict) else {}
        # Only the code is passed on: the site's own words could quote what it was sent.
        status, code = response.status_code, str(told.get("code", ""))
        code = code if re.fullmatch(r"[a-z_]{1,60}", code) else ""
        problem, hint = self._explained(status, code)
        refusal = Refusal(problem, file=self.address, hint=hint)
        refusal.status, refusal.code = status, code
        refusal.details = told["data"] if isinstance(told.get("data"), dict) else {}
        raise refusal

    def _explained(self, status: int, code: str) -> tuple[str, str]:
        said = code or f"status {status}"
        if self.user and (status == 401 or code in _NOT_SIGNED_IN):
            hint = "It takes an application password, from Users, Profile, and not your own."
            return f"it did not accept the password for {self.user!r}", hint
        if status in (401, 403) and self.user:
            return f"{self.user!r} is not allowed to do this ({said})", "Sign in as an editor."
        if status in (401, 403):
            return f"its API is closed to visitors ({said})", SIGN_IN
        return f"it did not answer as WordPress should ({said})", "Check its plug-ins and its log."


def _http_date(text: str | None) -> datetime.datetime | None:
    with suppress(ValueError):
        moment = parsedate_to_datetime(text or "")
        return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)
    return None
