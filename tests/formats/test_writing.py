import csv
import io
import json
from dataclasses import dataclass, field

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from keywright.formats import as_record, read_bytes, replacing, write_results
from keywright.records import Document, Reason, Related, Result, Suggestion


@dataclass(slots=True)
class Interest(Suggestion):
    readers: int = 0


@dataclass(slots=True)
class Interests(Result):
    reactions: dict = field(default_factory=dict)


RESULTS = [
    Result("empty", []),
    Result("a", [Suggestion("=1+1", np.float32(0.5), np.array([[0, 4]]), known=False)], "C"),
    Interests("b", [Interest("防火墙", 0.25, readers=3)], reactions={"Funny": 0.5}),
]


def written(items, format):
    stream = io.BytesIO()
    write_results(items, stream, format)
    return stream.getvalue()


def test_json_lines_leave_out_only_what_is_optional():
    assert [json.loads(line) for line in written(RESULTS, "jsonl").splitlines()] == [
        {"id": "empty", "keywords": []},
        {
            "id": "a",
            "keywords": [{"keyword": "=1+1", "score": 0.5, "spans": [[0, 4]], "known": False}],
            "category": "C",
        },
        {
            "id": "b",
            "keywords": [{"keyword": "防火墙", "score": 0.25, "spans": [], "readers": 3}],
            "reactions": {"Funny": 0.5},
        },
    ]
    why = Reason(["w"], [Related("d", 1.0)])
    assert as_record(why) == {"words": ["w"], "documents": [{"id": "d", "score": 1.0}]}


def test_csv_opens_rightly_in_excel():
    content = written(RESULTS, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    empty, formula, chinese = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (empty["id"], empty["keyword"]) == ("empty", "")
    assert (formula["keyword"], formula["spans"], formula["known"]) == ("'=1+1", "0..4", "false")
    assert (chinese["keyword"], chinese["readers"]) == ("防火墙", "3")
    assert chinese["reactions"] == "Funny: 0.5"


def test_excel_holds_text_as_text():
    book = CalamineWorkbook.from_filelike(io.BytesIO(written(RESULTS, "xlsx")))
    header, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[header.index("keyword")] for row in rows] == ["", "=1+1", "防火墙"]
    assert rows[2][header.index("readers")] == 3


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_documents_come_back_as_they_were_written(format):
    document = Document(
        "- 茶\n\nTea", "T", "a", ["Paris, Texas"], ["b"], "C", ["x; y", "z\nw"], {"Funny": 2.0},
        "http://e.org", ["H"], False,
    )  # fmt: skip
    assert list(read_bytes(written([document], format), f"a.{format}")) == [document]


def test_a_file_is_replaced_whole_or_not_at_all(save, tmp_path):
    path = save("a.txt", "old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
    with replacing(path) as stream:
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)
