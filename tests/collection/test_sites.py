import math
from dataclasses import replace

import numpy as np
import pytest

from keywright import Document, Model, overview
from keywright.collection.trends import g_test


def causes(found):
    return {note.cause: note.count for note in found.notes}


def test_readers_count_by_threads_and_not_by_one_busy_post(site):
    raised = {each.keyword: each for each in overview(site).raised}
    assert (raised["Subversion"].threads, raised["Docker"].threads) == (40, 20)
    assert raised["Docker"].questions == 10
    assert not {"Mercurial", "Thanks", "great post", "post"} & raised.keys()


def test_a_gap_has_its_quotes_and_the_nearest_articles(site):
    gap = overview(site).gaps[0]
    assert (gap.keyword, gap.threads, gap.questions) == ("Kubernetes", 12, 6)
    assert gap.quotes[0].text == "How does it compare with Kubernetes?"
    assert gap.quotes[0].url == "https://example.org/10"
    assert gap.nearest[0].id == "post-50"


@pytest.mark.parametrize(
    "change",
    [{"title": "Kubernetes"}, {"keywords": ["kubernetes"]}, {"text": "We like Kubernetes. " * 3}],
)
def test_what_an_article_covers_is_no_gap(site, change):
    site[3] = replace(site[3], **change)
    assert "Kubernetes" not in [gap.keyword for gap in overview(site).gaps]


def test_what_rises_and_fades(site):
    found = overview(site)
    assert [period.name for period in found.periods] == [str(y) for y in range(2015, 2021)]
    rising, fading = found.rising[0], found.fading[0]
    assert all("Docker" in each.keyword for each in found.rising)
    assert all("Subversion" in each.keyword for each in found.fading)
    assert (rising.keyword, rising.counts, rising.recent) == ("Docker", [0, 0, 0, 0, 10, 10], 1)
    assert (fading.keyword, fading.recent) == ("Subversion", 0)


def test_a_short_time_is_counted_in_months(site):
    posts = [replace(post, date=f"2024-{1 + n // 10:02}-01") for n, post in enumerate(site)]
    found = overview([*posts, replace(site[0], id="undated", date="")])
    assert [p.name for p in found.periods] == [f"2024-0{month}" for month in range(1, 7)]
    assert causes(found)["undated"] == 1


def test_the_g_test_is_dunnings():
    cells = [(10, 100 * 30 / 150), (20, 50 * 30 / 150), (90, 100 * 120 / 150), (30, 50 * 120 / 150)]
    expected = 2 * sum(seen * math.log(seen / usual) for seen, usual in cells)
    assert g_test(np.array([[10], [20]]), np.array([[100], [50]])) == pytest.approx([expected])


def test_too_little_to_go_on_is_said_and_nothing_listed(site):
    found = overview(site[:5])
    assert found.keywords and not list(found.listings())
    assert causes(found) == {"few_threads": 5, "few_dates": 5}


def test_nothing_of_an_unpublished_post_is_shown(site, tmp_path):
    secret = replace(site[0], id="draft", title="Merger", keywords=["Merger"], published=False)
    secret = replace(secret, text="The Merger is near. " * 9, comments=["Merger and Kubernetes?"])
    posts = [secret, *(replace(post, keywords=["tools"]) for post in site)]
    with Model.open(tmp_path, create=True) as model:
        model.train(posts)
        for found in overview(posts), overview(model=model):
            assert "Merger" not in repr(found) and "draft" not in repr(found)
            assert causes(found)["unpublished"] == 1
    assert [subject.keyword for subject in found] == ["tools"]


def test_processes_give_the_same(site):
    posts = [replace(post, text=post.text + " " * 9000) for post in site]
    assert overview(posts, jobs=2) == overview(posts)


def test_chinese_readers_ask_for_what_no_article_so_much_as_mentions():
    asking = [
        "什么时候写写{}？",
        "这个和{}有什么关系吗？",
        "想了解一下{}的原理。",
        "我们最近在看{}。",
    ]
    posts = [
        Document(
            f"第{number}次聊聊数据库。数据库的索引很重要，数据库的备份也是。",
            f"数据库笔记（{number}）",
            str(number),
            comments=["楼主写得真好，感谢分享！", "沙发"]
            + [asking[number // 4 % 4].format("知识图谱")] * (number % 4 == 0),
        )
        for number in range(24)
    ]
    assert [gap.keyword for gap in overview(posts).gaps] == ["知识图谱"]


def test_an_address_that_readers_type_is_no_gap(site):
    typed = [replace(post, comments=[f"Have you seen example.com for {post.id}?"]) for post in site]
    assert "example.com" not in [gap.keyword for gap in overview(typed).gaps]
