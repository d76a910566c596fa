"""What must not win, and what must not be shown."""

from dataclasses import replace

import pytest

from keywright import Document, interests

QUOTED = "the walrus sleeps on the ice all through the long night"


def raised(document, word):
    """How many comments count for the interests that hold a word."""
    found = interests(document, limit=50)
    return max((i.comments for i in found if word in i.keyword.lower()), default=0)


@pytest.mark.parametrize(
    "comment",
    [
        "> {}\nI doubt it.",
        "<blockquote>{}</blockquote> I doubt it.",
        "[quote=Ann]{}[/quote] I doubt it.",
        'You say "{}", but I doubt it.',
    ],
)
def test_quoting_the_article_raises_nothing(comment):
    assert raised(Document(f"They say {QUOTED}.", comments=[comment.format(QUOTED)]), "walrus") == 0


@pytest.mark.parametrize(
    "repeats",
    [
        ["Walrus!", "walrus!", "Walrus!"],
        [f"First, {QUOTED}.", f"Again: {QUOTED}!", f"I said that {QUOTED}"],
        [
            "The walrus needs a colder pool and fresh clams.",
            "Fresh clams and a colder pool: the walrus needs them.",
        ],
    ],
)
def test_saying_it_again_counts_once(article, repeats):
    assert raised(replace(article, comments=[*article.comments, *repeats]), "walrus") == 1


def test_one_reader_does_not_outshout_three(article):
    shout = "The walrus. " * 40
    found = [i.keyword for i in interests(replace(article, comments=[shout, *article.comments]))]
    assert found.index("noise") < found.index("walrus")


def test_thanks_and_spam_are_no_interests(article):
    noise = [
        "Thanks for sharing, great post!",
        "Great article, many thanks.",
        "Congratulations on the blog. Nice work.",
        "Best casino bonus, click here http://spam.example/1",
        "http://a.example bonus http://b.example bonus http://c.example bonus",
        "加微信领取优惠券",
    ]
    result = interests(replace(article, comments=[*article.comments, *noise]), limit=50)
    assert {i.keyword for i in result} == {i.keyword for i in interests(article, limit=50)}


def test_sales_words_count_where_the_article_is_about_them():
    comment = "The casino pays no tax, see https://example.org/report"
    assert raised(Document("The town has a new casino.", comments=[comment]), "casino") == 1


@pytest.mark.parametrize(
    "comment",
    [
        "Ask zed.quux@example.com about the boiler.",
        "Ask zed.qüux＠example.com about the boiler.",
        "Ask zed [at] quux [dot] com about the boiler.",
        "Ask zed at quux dot com about the boiler.",
        "Ask zed(at)quux.com about the boiler.",
        "The boiler is at https://zed.example/quux for all to see.",
        "Ring +44 555 0100 777 about the boiler.",
        "Hi Zed,\n\nThe boiler broke.",
        "Thanks Zed, the boiler broke.",
        "@zed: the boiler broke, as @quux said.",
        "The boiler broke - Zed Quux",
        "The boiler broke\nZed Quux",
        "The boiler broke. Cheers, Zed",
        "The boiler broke\n\nBest regards,\nZed\nQuux Limited\n555 0100",
        "The boiler broke\r\n-- \r\nzed | quux limited",
        "The boiler broke\n\nZed Quux\nDirector, Quux Limited",
        "我家的 boiler 坏了，请联系zed@quux.cn谢谢",
        "@张三 我家的 boiler 坏了\n——张三",
    ],
)
@pytest.mark.parametrize("method", ["auto", "interestfinder"])
def test_names_and_addresses_are_not_shown(comment, method):
    result = interests(Document("We have a boiler.", comments=[comment]), method=method, limit=50)
    assert any("boiler" in interest.quote for interest in result)
    shown = " ".join(f"{interest.keyword} {interest.quote}" for interest in result).lower()
    assert not any(secret in shown for secret in ("zed", "uux", "555", "张三"))


def test_a_line_that_ends_several_comments_is_a_signature():
    comments = [f"The {thing} broke.\nproud owner of a walrus" for thing in ("fan", "pipe", "tap")]
    document = Document("Repairs.", comments=comments)
    assert (raised(document, "walrus"), raised(document, "pipe")) == (0, 1)


@pytest.mark.parametrize("comment", ["Try this:\nWalrus Oil", "Fine. Best, by far, is the walrus"])
def test_what_only_looks_like_a_signature_is_kept(comment):
    assert raised(Document("Animals.", comments=[comment]), "walrus") == 1


def test_a_long_sentence_is_cut_around_its_subject():
    comment = "and so " * 200 + "the walrus " + "and so " * 200
    [interest] = interests(Document("", comments=[comment]))
    assert "walrus" in interest.quote
    assert len(interest.quote) < 200
    assert interest.quote[0] == interest.quote[-1] == "…"
