"""Whatever is asked, through whichever interface, nothing of a hidden document comes back."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import orjson
import pytest

from keywright import Document, Model
from keywright.cli.app import main

PROJECT = "/api/projects/site"
WORDS = "The firewall depends on the router. Check the packets, the ports and the traffic."
COMMENTS = [f"Zqxsaid: the firewall ports and zqxtalk, point {n}" for n in "abcdef"]
SECRETS = [
    Document(
        f"{WORDS} The zqxmerger closes the zqxplant. Zqxmerger terms, part {n}.",
        f"Zqxtitle on the firewall {n}",
        f"town.example/zqxpost-{n}",
        ["firewall", "zqxmerger", "zqxmergers", "zqxplant", "zqxdeal"],
        category="Zqxboard",
        comments=COMMENTS,
        url=f"https://town.example/zqxpost-{n}",
        date=f"202{n}-03-09",
        uris={"zqxdeal": "https://town.example/zqxuri"},
    )
    for n in range(6)
]
IDS = [secret.id for secret in SECRETS]
DRAFTS = [replace(secret, published=False) for secret in SECRETS]
ASKED = {"title": "On the firewall", "text": WORDS, "comments": ["Which firewall ports?"] * 3}

HIDING = {
    "trained as drafts": (DRAFTS, lambda model: None),
    "learned as drafts": ([], lambda model: None),
    "unpublished": (SECRETS, lambda m: m.add(Document(id=id, published=False) for id in IDS)),
    "withdrawn": (SECRETS, lambda m: m.add(Document(id=id, withdrawn=True) for id in IDS)),
    "removed": (SECRETS, lambda model: model.remove(*IDS, refit=False)),
}


@pytest.fixture(params=HIDING)
def hiding(request, folder):
    """The folder, in which the secrets were reviewed and then hidden with no refit."""
    trained, hide = HIDING[request.param]
    with Model.open(folder) as model:
        model.train(trained)
        model.learn(trained[:2] or DRAFTS, source="zqxfile.csv")
        model.rename("zqxplant", "zqxworks")
        model.decline("zqxmergers", "zqxmerger")
        hide(model)
    return folder


def leaks(content):
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            content = b"".join(map(packed.read, packed.namelist()))
    return set(re.findall(rb"(?i)zqx\w+", content))


def requests(client):
    """Every route that can be asked with no more than a document, in each of its forms."""
    values = {"typed": "zq", "keyword": "firewall", "id": IDS[0], "explain": True, "limit": 50}
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        path = path.replace("{project_id}", "site").replace("{vocab_id}", "site")
        for method, route in methods.items():
            if "{" not in path and (
                method == "get" or re.search("suggest|related|interests", path)
            ):
                names = {each["name"] for each in route.get("parameters", ())}
                yield method, path, {name: values[name] for name in names & values.keys()}
    for path in ("keywords", "decisions"):
        yield "get", f"{PROJECT}/{path}", {"search": "zq"}
    for format in ("html", "xlsx"):
        yield "get", f"{PROJECT}/overview", {"format": format}


def test_no_route_tells(hiding, connect):
    client, found, answered = connect(hiding), {}, 0
    client.post(f"{PROJECT}/queue", json=[ASKED]).raise_for_status()
    item = [("get", f"{PROJECT}/queue/1", {})]
    for method, path, params in [*requests(client), *item]:
        batch = {"documents": [ASKED]} if path.startswith("/v1") else [ASKED]
        body = {"json": batch if path.endswith("batch") else ASKED} if method == "post" else {}
        body = {"data": {"text": WORDS}} if path.endswith("site/suggest") and "v1" in path else body
        response = client.request(method, path, params=params, **body)
        answered += response.is_success
        if told := leaks(response.content.replace(IDS[0].encode(), b"", "id" in params)):
            found[path] = told
    assert found == {}
    assert answered >= 28


def test_no_command_about_another_document_tells(hiding, tmp_path, capfdbinary):
    (asked := tmp_path / "asked.jsonl").write_bytes(orjson.dumps(ASKED))
    methods = ("auto", "probability", "similarity", "hybrid")
    commands = [["suggest", asked, "--explain", "--limit", 50, "--method", m] for m in methods]
    commands += [[name, asked] for name in ("interests", "related", "overview")]
    commands += [["interests", asked, "--external", hiding], ["overview"]]
    found = {}
    for command in commands:
        main([*map(str, command), "--model", str(hiding), "--format", "jsonl"])
        printed = capfdbinary.readouterr()
        assert b"firewall" in printed.out
        if told := leaks(printed.out + printed.err):
            found[" ".join(map(str, command))] = told
    assert found == {}


def test_a_decision_on_a_draft_does_not_give_its_title_away(folder, api):
    with Model.open(folder) as model:
        model.add(DRAFTS)
    [made] = api("POST", "/decisions", [{"id": IDS[0], "keywords": ["firewall"]}])
    undone = api("POST", f"/decisions/{made['number']}/undo")
    assert (made["hidden"], undone["undone"]) == (True, True)
    assert not leaks(orjson.dumps([made, undone]))


def test_comments_that_were_stored_as_they_came_are_served_clean(folder, api):
    with closing(sqlite3.connect(folder / "archive.sqlite")) as connection, connection:
        body = orjson.dumps({"text": "Ports", "comments": ["Ring +1 415 555 0134 about ports."]})
        connection.execute("UPDATE documents SET body = ? WHERE id = 'plural'", [body])
    assert api("GET", "/document", id="plural")["comments"] == ["Ring […] about ports."]


def test_comments_that_were_queued_as_they_came_are_downloaded_clean(folder, connect):
    client = connect(folder)
    client.post(f"{PROJECT}/queue", json=[{"id": "old", "text": "Ports"}]).raise_for_status()
    client.post(f"{PROJECT}/queue/items/1/review", json={"keywords": ["DMZ"]}).raise_for_status()
    with closing(sqlite3.connect(folder / "archive.sqlite")) as connection, connection:
        body = orjson.dumps({"text": "Ports", "comments": ["Ring +1 415 555 0134 about ports."]})
        connection.execute("UPDATE queue SET body = ?", [body])
    assert client.get(f"{PROJECT}/queue/results").json()["comments"] == ["Ring […] about ports."]
