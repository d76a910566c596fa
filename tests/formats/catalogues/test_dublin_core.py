import csv
import io

import pytest
from lxml import etree

from keywright.errors import InputError
from keywright.formats import read
from keywright.records import Document

MARK = "<!--machine-made by Keywright-->"
DC = "http://purl.org/dc/elements/1.1/"
SIMPLE = f"""<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="{DC}">
  <dc:title>Tea</dc:title>
  <dc:subject>Paris, Texas</dc:subject>
  <dc:subject>leaf; soil</dc:subject>
  <dc:description>It grows.</dc:description>
  <dc:description>It grows.</dc:description>
  <dc:date>2024-03-05T10:00:00Z</dc:date>
  <dc:date>2021</dc:date>
  <dc:identifier>http://e.org/1</dc:identifier>
</o:dc>"""
VALUES = [
    ("title", "none", "Tea"),
    ("description", "provenance", "Submitted by ann@example.org"),
    ("description", "none", "With thanks to the funder."),
    ("description", "abstract", "It grows."),
    ("subject", "none", "Paris, Texas"),
    ("subject", "ddc", "641.3372"),
    ("subject", "other", "leaf; soil"),
    ("date", "accessioned", "2020-01-01T00:00:00Z"),
    ("date", "issued", "2021"),
    ("identifier", "uri", "http://e.org/1"),
]
TEA = Document(
    "It grows.",
    "Tea",
    "http://e.org/1",
    ["Paris, Texas", "leaf", "soil"],
    url="http://e.org/1",
    date="2021",
)


def dspace(root, name):
    lines = (f'<{name} element="{e}" qualifier="{q}">{text}</{name}>' for e, q, text in VALUES)
    return f"<{root}>{''.join(lines)}</{root}>"


def reply(*records):
    return f'<OAI-PMH xmlns="urn:oai"><ListRecords>{"".join(records)}</ListRecords></OAI-PMH>'


def record(metadata, id="http://e.org/1"):
    header = f"<header><identifier>{id}</identifier></header>"
    return f"<record>{header}<metadata>{metadata}</metadata></record>"


FORMS = {
    "alone": SIMPLE,
    "oai": reply(record(SIMPLE)),
    "dim": reply(record(dspace("dim", "field"))),
    "archive": dspace("dublin_core", "dcvalue"),
    "sru": "<searchRetrieveResponse><record><recordData>"
    + SIMPLE.replace(f' xmlns:dc="{DC}"', "")
    .replace("<dc:", "<@")
    .replace("</dc:", "</")
    .replace("<@", "<")
    + "</recordData></record></searchRetrieveResponse>",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_and_tagged(save, tag, form):
    path = save("a.xml", FORMS[form])
    assert list(read(path)) == [TEA]
    tag(path, ["R&D", "a; b", "Washington, D.C."])
    tag(path, ["pot"])
    assert list(read(path)) == [TEA]
    checked = save("b.xml", path.read_text("utf-8").replace(MARK, "", 2))
    assert next(read(checked)).keywords == [*TEA.keywords, "R&D", "Washington, D.C."]
    [added] = etree.parse(path).xpath("//*[text()='R&D']")
    assert added.tag == f"{{{DC}}}subject" or added.get("element") == "subject"


def test_a_deleted_record_is_withdrawn_and_another_format_is_named(load, caplog):
    deleted = '<record><header status="deleted"><identifier>oai:e:2</identifier></header></record>'
    tea, gone = load(
        "a.xml", reply(record(SIMPLE, "oai:e:1"), deleted, record("<mods/>", "oai:e:3"))
    )
    assert (tea.id, gone.id, gone.withdrawn) == ("oai:e:1", "oai:e:2", True)
    assert "1 record left out as not in MARC, ONIX or Dublin Core" in caplog.text


def test_a_servers_refusal_is_passed_on(refusal):
    assert "No such set" in refusal(
        "a.xml", '<OAI-PMH><error code="x">No such set</error></OAI-PMH>'
    )


def test_a_feeds_item_may_carry_dublin_core(load):
    [item] = load(
        "a.xml", f"<rss><item><title>Own</title><content>Text</content>{SIMPLE}</item></rss>"
    )
    assert (item.title, item.text) == ("Own", "Text")


def test_a_dspace_table_is_tagged_in_its_subject_column(save, tag, caplog):
    table = (
        "id,dc.title[en],dc.subject[],dc.subject[en],dc.description.abstract[en]\r\n"
        '1,Tea,,"Paris, Texas||leaf","Two\r\nlines"\r\n2,"The ""pot""",,,\r\n'
    )
    path = save("a.csv", table)
    tag(path, ["soil", '9" pots', "=1+1"])
    assert list(csv.reader(io.StringIO(path.read_bytes().decode(), newline="")))[1:] == [
        ["1", "Tea", "", 'Paris, Texas||leaf||soil||9" pots', "Two\r\nlines"],
        ["2", 'The "pot"', "", 'soil||9" pots', ""],
    ]
    assert caplog.text.count("cannot mark a keyword as a machine's") == 1
    with pytest.raises(InputError, match="Save a DSpace export as CSV"):
        tag(save("a.xlsx", "PK"), ["soil"])
    with pytest.raises(InputError, match="no place"):
        tag(save("b.csv", "title,tags\nTea,leaf"), ["soil"])


def test_a_real_reply(samples, save, tag):
    source = (samples / "catalogues/oai-listrecords.xml").read_bytes()
    documents = list(read(path := save("a.xml", source)))
    assert (len(documents), sum(each.withdrawn for each in documents)) == (81, 2)
    marked = etree.fromstring(source).iter(f"{{{DC}}}subject")
    words = {" ".join(word.lower().split()) for each in marked for word in each.text.split(";")}
    assert {word.lower() for each in documents for word in each.keywords} == words - {""}
    tag(path, ["茶"])
    added = f"<dc:subject>茶</dc:subject>{MARK}".encode()
    assert (path.read_bytes().count(added), path.read_bytes().replace(added, b"")) == (79, source)
