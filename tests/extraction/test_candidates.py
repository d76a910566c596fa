"""`candidates` and `shortest`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright import Document, KeywrightError, extract, extract_many, sample
from keywright.cli import main

SOLAR = "Solar panels are getting cheaper. A solar panel lasts decades in Paris, Texas."


def names(text, **options):
    return [word for word, _ in extract(text, **options)]


def test_only_candidates_that_the_text_has_are_given_as_they_were_spelt():
    wanted = ["wind", "Solar-Panel", "solar panels", "panel", "getting cheaper", "Paris, Texas"]
    result = extract(SOLAR, candidates=[*wanted, "cheaper a", "", None])
    assert result[0].keyword == "Solar-Panel"
    assert {each.keyword: [SOLAR[a:b] for a, b in each.spans] for each in result} == {
        "Solar-Panel": ["Solar panels", "solar panel"],
        "panel": ["panels", "panel"],
        "getting cheaper": ["getting cheaper"],
        "Paris, Texas": ["Paris, Texas"],
    }
    assert names(SOLAR, candidates=[]) == []


def test_a_candidate_scores_as_the_same_phrase_does_unasked():
    assert extract(SOLAR, candidates=["solar panel"])[0] == extract(SOLAR)[0]


def test_chinese_candidates_are_found_inside_words_and_in_either_script():
    text = "太阳能电池越来越便宜。太阳能电池可以用几十年。"
    assert set(names(text, candidates=["太陽能", "电池", "风能"])) == {"太陽能", "电池"}


def test_a_candidate_is_not_found_across_fields_or_in_what_is_excluded():
    document = Document("panel prices <b class='tea'>fall</b>", title="Solar")
    wanted = ["solar panel", "tea", "prices", "panel"]
    assert names(document, candidates=wanted, stop_words=["price"]) == ["panel"]


@pytest.mark.parametrize("method", ["auto", "textrank", "tfidf"])
@given(
    st.lists(st.sampled_from([SOLAR, "", "The.", "绿茶和红茶", "Die Häuser sind alt."]), max_size=4)
)
def test_any_batch_gives_what_each_text_gives_alone(method, texts):
    options = {"candidates": ["the", "decade", "茶", "alt", "are"], "method": method}
    results = list(extract_many(texts, **options | {"candidates": iter(options["candidates"])}))
    assert results == [extract(text, **options) for text in texts]
    assert all(0 <= score <= 1 for result in results for _, score in result)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_list_is_filled_with_phrases_of_the_length_asked_for(size):
    text = " ".join(document.text for document in sample.archive() if document.text.isascii())
    assert [len(name.split()) for name in names(text, shortest=size, longest=size)] == [size] * 10


@pytest.mark.parametrize(
    "options", [{"shortest": 0}, {"shortest": 5}, {"candidates": "tea"}, {"candidates": [["tea"]]}]
)
def test_wrong_options_are_refused(options):
    with pytest.raises(KeywrightError, match=next(iter(options))):
        extract(SOLAR, **options)


def test_on_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(SOLAR)
    (tmp_path / "b.txt").write_text("decades\nsolar panel\nwind farm\n")
    main(["extract", "a.txt", "--candidates", "b.txt", "--shortest", "2", "--format", "jsonl"])
    [entry] = json.loads(capsys.readouterr().out)["keywords"]
    assert entry["keyword"] == "solar panel"
