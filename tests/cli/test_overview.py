import csv
import io
import json
from pathlib import Path

import lxml.html
import pytest
from python_calamine import CalamineWorkbook

from keywright.cli import main

HOSTILE = "<script>=1+1</script>"
CHAPTERS = {
    "1.1.md": f"# `{HOSTILE}`\n\nA compost heap needs air. Turn the compost heap, and wait.",
    "2.1.md": "# Water\n\nA rain barrel saves water. Keep the rain barrel covered.",
    "README.md": "# The Small Garden\n\nRead on.",
}


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KEYWRIGHT_MODEL", raising=False)
    Path("book").mkdir()
    for name, text in CHAPTERS.items():
        Path("book", name).write_text(text)


def shown(capfd, *options):
    assert not main(["overview", *options])
    return capfd.readouterr()


def test_the_table_names_chapters_and_what_is_left_out(capfd):
    lines = shown(capfd, "book").out.splitlines()
    assert lines[0] == "The Small Garden" and "Water" in lines
    assert "  rain barrel: Water" in lines
    assert lines[-1] == "1 section of front or back matter is left out: The Small Garden"


def test_the_first_json_line_is_a_result_for_the_whole(capfd):
    output = shown(capfd, "book", "--format", "jsonl", "--limit", "3")
    whole, *others = map(json.loads, output.out.splitlines())
    assert {k["keyword"] for k in whole["keywords"]} >= {"compost heap", "rain barrel"}
    assert whole["keywords"][0]["score"] == 1 and whole["keywords"][0]["spans"] == []
    assert [line["part"] for line in others] == ["chapter", "chapter", "index"]
    assert "front or back matter" in output.err


def test_tables_have_a_row_an_entry(capfd):
    rows = list(csv.DictReader(io.StringIO(shown(capfd, "book", "--format", "csv").out[1:])))
    assert {row["list"] for row in rows} == {"subjects", "chapter", "index"}
    shown(capfd, "book", "--output", "book.xlsx")
    workbook = CalamineWorkbook.from_path("book.xlsx")
    assert workbook.sheet_names == ["Subjects", "Chapters", "Draft index", "Notes"]
    assert workbook.get_sheet_by_name("Chapters", load_merged_cells=False).to_python()[1][:3] == [
        HOSTILE,
        1,
        "compost heap",
    ]


@pytest.mark.parametrize(("language", "heading"), [("en", "Draft index"), ("zh", "索引草稿")])
def test_the_report_stands_alone_and_text_stays_text(capfd, language, heading):
    shown(capfd, "book", "--output", "book.html", "--report-language", language)
    page = lxml.html.fromstring(Path("book.html").read_text(encoding="utf-8"))
    assert heading in page.xpath("//h2/text()") and page.xpath("//svg")
    assert HOSTILE in page.text_content()
    assert not page.xpath("//script | //link | //*[@src]")


def test_a_chinese_book_is_reported_in_chinese(capfd):
    Path("书.md").write_text(
        "# 数据库\n\n数据库用索引加快查询。\n\n# 路由\n\n路由把请求交给控制器。", "utf-8"
    )
    assert "索引草稿" in shown(capfd, "书.md").out


def test_with_no_input_it_is_the_models_archive(capfd):
    Path("old.jsonl").write_text('{"text": "Turn the compost heap.", "keywords": ["Soil"]}\n')
    main(["train", "old.jsonl", "--model", "house"])
    whole = shown(capfd, "--model", "house", "--format", "jsonl").out.splitlines()[0]
    assert json.loads(whole)["keywords"][0]["keyword"] == "Soil"


def test_with_neither_it_says_what_to_give(capfd):
    with pytest.raises(SystemExit):
        main(["overview"])
    assert "Give an INPUT, or a --model" in capfd.readouterr().err


def test_one_uncut_file_is_called_by_its_name_and_the_cure_is_told(capfd):
    Path("a.md").write_text("A rain barrel saves water. Keep the rain barrel covered.")
    out, err = shown(capfd, "a.md")
    assert "  rain barrel: a.md" in out.splitlines() and "--depth 2" in err


def test_the_house_keywords_come_in_the_label_language(capfd):
    Path("terms.csv").write_text("uri,label_en,label_de\nurn:x:1,rain barrel,Regentonne\n")
    assert not main(["train", "book", "--vocabulary", "terms.csv", "--model", "m"])
    assert "Regentonne" in shown(capfd, "book", "--model", "m", "--label-language", "de").out
    with pytest.raises(SystemExit):
        main(["overview", "book", "--model", "m", "--label-language", "fr"])
    assert "no labels in 'fr'" in capfd.readouterr().err


def test_a_script_that_cannot_be_read_is_reported_once(capfd, caplog):
    Path("book/3.1.md").write_text("# おちゃ\n\nこれはとてもおいしいおちゃですね。", "utf-8")
    main(["train", "book", "--model", "m"])
    caplog.clear()
    shown(capfd, "--model", "m")
    assert caplog.text.count("cannot cut Japanese") == 1
