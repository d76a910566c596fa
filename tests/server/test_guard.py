import http.client

import pytest

from keywright.server.bodies import LARGEST_BODY, LARGEST_FILE

TOKEN = "correct-horse-battery-staple"
DECISIONS = "/api/projects/site/decisions"
DECISION = [{"text": "A text", "keywords": ["a keyword"]}]


def test_without_a_token_only_loopback_names_are_answered(client):
    for host in ("localhost:8000", "LOCALHOST", "127.0.0.1", "[::1]:80"):
        assert client.get(DECISIONS, headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "[", ""):
        assert client.get(DECISIONS, headers={"Host": host}).status_code == 403
        assert client.get("/", headers={"Host": host}).status_code == 403


def test_another_sites_page_can_neither_read_nor_write(client):
    for headers in (
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.get(DECISIONS, headers=headers).status_code == 403
        assert client.post(DECISIONS, json=DECISION, headers=headers).status_code == 403
        assert client.get("/v1/projects", headers=headers).status_code == 403
    assert client.get(DECISIONS).json() == []
    own = {"Origin": str(client.base_url).rstrip("/")}
    assert client.post(DECISIONS, json=DECISION, headers=own).status_code == 200


def test_a_link_from_elsewhere_opens_the_desk_but_no_frame_does(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    policy = response.headers["content-security-policy"]
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_a_token_guards_every_route_that_knows_the_archive(connect, folder):
    client = connect(folder, token=TOKEN)
    paths = client.get("/openapi.json").json()["paths"]
    for path in paths.keys() - {"/health"}:
        for method in paths[path]:
            url = path.format(project_id="site", number=1)
            assert client.request(method, url).status_code == 401, (method, path)
    for wrong in ("Bearer wrong", TOKEN, "Basic !", "Bearer é".encode(), f"Basic {TOKEN}"):
        assert client.get(DECISIONS, headers={"Authorization": wrong}).status_code == 401
    bearer = {"Authorization": f"Bearer {TOKEN}", "Host": "keywords.example"}
    assert client.get(DECISIONS, headers=bearer).status_code == 200
    assert client.get("/v1/projects", auth=("anyone", TOKEN)).status_code == 200
    assert client.get("/health").json() == {"status": "ok"}


def test_read_only_refuses_every_change(connect, folder):
    client = connect(folder, read_only=True)
    before = (folder / "archive.sqlite").read_bytes()
    asking = (
        "suggest",
        "suggest-batch",
        "extract",
        "interests",
        "detect-language",
        "related",
        "related-batch",
        "next",
        "preview",
        "overview",
        "presence",
    )
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods.keys() - {"get"}:
            response = client.request(method, path.format(project_id="site", number=1))
            assert (response.status_code == 403) != path.endswith(asking), (method, path)
    assert (folder / "archive.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    ("path", "media_type", "limit"),
    [
        (DECISIONS, "application/json", LARGEST_BODY),
        ("/v1/projects/site/suggest", "application/x-www-form-urlencoded", LARGEST_BODY),
        ("/api/projects/site/queue/files?name=a.txt", "text/plain", LARGEST_FILE),
    ],
)
def test_a_body_past_the_limit_is_refused_before_it_is_sent(client, path, media_type, limit):
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)
    headers = {"Content-Type": media_type, "Content-Length": str(limit + 1)}
    connection.request("POST", path, headers=headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_of_undeclared_length_is_refused_at_the_limit(client):
    chunks = (b" " * 1_000_000 for _ in range(LARGEST_BODY // 1_000_000 + 1))
    response = client.post(DECISIONS, content=chunks, headers={"Content-Type": "application/json"})
    assert response.status_code == 413


def test_broken_json_is_a_plain_refusal(client):
    for body in (b"{", b"[" * 100_000, b"\xff\xfe", b'[{"text": {"a": 1}}]', b'[{"txt": "a"}]'):
        headers = {"Content-Type": "application/json"}
        assert client.post(DECISIONS, content=body, headers=headers).status_code == 400


def test_a_limit_that_would_take_minutes_is_refused(client):
    for path in ("extract", "projects/site/suggest", "projects/site/interests"):
        assert client.post(f"/api/{path}?limit=1001", json={"text": "A"}).status_code == 400


def test_an_uploads_name_is_never_opened(api, tmp_path):
    (private := tmp_path / "private.txt").write_text("Not for the client")
    [number] = api("POST", "/queue/files", content=b"Sent along", name=str(private))["numbers"]
    assert api("GET", f"/queue/items/{number}")["document"]["text"] == "Sent along"
