import random

import pytest

from keywright import Document
from keywright.records import Concept


def proposed(model, usual, rare, text="", others=()):
    common = [Document(f"text {n}", keywords=[usual, *others]) for n in range(3)]
    model.train([*common, Document(text or "text", keywords=[rare])])
    return [(p.keyword, p.into, p.cause) for p in model.propose_merges()]


@pytest.mark.parametrize(
    ("usual", "rare", "text", "cause"),
    [
        ("firewall", "Firewalls", "", "plural"),
        ("policy", "policies", "", "plural"),
        ("e-mail", "email", "", "punctuation"),
        ("网络安全", "網絡安全", "", "script"),
        ("optimization", "optimisation", "", "spelling"),
        ("color theory", "colour theory", "", "spelling"),
        ("café", "cafe", "", "spelling"),
        ("kubernetes", "kuberentes", "", "spelling"),
        ("machine learning", "ML", "", "abbreviation"),
        ("bill of materials", "bom", "Our bill of materials grew.", "abbreviation"),
        ("JavaScript", "JS", "We write JavaScript (JS) daily.", "abbreviation"),
        ("人工智能", "AI", "谈人工智能（AI）的未来", "abbreviation"),
        ("北京大学", "北大", "北京大学（简称北大）成立", "abbreviation"),
    ],
)
def test_one_keyword_written_in_two_ways(empty, usual, rare, text, cause):
    assert proposed(empty, usual, rare, text) == [(rare, usual, cause)]


@pytest.mark.parametrize(
    ("usual", "rare", "text"),
    [
        ("C++", "C", ""),
        ("C#", "C++", ""),
        ("universe", "university", ""),
        ("encryption", "decryption", ""),
        ("casting", "coating", ""),
        ("Windows 10", "Windows 11", ""),
        ("1-10", "110", ""),
        ("1990", "1990s", ""),
        ("Iran", "Iraq", ""),
        ("artificial reef technology", "art", "Modern art."),
        ("技术", "RFID", "射频识别技术（RFID）"),
    ],
)
def test_two_keywords_that_only_look_alike(empty, usual, rare, text):
    assert proposed(empty, usual, rare, text) == []


def test_ambiguous_initials_are_left_alone(empty):
    assert proposed(empty, "machine learning", "ML", others=["maximum likelihood"]) == []


def test_an_imported_concept_is_never_merged_away(empty):
    empty.train(vocabulary=[Concept(label, uri=f"urn:{label}") for label in ("cat", "art", "arts")])
    assert proposed(empty, "cats", "cat") == [("cats", "cat", "plural")]
    empty.merge("cats", into="cat")
    assert empty.propose_merges() == []


SUBJECTS = {
    "web": "browser closure promise callback script event module bundler JavaScript",
    "home": "office commute video meeting timezone colleague laptop desk calendar",
    "tea": "leaf kettle steep brew water cup aroma harvest oolong",
    "cluster": "container pod node ingress helm deployment replica service image",
    "garden": "tomato compost seedling soil watering mulch harvest greenhouse weed",
}


def tagged(model, **tags):
    """Twelve posts on each subject, which take its lists of keywords in turn."""
    rng = random.Random(0)
    model.add(
        Document(
            ", ".join(rng.sample(words.split(), 7)),
            id=f"{subject}-{n}",
            keywords=(given := tags.get(subject, [subject]))[n % len(given)].split("; "),
        )
        for subject, words in SUBJECTS.items()
        for n in range(12)
    )
    return [(p.keyword, p.into, p.cause) for p in model.propose_merges()]


@pytest.mark.parametrize(
    ("subject", "rare", "usual"),
    [
        ("web", "js", "javascript"),
        ("home", "remote", "remote work"),
        ("home", "远程", "远程办公"),
        ("cluster", "k8s", "Kubernetes"),
        ("cluster", "config", "configuration"),
    ],
)
def test_a_short_name_that_is_used_like_its_long_one(empty, subject, rare, usual):
    assert tagged(empty, **{subject: [rare, usual, usual]}) == [(rare, usual, "usage")]


def test_unlike_names_that_take_turns_on_one_subject(empty):
    assert tagged(empty, home=["telework", "home office"]) == [("telework", "home office", "usage")]


@pytest.mark.parametrize(
    "tags",
    [
        {"tea": ["java"], "web": ["javascript"]},
        {"cluster": ["remote"], "home": ["remote work"]},
        {"tea": ["tea; green tea"]},
        {"tea": ["tea; drinks"]},
        {"tea": ["tea", "tea", "green tea", "black tea"]},
        {"web": ["python", "python 3"] + ["web"] * 4},
    ],
)
def test_keywords_that_are_used_apart_or_together_are_two(empty, tags):
    assert tagged(empty, **tags) == []


def test_a_stray_long_name_joins_the_short_one_whose_posts_say_it(empty):
    texts = ["Remote work needs trust.", "Leading remote work teams.", "Pay for remote work."] * 2
    empty.add(Document(f"{text} Part {n}.", keywords=["remote"]) for n, text in enumerate(texts))
    empty.add(Document("A chat tool for remote teams.", keywords=["remote work"]))
    assert tagged(empty) == [("remote work", "remote", "usage")]


def test_one_post_is_enough_where_it_uses_the_long_name(empty):
    closures = Document("JavaScript closures capture variables.", keywords=["js"])
    empty.add([closures, Document("JavaScript has async functions.", keywords=["javascript"])])
    assert [(p.keyword, p.into) for p in empty.propose_merges()] == [("js", "javascript")]
