import pytest
import requests
from annif_client import AnnifClient

from keywright import Document, Model
from keywright.records import Concept

TEXT = "The firewall on our router drops packets on closed ports."
SUGGEST = "/v1/projects/site/suggest"


def annif_for(client):
    return AnnifClient(api_base=str(client.base_url.join("/v1/")))


@pytest.fixture
def annif(client):
    return annif_for(client)


def test_describes_the_service_and_its_projects(annif, client):
    assert annif.api_info.keys() == {"title", "version"}
    [project] = annif.projects
    assert project == annif.get_project("site")
    assert project.pop("modification_time")
    vocab = {"vocab_id": "site", "languages": ["en", "zh"], "size": 13, "loaded": True}
    assert project == {
        "project_id": "site",
        "name": "site",
        "language": "en",
        "backend": {"backend_id": "keywright"},
        "vocab": vocab,
        "vocab_language": "en",
        "is_trained": True,
    }
    assert client.get("/v1/vocabs").json() == {"vocabs": [vocab]}


def test_suggests_what_the_model_does(annif, folder):
    hits = annif.suggest("site", TEXT, limit=3)
    with Model.open(folder) as model:
        expected = model.suggest(TEXT, limit=3)
    assert [(h["label"], h["score"]) for h in hits] == [(s.keyword, s.score) for s in expected]
    assert all(hit.keys() == {"uri", "label", "notation", "score"} for hit in hits)
    assert annif.suggest("site", TEXT, threshold=hits[1]["score"]) == hits[:2]
    assert annif.suggest("site", "") == annif.suggest("site", TEXT, limit=0) == []


def test_annifs_greatest_limit_gives_all_there_is(annif):
    assert annif.suggest("site", TEXT, limit=2**31 - 1) == annif.suggest("site", TEXT, limit=500)


def test_a_batch_keeps_its_order_and_ids(annif):
    documents = [{"text": "绿茶的冲泡水温", "document_id": "tea"}, {"text": ""}, {"text": TEXT}]
    tea, empty, firewall = annif.suggest_batch("site", documents, limit=2)
    assert tea["document_id"] == "tea"
    assert {hit["label"] for hit in tea["results"]} == {"绿茶", "茶文化"}
    assert empty == {"results": [], "document_id": None}
    assert firewall["results"][0]["uri"] == annif.suggest("site", TEXT)[0]["uri"]


def test_a_title_in_the_metadata_is_used(client):
    form = {"text": "", "metadata_title": "绿茶的冲泡水温", "metadata_year": "1999"}
    assert "绿茶" in [hit["label"] for hit in client.post(SUGGEST, data=form).json()["results"]]


def test_learns_known_and_new_keywords_by_uri_alone(annif, folder):
    text = "We moved the SQL database to Kubernetes. Kubernetes has a faster query table."
    uris = {hit["label"]: hit["uri"] for hit in annif.suggest("site", text, limit=30)}
    subjects = [{"uri": uris["SQL"]}, {"uri": uris["Kubernetes"]}, {"uri": "x:y", "label": "Kiwi"}]
    assert annif.learn("site", [{"text": text, "subjects": subjects}]).status_code == 204
    with Model.open(folder) as model:
        assert list(model.history()[0].keywords) == ["SQL", "Kubernetes", "Kiwi"]
    later = {hit["label"]: hit["uri"] for hit in annif.suggest("site", text, limit=30)}
    assert later["Kubernetes"] == uris["Kubernetes"]


def test_learning_skips_a_document_with_no_subjects(annif, api):
    tagged = {"text": "Walls", "subjects": [{"label": "firewall"}]}
    documents = [{"text": "None"}, {"text": "Empty", "subjects": []}, tagged]
    assert annif.learn("site", documents).status_code == 204
    assert [decision["keywords"] for decision in api("GET", "/decisions")] == [["firewall"]]


def test_a_uri_outlives_renames(annif, api):
    before = {hit["label"]: hit["uri"] for hit in annif.suggest("site", TEXT)}
    api("POST", "/keywords/rename", {"keyword": "network security", "name": "netsec"})
    api("POST", "/keywords/rename", {"keyword": "netsec", "name": "cybersecurity"})
    after = {hit["label"]: hit["uri"] for hit in annif.suggest("site", TEXT)}
    assert after["cybersecurity"] == before["network security"]
    annif.learn("site", [{"text": "Locks", "subjects": [{"uri": after["cybersecurity"]}]}])
    [decision] = api("GET", "/decisions", limit=1)
    assert api("GET", "/document", id=decision["document"])["keywords"] == ["cybersecurity"]


def test_an_imported_vocabulary_gives_uris_notations_and_languages(connect, folder):
    uri = "http://example.org/p1"
    with Model.open(folder) as model:
        names = {"en": "firewall", "fi": "palomuuri", "zh-Hans": "防火墙"}
        model.train(vocabulary=[Concept("firewall", uri=uri, notation="004", translations=names)])
    client = connect(folder)
    hits = client.post(SUGGEST, data={"text": TEXT, "language": "fi"}).json()["results"]
    assert (uri, "palomuuri", "004") in [(h["uri"], h["label"], h["notation"]) for h in hits]
    for language in ("zh-Hans", "zh-hans", "ZH-HANS"):
        hits = client.post(SUGGEST, data={"text": TEXT, "language": language}).json()["results"]
        assert "防火墙" in [hit["label"] for hit in hits]
    subjects = [{"uri": uri, "label": "anything"}]
    annif_for(client).learn("site", [{"text": "Walls", "subjects": subjects}])
    with Model.open(folder) as model:
        assert list(model.document(model.history()[0].document).keywords) == ["firewall"]


def test_a_corpus_without_its_vocabulary_keeps_its_uris(connect, tmp_path):
    uri = "http://example.org/Firewall"
    with Model.open(tmp_path / "bare", create=True) as model:
        model.train([Document(f"{TEXT} {n}", keywords=[uri]) for n in range(3)])
    hits = annif_for(connect(tmp_path / "bare")).suggest("bare", TEXT, limit=30)
    assert uri in [hit["uri"] for hit in hits]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The quick brown fox jumped over the lazy dog", "en"),
        ("Nopea ruskea kettu hyppäsi laiskan koiran yli ja se oli hyvin iloinen", "fi"),
        ("敏捷的棕色狐狸跳过了那只懒狗", "zh"),
        ("", None),
    ],
)
def test_detects_the_language(annif, text, language):
    results = annif.detect_language(text, ["en", "fi", "sv", "zh"])["results"]
    assert results[0]["language"] == language
    assert {result["language"] for result in results} == {"en", "fi", "sv", "zh", None}


def test_an_unknown_project_is_told_as_the_client_expects(annif):
    with pytest.raises(ValueError, match="'missing' not found"):
        annif.suggest("missing", TEXT)


def test_an_empty_model_is_untrained_until_it_learns(connect, tmp_path):
    annif = annif_for(connect(tmp_path / "new", create=True))
    assert not annif.get_project("new")["is_trained"]
    with pytest.raises(requests.HTTPError, match="503"):
        annif.suggest("new", TEXT)
    annif.learn("new", [{"text": TEXT, "subjects": [{"uri": "", "label": "firewall"}]}])
    assert "firewall" in [hit["label"] for hit in annif.suggest("new", TEXT)]


def test_problems_have_annifs_shape(client):
    for status, response in [
        (400, client.post(SUGGEST, data={"limit": "3"})),
        (400, client.post(SUGGEST, data={"text": "a", "threshold": "nan"})),
        (400, client.post(SUGGEST, data={"text": "a", "language": "fi"})),
        (400, client.post("/v1/detect-language", json={"text": "a", "languages": ["xx"]})),
        (400, client.post("/v1/projects/site/learn", json={"text": "a"})),
        (404, client.get("/v1/nothing")),
        (405, client.get(SUGGEST)),
        (415, client.post(SUGGEST, json={"text": "a"})),
        (415, client.post(f"{SUGGEST}-batch", data={"text": "a"})),
    ]:
        assert response.headers["content-type"] == "application/problem+json"
        assert response.json().keys() == {"type", "title", "detail", "status"}
        assert response.status_code == response.json()["status"] == status
