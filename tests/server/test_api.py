import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from keywright import Model

FIREWALL = {"id": "new", "text": "🔥🔥 The firewall on our router drops packets on closed ports."}


def labels(result):
    return [suggestion["keyword"] for suggestion in result["keywords"]]


def test_suggests_with_places_reasons_and_a_category(api):
    result = api("POST", "/suggest", FIREWALL, explain=True)
    assert (result["id"], result["category"]) == ("new", "Computing")
    found = result["keywords"][labels(result).index("firewall")]
    assert [FIREWALL["text"][start:end] for start, end in found["spans"]] == ["firewall"]
    assert found["known"]
    assert found["why"]["documents"][0]["title"]


def test_a_batch_gives_what_single_requests_do(api):
    documents = [FIREWALL, {"title": "绿茶的冲泡水温"}]
    batch = api("POST", "/suggest-batch", documents, limit=3, closed=True)
    singles = [api("POST", "/suggest", each, limit=3, closed=True) for each in documents]
    assert list(map(labels, batch)) == list(map(labels, singles))


def test_clients_that_ask_at_once_each_get_their_own_answer(api):
    texts = ["绿茶的冲泡水温", FIREWALL["text"], "Sourdough in the oven", "", "Tomatoes " * 20_000]
    asked = [({"id": str(n), "text": texts[n % 5]}, 1 + n % 2) for n in range(20)]

    def ask(question):
        result = api("POST", "/suggest", question[0], limit=question[1])
        return result["id"], labels(result)

    with ThreadPoolExecutor(10) as clients:
        assert list(clients.map(ask, asked)) == list(map(ask, asked))


def test_finds_readers_interests_and_further_reading(connect, folder, trained):
    comments = [
        "What about a reverse proxy?",
        "I run a reverse proxy too.",
        "A reverse proxy helps.",
    ]
    client = connect(folder, external=trained)
    found = client.post(
        "/api/projects/site/interests", json=FIREWALL | {"comments": comments}
    ).json()
    interest = found["keywords"][labels(found).index("reverse proxy")]
    assert (interest["source"], interest["comments"]) == ("readers", 3)
    assert interest["quote"] in comments
    assert found["reading"][0]["id"].startswith(("firewall", "plural"))


def test_extracts_from_candidates_and_by_length(client):
    def asked(query):
        return client.post(
            f"/api/extract?{query}", json={"text": "A firewall guards home networks."}
        )

    assert labels(asked("candidate=Firewalls&candidate=tea").json()) == ["Firewalls"]
    assert {len(label.split()) for label in labels(asked("shortest=2&longest=2").json())} == {2}
    assert asked("shortest=5").status_code in (400, 422)


def test_extracts_with_no_archive(client):
    assert "firewall" in labels(client.post("/api/extract", json=FIREWALL).json())


def test_a_text_cut_inside_an_emoji_is_still_taken(client):
    body = json.dumps([{"id": "cut", "text": "A firewall \ud83d", "keywords": ["firewall"]}])
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/projects/site/decisions", content=body, headers=headers).is_success


def test_a_decision_takes_effect_and_can_be_undone(api):
    assert "perimeter" not in labels(api("POST", "/suggest", FIREWALL))
    decided = FIREWALL | {"keywords": ["perimeter"], "rejected": ["ports"]}
    [decision] = api("POST", "/decisions", [decided], editor="desk 2")
    assert api("GET", "/decisions") == [decision]
    assert decision["editor"] == "desk 2"
    assert "perimeter" in labels(api("POST", "/suggest", FIREWALL))
    [day] = api("GET", "/acceptance")
    assert (day["accepted"], day["rejected"]) == (1, 1)
    assert api("POST", f"/decisions/{decision['number']}/undo")["undone"]
    assert "perimeter" not in labels(api("POST", "/suggest", FIREWALL))


def test_a_decision_on_a_known_document_needs_only_its_id(api):
    api("POST", "/decisions", [{"id": "plural", "keywords": ["rules"]}])
    document = api("GET", "/document", id="plural")
    assert document["keywords"] == ["firewalls", "rules"]
    assert document["text"] == "A firewall drops packets."


def test_the_vocabulary_can_be_searched_and_tidied(api):
    [proposal] = api("GET", "/keywords/proposals")
    assert (proposal["keyword"], proposal["into"]) == ("firewalls", "firewall")
    api("POST", "/keywords/merge", {"keywords": ["firewalls"], "into": "firewall"})
    [keyword] = api("GET", "/keywords", search="fire")
    assert (keyword["documents"], keyword["synonyms"]) == (6, ["firewalls"])
    api("POST", "/keywords/block", {"keywords": ["firewall"]})
    assert [k["label"] for k in api("GET", "/keywords", blocked=True)] == ["firewall"]
    assert api("GET", "/keywords/completions", typed="fir") == []
    api("POST", "/keywords/unblock", {"keywords": ["firewall"]})
    assert api("GET", "/keywords/completions", typed="fir")[0]["label"] == "firewall"


def test_proposals_follow_each_edit_and_texts_are_read_only_for_new_keywords(api, monkeypatch):
    def proposed():
        return {p["keyword"]: p["documents"] for p in api("GET", "/keywords/proposals")}

    searches, search = [], Model.propose_merges
    monkeypatch.setattr(
        Model, "propose_merges", lambda *a, **k: searches.append(1) or search(*a, **k)
    )
    assert proposed() == {"firewalls": 1}
    api("POST", "/decisions", [{"text": "Soil", "keywords": ["tomato", "firewalls"]}])
    assert proposed() == {"firewalls": 2, "tomato": 1}
    api("POST", "/decisions", [{"text": "Seeds", "keywords": ["tomato"]}])
    merged = api("POST", "/keywords/merge", {"keywords": ["firewalls"], "into": "firewall"})
    assert proposed() == {"tomato": 2}
    declined = api("POST", "/keywords/decline", {"keyword": "tomato", "into": "tomatoes"})
    assert proposed() == {}
    api("POST", "/decisions/undo", [merged["number"], declined["number"]])
    assert proposed() == {"firewalls": 2, "tomato": 2}
    assert len(searches) == 2


def test_several_models_are_served_apart(connect, folder, tmp_path):
    client = connect(folder, tmp_path / "new 新", create=True)
    assert client.get("/api/projects").json()["projects"] == ["site", "new 新"]
    assert client.get("/api/projects/new 新").json()["documents"] == 0
    assert client.get("/api/projects/site").json()["documents"] == 31


def test_no_decision_is_lost_to_a_refit_or_to_other_clients(api, folder):
    def decide(number):
        document = {"id": f"d{number}", "text": f"Router {number}", "keywords": [f"k{number}"]}
        api("POST", "/suggest", document)
        return api("POST", "/decisions", [document])[0]["document"]

    decide(0)
    assert api("POST", "/refit")["state"] == "running"
    acknowledged = ["d0"]
    with ThreadPoolExecutor(4) as clients:
        while (status := api("GET", "/refit"))["state"] == "running":
            acknowledged += clients.map(decide, range(len(acknowledged), len(acknowledged) + 4))
            time.sleep(0.3)
    assert status["state"] == "done"
    assert api("GET")["reviewed_since_fit"] < len(acknowledged)
    with Model.open(folder) as model:
        assert sorted(decision.document for decision in model.history()) == sorted(acknowledged)


def test_a_refit_that_fails_says_why(api, folder):
    (folder / "fit.lock").unlink(missing_ok=True)
    (folder / "fit.lock").mkdir()
    api("POST", "/refit")
    while (status := api("GET", "/refit"))["state"] == "running":
        time.sleep(0.1)
    assert status["state"] == "failed"
    assert "cannot be used" in status["error"]


@pytest.mark.parametrize("path", ["/document?id=missing", "/queue/items/9"])
def test_what_is_missing_is_404(client, path):
    assert client.get(f"/api/projects/site{path}").status_code == 404
