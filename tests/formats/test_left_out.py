import pytest

from keywright import ReadReport, read
from keywright.errors import InputError
from keywright.records import UNSTATED


def test_unused_columns_are_named_and_the_header_is_shown(save):
    report = ReadReport()
    path = save("a.csv", "title,Story,blank\nTea,A long story,\n")
    assert [document.title for document in read(path, report=report)] == ["Tea"]
    [entry] = report.left_out
    assert (entry.kind, entry.count, entry.named) == ("column", 1, [f"'Story' in {path}"])
    [header] = report.headers
    understood = [(column.name, column.part, column.example) for column in header.columns]
    assert understood == [
        ("title", "title", "Tea"),
        ("Story", "", "A long story"),
        ("blank", "", ""),
    ]


def test_with_no_report_what_is_left_out_is_logged(save, caplog):
    files = {"a.txt": "Tea"} | {f"{number}.png": "x" for number in range(12)}
    assert len(list(read(save("site.zip", files)))) == 1
    [message] = caplog.messages
    assert message.startswith("12 files left out as not in a known format: ")
    assert message.endswith("site.zip/9.png; ….")


def left_out(path, **options):
    report = ReadReport()
    documents = list(read(path, report=report, **options))
    return documents, {(entry.kind, entry.why): entry.count for entry in report.left_out}


def test_rows_around_a_table_are_counted(save):
    table = "Our posts\nid,text,tags\n1,Tea,a\n2,,\nExported on 2 May,,\n"
    documents, counts = left_out(save("a.csv", table))
    assert [document.id for document in documents] == ["1", "2"]
    assert counts == {("row", "above the header"): 1, ("row", "holding no text"): 1}


def test_a_column_that_is_filled_only_late_is_named(save):
    _, counts = left_out(save("a.csv", "text,notes\n" + "x,\n" * 1200 + "y,late\n"))
    assert counts == {("column", "not used"): 1}


def test_keys_and_lists_of_json_are_named(save):
    posts = '[{"text": "a", "story": null, "category": ["x", "y"]}, {"text": "b", "story": "c"}]'
    path = save("a.json", f'{{"users": [{{"name": "n"}}], "posts": {posts}}}')
    assert {kind for kind, _ in left_out(path)[1]} == {"list", "key", "category name"}


def test_a_caller_corrects_the_columns_of_a_refused_table(save):
    path, report = save("a.csv", '"Story, long",Title2,Tags\nWords,T,a\n'), ReadReport()
    with pytest.raises(InputError):
        list(read(path, report=report))
    assert [column.part for column in report.headers[0].columns] == ["", "", "keywords"]
    [document] = read(path, columns={"Story, long": "text", "Tags": ""})
    assert (document.text, document.keywords) == ("Words", ())


def test_a_date_that_is_in_doubt_is_named(save):
    days = ["2024-03-09", "19/03/2024", "3/19/2024", "9.3.2024", "45360", "1709985600"]
    table = "text,date\n" + "".join(f"x,{day}\n" for day in [*days, "01/02/2024", "soon"])
    documents, counts = left_out(save("a.csv", table))
    ends = ["-03-09", "-03-19", "-03-19", "-03-09", "-03-09", "-03-09", ""]
    assert [document.date for document in documents] == [*(f"2024{end}" for end in ends), ""]
    assert counts == {("month", "ambiguous"): 1, ("date", "not understood"): 1}


def test_an_unknown_status_is_not_public_until_the_user_says(save):
    path = save("a.csv", "text,status\na,In print\nb,Published.\nc,\nd,scheduled\n")
    documents, counts = left_out(path)
    assert [document.published for document in documents] == [False, True, True, False]
    assert documents[2].published is UNSTATED
    assert counts == {("document", "not known to be public"): 1}
    assert left_out(path, public="in print")[0][0].published is True


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "---\ntitle: Tea\nstatus: In print\n---\nTea.\n"),
        ("a.xml", "<items><item><text>Tea.</text><status>In print</status></item></items>"),
        (
            "export.xml",
            '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item><title>Tea</title>'
            "<wp:status>in-print</wp:status></item></channel></rss>",
        ),
    ],
)
def test_the_user_can_name_a_public_status_in_every_format(save, name, content):
    path = save(name, content)
    assert [document.published for document in read(path)] == [False]
    assert [document.published for document in read(path, public="in print")] == [True]


def test_every_status_of_an_xml_item_counts_and_an_unknown_one_is_named(save):
    states = ("<status>published</status><visibility>private</visibility>", "<status>x1</status>")
    items = "".join(f"<item><text>Tea.</text>{state}</item>" for state in states)
    documents, counts = left_out(save("a.xml", f"<items>{items}</items>"))
    assert [document.published for document in documents] == [False, False]
    assert counts == {("document", "not known to be public"): 1}


def test_a_manuscript_that_awaits_approval_is_unpublished(save):
    path = save("a.csv", "正文,审核状态\n绿茶,审核通过\n红茶,待审核\n白茶,退稿\n")
    assert [document.published for document in left_out(path)[0]] == [True, False, False]


def test_tags_that_are_switched_off_are_no_keyword(save):
    [post], _ = left_out(save("a.jsonl", '{"text": "Green tea.", "tags": false}'))
    assert not post.keywords


@pytest.mark.parametrize(
    "foot",
    [
        "Total,,2",
        ",Grand total:,1.5",
        "合计,,2",
        "合 计：2篇,,",
        "共 2 条记录,,",
        "TOTAL,2 posts,9",
    ],
)
def test_a_row_of_totals_is_no_document(save, foot):
    table = f"title,text,year\nTotal,An oil company.,2020\nTotal recall,,1990\n{foot}\n"
    report = ReadReport()
    documents = list(read(save("a.csv", table), report=report))
    assert [each.title for each in documents] == ["Total", "Total recall"]
    [said] = map(str, report.left_out)
    assert said.startswith("1 row left out as holding only totals")
    assert "line 4" in said
