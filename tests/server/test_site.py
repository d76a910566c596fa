"""The queue of a real WordPress site, over HTTP."""

import pytest

from keywright.errors import InputError
from keywright.server import Service
from keywright.server import wordpress as site_queue


@pytest.fixture
def client(connect, folder, wordpress):
    return connect(folder, site=wordpress.sign_in())


def waiting(api):
    return {item["id"]: item["number"] for item in api("GET", "/queue")["items"]}


def review(api, number, *keywords):
    revision = api("GET", "/site")["revision"]
    api("POST", f"/queue/items/{number}/review", {"keywords": keywords}, revision=revision)


def send(api, state=None):
    state = state or api("GET", "/site")
    numbers = [post["number"] for post in state["unsent"]]
    return api("POST", "/site/send", numbers, revision=state["revision"])


def test_untagged_posts_are_queued_and_their_reviews_sent_once(api, wordpress, client):
    tea, plain, later = (wordpress.add(subject) for subject in ("绿茶", "energy", "R&D"))
    wordpress.add("energy", post_status="private")
    assert api("POST", "/site/fetch")["fetched"] == {"queued": 3, "dropped": 0, "remaining": 0}
    items = waiting(api)
    assert items.keys() == set(map(wordpress.id, (tea, plain, later)))
    review(api, items[wordpress.id(tea)], "绿茶", "茶文化")
    review(api, items[wordpress.id(plain)])
    assert not wordpress.tags(tea)
    wordpress.php("wp_set_post_tags($given, ['by hand']);", tea)
    assert send(api) == {"sent": {"posts": 1, "remaining": []}, "left_out": []}
    assert wordpress.tags(tea) == {"by hand", "绿茶", "茶文化"}
    state = api("GET", "/site")
    assert (state["site"], state["waiting"], state["unsent"]) == (wordpress.host, 1, [])
    assert api("POST", "/site/fetch")["fetched"]["queued"] == 0
    wordpress.php("wp_update_post(['ID' => $given, 'post_status' => 'private']);", later)
    assert api("POST", "/site/fetch")["fetched"]["dropped"] == 1
    assert not waiting(api)


def test_only_what_the_editor_saw_of_the_sites_own_items_is_sent(api, wordpress):
    number, other = wordpress.add("energy"), wordpress.numbers[0]
    api("POST", "/site/fetch")
    [forged] = api("POST", "/queue", [{"id": wordpress.id(other), "text": "Words"}])["numbers"]
    item = waiting(api)[wordpress.id(number)]
    review(api, forged, "unwanted")
    review(api, item, "sun")
    seen = api("GET", "/site")
    review(api, item, "sun", "roofs")
    seen["unsent"].append({"number": forged})
    assert send(api, seen)["sent"]["posts"] == 0
    send(api)
    assert (wordpress.tags(number), wordpress.tags(other)) == ({"sun", "roofs"}, {"energy"})


def test_long_work_is_done_in_turns(api, wordpress, monkeypatch):
    numbers = [wordpress.add("energy") for _ in range(3)]
    monkeypatch.setattr(site_queue, "MOST_POSTS", 2)
    monkeypatch.setattr(site_queue, "_TURN", 0)
    assert api("POST", "/site/fetch")["fetched"]["remaining"] == 1
    assert api("POST", "/site/fetch")["fetched"]["queued"] == 1
    for item in waiting(api).values():
        review(api, item, "sun")
    assert [len(send(api)["sent"]["remaining"]) for _ in numbers] == [1, 1, 0]
    assert [wordpress.tags(number) for number in numbers] == [{"sun"}] * 3


def test_a_review_that_could_not_be_sent_is_kept(api, wordpress, client):
    number = wordpress.add("energy")
    api("POST", "/site/fetch")
    review(api, item := waiting(api)[wordpress.id(number)], "sun")
    wordpress.plug_in("add_filter('wp_is_application_passwords_available', '__return_false');")
    params = {"revision": api("GET", "/site")["revision"]}
    refusal = client.post("/api/projects/site/site/send", json=[item], params=params)
    assert "did not accept the password" in refusal.json()["detail"]
    wordpress.plug_in("")
    assert send(api)["sent"]["posts"] == 1


def test_a_wrong_site_is_refused_at_the_start(folder, wordpress):
    for site, said in [(wordpress.sign_in("subscriber"), "may not edit"), ("a.csv", "https://")]:
        with pytest.raises(InputError, match=said), Service.open([folder], site=site):
            pass


def test_no_request_can_name_a_site(connect, folder, wordpress):
    named = {"site": wordpress.address, "address": wordpress.address}
    answer = connect(folder).post("/api/projects/site/site/fetch", params=named, json=named)
    assert (answer.status_code, wordpress.requests()) == (404, [])
