from playwright.sync_api import expect


def test_a_sites_posts_are_fetched_reviewed_and_sent_back(connect, folder, sit, wordpress):
    number = wordpress.add("绿茶", post_title="绿茶的冲泡")
    desk = sit(connect(folder, site=wordpress.sign_in()).base_url)
    desk.go("WordPress")
    desk.button("Fetch untagged posts").click()
    expect(desk.get_by_text("Queued 1 post.")).to_be_visible()
    desk.go("Review them")
    desk.shows("绿茶的冲泡")
    desk.adding.fill("Q&A")
    desk.adding.press("Enter")
    expect(desk.accepted).to_contain_text(["Q&A"])
    accepted = set(desk.accepted.all_inner_texts())
    desk.adding.blur()
    desk.press("Enter")
    expect(desk.listed).to_have_count(0)
    desk.go("WordPress")
    expect(desk.locator(".unsent")).to_contain_text("Q&A")
    desk.button("Send the tags of 1 post").click()
    expect(desk.get_by_text("Sent the tags of 1 post.")).to_be_visible()
    expect(desk.locator(".unsent li")).to_have_count(0)
    assert wordpress.tags(number) == accepted


def test_a_server_with_no_site_does_not_offer_one(visit):
    desk = visit()
    expect(desk.get_by_role("link", name="Vocabulary")).to_be_visible()
    expect(desk.get_by_role("link", name="WordPress")).to_have_count(0)
