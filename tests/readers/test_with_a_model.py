import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from keywright import Document, Model, interests
from keywright.ranking import Ranker
from keywright.readers.site import Site


@pytest.mark.parametrize("method", ["auto", "interestfinder"])
def test_external_interests_are_related_and_not_in_the_thread(article, site, method):
    found = interests(article, external=site, method=method).external
    assert {"insulation", "thermostat", "boiler"} <= {interest.keyword for interest in found}
    assert not {"heat pump", "radiator", "gadget"} & {interest.keyword for interest in found}
    assert {interest.source for interest in found} == {"outside"}


def test_the_collections_staple_word_does_not_drift_in(site):
    found = interests("A telescope shows a galaxy.", external=site).external
    assert {interest.keyword for interest in found[:3]} <= {"eyepiece", "nebula", "tripod", "stars"}
    assert "gadget" not in [interest.keyword for interest in found]


@pytest.mark.parametrize(("option", "source"), [("model", "archive"), ("external", "outside")])
def test_further_reading_names_the_interest_that_led_to_it(article, site, option, source):
    result = interests(article, reading=3, **{option: site})
    assert len(result.reading) == 3
    for link in result.reading:
        post = site.document(link.id)
        assert link.id.startswith("heating")
        assert (link.title, link.url, link.source) == (post.title, post.url, source)
        assert link.interest in [i.keyword for i in (*result.keywords, *result.external)]
        assert link.interest.split()[-1] in " ".join((post.title, post.text, *post.comments))


def test_an_article_is_not_its_own_further_reading(archive, site):
    for article in (
        archive[0],
        replace(archive[0], id="", url=""),
        replace(archive[0], url="", text=archive[0].text + " More."),
    ):
        ids = [link.id for link in interests(article, model=site, external=site).reading]
        assert len(set(ids)) == len(ids) == 5
        assert archive[0].id not in ids


def test_further_reading_keeps_up_with_the_archive(own_site):
    def offered():
        return [link.id for link in interests("The walrus eats clams.", model=own_site).reading]

    assert offered() == []
    own_site.learn(Document("A walrus and its clams.", id="walrus", keywords=["sea"]))
    own_site.learn(
        Document("A draft on the walrus.", id="draft", keywords=["sea"], published=False)
    )
    assert offered() == ["walrus"]
    own_site.learn(Document("A walrus and its many clams.", id="walrus", keywords=["sea"]))
    assert offered() == ["walrus"]
    own_site.remove("walrus")
    assert offered() == []


def test_blocked_phrases_are_left_out(article, own_site):
    own_site.block("Heat Pumps", "boiler")
    result = interests(article, model=own_site, external=own_site, limit=3)
    assert len(result) == 3
    assert not {"heat pump", "boiler"} & {i.keyword for i in (*result.keywords, *result.external)}


def test_reactions_are_learned(site, article):
    def funny(document):
        return {r.name: r.score for r in interests(document, model=site).reactions}["Funny"]

    assert funny("Look at the sourdough. My oven and the yeast and flour.") > 0.5 > funny(article)
    assert interests(article).reactions == ()


def test_an_empty_model_changes_nothing(article, tmp_path):
    with Model.open(tmp_path, create=True) as model:
        result = interests(article, model=model, external=model)
    assert result.keywords == interests(article).keywords
    assert not [*result.external, *result.reading, *result.reactions]


def test_a_site_learns_what_its_readers_say_under_any_article(tmp_path):
    chance = random.Random(1)
    subjects = ["".join(word) + "ite" for word in product("bdgkl", "aou", "mnrst")]

    def thread(subject):
        words = [subject, "widget"] * 4
        openings = chance.sample(["My", "Our", "Your", "That", "This", "Each", "The", "No"], 8)
        comments = [f"{opening} {word}." for opening, word in zip(openings, words, strict=True)]
        return Document(f"The widget and the {subject}. A widget.", id=subject, comments=comments)

    with Model.open(tmp_path, create=True) as model:
        model.train(map(thread, subjects))
        with model.part("readers") as part:
            assert not np.array_equal(part.ranker.w1, Ranker.shipped("interests").w1)
        alone, fitted = (
            {i.keyword: i.score for i in interests(thread("zorbite"), model=m)}
            for m in (None, model)
        )
    assert fitted["widget"] < alone["widget"] / 2
    assert fitted["zorbite"] > 2 * fitted["widget"]


def test_the_stored_part_holds_no_words_of_comments(archive):
    signed = [replace(post, comments=[*post.comments, "Zebedee likes it."]) for post in archive]
    stored = b"".join(array.tobytes() for array in Site.fit(signed).to_arrays().values())
    assert b"ebedee" not in stored


@pytest.mark.parametrize("copies", [1, 40])
def test_a_text_that_shares_only_a_stray_word_gets_nothing(archive, tmp_path, copies):
    text = (
        "The striker scored twice in the second half, and the home team won the league match. "
        "The referee booked a defender for a tackle, and the fans took the saddle for a trophy."
    )
    with Model.open(tmp_path, create=True) as model:
        model.train(
            replace(post, id=f"{post.id}-{n}", url="", title=f"{post.title}, part {n}")
            for post in archive
            for n in range(copies)
        )
        result = interests(text, model=model, external=model)
        assert result.keywords
        assert not [*result.reading, *result.external]
        assert interests("My bicycle needs a new saddle and a tyre.", model=model).reading


def test_boilerplate_is_no_external_interest(archive, tmp_path):
    def framed(post):
        first, _, rest = post.text.partition(". ")
        footer = "Join us at the Grand Stove Tour in spring, and get our newsletter by post."
        return replace(post, text=f"{first}. Advertisement {rest} {footer}")

    with Model.open(tmp_path, create=True) as model:
        model.train(framed(post) if "heating" in post.id else post for post in archive)
        found = interests("A heat pump needs a radiator.", external=model).external
    shown = " ".join(interest.keyword for interest in found)
    assert "thermostat" in shown
    assert not [word for word in ("Advert", "Stove", "newsletter", "spring") if word in shown]


@pytest.mark.parametrize(("host", "shown"), [("www.ember-gazette.org", False), ("a.org", True)])
def test_the_outside_sites_own_name_is_no_external_interest(archive, tmp_path, host, shown):
    said = (
        "A fitter told Ember Gazette so.|Ask Ember Gazette why.|In May, Ember Gazette tried one.|"
        "Readers of Ember Gazette agree.|We at Ember Gazette froze.|Then Ember Gazette came by."
    )
    signed = [
        replace(post, text=f"{post.text} {line}", url=f"https://{host}/{post.id}")
        for post, line in zip(archive, said.split("|"), strict=False)
    ]
    with Model.open(tmp_path, create=True) as model:
        model.train([*signed, *archive[len(signed) :]])
        found = interests("A heat pump needs a radiator.", external=model).external
    assert found
    assert any("Gazette" in interest.keyword for interest in found) == shown


@pytest.mark.parametrize("method", ["auto", "interestfinder"])
def test_nothing_of_an_unpublished_document_is_shown(article, own_site, method):
    secrets = [
        Document(text, f"Heat pump zeppelin {n}", f"zeppelin-{n}", ["zeppelin"], comments=[text])
        for n, text in enumerate(
            ["A heat pump for the zeppelin makes noise.", "Our zeppelin has a heat pump radiator."]
        )
    ]

    def shown():
        return repr(interests(article, model=own_site, external=own_site, method=method))

    own_site.train(replace(secret, published=False) for secret in secrets)
    before = shown()
    assert "zeppelin" not in before
    published = own_site.learn(replace(secret, published=True) for secret in secrets)
    assert "zeppelin" in shown()
    own_site.undo(*(decision.number for decision in reversed(published)))
    assert "zeppelin" not in shown()
    own_site.train(replace(secret, published=True) for secret in secrets)
    hidden = own_site.learn(replace(secret, published=False) for secret in secrets)
    assert "zeppelin" not in shown()
    own_site.undo(*(decision.number for decision in reversed(hidden)))
    assert "zeppelin" in shown()
    own_site.learn(replace(secret, published=False, withdrawn=True) for secret in secrets)
    assert "zeppelin" not in shown()
