import numpy as np
import pytest

from keywright import Document
from keywright.text import Tag, analyse, find_phrases
from keywright.text.display import spans, wordings


def phrases_of(document, longest=4):
    tokens = analyse([Document(document) if isinstance(document, str) else document])
    phrases = find_phrases(tokens, longest)
    every = np.arange(len(phrases.key))
    return dict(zip(wordings(tokens, phrases, every), spans(tokens, phrases, every), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They sell cheap solar panels.", {"cheap solar panels", "solar panels", "panels"}),
        ("It is the rule of law.", {"rule", "rule of law", "law"}),
        ("We gave end-of-life care.", {"end-of-life", "end-of-life care", "care"}),
        ("They saw Apollo 11 in 1969.", {"Apollo", "Apollo 11"}),
        ("It is an x.", set()),
        (f"It is the hash {'3f786850e3' * 6}.", {"hash"}),
    ],
)
def test_phrases_have_the_form_of_terms(text, expected):
    assert set(phrases_of(text)) == expected


def test_a_compound_counts_as_one_word():
    assert set(phrases_of("We gave end-of-life care.", longest=1)) == {"end-of-life", "care"}


def test_a_long_run_of_nouns_gives_every_stretch():
    assert len(phrases_of(" ".join(f"Item{number}" for number in range(20)))) == 20 + 19 + 18 + 17


def test_a_phrase_is_shown_without_the_capitals_of_its_place():
    document = Document("Wind farms grow. We like wind farms.", title="Wind Farms")
    assert phrases_of(document)["wind farms"] == ((0, 10), (25, 35))


def test_a_phrase_only_in_the_title_has_no_spans():
    assert phrases_of(Document("It works.", title="Photosynthesis")) == {"Photosynthesis": ()}


def test_a_compound_that_wraps_is_shown_on_one_line():
    assert "end-of-life care" in phrases_of("Many hospices in the region give end-of-\nlife care.")


def test_a_list_is_not_taken_for_wrapped_prose():
    assert "Copper Nickel" not in phrases_of("Copper\nNickel\nCobalt\n")


def test_totals_sum_over_each_phrase():
    tokens = analyse([Document("They sell solar panels.")])
    totals = find_phrases(tokens).totals(place=np.arange(4), nouns=tokens.has(Tag.NOUN))
    assert {name: total.tolist() for name, total in totals.items()} == (
        {"place": [5, 3], "nouns": [1, 1]}
    )


@pytest.mark.parametrize(
    "markup",
    [
        "http://zebra.example/zebra",
        "www.zebra.example",
        "zebra.keeper@zebra.example",
        '<img alt="zebra">',
        "<!-- zebra -->",
        "<script>zebra()</script>",
        "&zebra;",
        "\n~~~\nzebra\n~~~\n",
        "{% zebra %}",
        "\\zebra",
        "(Zebra brays)",
        "（掌声）",
    ],
)
def test_markup_gives_no_phrases(markup):
    assert set(phrases_of(f"It is a lion. {markup} It is a tiger.")) == {"lion", "tiger"}


def test_ordinary_brackets_are_prose():
    assert "zebra" in phrases_of("It is a horse (or a zebra) if x < 3.")
