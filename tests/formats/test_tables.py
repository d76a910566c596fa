import csv
import gzip
import io
import json
from dataclasses import replace

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from keywright.errors import InputError
from keywright.formats import as_record, decoding, read_bytes, to_document, write_results
from keywright.formats.keyword_lists import split_keywords
from keywright.records import Document

TEXT = "防火墙是网络安全的第一道防线。"
CLEAN = f"编号,标题,正文,关键词,分类\n1,防火墙,{TEXT},防火墙；网络安全,计算机\n"
FIREWALL = Document(TEXT, "防火墙", "1", ["防火墙", "网络安全"], category="计算机")


def workbook(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("gb18030"),
        CLEAN.encode("utf-16"),
        gzip.compress(CLEAN.encode()),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "文章清单\n\n" + CLEAN + ",,,,\n-,,,,\n",
        CLEAN + CLEAN.partition("\n")[0],
    ],
    ids=range(11),
)
def test_a_table_reads_the_same_however_it_was_saved(load, content):
    assert load("a.csv", content) == [FIREWALL]


@pytest.mark.parametrize(
    ("cell", "keywords"),
    [
        ("a, b,c", ["a", "b", "c"]),
        ("Washington, D.C.; Paris, Texas", ["Washington, D.C.", "Paris, Texas"]),
        ("Washington, D.C.", ["Washington, D.C."]),
        ("a | b", ["a", "b"]),
        ("甲、乙，丙,丁", ["甲", "乙", "丙", "丁"]),
        ("甲；乙；", ["甲", "乙"]),
        ("10,000 steps, tea (green, black)", ["10,000 steps", "tea (green, black)"]),
        ("['C++', \"it's\"]", ["C++", "it's"]),
        ("<python><c#>", ["python", "c#"]),
        ("http://a.org/1 http://a.org/2", ["http://a.org/1", "http://a.org/2"]),
        ("Tea; tea ;", ["Tea"]),
    ],
)
def test_keywords_in_a_cell(cell, keywords):
    assert split_keywords(cell) == keywords


def test_a_column_of_semicolons_keeps_a_lone_keyword_with_a_comma(load):
    documents = load("a.tsv", "text\ttags\nx\tLyon, France; tea\ny\tParis, Texas\n")
    assert documents[1].keywords == ["Paris, Texas"]


def test_usual_names_and_named_ones(load):
    table = "Title,Abstract,Body,Tag 1,Tag 2,Notes,Status\nT,A,<p>B &amp; C</p>,x,y,N,draft\n"
    [usual] = load("a.csv", table)
    assert (usual.text, usual.keywords, usual.published) == ("A\n\nB & C", ["x", "y"], False)
    [named] = load("a.csv", table, text_field="notes", keywords_field="Title")
    assert (named.text, named.keywords, named.title) == ("N", ["T"], "")


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("a.csv", "sku,price\n1,2\n", {}, ["line 1", "'price'", "--text-field"]),
        ("a.csv", "text,tags\nx,y\n", {"keywords_field": "tgs"}, ["'tgs'", "'tags'"]),
        ("a.csv", 'text,tags\nx,y\n"open,z\nmore,w\n', {}, ["line 3", "quotation"]),
        ("a.csv", "text,tags\nx,y,z\n", {}, ["line 2", "3 cells"]),
        ("a.jsonl", '{"text": "x"}\n{"text": \n', {}, ["line 2", "--skip-bad"]),
        ("a.jsonl", '{"text": "x", "keywords": {"a": 1}}', {}, ["line 1", "'keywords'"]),
        ("a.jsonl", '{"txet": "x"}', {}, ["'txet'"]),
        ("a.json", '[{"text": "x"},\n{"text": x}]', {}, ["line 2"]),
        ("a.json", '[{"text": "x"},\n{"text": "y"}', {}, ["line 2"]),
        ("a.json", '{"a": [{"text": "x"}], "b": [{"text": "y"}]}', {}, ["--item"]),
        ("a.json", "[" * 100_000, {}, ["nested"]),
        ("a.xlsx", "text", {}, ["not a workbook"]),
        ("a.csv", "text\nné\n", {"encoding": "ascii"}, ["line 2", "--encoding"]),
    ],
    ids=range(13),
)
def test_bad_tables_name_the_place_and_the_hint(refusal, name, content, options, words):
    message = refusal(name, content, **options)
    assert all(word in message for word in words), message


def test_bad_records_can_be_skipped_and_listed(load):
    bad = []
    documents = load("a.jsonl", '{"text": "a"}\noops\n7\n{"text": "b"}', on_bad=bad.append)
    assert [document.text for document in documents] == ["a", "b"]
    assert [error.place for error in bad] == ["line 2", "line 3"]


def test_rows_get_ids_from_their_content(load):
    first = load("a.csv", "text,tags\nsame,x\nsame,y\nother,z\n")
    second = load("b.csv", "text,tags\nother,new\n")
    assert len({document.id for document in first}) == 3
    assert second[0].id == first[2].id


@pytest.mark.parametrize(
    "content",
    [
        '[{"id": 1, "text": "x"}]',
        '{"id": 1,\n"text": "x"}',
        '{"data": {"posts": [{"id": 1, "body": "x"}], "users": [{"name": "n"}]}}',
        '{"1": {"text": "x"}}',
        '{"id": 1.0, "text": "x", "title": NaN}',
    ],
)
def test_json_layouts(load, content):
    assert load("a.json", content) == [Document("x", id="1")]


def test_json_text_is_kept_exactly_but_for_broken_surrogates(load):
    [document] = load("a.jsonl", '{"text": " <b>a</b>\u2028\\ud83d \\ud83d\\ude00 NaN"}')
    assert document.text == " <b>a</b>\u2028\ufffd 😀 NaN"


def test_an_object_is_validated():
    assert to_document({"text": "x", "tags": "a; b"}) == Document("x", keywords=["a", "b"])
    for record in (7, {"text": True}, {"text": "x", "reactions": {"a": -1}}, {"text": "\ud800"}):
        with pytest.raises(InputError):
            to_document(record)


def test_annif_corpora(load):
    uris = ["http://e.org/1", "http://e.org/2"]
    [row] = load("a.tsv", '"Open quote, text\t<http://e.org/1> http://e.org/2\n')
    assert (row.text, row.keywords) == ('"Open quote, text', uris)
    [row] = load("a.csv", f"document_id,text,subject_uris\nd,x,{' '.join(uris)}\n")
    assert (row.id, row.keywords) == ("d", uris)
    subjects = [{"uri": uris[0]}, {"uri": uris[1], "label": "tea"}]
    record = {"document_id": "d", "text": "x", "metadata": {"title": "T"}, "subjects": subjects}
    assert load("a.jsonl", json.dumps(record)) == [
        Document("x", "T", "d", [uris[0], "tea"], uris={"tea": uris[1]})
    ]
    [text] = load("a.zip", {"x.txt": "words", "x.tsv": "<http://e.org/1>\ttea\n<urn:2>\nmilk\n"})
    assert text.keywords == ["tea", "urn:2", "milk"]


def test_workbooks(load, refusal):
    rows = [["Our archive"], [], *csv.reader(CLEAN.splitlines())]
    rows[-1][0] = 1
    content = workbook(Notes=[["Description"], ["none"]], Posts=rows)
    assert load("a.xlsx", content) == [FIREWALL]
    assert load("a.xlsx", content, sheet="notes")[0].text == "none"
    assert "'Posts'" in refusal("a.xlsx", content, sheet="Pages")
    assert "stray" in refusal("a.xlsx", workbook(S={0: ["text"], 10**6: [None] * 999 + ["x"]}))


def test_an_encoding_may_show_itself_late_in_a_file(load):
    rows = "plain words\n" * (decoding.BLOCK // 12 + 9) + TEXT * 3
    assert load("a.txt", rows.encode("gb18030"))[0].text.endswith(TEXT)


TEXTS = st.text(st.sampled_from('ab 防,;"\t\n\\]}é'), max_size=12).map(lambda text: f"x{text}x")


@given(st.lists(TEXTS, min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_texts_survive_csv(texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [row.text for row in read_bytes(table.getvalue().encode(), "a.csv")] == texts


@given(st.lists(TEXTS, max_size=5), st.integers(4, 40))
def test_a_json_list_streams_across_any_block_boundary(texts, block):
    content = json.dumps([{"text": text, "n": [1.5, None]} for text in texts], indent=1).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK", block)
        assert [record.text for record in read_bytes(content, "a.json")] == texts


def test_spaces_part_chinese_keywords_only(load):
    cells = ["防火墙 网络安全\u3000端口", "北 京", "Python 编程", "green tea"]
    rows = load("a.csv", "正文,关键词\n" + "".join(f"x,{cell}\n" for cell in cells))
    assert [row.keywords for row in rows] == [
        ["防火墙", "网络安全", "端口"],
        *([c] for c in cells[1:]),
    ]


def test_a_row_for_each_keyword_is_one_document(load):
    rows = load("a.csv", "id,text,tag\n1,x,a\n1,x,b\n2,x,c\n2,y,d\n")
    assert [(row.id, row.keywords) for row in rows] == [
        ("1", ["a", "b"]),
        ("2", ["c"]),
        ("2", ["d"]),
    ]


@pytest.mark.parametrize("header", ["ID;Accepted;Added;Rejected", "编号;采纳;新增;拒绝"])
def test_the_columns_of_a_sheet_of_decisions(load, header):
    [row] = load("a.csv", f"{header}\n1;a;b;c\n", by_id=True)
    assert (row.keywords, row.rejected) == (["a", "b"], ["c"])


def test_the_date_on_which_a_paper_was_accepted_is_no_keyword(load):
    assert not load("a.csv", "title,accepted\nx,2020-01-02\n")[0].keywords
    assert load("a.csv", "id,tags,accepted\n1,a,2020-01-02\n", by_id=True)[0].keywords == ["a"]


def test_a_stray_zero_byte_does_not_hide_utf8(load):
    assert load("a.csv", "id,keywords,rejected\n1,冲泡; tea\0,绿茶\n", by_id=True)[0].rejected == [
        "绿茶"
    ]


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        (["R&amp;D, tea"], ["R&D", "tea"]),
        (["a; b", "c; d", "sun, wind, tide"], ["sun", "wind", "tide"]),
        (["a; b", "sun, wind"], ["sun", "wind"]),
        (["a; b", "Lyon, France"], ["Lyon, France"]),
        (["a; b", "Doe, Jane, 1900-1980"], ["Doe, Jane, 1900-1980"]),
        (["a; Lyon, France", "sun, wind, tide"], ["sun", "wind", "tide"]),
        (["a||b", "sun, wind; tide"], ["sun, wind; tide"]),
    ],
)
def test_a_column_shows_how_its_cells_are_split(load, cells, last):
    assert load("a.tsv", "text\ttags\n" + "".join(f"x\t{c}\n" for c in cells))[-1].keywords == last


def test_repeated_and_qualified_columns(load):
    [row] = load("a.csv", "Title,Subject,Subject,Subject 3,Chapter\nT,a,b,c,One\n")
    assert (row.keywords, row.headings) == (["a", "b", "c"], ["One"])
    names = "dc.title[],dc.title[en],dc.description.abstract[en],dc.description.provenance,"
    names += "dc.subject[en],dc.subject.lcsh,dc.date.issued"
    [row] = load("a.csv", f'{names}\n,T,A,Submitted by X,a||b,"Doe, Jane",2016\n')
    assert (row.title, row.text, row.date) == ("T", "A", "2016")
    assert row.keywords == ["a", "b", "Doe, Jane"]
    [row] = load("a.csv", "DC.Title,DC.DESCRIPTION.ABSTRACT,DC.Subject\nT,A,a||b\n")
    assert (row.title, row.text, row.keywords) == ("T", "A", ["a", "b"])


@pytest.mark.parametrize("later", ["plain", '"quoted, too"', '"two\nlines"'])
def test_an_open_quotation_costs_only_its_own_row(load, later):
    bad = []
    table = f'id,text,tags\n1,x,a\n2,"open,b\n3,y,c\n4,{later},d\n5,z,e\n'
    assert [row.id for row in load("a.csv", table, on_bad=bad.append)] == ["1", "3", "4", "5"]
    assert [error.place for error in bad] == ["line 3"]


def test_the_rest_of_a_broken_cell_is_not_taken_for_rows(load):
    bad = []
    table = 'id,text,tags\n1,"first\nsecond\nhe said "no" to it",a\n2,y,b\n'
    assert [row.id for row in load("a.csv", table, on_bad=bad.append)] == ["2"]
    assert bad[0].place == "line 2"


@pytest.mark.parametrize(
    ("record", "published", "withdrawn"),
    [
        ({"status": "publish", "post_password": "x"}, False, False),
        ({"status": "publish", "visibility": "members"}, False, False),
        ({"published": "2999-01-01"}, False, False),
        ({"published": "2001-01-01", "private": False}, True, False),
        ({"is_draft": 0}, True, False),
        ({"状态": "待审核"}, False, False),
        ({"status": "trash"}, False, True),
    ],
)
def test_what_a_record_says_of_being_public(record, published, withdrawn):
    document = to_document({"text": "x"} | record)
    assert (document.published, document.withdrawn) == (published, withdrawn)


def test_annifs_files_are_read_by_its_rules(load):
    rows = load("a.tsv", "Title\t\nBread\t<urn:a>\nHTML\t<urn:b>\n")
    assert [row.keywords for row in rows] == [[], ["urn:a"], ["urn:b"]]
    assert [row.text for row in rows] == ["Title", "Bread", "HTML"]
    [row] = load("a.csv", 'text,subject_uris,keywords\nx,"urn:a http://e.org/b,c",diary\n')
    assert row.keywords == ["urn:a", "http://e.org/b,c"]
    twins = [{"uri": f"urn:{n}", "label": "Mercury"} for n in (1, 2)]
    row = to_document({"text": "x", "metadata": {"keywords": "diary"}, "subjects": twins})
    assert (row.keywords, row.uris) == (["Mercury", "urn:2"], {"Mercury": "urn:1"})


def test_sheets_that_are_not_read_are_named_and_a_stray_cell_is_refused(load, refusal, caplog):
    load("a.xlsx", workbook(Notes=[["Ask Ann"]], Posts=[["id", "text"], [1, "x"]]))
    assert "1 sheet left out" in caplog.text and "'Notes'" in caplog.text
    assert "stray" in refusal("a.xlsx", workbook(S={0: ["text"], 10**6: [None] * 50 + ["x"]}))


@given(st.lists(TEXTS, max_size=4, min_size=1), st.integers(4, 40))
def test_a_wrapped_list_streams_with_what_other_programs_write(texts, block):
    posts = [{"text": f"{text} NaN \ud83d", "title": float("nan")} for text in texts]
    content = json.dumps({"site": {"n": [1], "posts": posts}, "end": 10**30}).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK", block)
        found = [record.text for record in read_bytes(content, "a.json")]
    assert found == [f"{text} NaN \ufffd" for text in texts]


PIECES = [
    "a",
    "茶",
    " ",
    "'",
    '"',
    "=",
    "-",
    ",",
    ";",
    "\n",
    "\r",
    "\t",
    "<b>",
    "</b>",
    "&amp;",
    "|",
]
ANY = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
LINE = ANY.map(lambda text: " ".join(f"{text} z".split()))


@settings(derandomize=True, max_examples=60)
@given(
    st.lists(st.tuples(ANY, LINE, st.lists(LINE, max_size=2, unique=True)), min_size=1, max_size=3),
    st.sampled_from(["csv", "xlsx"]),
)
def test_a_table_that_keywright_wrote_reads_back_whole(rows, ending):
    documents = [
        Document(text, title, f"d{n}", keywords, category=title, date="2024-03", published=False)
        for n, (text, title, keywords) in enumerate(rows)
    ]
    documents[0] = replace(documents[0], reactions={"a: b": 2}, uris={"a; b": "urn:a"})
    write_results(documents, written := io.BytesIO(), ending)
    back = read_bytes(written.getvalue(), f"a.{ending}")
    assert list(map(as_record, back)) == list(map(as_record, documents))


def test_the_columns_of_a_chinese_book_list_are_known(load):
    [book] = load("a.csv", "书名,内容提要,出版时间,是否删除\n茶经,讲茶。,2020年3月,是\n")
    assert (book.text, book.date, book.published) == ("讲茶。", "2020-03", False)
