import csv
import io
import json
import random
from dataclasses import replace

import httpx
import pytest

from keywright import Model

SURE = {"id": "sure", "title": "On ports", "text": "The firewall and the router drop packets."}
UNSURE = {"id": "unsure", "text": "Perhaps we might wander somewhere along a quiet river."}


def listed(api, **params):
    return [item["id"] for item in api("GET", "/queue", **params)["items"]]


def stored(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def test_items_come_in_order_of_arrival_or_least_certain_first(api):
    api("POST", "/queue", [SURE, UNSURE])
    assert listed(api) == ["sure", "unsure"]
    assert listed(api, order="uncertainty") == ["unsure", "sure"]
    assert listed(api, offset=1) == ["unsure"]
    assert listed(api, limit=1, around=2) == ["unsure"]
    assert listed(api, limit=1, around=1, order="uncertainty") == ["sure"]


def test_ranking_anew_takes_in_later_decisions(api):
    api("POST", "/queue", [UNSURE])
    [before] = api("GET", "/queue")["items"]
    alike = [UNSURE | {"id": str(n), "keywords": ["walks", "rivers", "rest"]} for n in range(3)]
    api("POST", "/decisions", alike)
    api("POST", "/queue/rank")
    assert api("GET", "/queue")["items"][0]["certainty"] > before["certainty"]


def test_a_review_moves_the_item_and_any_undo_brings_it_back(api, folder):
    first, second = api("POST", "/queue", [SURE, UNSURE])["numbers"]
    verdict = {"keywords": ["firewall", "DMZ"], "added": ["DMZ"], "rejected": ["router"]}
    api("POST", f"/queue/items/{first}/review", verdict | {"category": "Networks"})
    api("POST", f"/queue/items/{second}/review", {"keywords": ["rivers"]})
    assert listed(api, state="reviewed", order="last_reviewed") == ["unsure", "sure"]
    document = api("GET", f"/queue/items/{first}")["document"]
    assert (document["keywords"], document["rejected"]) == (["firewall", "DMZ"], ["router"])
    assert document["category"] == "Networks"
    assert api("GET", "/acceptance")[0]["added"] == 1
    with Model.open(folder) as elsewhere:
        elsewhere.undo()
    assert listed(api) == ["unsure"]
    api("POST", f"/queue/items/{first}/reopen")
    assert listed(api) == ["sure", "unsure"]
    assert api("GET")["decisions"] == 0


def test_the_queue_survives_a_restart(running, folder):
    with running(folder) as url:
        httpx.post(f"{url}api/projects/site/queue", json=[SURE, UNSURE], trust_env=False)
    with running(folder) as url:
        assert httpx.get(f"{url}api/projects/site/queue", trust_env=False).json()["waiting"] == 2


def test_the_same_file_again_adds_only_what_changed(api):
    first, _ = api("POST", "/queue", [SURE, UNSURE])["numbers"]
    api("POST", f"/queue/items/{first}/review", {"keywords": ["firewall"]})
    edited = f"{SURE['text']} Edited."
    assert api("POST", "/queue", [SURE, UNSURE])["unchanged"] == 2
    assert listed(api) == ["unsure"]
    assert api("POST", "/queue", [SURE | {"text": edited}])["numbers"] == [first]
    document = api("GET", f"/queue/items/{first}")["document"]
    assert (document["text"], document["keywords"]) == (edited, ["firewall"])
    assert listed(api) == ["sure", "unsure"]


def test_other_articles_with_the_same_id_overwrite_nothing(api, client):
    rows = [{"id": "plural", "text": text} for text in ("About tea", "About bread")]
    for number in api("POST", "/queue", rows)["numbers"]:
        api("POST", f"/queue/items/{number}/review", {"keywords": ["food"]})
    assert api("GET", "/document", id="plural")["keywords"] == ["firewalls"]
    assert api("GET")["documents"] == 33
    lines = client.get("/api/projects/site/queue/results").text.splitlines()
    tea, bread = map(json.loads, lines)
    assert tea["id"] != bread["id"]
    assert [(each["given_id"], each["text"]) for each in (tea, bread)] == [
        (row["id"], row["text"]) for row in rows
    ]


def test_a_file_is_read_as_the_commands_read_it(api):
    table = "标题;正文;关键词\n绿茶;冲泡的水温;茶文化\n".encode("gb18030")
    [number] = api("POST", "/queue/files", content=table, name="稿件.CSV")["numbers"]
    review = api("GET", f"/queue/items/{number}")
    assert (review["item"]["source"], review["item"]["caption"]) == ("稿件.CSV", "绿茶")
    assert review["document"]["keywords"] == ["茶文化"]


def test_bad_records_are_named_and_the_rest_queued(api):
    queued = api("POST", "/queue/files", content=b'{"text": "One"}\n{broken\n', name="a.jsonl")
    assert (len(queued["numbers"]), queued["skipped"]) == (1, 1)
    assert "a.jsonl, line 2" in queued["problems"][0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.png", b"\x89PNG", "not known"), ("a.txt", b" ", "no text"), ("a.epub", b"PK", "damaged")],
)
def test_an_unreadable_file_is_refused_with_its_cause(client, name, content, cause):
    response = client.post("/api/projects/site/queue/files", params={"name": name}, content=content)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert "--" not in response.json()["detail"]


def test_downloads_hold_the_verdicts_or_the_suggestions_as_inert_text(api, client):
    chapter = SURE | {"title": "=1+1", "text": SURE["text"] * 1000}
    first, _ = api("POST", "/queue", [chapter, UNSURE])["numbers"]
    api("POST", f"/queue/items/{first}/review", {"keywords": ["firewall", "DMZ"]})

    def download(**params):
        return client.get("/api/projects/site/queue/results", params=params).content

    [row] = csv.DictReader(io.StringIO(download(format="csv").decode("utf-8-sig")))
    assert row == {"id": "sure", "title": "'=1+1", "keywords": "firewall; DMZ"}
    assert download(format="xlsx").startswith(b"PK")
    assert json.loads(download(state="waiting"))["id"] == "unsure"


def test_clearing_the_reviewed_items_keeps_their_decisions(api):
    first, _ = api("POST", "/queue", [SURE, UNSURE])["numbers"]
    api("POST", f"/queue/items/{first}/review", {"keywords": ["firewall"]})
    api("DELETE", "/queue", state="reviewed")
    page = api("GET", "/queue")
    assert (page["waiting"], page["reviewed"], api("GET")["decisions"]) == (1, 0, 1)


@pytest.mark.parametrize("way", ["reviewed", "imported", "discarded", "queued"])
def test_a_removed_documents_text_leaves_the_queue_too(api, folder, way):
    name = "plural" if way == "imported" else "secret"
    text = "A firewall drops packets. " + "Embargoed zebrafish merger. " * 300
    secret = {"id": name, "title": "Rules", "text": text}
    number, _ = api("POST", "/queue", [secret, UNSURE])["numbers"]
    api("POST", "/queue/rank")
    assert b"zebrafish" in stored(folder)
    if way == "reviewed":
        api("POST", f"/queue/items/{number}/review", {"keywords": ["business"]})
    if way == "discarded":
        api("DELETE", f"/queue/items/{number}")
    else:
        with Model.open(folder) as model:
            model.remove(name)
    assert b"zebrafish" not in stored(folder)
    assert listed(api) == ["unsure"]


def test_importing_a_new_version_leaves_the_item_in_the_queue(api, folder):
    api("POST", "/queue", [{"id": "plural", "title": "Rules", "text": "A firewall drops"}])
    with Model.open(folder) as model:
        model.train([replace(model.document("plural"), text="A firewall drops them.")])
    assert listed(api) == ["plural"]


def test_a_reviewed_item_is_not_similar_to_itself(api):
    [number] = api("POST", "/queue", [SURE])["numbers"]
    api("POST", f"/queue/items/{number}/review", {"keywords": ["firewall"]})
    review = api("GET", f"/queue/items/{number}")
    similar = [d["id"] for s in review["result"]["keywords"] for d in s["why"]["documents"]]
    reading = [d["id"] for d in api("POST", "/interests", review["document"])["reading"]]
    assert similar
    assert reading
    assert "sure" not in similar + reading


def test_a_review_of_an_item_that_was_reviewed_meanwhile_gets_409(api, client):
    api("POST", "/queue", [SURE])
    seen = {"revision": api("GET", "/queue/items/1")["revision"]}
    api("POST", "/queue/items/1/review", {"rejected": ["router"], "category": "Garden"}, **seen)
    for params in (seen, {}):
        url = "/api/projects/site/queue/items/1/review"
        assert client.post(url, json={"keywords": ["router"]}, params=params).status_code == 409
    assert api("GET", "/document", id="sure")["rejected"] == ["router"]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_leaves_each_item_as_its_standing_reviews_and_clearings_do(api, seed):
    chance, texts = random.Random(seed), [f"A firewall guards router {n}." for n in range(5)]
    numbers = api("POST", "/queue", [{"text": text} for text in texts])["numbers"]
    reviews, cleared = {}, {}  # the item by its decision; the clearing by its item

    def state_of(number):
        return (
            "cleared"
            if number in cleared
            else "reviewed"
            if number in reviews.values()
            else "waiting"
        )

    for _ in range(30):
        what, number = chance.random(), chance.choice(numbers)
        if what < 0.4:
            seen = api("GET", f"/queue/items/{number}")["revision"]
            made = api("POST", f"/queue/items/{number}/review", {"keywords": ["a"]}, revision=seen)
            reviews[made["number"]] = number
            cleared.pop(number, None)
        elif what < 0.7 and reviews:
            del reviews[api("POST", f"/decisions/{chance.choice([*reviews])}/undo")["number"]]
        elif what < 0.85:
            state = chance.choice(["waiting", "reviewed"])
            clearing = api("POST", "/queue/clear", state=state)["revision"]
            cleared |= {n: clearing for n in numbers if state_of(n) == state}
        elif cleared:
            clearing = chance.choice([*cleared.values()])
            api("POST", "/queue/restore", clearing=clearing)
            cleared = {n: each for n, each in cleared.items() if each != clearing}
        for state in ("waiting", "reviewed", "cleared"):
            items = api("GET", "/queue", state=state)["items"]
            assert [each["number"] for each in items] == [
                n for n in numbers if state_of(n) == state
            ]
