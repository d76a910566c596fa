"""What WordPress itself does not do, from a stand-in for the network that opens no socket."""

import socket
from functools import partial

import httpx
import pytest

from keywright import read
from keywright.errors import InputError
from keywright.formats.wordpress import connection
from keywright.formats.wordpress.connection import PASSWORD, Connection

INDEX = {"home": "https://blog.test", "url": "https://blog.test", "namespaces": ["wp/v2"]}
NOON = "Mon, 04 Mar 2024 12:00:00 GMT"


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(connection.time, "sleep", waits.append)
    return waits


@pytest.fixture
def answering(monkeypatch, waits):
    """Gives these answers in turn, the last for ever, and lists the requests."""
    monkeypatch.setenv(PASSWORD, "open sesame")

    def answering(*answers):
        asked = []

        def answer(request):
            asked.append(request)
            given = answers[min(len(asked), len(answers)) - 1]
            if isinstance(given, Exception):
                raise given
            return given if isinstance(given, httpx.Response) else httpx.Response(200, json=given)

        transport = httpx.MockTransport(answer)
        monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=transport))
        return asked

    return answering


def status(code, **headers):
    return httpx.Response(code, headers={name.replace("_", "-"): v for name, v in headers.items()})


def signed_in(address="https://ann@blog.test"):
    site = Connection(address)
    site.sign_in()
    return site


def test_it_waits_as_long_as_it_is_asked_to(answering, waits):
    dated = status(503, Date=NOON, Retry_After=NOON.replace(":00 ", ":20 "))
    answering(INDEX, status(429, Retry_After="7"), dated, status(429), httpx.ReadError(""), [1])
    assert signed_in().get("/wp/v2/posts") == [1]
    assert waits == [7, 20, 4, 8]


@pytest.mark.parametrize(
    ("answer", "said", "attempts"),
    [
        (status(429), "too busy.*again later", 5),
        (status(429, Retry_After="3600"), "again in 60 minutes", 1),
        (httpx.ReadTimeout(""), "did not answer in time", 5),
        (httpx.RemoteProtocolError("open sesame"), r"\(a broken answer\)", 5),
        (httpx.Response(500, json={"code": "open sesame"}), r"\(status 500\)", 1),
        (httpx.Response(200, text="<p>A warning</p>[]"), "did not answer as WordPress should", 1),
    ],
)
def test_it_gives_up_in_the_end(answering, answer, said, attempts):
    asked = answering(INDEX, answer)
    with pytest.raises(InputError, match=said):
        signed_in().get("/wp/v2/posts")
    assert len(asked) == 1 + attempts


def test_pages_are_followed_where_a_proxy_drops_their_count(answering):
    last = httpx.Response(400, json={"code": "rest_post_invalid_page_number"})
    asked = answering(INDEX, [{}] * 100, [{}] * 100, last)
    assert len(list(signed_in().pages("/wp/v2/posts"))) == 200
    assert [request.url.params["page"] for request in asked[1:]] == ["1", "2", "3"]


def test_the_api_is_also_sought_under_its_pretty_address(answering):
    asked = answering(status(403), INDEX, [])
    signed_in("https://ann@blog.test/news").get("/wp/v2/posts")
    assert asked[-1].url == "https://blog.test/news/wp-json/wp/v2/posts"


@pytest.mark.parametrize("to", ["https://other.test/", "http://blog.test/", "https://blog.test:8/"])
def test_the_password_follows_no_redirect_to_another_place(answering, to):
    asked = answering(INDEX, status(302, Location=to))
    with pytest.raises(InputError, match=f"redirects to {to[:-1]}"):
        signed_in().get("/wp/v2/posts")
    assert [request.url.netloc for request in asked] == [b"blog.test"] * 2


def test_a_visitor_follows_a_site_that_has_moved_and_sends_no_password(answering):
    asked = answering(status(301, Location="https://www.blog.test/?rest_route=/"), INDEX, [])
    signed_in("http://blog.test").get("/wp/v2/posts")
    assert str(asked[-1].url).startswith("https://www.blog.test/")
    assert not any("Authorization" in request.headers for request in asked)


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (status(200), True),
        (status(301, Location="/about/"), True),
        (status(301, Location="https://blog.test/?page_id=2"), True),
        (status(301, Location="https://blog.test"), False),
        (status(404), False),
    ],
)
def test_a_page_is_gone_if_it_is_not_found_or_leads_to_the_top(answering, answer, shown):
    answering(INDEX, answer)
    assert signed_in().shows(2) == shown


def test_what_is_no_wordpress_is_sent_no_password(answering):
    asked = answering(httpx.Response(200, text="<p>For sale</p>"))
    with pytest.raises(InputError, match="no WordPress API"):
        signed_in()
    assert not any("Authorization" in request.headers for request in asked)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("http://ann@blog.test", "in clear"),
        ("http://ann@localhost.blog.test", "in clear"),
        ("https://ann:open sesame@blog.test", "must not hold a password"),
        ("https://ann:open sesame/@blog.test", "not valid"),
        ("https://", "names no site"),
        ("www.blog.test", "start its address with https://"),
    ],
)
def test_a_bad_address_is_refused_before_any_request(answering, address, said):
    asked = answering(INDEX)
    with pytest.raises(InputError, match=said) as refusal:
        next(read(address))
    assert "sesame" not in str(refusal.value)
    assert not asked


@pytest.mark.parametrize(("listens", "said"), [(False, "cannot be reached"), (True, "in time")])
def test_a_port_that_is_closed_or_silent_gets_one_line(run, monkeypatch, listens, said):
    monkeypatch.setattr(connection, "_SILENCE", 0.2)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listens:
            own.listen()
        address = f"http://127.0.0.1:{own.getsockname()[1]}"
        [line] = run("convert", address, status=1).err.splitlines()
    assert said in line
