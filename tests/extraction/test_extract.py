import gzip
import json
import math
from itertools import islice

import pytest

from keywright import Document, KeywrightError, Model, extract, extract_many
from keywright.text import variant_keys

TEXT = (
    "Solar power is growing fast. Solar farms need land, and solar subsidies anger farmers. "
    "Solar power competes with offshore wind turbines. Solar farms use battery storage."
)


def keywords(text=TEXT, **options):
    return [suggestion.keyword for suggestion in extract(text, **options)]


def test_a_result_carries_the_id_and_spans_of_the_text():
    result = extract(Document("We fit solar panels.", title="Solar panels", id="a1"))
    assert (result.id, result[0].keyword, result[0].spans) == ("a1", "solar panels", ((7, 19),))


def test_limit_and_threshold_cut_the_same_list():
    result = extract(TEXT)
    assert keywords(limit=3) == keywords()[:3]
    assert keywords(threshold=(result[1].score + result[2].score) / 2) == keywords()[:2]
    assert len(keywords(limit=10**12)) >= len(result)


def test_longest_counts_words():
    assert "offshore wind turbines" in keywords()
    assert max(len(keyword.split()) for keyword in keywords(longest=2)) == 2


@pytest.mark.parametrize("method", ["textrank", "tfidf"])
def test_the_baselines_rank_phrases_too(method):
    result = extract(TEXT, method=method)
    assert "solar" in " ".join(suggestion.keyword.lower() for suggestion in result[:2])
    assert 1 >= result[0].score > result[-1].score > 0


def test_tfidf_is_count_times_idf():
    def weight(text):
        score = extract(text, method="tfidf")[0].score
        return score / (1 - score)

    assert weight("Zinc. Zinc. Zinc.") == pytest.approx(3 * weight("Zinc."), rel=1e-3)
    assert weight("Zinc.") > weight("Water.")


def test_diversity_makes_room_for_other_words():
    def solar(diversity):
        return sum("solar" in word.lower() for word in keywords(limit=4, diversity=diversity))

    assert solar(0) > 1
    assert solar(1) == 1
    scores = [suggestion.score for suggestion in extract(TEXT, diversity=0.5)]
    assert scores == sorted(scores, reverse=True)


def test_stop_words_are_kept_out_in_any_form():
    found = " ".join(keywords(stop_words=["FARM", "wind turbine"])).lower()
    assert "solar power" in found
    assert "farms" not in found
    assert "wind" not in found


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("We read War and Peace at school. War and Peace is long.", "War and Peace"),
        ("The router speaks TCP/IP to the server.", "TCP/IP"),
        ("我们研究煤与瓦斯突出的预测方法。", "煤与瓦斯突出"),
        ("这种遥操作系统很可靠。", "遥操作"),
    ],
)
def test_terms_stay_whole(text, term):
    assert not any(term in keyword for keyword in keywords(text) if keyword != "遥操作系统")
    found = keywords(text, terms=[term])
    assert any(term in keyword for keyword in found)
    assert not [keyword for keyword in found if keyword in term and keyword != term]


def test_an_archive_tells_which_words_are_common(tmp_path):
    text = "It has zinc and water."
    with Model.open(tmp_path / "model", create=True) as model:
        model.train(Document(f"Zinc report {number}", id=str(number)) for number in range(200))
        assert keywords(text, method="tfidf") == ["zinc", "water"]
        assert keywords(text, method="tfidf", model=model) == ["water", "zinc"]
        scores = [{s.keyword: s.score for s in extract(text, model=m)} for m in (None, model)]
    assert scores[1]["zinc"] < scores[0]["zinc"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Die künstliche Intelligenz verändert den Arbeitsmarkt. Maschinelles Lernen ersetzt "
            "viele Berufe, doch künstliche Intelligenz schafft auch neue.",
            {"künstliche Intelligenz", "Maschinelles Lernen"},
        ),
        (
            "Les panneaux solaires produisent de l'électricité. Le prix des panneaux solaires a "
            "baissé, et la transition énergétique avance rapidement.",
            {"panneaux solaires", "transition énergétique"},
        ),
        (
            "Los paneles solares producen electricidad. El gobierno impulsa los paneles solares "
            "porque el cambio climático preocupa a los agricultores.",
            {"paneles solares", "cambio climático"},
        ),
        (
            "O governo quer proteger a floresta amazônica. As mudanças climáticas afetam a "
            "floresta amazônica e não poupam ninguém.",
            {"floresta amazônica", "mudanças climáticas"},
        ),
    ],
)
def test_other_languages_give_whole_phrases(text, wanted):
    assert wanted <= set(keywords(text, limit=4))


def test_traditional_and_simplified_chinese_are_one_entry():
    (only,) = extract("防火牆。防火墙。")
    assert (only.keyword, only.spans) == ("防火牆", ((0, 3), (4, 7)))


@pytest.mark.parametrize(
    "text", ["これは太陽電池についての文章です。", "แผงโซลาร์มีราคาถูกลง", "태양광 패널이 저렴해졌다"]
)
def test_a_script_that_cannot_be_cut_gets_a_message_and_no_garbage(text, caplog):
    results = list(extract_many([Document(text, id="asia"), TEXT]))
    assert [len(result) > 0 for result in results] == [False, True]
    assert "No keyphrases for 'asia': Keywright cannot cut" in caplog.text


def test_chinese_may_quote_japanese(caplog):
    assert "动画电影" in keywords("这部动画电影的原名是となりの，它讲述两姐妹在乡村的生活。")
    assert "cannot cut" not in caplog.text


@pytest.mark.parametrize(
    "options",
    [
        {"limit": 0},
        {"threshold": math.nan},
        {"method": "yake"},
        {"language": "xx"},
        {"diversity": 2},
        {"longest": 0},
        {"stop_words": "solar"},
        {"terms": "solar power"},
    ],
)
def test_a_bad_option_is_refused_before_any_work(options):
    with pytest.raises(KeywrightError, match=next(iter(options))):
        extract_many([], **options)


def test_one_text_given_for_many_is_one_document():
    assert list(extract_many(TEXT)) == [extract(TEXT)]


@pytest.mark.parametrize(("name", "floor"), [("inspec", 0.4), ("csl-zh", 0.25)])
def test_the_shipped_weights_fit_the_text_layer(corpora, name, floor):
    """A change to words, tags or features without a refit shows here."""
    with gzip.open(corpora / name / "test.jsonl.gz") as lines:
        rows = [json.loads(line) for line in islice(lines, 500)]
    hits = total = 0
    results = extract_many(Document(row["text"], row["title"]) for row in rows)
    for row, result in zip(rows, results, strict=True):
        found = variant_keys([suggestion.keyword for suggestion in result])
        hits += len(set(found) & set(variant_keys(row["keywords"])))
        total += 10 + len(row["keywords"])
    assert 2 * hits / total > floor
