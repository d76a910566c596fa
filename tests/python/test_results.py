"""Results as dicts, pairs, frames and a notebook's tables."""

import json

import pytest
from lxml import html

import keywright
from keywright import KeywrightError, Result, Suggestion, sample, to_frame
from keywright.formats import json_line
from keywright.records import Reason, Related


@pytest.fixture(scope="module")
def results(trained):
    kimchi = sample.new_documents()[0]
    return {
        "extract": keywright.extract(kimchi),
        "suggest": trained.suggest(kimchi, explain=True),
        "interests": keywright.interests(kimchi, model=trained),
        "related": keywright.related(kimchi, trained),
        "overview": keywright.overview(model=trained),
    }


@pytest.mark.parametrize("job", ["extract", "suggest", "interests", "related", "overview"])
def test_every_result_has_every_shape(results, job):
    result, name = results[job], "related_id" if job == "related" else "keyword"
    assert json.loads(json.dumps(result.to_dict())) == json.loads(json_line(result))
    pairs = result.to_pairs()
    assert json.dumps(pairs).startswith('[["')
    for library in ("pandas", "polars"):
        frame = result.to_frame(library)
        assert list(zip(frame[name], frame["score"], strict=True)) == pairs
    rows = html.fromstring(result._repr_html_()).findall(".//table")[0].findall("tbody/tr")
    assert [row[0].text for row in rows] == [word for word, _ in pairs]


def test_a_suggestion_unpacks_as_a_pair(results):
    result = results["extract"]
    assert [(word, score) for word, score in result] == result.to_pairs()
    assert dict(result)[result[0].keyword] == result[0].score


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_of_many_says_where_each_came_from(library):
    found = [Suggestion("tea", 0.9, [(0, 3)]), Suggestion("rye", 0.5, uri="urn:rye")]
    frame = to_frame(iter([Result("a", []), Result("", found, "Food")]), library)
    assert {name: list(frame[name]) for name in frame.columns if name not in ("spans", "uri")} == {
        "position": [1, 1],
        "id": ["", ""],
        "rank": [1, 2],
        "keyword": ["tea", "rye"],
        "score": [0.9, 0.5],
        "category": ["Food", "Food"],
    }
    assert (list(frame["spans"][0][0]), frame["uri"][1]) == ([0, 3], "urn:rye")
    assert list(to_frame([], library).columns) == ["position", "id", "rank", "keyword", "score"]


def test_a_frame_needs_results_and_a_library():
    with pytest.raises(KeywrightError, match="not a result"):
        to_frame(["tea"])
    with pytest.raises(KeywrightError, match="pandas, polars"):
        to_frame([], "excel")


def test_text_stays_text_in_a_notebook():
    text = '<img src=x onerror="a"> & $1$'
    why = Reason([text], [Related("b", 0.5, text)])
    page = html.fromstring(
        Result(text, [Suggestion(text, 0.5, uri=text, why=why)], text)._repr_html_()
    )
    assert page.text_content().count(text) == 6
    assert page.find(".//img") is None


def test_a_long_list_is_cut_aloud_and_an_empty_one_says_so():
    assert "the first 30 of 99" in Result("", [Suggestion("a", 0.1)] * 99)._repr_html_()
    assert "Nothing was found" in Result("", [])._repr_html_()
