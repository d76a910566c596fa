"""Dicts, frames, series and missing values, wherever documents are taken."""

import sqlite3
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import keywright
from keywright import Document, KeywrightError, Model, ReadReport, read
from keywright.formats.given import as_collection, as_concepts, as_document, as_documents

SOLAR = "Solar panels are getting cheaper. A solar panel lasts decades."
FIREWALL = "A firewall checks each packet against its rules, and stops attackers at closed ports."
ROWS = [
    {"ID": 1, "Headline": "Sun", "Body": SOLAR, "Tags": "Paris, Texas; sun"},
    {"ID": None, "Headline": None, "Body": None, "Tags": None},
    {"ID": 3, "Headline": None, "Body": FIREWALL, "Tags": "Washington, D.C."},
]
DOCUMENTS = [
    Document(SOLAR, "Sun", "1", ["Paris, Texas", "sun"]),
    Document(),
    Document(FIREWALL, "", "3", ["Washington, D.C."]),
]
TABLES = {
    "dicts": lambda: ROWS,
    "stream": lambda: iter(ROWS),
    "columns": lambda: pd.DataFrame(ROWS).to_dict("list"),
    "pandas": lambda: pd.DataFrame(ROWS),
    "nullable": lambda: pd.DataFrame(ROWS).convert_dtypes(),
    "categorical": lambda: pd.DataFrame(ROWS).astype({"Tags": "category"}),
    "tuples": lambda: pd.DataFrame(ROWS).itertuples(index=False),
    "rows": lambda: (row for _, row in pd.DataFrame(ROWS).iterrows()),
    "polars": lambda: pl.DataFrame(ROWS),
    "lazy": lambda: pl.LazyFrame(ROWS),
    "structs": lambda: pl.Series(ROWS),
}


@pytest.mark.parametrize("table", TABLES)
def test_every_kind_of_table_gives_a_document_a_row(table):
    assert list(as_documents(TABLES[table]())) == DOCUMENTS


@pytest.mark.parametrize("kind", [list, tuple, pd.Series, pl.Series, partial(np.array, dtype="O")])
def test_a_missing_text_keeps_its_place(kind):
    results = list(keywright.extract_many(kind([SOLAR, None, FIREWALL])))
    assert results == [keywright.extract(SOLAR), keywright.extract(""), keywright.extract(FIREWALL)]


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_missing_values_are_blanks_everywhere(missing):
    record = {"text": "x", "id": missing, "tags": ["a", missing], "reactions": {"Sad": missing}}
    assert as_document(record) == Document("x", keywords=["a"])
    assert as_document(missing) == as_document(Document(missing, id=missing, keywords=missing))
    assert as_document(missing) == Document()


@pytest.mark.parametrize("job", ["extract", "suggest", "interests", "related"])
@pytest.mark.parametrize("table", ["dicts", "pandas", "polars"])
def test_the_jobs_take_the_same_inputs(trained, job, table):
    home, options = (trained, {}) if job == "suggest" else (keywright, {"model": trained})
    one, many = (partial(getattr(home, name), **options) for name in (job, f"{job}_many"))
    expected = list(map(one, DOCUMENTS))
    assert expected[2].to_pairs()
    assert list(many(TABLES[table]())) == list(map(one, ROWS)) == expected


def test_a_frame_is_understood_as_its_file_is(tmp_path):
    frame = pd.DataFrame(
        {
            "编号": [7, 8],
            "标题": ["绿茶", "红茶"],
            "摘要": ["杀青。", None],
            "正文": ["揉捻。", "发酵。"],
            "关键词": ["茶；浙江", None],
            "状态": ["已发布", "草稿"],
            "发布时间": pd.to_datetime(["2024-03-09 10:00", None]),
        }
    )
    frame.to_csv(tmp_path / "a.csv", index=False)
    assert list(as_documents(frame)) == list(read(tmp_path / "a.csv"))


@pytest.mark.parametrize("table", ["dicts", "pandas", "polars"])
def test_training_learning_and_an_overview(tmp_path, caplog, table):
    with Model.open(tmp_path / "model", create=True) as model:
        assert model.add(TABLES[table]()).added == 2
        assert "1 row left out as holding no text: position 1" in caplog.text
        model.learn(pd.DataFrame({"id": [3], "accepted": [np.array(["ports"])]}))
        model.learn({"id": 1, "rejected": ["sun"]})
        assert [list(model.document(id).keywords) for id in "13"] == [
            ["Paris, Texas"],
            ["Washington, D.C.", "ports"],
        ]
    assert keywright.overview(TABLES[table]()) == keywright.overview(DOCUMENTS[::2])


def test_a_row_for_each_keyword_is_one_document_to_train_on():
    frame = pd.DataFrame({"id": ["a"], "text": ["x"], "tags": [["b", "c"]]}).explode("tags")
    assert list(as_collection(frame)) == [Document("x", id="a", keywords=["b", "c"])]
    assert len(list(as_documents(frame))) == 2


@pytest.mark.parametrize(
    ("index", "ids"),
    [
        (pd.Index([5, 9]), ["", ""]),
        (pd.Index([5, 9], name="number"), ["5", "9"]),
        (pd.Index(["a", "b"]), ["a", "b"]),
        (pd.Index(["a", "a"], name="author"), ["", ""]),
        (pd.Index(["a", "b"], name="category"), ["", ""]),
        (pd.MultiIndex.from_tuples([(1, 2), (3, 4)]), ["", ""]),
    ],
)
def test_an_index_is_the_id_unless_it_is_something_else(index, ids):
    series = pd.Series(["x", "y"], index)
    for table in (series, series.to_frame(), series.to_frame("body")):
        assert [(d.id, d.text) for d in as_documents(table)] == list(zip(ids, "xy", strict=True))


def test_columns_can_be_named_and_unused_ones_are_counted(caplog):
    frame, report = pl.DataFrame({"story": ["x"], "cues": ["a b"], "price": [3]}), ReadReport()
    options = {"text_field": "story", "keywords_field": "cues", "separator": " "}
    for table in (frame, frame.to_dicts()):
        assert list(read(table, report=report, **options)) == [Document("x", keywords=["a", "b"])]
    assert [entry.named for entry in report.left_out] == [["'price' in the input"]] * 2
    list(as_documents(frame.rename({"story": "text"})))
    assert "2 columns left out as not used: 'cues'; 'price'" in caplog.text


def test_a_row_of_a_database():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = database.execute("SELECT 7 AS id, 'x' AS body")
    assert list(as_documents(rows)) == [Document("x", id="7")]
    database.close()


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (pd.DataFrame({"sku": [1], "story": ["x"]}), "among 'sku', 'story'.*text_field="),
        (pd.DataFrame([["x", "y"]], columns=["text", "text"]), "same name"),
        (pd.Series([1.5, 2.5]), "numbers, not texts"),
        (pl.DataFrame({"text": [b"x"]}), "position 0: 'text' must hold text"),
        ({"text": ["x"], "tags": ["a", "b"]}, "differ in length"),
        (["x", ("id", "text")], "position 1: a value of type tuple"),
    ],
)
def test_what_cannot_be_understood_is_refused(table, said):
    with pytest.raises(KeywrightError, match=said):
        list(keywright.extract_many(table))


@pytest.mark.parametrize("several", [["x"], pd.DataFrame(ROWS), pl.DataFrame(ROWS)])
def test_several_are_not_taken_for_one(several):
    with pytest.raises(KeywrightError, match="_many"):
        keywright.extract(several)


def test_a_vocabulary_in_a_frame():
    frame = pd.DataFrame({"label": ["tea", "rye"], "synonyms": [["cha", "chai, hot"], None]})
    for table in (frame, frame.to_dict("records")):
        found = [(each.label, list(each.synonyms)) for each in as_concepts(table)]
        assert found == [("tea", ["cha", "chai, hot"]), ("rye", [])]
    assert [each.label for each in as_concepts(pd.Series(["name", None]))] == ["name"]


@given(st.lists(st.none() | st.text(), max_size=5))
def test_texts_stay_as_they_are_so_that_spans_point_into_them(texts):
    for table in (pd.DataFrame({"text": texts}), pl.Series(texts, dtype=pl.String)):
        assert [each.text for each in as_documents(table)] == [text or "" for text in texts]


def test_no_frame_library_is_loaded_for_texts_and_dicts():
    code = """import sys
from keywright.formats.given import as_documents
list(as_documents(["x", {"text": "y"}, None]))
assert not {"narwhals", "pandas", "polars", "sklearn"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)
