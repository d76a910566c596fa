import json

from keywright import Document, Model, overview

BOOK = """# Bees

## Swarms

A swarm leaves with the old queen. The swarm settles, and scouts lead the swarm to a hollow tree.

## Honey

Honey ripens in the comb. Bees fan the honey, and cap the comb once the honey is dry.
"""


def test_the_archive_has_the_overview_that_python_gives(api, folder):
    with Model.open(folder) as model:
        expected = [subject.keyword for subject in overview(model=model, limit=4)]
    assert [
        subject["keyword"] for subject in api("GET", "/overview", limit=4)["keywords"]
    ] == expected


def test_nothing_of_a_draft_is_in_the_overview(client, folder):
    with Model.open(folder) as model:
        draft = "The zeppelin merger is secret."
        model.add(
            Document(f"{draft} {n}", "Zeppelin", f"d{n}", ["zeppelin"], published=False)
            for n in range(9)
        )
    for format in ("json", "embedded", "html", "jsonl", "csv"):
        answer = client.get("/api/projects/site/overview", params={"format": format})
        assert "firewall" in answer.text
        assert "zeppelin" not in answer.text.lower()


def test_a_file_is_looked_over_and_not_stored(api):
    before = api("GET")["documents"]
    found = api("POST", "/files/overview", content=BOOK.encode(), name="bees.md")
    assert {"swarm", "honey"} <= {subject["keyword"].lower() for subject in found["keywords"]}
    assert api("GET")["documents"] == before


def test_a_record_that_cannot_be_read_is_counted(api):
    lines = [json.dumps({"text": "A firewall drops packets."}), "{broken", '{"text": "Ports."}']
    found = api("POST", "/files/overview", content="\n".join(lines), name="posts.jsonl")
    assert (found["documents"], found["skipped"]) == (2, 1)
