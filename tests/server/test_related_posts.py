def test_related_posts_for_one_document_and_for_many(connect, folder):
    client, path = connect(folder), "/api/projects/site/related"
    record = {"id": "sourdough-0", "text": "The sourdough crust depends on the flour and the oven."}
    one = client.post(f"{path}?limit=3", json=record).json()["related"]
    assert len(one) == 3
    assert {post["id"] for post in one} < {f"sourdough-{n}" for n in range(1, 5)}
    assert all(post["title"].startswith("On ") for post in one)
    many = client.post(f"{path}-batch?limit=3", json=[record, {"text": "A goal was scored."}])
    assert [result["related"] for result in many.json()] == [one, []]
    assert client.post(f"{path}?threshold=2", json=record).is_client_error
