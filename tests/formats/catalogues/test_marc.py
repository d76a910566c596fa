import datetime
import os
import random
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pymarc
import pytest

from keywright.errors import InputError
from keywright.formats import ReadReport, read, read_bytes
from keywright.records import Document, Suggestion

FAST = "http://id.worldcat.org/fast/1144120"
TEA = (
    "001 b1",
    "008 240305s2021    xxu           000 0 eng d",
    "245 10 $aTea :$ba history.$nPart 2,$pIndia /$cby Ann Lee.",
    "520    $aHow tea$bcame to Assam.",
    "520 4  $aMild peril.",
    "610 20 $aAssam Company.$bBoard.",
    "650  0 $aTea trade$zIndia$vCongresses.",
    "650  7 $aTea.$2fast$0(OCoLC)fst01144120",
    "651  0 $aWashington, D.C.",
    "653    $aleaf; soil$arain",
    "655  7 $aEssays.$2lcgft",
    "856 42 $uhttp://e.org/cover",
    "856 40 $uhttp://e.org/tea",
    "999    $alocal",
    "049    $aout of order",
)
GREEN = (
    "001 c1",
    "100    $a20240305d2021    em y0chiy0120    ea",
    "200 1  $a绿茶$e制作与品鉴$f张三著",
    "330    $a本书介绍绿茶的杀青和揉捻。",
    "606 0  $a绿茶$Alu cha$x加工$y中国",
    "607    $a浙江",
    "610 0  $a杀青$a揉捻",
    "690    $aTS272",
)
SUGGESTED = [
    Suggestion("Crème brûlée", 0.914, known=True, uri="http://zbw.eu/stw/descriptor/1"),
    Suggestion("Slopes", 0.8, known=True, uri="http://id.loc.gov/authorities/subjects/sh1"),
    Suggestion("红茶", 0.7, known=True),
    Suggestion("Ødegård & <Bros.>", 0.6, known=False),
]


def as_xml(record):
    return pymarc.record_to_xml(pymarc.Record(record, force_utf8=True), namespace=True).decode()


def test_marc_21(marc, load, caplog):
    assert load("a.mrc", marc(*TEA)) == [
        Document(
            "How tea came to Assam.",
            "Tea : a history. Part 2, India",
            "b1",
            [
                "Assam Company. Board",
                "Tea trade",
                "Tea",
                "Washington, D.C.",
                "leaf",
                "soil",
                "rain",
            ],
            url="http://e.org/tea",
            date="2021",
            uris={"Tea": FAST},
        )
    ]
    assert "2 subjects left out as only a subdivision of a heading" in caplog.text
    assert "'India'; 'Congresses' in record 1 (b1)" in caplog.text
    assert "'Essays'" in caplog.text


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("sets", ["0120", "50  "])
def test_cnmarc_whatever_encoding_it_claims(marc, load, encoding, sets):
    lines = [line.replace("0120", sets) for line in GREEN]
    keywords = ["绿茶", "浙江", "杀青", "揉捻"]
    assert load("a.iso", marc(*lines, leader="nam0 ", encoding=encoding)) == [
        Document("本书介绍绿茶的杀青和揉捻。", "绿茶: 制作与品鉴", "c1", keywords, date="2021")
    ]


@pytest.mark.parametrize(
    ("title", "leader", "encoding"),
    [
        ("Th\xe2e vert &#x2603;", "nam  ", "latin-1"),
        ("The\u0301 vert ☃", "nam a", "utf-8"),
        ("Thé vert ☃", "nam  ", "utf-8"),
    ],
    ids=["marc-8", "decomposed", "mislabelled"],
)
def test_encodings_of_marc_21(marc, load, title, leader, encoding):
    [record] = load("a.mrc", marc(f"245 00 $a{title}", leader=leader, encoding=encoding))
    assert record.title == "Thé vert ☃"


def test_an_encoding_that_cannot_be_told_is_asked_for(marc, load, refusal):
    record = marc("001 f1", "200 1  $aThé vert", leader="nam0 ", encoding="latin-1")
    assert "--encoding" in refusal("a.mrc", record)
    assert load("a.mrc", record, encoding="latin-1")[0].title == "Thé vert"


def test_a_title_in_its_own_script_leads(marc, load):
    record = marc("245 00 $6880-01$aLü cha", "880 00 $6245-01/(1$a绿茶 /", "880  7 $6650-00$a茶叶")
    assert [(each.title, each.keywords) for each in load("a.mrc", record)] == [("绿茶", ["茶叶"])]


@pytest.mark.parametrize("name", ["a.marc", "a.dat", "a.txt", "export", "a.001"])
def test_marc_is_known_under_any_name(marc, name):
    assert [each.id for each in read_bytes(marc(*TEA) + b"\r\n" + marc(*GREEN), name)] == [
        "b1",
        "c1",
    ]


@pytest.mark.parametrize(
    "wrapper",
    [
        "{}",
        "<collection><!-- <record> -->{}</collection>",
        "<s:searchRetrieveResponse xmlns:s='urn:s'><s:records><s:record><s:recordSchema/>"
        "<s:recordData>{}</s:recordData></s:record></s:records></s:searchRetrieveResponse>",
        "<searchRetrieveResponse><record><recordData><![CDATA[{}]]></recordData></record>"
        "</searchRetrieveResponse>",
        "<OAI-PMH><ListRecords><record><header><identifier>b1</identifier></header>"
        "<metadata>{}</metadata></record><resumptionToken/></ListRecords></OAI-PMH>",
    ],
    ids=["alone", "collection", "sru", "sru as text", "oai"],
)
def test_xml_gives_the_same_document(marc, load, wrapper):
    assert load("a.xml", wrapper.format(as_xml(marc(*TEA)))) == load("a.mrc", marc(*TEA))


def test_machine_made_subjects_are_not_keywords(marc, load, caplog):
    record = marc(
        "245 00 $aTea",
        "650  7 $aWholly$81\\p",
        "650  7 $aPartly$82.1\\p",
        "650  7 $aChecked$83\\p",
        "650  7 $aFinnish$7(dpenmw)AI",
        "650  7 $aLinked$84\\c",
        *(f"883 {made}  $8{made + 1}\\p$c1,000" for made in (0, 1, 2)),
    )
    assert load("a.mrc", record)[0].keywords == ["Checked", "Linked"]
    assert "3 subjects left out as machine-made" in caplog.text


def test_fields_and_schemes_can_be_chosen(marc, load, refusal):
    [record] = load("a.mrc", marc(*TEA), keywords_field="fast,655", category_field="999")
    assert (record.keywords, record.category) == (["Tea", "Essays"], "local")
    assert "'mesh'" in refusal("a.mrc", marc(*TEA), keywords_field="mesh")


def test_deleted_records_and_authorities(marc, load, caplog):
    [gone] = load(
        "a.mrc", marc(*TEA, leader="dam a") + marc("001 n1", "150    $aTea", leader="nz  a")
    )
    assert (gone.id, gone.withdrawn) == ("b1", True)
    assert "1 record left out as not bibliographic" in caplog.text


DAMAGE = {
    "length": lambda record: b"00100" + record[5:],
    "no number": lambda record: b"x" + record[1:],
    "directory": lambda record: record[:40] + b"9" + record[41:],
    "cut short": lambda record: record[:-30],
    "no terminator": lambda record: record[:-1],
    "bad byte": lambda record: record.replace(b"How", b"H\xffw"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_record_is_named_and_costs_no_other(marc, save, tag, damage):
    first, second, third = (marc(f"001 b{n}", *TEA[1:]) for n in (1, 2, 3))
    path, bad = save("a.mrc", first + DAMAGE[damage](second) + third), []
    assert [each.id for each in read(path, on_bad=bad.append)] == ["b1", "b3"]
    assert [error.place for error in bad] == ["record 2 (b2)"]
    tag(path, SUGGESTED)
    assert DAMAGE[damage](second) in path.read_bytes()
    assert path.read_bytes().count(b"Slopes") == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [("How", "R & D"), ("</record>", ""), ("How", "<![CDATA["), ("How", "<!--"), ("How", "\udcff")],
)
def test_malformed_xml_costs_only_its_record(marc, save, old, new):
    first, second, third = (as_xml(marc(f"001 b{n}", *TEA[1:])) for n in (1, 2, 3))
    text, bad = f"<collection>{first}\n{second.replace(old, new)}\n{third}</collection>", []
    path = save(
        "a.xml", b'<?xml version="1.0" encoding="UTF-8"?>' + text.encode(errors="surrogateescape")
    )
    assert [each.id for each in read(path, on_bad=bad.append)] == ["b1", "b3"]
    assert [error.place for error in bad] == ["record 2 (b2), line 2"]


def test_a_file_that_ends_between_records_is_not_taken_as_whole(marc, refusal):
    assert "cut short" in refusal("a.xml", "<collection>" + as_xml(marc(*TEA)))
    assert "no MARC record" in refusal("a.mrc", "Tea")


@pytest.mark.parametrize("name", ["a.mrc", "a.xml"])
def test_no_damage_to_one_record_crashes_or_reaches_the_others(marc, name):
    chance = random.Random(1)
    records = [marc(f"001 b{n}", *TEA[1:]) for n in (1, 2, 3)]
    if name == "a.xml":
        records = [as_xml(record).encode() for record in records]
        records[0], records[2] = (
            b"<?xml version='1.0' encoding='UTF-8'?><all>" + records[0],
            records[2] + b"</all>",
        )
    for _ in range(300):
        damaged = bytearray(records[1])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.choice([0, 1, 1, 40])] = chance.randbytes(chance.randint(0, 1))
        content, bad, report = records[0] + damaged + records[2], [], ReadReport()
        found = list(read_bytes(content, name, on_bad=bad.append, report=report))
        assert (found[0].id, found[-1].id) == ("b1", "b3")
        assert len(found) == 3 or bad or "record" in [entry.kind for entry in report.left_out]


PEAK = """import re, sys, keywright
print(sum(1 for _ in keywright.read(sys.argv[1])))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""


@pytest.mark.skipif(sys.platform != "linux", reason="asks Linux for the process's peak memory")
@pytest.mark.parametrize("name", ["a.mrc", "a.xml"])
def test_memory_does_not_grow_with_the_file(marc, save, name):
    record = marc(*TEA[:4], "500    $a" + "note " * 1900)

    def peak(count):
        xml = f"<collection>{as_xml(record) * count}</collection>"
        path = save(name, record * count if name == "a.mrc" else xml)
        found, kilobytes = subprocess.check_output([sys.executable, "-c", PEAK, path]).split()
        assert int(found) == count
        return int(kilobytes)

    assert peak(3000) < 1.15 * peak(600)


def fields(dump):
    return [line for line in unicodedata.normalize("NFC", dump).splitlines() if line[3:4] == " "]


@pytest.mark.parametrize("form", ["utf-8", "marc-8", "xml"])
def test_tagged_marc_21_as_yaz_reads_it(marc, save, tag, yaz, form):
    record = marc(*TEA, "883 2  $81\\p", leader="nam  " if form == "marc-8" else "nam a")
    path = save("a.xml", as_xml(record)) if form == "xml" else save("a.mrc", record)
    options = {"xml": ["-i", "marcxml"], "marc-8": ["-f", "marc8", "-t", "utf8"]}.get(form, [])
    before, documents = fields(yaz(path, *options)), list(read(path))
    tag(path, [*SUGGESTED, Suggestion("tea", 0.5)])
    after, today = fields(yaz(path, *options)), datetime.date.today().strftime("%Y%m%d")
    assert [line for line in after if line in before] == before
    assert [line for line in after if line not in before] == [
        "650  7 $8 2\\p $a Crème brûlée $2 stw $0 http://zbw.eu/stw/descriptor/1",
        "650  0 $8 3\\p $a Slopes $0 http://id.loc.gov/authorities/subjects/sh1",
        "650  4 $8 4\\p $a 红茶",
        "653    $8 5\\p $a Ødegård & <Bros.>",
        *(
            f"883 0  $8 {number}\\p $a Keywright $c {score} $d {today}"
            for number, score in enumerate(["0.91", "0.80", "0.70", "0.60"], 2)
        ),
    ]
    assert list(read(path)) == documents


def test_tagged_cnmarc_stays_in_gbk(marc, save, tag, yaz):
    path = save("a.iso", marc(*GREEN, leader="nam0 ", encoding="gbk"))
    before, documents = fields(yaz(path, "-f", "gbk", "-t", "utf8")), list(read(path))
    report = tag(path, [SUGGESTED[2], Suggestion("白茶", 0.6, known=False), Suggestion("🍵", 0.5)])
    after = fields(yaz(path, "-f", "gbk", "-t", "utf8"))
    assert [line for line in after if line in before] == before
    subject, term, note, _ = [line for line in after if line not in before]
    assert (subject, term) == ("606    $a 红茶", "610 0  $a 白茶")
    assert note.startswith("830    $a Machine-made subject (Keywright, confidence 0.70, 20")
    assert (list(read(path)), path.read_bytes()[5:10]) == (documents, b"nam0 ")
    assert [entry.count for entry in report.left_out] == [1]


def test_a_heading_is_written_as_the_files_cataloguers_write_it(marc, save, tag, yaz):
    path = save("a.mrc", marc(*TEA) + marc("001 b2", "245 00 $aCoffee"))
    known = [
        Suggestion(name, 0.9, known=True)
        for name in ("Washington, D.C.", "Assam Company. Board", "India")
    ]
    tag(path, known)
    assert fields(yaz(path))[-6:-3] == [
        "610 20 $8 2\\p $a Assam Company. $b Board.",
        "651  0 $8 1\\p $a Washington, D.C.",
        "651  0 $8 3\\p $a India",
    ]


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ("mesh", "650  2 $8 1\\p $a 红茶"),
        ("cct", "650  7 $8 1\\p $a 红茶 $2 cct"),
        ("653", "653    $8 1\\p $a 红茶"),
    ],
)
def test_the_scheme_or_the_field_can_be_named(marc, save, tag, yaz, asked, field):
    path = save("a.mrc", marc("245 00 $aTea"))
    tag(path, SUGGESTED[2:3], keywords_field=asked)
    assert fields(yaz(path))[1] == field


def test_irregular_fields_stay_byte_for_byte(marc, save, tag, caplog):
    record = marc("001 b1", "007 BK", "008 中文图书/1", "009 0\x1f\x1faNote", "245 00 $aTea")
    for stand_in, local in ((b"007", b"FMT"), (b"008", b"SYS"), (b"009", b"500")):
        at = record.index(stand_in + b"00", 36)
        record = record[:at] + local + record[at + 3 :]
    tag(path := save("a.mrc", record), SUGGESTED[2:3])
    after = path.read_bytes()
    assert set(record.split(b"\x1e")[1:]) < set(after.split(b"\x1e")[1:])
    assert all(local in after.partition(b"\x1e")[0] for local in (b"FMT", b"SYS", b"500"))
    assert not caplog.text


def test_a_file_too_large_to_tag_is_refused_with_the_way_to_cut_it(marc, save, tag):
    os.truncate(path := save("a.mrc", marc(*TEA)), 300_000_000)
    with pytest.raises(InputError, match=r"300 MB, and `tag` takes 256 at most.*yaz-marcdump"):
        tag(path, SUGGESTED)


def test_a_record_that_is_full_stays_as_it_is(marc, save, tag):
    record = marc("245 00 $aTea", *["500    $a" + "x" * 9970] * 10)
    report = tag(path := save("a.mrc", record), SUGGESTED)
    assert path.read_bytes() == record
    assert "too long" in str(report.left_out[0])


def test_the_same_records_in_three_forms(samples):
    names = ("gpo-nist-utf8.mrc", "gpo-nist-marc8.mrc", "gpo-nist.xml")
    utf8, marc8, xml = (list(read(samples / "catalogues" / name)) for name in names)
    assert len(utf8) == 79
    differing = [a.id for a, b, c in zip(utf8, marc8, xml, strict=True) if not a == b == c]
    assert len(differing) <= 6  # Their publisher's own conversion garbled these.
    bare = [[replace(each, title="", text="") for each in form] for form in (utf8, marc8, xml)]
    assert bare[0] == bare[1] == bare[2]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("gpo-diacritics-utf8.mrc", "gpo-diacritics-marc8.mrc", 32),
        ("cnmarc-sru-utf8.xml", "cnmarc-gbk.iso", 10),
    ],
)
def test_the_same_records_in_two_encodings(samples, one, other, count):
    documents = list(read(samples / "catalogues" / one))
    assert len(documents) == count
    assert documents == list(read(samples / "catalogues" / other))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("gpo-databases-utf8.mrc", ""),
        ("gpo-nist-marc8.mrc", "-f marc8 -t utf8"),
        ("gpo-nist.xml", "-i marcxml"),
        ("hbz-883.xml", "-i marcxml"),
        ("cnmarc-gbk.iso", "-f gbk -t utf8"),
    ],
)
def test_real_records_keep_every_field(samples, save, tag, yaz, name, options):
    path = save(name, (samples / "catalogues" / name).read_bytes())
    before, documents = fields(yaz(path, *options.split())), list(read(path))
    tag(path, SUGGESTED[2:3])
    after = fields(yaz(path, *options.split()))
    assert [line for line in after if "红茶" not in line and "Keywright" not in line] == before
    assert len(after) == len(before) + 2 * len(documents)
    assert list(read(path)) == documents


def test_from_a_catalogue_to_tagged_records_and_items(marc, save, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "keywright", *arguments, "--model", tmp_path / "model"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    new = save("new.dat", marc("001 n1", "245 00 $aTea, and how tea came to Assam."))
    run("train", save("old.mrc", marc(*TEA)))
    assert f'uri="{FAST}">Tea</keyword>'.encode() in run("suggest", new, "--format", "xml")
    run("tag", new, "--closed", "--threshold", "0", "--limit", "9", "--write")
    subjects = pymarc.Record(new.read_bytes()).get_fields("650")
    assert ("Tea", "fast", FAST) in [(each["a"], each.get("2"), each.get("0")) for each in subjects]
    assert not next(read(new)).keywords
