from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright import Document, KeywrightError, interests, interests_many
from keywright.readers import Opinion, Parameters

METHODS = ["auto", "interestfinder"]


def listed(document, **options):
    return [interest.keyword.lower() for interest in interests(document, **options)]


@pytest.mark.parametrize("method", METHODS)
def test_each_interest_says_where_it_came_from(article, method):
    found = {i.keyword.lower(): i for i in interests(article, method=method, limit=20)}
    assert (found["heat pump"].source, found["heat pump"].comments) == ("both", 1)
    assert [article.text[a:b] for a, b in found["heat pump"].spans] == ["heat pump"] * 2
    assert (found["gadget"].source, found["gadget"].quote) == ("article", "")
    assert (found["noise"].source, found["noise"].comments) == ("readers", 3)
    assert found["noise"].spans == ()
    assert found["noise"].quote == article.comments[0]


def test_what_readers_raise_passes_what_the_article_mentions(article):
    assert set(listed(article)[:2]) == {"heat pump", "noise"}
    assert not {"heat", "pump"} & set(listed(article, limit=50))


def test_chinese_needs_no_option():
    comments = ["室外机的噪音大吗？", "噪音是个大麻烦。", "谢谢分享，写得不错！", "我也担心噪音。"]
    result = interests(Document("热泵很省电。安装热泵之前要先做保温。", "热泵", comments=comments))
    best = {(interest.keyword, interest.source, interest.comments) for interest in result[:4]}
    assert best >= {("热泵", "article", 0), ("噪音", "readers", 3)}
    assert not any("谢" in interest.keyword for interest in result)
    assert list(result.opinions) == [Opinion("不错", 1)]


def test_evaluative_words_stand_apart_from_subjects(article):
    result = interests(article, limit=50)
    assert list(result.opinions) == [Opinion("useful", 2), Opinion("not clear", 1)]
    assert not any("useful" in interest.keyword for interest in result)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", "... !!! ，。", "It is what it is.", "的 了 和 是 在"])
def test_nothing_to_say(text, method, site):
    result = interests(
        Document(text, comments=["", "+1"]), method=method, model=site, external=site
    )
    assert not [*result.keywords, *result.external, *result.reading]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("comments", [[], ["", "+1"]])
@pytest.mark.parametrize("word", ["Photosynthesis", "光合作用"])
def test_one_word(word, comments, method):
    assert listed(Document(word, comments=comments), method=method) == [word.lower()]


def test_whole_phrases_are_given_and_not_their_pieces():
    text = (
        "Solar panels are getting cheaper. A solar panel lasts decades. "
        "Most Solar Panels face south, and each solar-panel needs cleaning."
    )
    result = interests(text)
    assert len(result[0].spans) == 4
    assert not any("panel" in interest.keyword.lower() for interest in result[1:])
    mixed = "本章介绍Visual Studio Code的调试功能。在Visual Studio Code中可以调试C++程序。"
    assert "visual studio code" in listed(mixed)[:3]


@pytest.mark.parametrize("method", METHODS)
def test_a_batch_gives_what_each_document_gives_alone(article, archive, site, method):
    documents = [archive[0], article, Document(""), archive[9]]
    options = {"method": method, "model": site, "external": site}
    assert list(interests_many(documents, **options)) == [
        interests(d, **options) for d in documents
    ]


def test_processes_give_the_same(article, site):
    assert list(interests_many([article], jobs=2, model=site)) == [interests(article, model=site)]


def test_limit_and_threshold(article):
    whole = interests(article).keywords
    assert interests(article, limit=2).keywords == whole[:2]
    assert interests(article, threshold=whole[2].score).keywords == whole[:3]
    assert interests(article, limit=10**9).keywords[:3] == whole[:3]


def test_a_thread_of_ten_thousand_comments(article):
    comments = [f"In house {number} the thermostat failed." for number in range(10_000)]
    found = {i.keyword: i for i in interests(replace(article, comments=comments))}
    assert found["thermostat"].comments == 10_000


@pytest.mark.parametrize(
    "options",
    [
        {"limit": 0},
        {"threshold": 2},
        {"reading": -1},
        {"method": "x"},
        {"candidates": "x"},
        {"model": "folder"},
        {"language": "xx"},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(KeywrightError, match=next(iter(options))):
        interests("text", **options)


@pytest.mark.parametrize("given", [{"damping": 1.5}, {"window": 0}, {"alpha": float("nan")}])
def test_bad_parameters_are_named(given):
    with pytest.raises(KeywrightError, match=next(iter(given))):
        Parameters(**given)


PIECES = [
    "heat",
    "pump",
    "the",
    "of",
    "is",
    "good",
    "not",
    "热泵",
    "的",
    "C++",
    "@bo",
    "a@b.org",
    "> ",
    "-",
    ".",
    ",",
    "\n",
    "\ud800",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)


@given(TEXTS, TEXTS, st.lists(TEXTS, max_size=4), st.sampled_from(METHODS))
def test_any_thread_gives_a_sound_list(title, text, comments, method):
    result = interests(Document(text, title, comments=comments), method=method)
    assert len({interest.keyword for interest in result}) == len(result)
    assert all(1 >= a.score >= b.score > 0 for a, b in pairwise(result))
    for interest in result:
        assert bool(interest.quote) == bool(interest.comments) == (interest.source != "article")
        assert interest.comments <= len(comments)
        assert "a@b" not in interest.quote
        assert all(text[a:b].split()[0] == interest.keyword.split()[0] for a, b in interest.spans)


def test_warm_thanks_in_chinese_are_no_interest():
    comments = ["非常感谢！", "非常感谢，噪音大吗？", "热泵装好了，非常感谢。"]
    assert not any(
        "谢" in keyword for keyword in listed(Document("热泵很省电。", comments=comments))
    )


@pytest.mark.parametrize("method", ["auto", "interestfinder"])
def test_an_interest_says_which_comments_raise_it_and_where(method):
    comments = [
        "Is the boiler loud? 😀 A boiler should not be.",
        "Boilerplate is dull.",
        "> Is the boiler loud?\r\n@ann Mail a@b.org, my boiler is quiet.",
        "> Is the boiler loud?\nNo.",
        "Two Boilers broke.",
    ]
    documents = [Document("Other words.", "A title", comments=["A flue."])]
    documents += [Document("We have a boiler.", "The boiler", comments=comments)]
    best = list(interests_many(documents, method=method))[1].keywords[0]
    assert (best.keyword, best.comments) == ("boiler", 3)
    assert [(m.comment, m.spans) for m in best.mentions] == [
        (0, ((7, 13), (24, 30))),
        (2, ((45, 51),)),
        (4, ((4, 11),)),
    ]


@pytest.mark.parametrize(
    ("text", "comments", "subject"),
    [
        (
            "搬家以后我们换了沙发。布艺的沙发好清洗，摆在客厅也合适。",
            ["我家的沙发用了十年。", "请问这个沙发多少钱？", "谢谢分享！"],
            "沙发",
        ),
        (
            "搬家以后我们重新布置了客厅。",
            ["我家的沙发用了十年。", "请问这个沙发多少钱？", "客厅里的那张沙发很大。"],
            "沙发",
        ),
        (
            "The hearing ran for hours. Senators questioned Mark Zuckerberg about privacy.",
            ["I never trusted Mark Zuckerberg.", "Why did they let Mark Zuckerberg go?", "Thanks!"],
            "Mark Zuckerberg",
        ),
    ],
)
def test_a_word_of_the_small_talk_lists_can_be_the_subject(text, comments, subject):
    assert subject in [i.keyword for i in interests(Document(text, comments=comments), limit=2)]


@pytest.mark.parametrize(
    ("text", "comments", "said"),
    [
        (
            "编译器会优化循环。内联函数也很重要。",
            ["沙发！", "沙发", "沙发，哈哈", "编译器真聪明。"],
            "沙发",
        ),
        (
            "I am joining a bakery in May, to look after its ovens and its sourdough.",
            ["Congrats!", "Congrats, and good luck.", "Big congrats on the bakery.", "Good luck!"],
            "congrats luck",
        ),
    ],
)
def test_small_talk_is_no_interest_however_many_join_in(text, comments, said):
    found = interests(Document(text, comments=comments), limit=3)
    assert len(found) == 3
    assert not [i for i in found if set(i.keyword.lower().split()) & set(said.split())]
