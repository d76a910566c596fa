import json
import subprocess
import tempfile
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from keywright.errors import InputError
from keywright.formats import ReadOptions, read
from keywright.formats.report import ReadReport
from keywright.formats.writeback import save as save_all
from keywright.formats.writeback import taggable_files
from keywright.formats.writeback.edits import insertion


def change_of(path, keywords, names=None, report=None, **options):
    def current(keyword):
        return (names or {}).get(keyword, keyword)

    for file in taggable_files([str(path)], ReadOptions(**options), report):
        if isinstance(file, InputError):
            raise file
        return file.with_keywords([keywords] * len(file.documents), current)
    return None


def tagged(path, keywords=("x", "茶"), names=None, **options):
    """The file's content after tagging. A second run must find nothing to do."""
    if change := change_of(path, keywords, names, **options):
        save_all([change])
    assert change_of(path, keywords, names, **options) is None
    return path.read_bytes()


def before_and_after(marked):
    """What is to be added stands between « and », and what is to go between ‹ and ›."""

    def without(text, opening, closing):
        return "".join(piece.rpartition(closing)[2] for piece in text.split(opening))

    before, after = without(marked, "«", "»"), without(marked, "‹", "›")
    return tuple(text.translate(dict.fromkeys(map(ord, "«»‹›"))) for text in (before, after))


JATS = "<article><front><article-meta>{}</article-meta></front></article>"
YAML = [
    ("tags: [a,b] # c", "tags: [a,b,x,茶] # c"),
    ("tags: [a, X, ]", "tags: [a, X, 茶, ]"),
    ('tags: ["a"]', 'tags: ["a", "x", "茶"]'),
    ("tags: [\n  a,\n  b\n]", "tags: [\n  a,\n  b,\n  x,\n  茶\n]"),
    ("tags:\n  - a # c\nz: 1", "tags:\n  - a # c\n  - x\n  - 茶\nz: 1"),
    ("Keywords:\n- 'a'", "Keywords:\n- 'a'\n- 'x'\n- '茶'"),
    ("tags: []", "tags: [x, 茶]"),
    ("tags:\nz: 1", "tags: [x, 茶]\nz: 1"),
    ("tags: ~", "tags: [x, 茶]"),
    ("tags: a b", "tags: [a b, x, 茶]"),
    ('tags: "a, b"', 'tags: "a, b, x, 茶"'),
    ("title: 😀  # c", "title: 😀  # c\ntags: [x, 茶]"),
]
TOML = [
    ("tags = ['a',\"b]\"] # c", 'tags = [\'a\',"b]","x","茶"] # c'),
    ("tags = []", 'tags = ["x", "茶"]'),
    ("a = 1\n\n[extra]\nb = 2", 'a = 1\ntags = ["x", "茶"]\n\n[extra]\nb = 2'),
    ('[taxonomies]\ntags = [\n  "a",\n]', '[taxonomies]\ntags = [\n  "a",\n  "x",\n  "茶",\n]'),
]
POSTS = [("---", *case) for case in YAML] + [("+++", *case) for case in TOML]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize(("fence", "before", "after"), POSTS)
def test_front_matter_keeps_its_style(save, fence, before, after, encoding, newline):
    def post(matter):
        return f"{fence}\n{matter}\n{fence}\n\nText  \n".replace("\n", newline).encode(encoding)

    assert tagged(save("a.md", post(before))) == post(after)


HEADERS = [
    '{\n  "tags": [\n    "a"«,\n    "x",\n    "茶"»\n  ]\n}\n',
    '{\n\t"title": "}"«,\n\t"tags": ["x", "茶"]»\n}\n',
    '---json\n{«"tags": ["x", "茶"]»}\n---\n',
    ';;;\n"title": "T"«,\n"tags": ["x", "茶"]»\n;;;\n',
    '"tags": ‹"a"›«["a", "x", "茶"]»\n;;;\n',
    "title: T\n«tags: [x, 茶]\n»---\n",
    "tags:\n\t- a«\n\t- x\n\t- 茶»\n---\n",
    "Title: T\nTags: a; b, c«; x; 茶»\nStatus: draft\n\n",
    "Title: T\nTags:« x, 茶»\n\n",
    "Title: T\nSummary: One\n    two«\nTags: x, 茶»\n\n",
    "---\nbase: &b\n  tags: [a]\n<<: *b\n«tags: [a, x, 茶]\n»---\n",
    "---\nseries: &s [a]\ntags: ‹*s›«[a, x, 茶]»\n---\n",
    "---\n{title: T«, tags: [x, 茶]»}\n---\n",
    "---\ntags:\n- label: A\n  permalink: /a«\n- x\n- 茶»\n\n# end\n---\n",
    "---\ntaxonomies:\n  series: [a]«\n  tags: [x, 茶]»\nz: 1\n---\n",
    '+++\na = """\n[b]\ntags = 1""" # c«\ntags = ["x", "茶"]»\n[ menu."a b" ]\n+++\n',
    '+++\n«tags = ["x", "茶"]\n»[[resources]]\ntags = ["a"]\n+++\n',
    '+++\ntaxonomies = { series = ["a"]«, tags = ["x", "茶"]» }\n+++\n',
    '+++\ntaxonomies.series = []«\ntaxonomies.tags = ["x", "茶"]»\n+++\n',
    '+++\n[taxonomies]«\ntags = ["x", "茶"]»\n[extra]\n+++\n',
    '+++\nd = 2020-01-02 10:00:00\n[params]\n"tags" = ["a"«, "x", "茶"»]\n+++\n',
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("marked", HEADERS, ids=range(len(HEADERS)))
def test_each_form_of_header_is_extended_in_that_form(save, marked, newline):
    before, after = before_and_after(f"{marked}Text".replace("\n", newline))
    assert tagged(save("a.md", before)).decode() == after


@pytest.mark.parametrize(
    "opening",
    ["% Title\n% Author", "type:: note", "{a: 1}", "---\nProse\n---", "Ref: 7\nBy: us", "a = 'b'"],
)
def test_no_header_is_put_above_what_may_be_one(save, opening):
    with pytest.raises(InputError, match="opens like a header"):
        change_of(save("a.md", f"{opening}\n\nText"), ["x"])


def test_a_header_that_the_site_does_not_read_is_not_extended(save):
    save("hugo.toml", "")
    with pytest.raises(InputError, match="Hugo does not read"):
        change_of(save("content/a.md", "Title: T\nTags: a\n\nText"), ["x"])


def test_pelican_never_gets_a_list_in_brackets(save):
    save("pelicanconf.py", "")
    path = save("content/a.md", "---\nTitle: T\n---\nText")
    assert tagged(path).decode() == "---\nTitle: T\nTags: x, 茶\n---\nText"


def test_a_vault_gets_tags_that_obsidian_takes(save):
    save(".obsidian/app.json", "{}")
    report, keywords = ReadReport(), ["Rye flour", "node.js", "C++", "1984", "slow food"]
    path = save("a.md", "---\ntags:\n  - slow_food\n---\n")
    [note] = change_of(path, keywords, report=report).documents
    assert note.after == ["slow_food", "rye_flour", "node_js"]
    assert report.left_out[0].count == 2
    assert tagged(save("b.md", "Text"), ["rye flour"]) == b"---\ntags:\n  - rye-flour\n---\nText"


RENAMES = [
    ("a.md", "---\ntags: [‹js›«javascript», a«, x»]\n---\n"),
    ("a.md", "---\ntags: [javascript, a‹, js›«, x»]\nkeywords: a, ‹js›«javascript»\n---\n"),
    ("a.md", "---\ntags:\n- ‹js›«javascript» # c‹\n- javascript›«\n- x»\n---\n"),
    ("a.md", "---\ntags: ‹js›«[javascript, x]»\n---\n"),
    ("2020-01-01-a.md", "---\ntags: json ‹js›«javascript x»\n---\n"),
    ("a.md", '+++\ntags = [\n "javascript",\n ‹"js"›«"x"»,\n]\n+++\n'),
    ("a.md", "Title: T\nTags: ‹js›«javascript», a‹, javascript›«, x»\n\n"),
    ("a.xml", "<i><text>A</text><tags>json; ‹js›«javascript; x»</tags></i>"),
    ("a.xml", "<i tags='‹js›«javascript», a«, x»'><text>A</text></i>"),
    (
        "a.xml",
        "<i><text>A</text><tags>\n <t>‹js›«javascript»</t>\n <t>‹javascript›«x»</t>\n</tags></i>",
    ),
    (
        "a.xml",
        '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item><title>T</title>'
        '<category domain="post_tag" nicename="‹js">js›«javascript"><![CDATA[javascript]]>'
        '</category><category domain="post_tag" nicename="x"><![CDATA[x]]>»</category>'
        "</item></channel></rss>",
    ),
    (
        "a.xml",
        JATS.format(
            '<kwd-group><kwd>js</kwd></kwd-group>«<kwd-group kwd-group-type="suggested">'
            "<kwd>x</kwd></kwd-group>»"
        ),
    ),
]


@pytest.mark.parametrize(("name", "marked"), RENAMES, ids=range(len(RENAMES)))
def test_a_merged_keyword_takes_its_new_name(save, name, marked):
    before, after = before_and_after(marked)
    assert tagged(save(name, before), ["javascript", "x"], {"js": "javascript"}).decode() == after


def test_other_posts(save):
    assert tagged(save("a.md", "\ufeff# T\n")).decode() == "\ufeff---\ntags: [x, 茶]\n---\n# T\n"
    jekyll = save("2020-01-01-a.md", "---\ntags: a b\n---\n")
    assert tagged(jekyll).decode() == "---\ntags: a b x 茶\n---\n"
    assert change_of(save("a.md", "---\ntags: [Solar-Panels]\n---\n"), ["solar panel"]) is None


WORD = st.text(st.sampled_from("no1.茶 ,;:#'\"[]&<>*-\\"), min_size=1, max_size=5)
WORDS = st.lists(WORD, max_size=3)


@given(st.sampled_from(POSTS), WORDS)
def test_any_keywords_leave_front_matter_valid(post, keywords):
    fence, before, _ = post
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.md")
        path.write_bytes(f"{fence}\n{before}\n{fence}\nText".encode())
        matter = tagged(path, keywords).decode().split(f"{fence}\n")[1]
        [document] = read(path)
    if '"a, b"' not in before:
        assert {" ".join(word.split()) for word in keywords} - {""} <= set(document.keywords)
    if fence == "---" and isinstance(tags := yaml.safe_load(matter).get("tags"), list):
        assert all(isinstance(tag, str) for tag in tags)


NAME = st.sampled_from(["title", "draft", "a b", "menu", "标题", "weight"])
TEXT = st.text(st.sampled_from("ab 茶😀\n#[]{}=:,'\"\\"), max_size=6)
VALUE = st.recursive(
    TEXT | st.integers(0, 9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAME, inner, max_size=2),
    max_leaves=4,
)
FIELDS = st.dictionaries(st.sampled_from(["menu", "a b", "weight", "杂项"]), VALUE, max_size=3)
TAGS = st.lists(st.sampled_from(["js", "javascript", "no", "a, b", "#c", "茶"]), unique=True)


def toml_of(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml_of(k)} = {toml_of(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + "".join(f"\n  {toml_of(item)}, # ]" for item in value) + "\n]"
    return json.dumps(value, ensure_ascii=False)


def as_toml(fields, variant):
    tables = {k: v for k, v in fields.items() if isinstance(v, dict) and variant}
    lines = [f"{toml_of(k)} = {toml_of(v)}\n" for k, v in fields.items() if k not in tables]
    return "".join(lines + [f"[{toml_of(k)}]\n{as_toml(v, 0)}" for k, v in tables.items()])


def as_yaml(fields, variant):
    style = (False, None, True)[variant]
    return yaml.safe_dump(fields, default_flow_style=style, sort_keys=False, allow_unicode=True)


def as_json(fields, variant):
    return json.dumps(fields, indent=(None, 2, "\t")[variant], ensure_ascii=not variant) + "\n"


LANGUAGES = [
    ("---\n", as_yaml, yaml.safe_load, "---\n"),
    ("+++\n", as_toml, tomllib.loads, "+++\n"),
    ("", as_json, json.loads, "\n"),
]


@settings(max_examples=200)
@given(st.sampled_from(LANGUAGES), st.integers(0, 2), FIELDS, st.none() | TAGS, FIELDS, WORDS)
def test_generated_front_matter_loses_nothing(language, variant, above, tags, below, keywords):
    opening, dump, load, closing = language
    fields = above | ({} if tags is None else {"tags": tags}) | below
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.md")
        path.write_bytes(f"{opening}{dump(fields, variant)}{closing}Text".encode())
        after = tagged(path, ["x", *keywords], {"js": "javascript"}).decode()
    assert after.startswith(opening) and after.endswith(f"{closing}Text")
    now = load(after.removeprefix(opening).removesuffix(f"{closing}Text"))
    kept = [*dict.fromkeys(tag.replace("js", "javascript") for tag in fields.pop("tags", [])), "x"]
    gained = now.pop("tags")
    assert (now, gained[: len(kept)]) == (fields, kept)
    assert set(gained[len(kept) :]) <= {" ".join(word.split()) for word in keywords}


KWD = '<kwd-group kwd-group-type="suggested"><kwd>x</kwd><kwd>茶</kwd></kwd-group>'
TWO = "<keyword>x</keyword><keyword>茶</keyword>"
SET = f"<keywordset>{TWO}</keywordset>"
V5 = 'xmlns="http://docbook.org/ns/docbook"'
XML = [
    JATS.format(f"<abstract>A</abstract>«{KWD}»<counts/>"),
    JATS.format(f"<kwd-group><kwd>a</kwd></kwd-group>«{KWD}»"),
    f"<book><book-body><book-part>«<book-part-meta>{KWD}</book-part-meta>»<body><p>A</p>"
    f"<sec>«<sec-meta>{KWD}</sec-meta>»<p>B</p></sec></body></book-part></book-body></book>",
    f"<book><chapter>«<chapterinfo>{SET}</chapterinfo>»<title/><para>A</para></chapter></book>",
    f"<book {V5}><chapter><title>T</title>«<info>{SET}</info>»<para>A</para></chapter></book>",
    f"<article {V5}><info><keywordset><keyword>a</keyword>«{TWO}»</keywordset></info></article>",
    "<!DOCTYPE i [<!ENTITY e 'a>b'>]><i><!-- <text> --><text>&e;&nbsp;</text>"
    f"«<keywords>{TWO}</keywords>»</i>",
    "<r>\n <i>\n  <text>A</text>\n  <tags>\n   <t>a</t>«\n   <t>x</t>\n   <t>茶</t>»\n  </tags>\n"
    " </i>\n <i>\n  <text>B</text>«\n  <tags>\n   <t>x</t>\n   <t>茶</t>\n  </tags>»\n </i>\n</r>",
    "<r><i><正文>A</正文><关键词>a、b«、x、茶»</关键词></i>"
    "<i><正文>B</正文>«<关键词>x、茶</关键词>»</i></r>",
    f"<r><i><text>A</text><keyword>a</keyword>«{TWO}»</i><i><text>B</text>«{TWO}»</i></r>",
    """<r><i tags='a, b«, x, 茶»'><text>A</text></i><i« tags="x, 茶"»><text>B</text></i></r>""",
    "<r><i><正文>A</正文><词组><关键词>a</关键词>«<关键词>x</关键词><关键词>茶</关键词>»</词组></i></r>",
    '<r xmlns:d="d"><i><d:title>A</d:title><d:subject>a</d:subject><d:subject>b</d:subject>'
    "«<d:subject>x</d:subject><d:subject>茶</d:subject>»</i></r>",
    f"<i><text>A</text><keywords>«{TWO}»</keywords></i>",
    f"<i id='1'>Bare <b>words</b> here«<keywords>{TWO}</keywords>»</i>",
    '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item><wp:post_id>1</wp:post_id>«'
    '<category domain="post_tag" nicename="x"><![CDATA[x]]></category>'
    '<category domain="post_tag" nicename="%e8%8c%b6"><![CDATA[茶]]></category>»'
    "</item></channel></rss>",
]


@pytest.mark.parametrize("marked", XML, ids=range(len(XML)))
def test_xml_gains_keywords_and_keeps_every_other_byte(save, marked):
    before, after = before_and_after(marked)
    assert tagged(save("a.xml", before)).decode() == after


@given(st.sampled_from(XML), WORDS)
def test_any_keywords_leave_xml_sound(marked, keywords):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.xml")
        path.write_bytes(before_and_after(marked)[0].encode())
        texts = [document.text for document in read(path)]
        tagged(path, keywords)
        assert [document.text for document in read(path)] == texts


HOLDERS = [
    "",
    "<tags/>",
    "<tags>a; b</tags>",
    "<tags>a, b, c</tags>",
    "<keyword>a</keyword><keyword>b</keyword>",
    '<tags><tag name="a"/></tags>',
    "<meta><keywords>\n<k>a</k><!-- <k> -->\n</keywords></meta>",
]
BODIES = ["<text>A &amp; B</text>", "<text><![CDATA[</tags>]]></text>", "<p>A<b>B</b></p>"]
ITEM = st.tuples(st.sampled_from(BODIES), st.sampled_from(HOLDERS), st.just("<title>T</title>"))


@settings(max_examples=150)
@given(
    st.lists(ITEM.flatmap(st.permutations), min_size=1, max_size=4),
    st.sampled_from(["", "\n  ", "\r\n\t"]),
    st.sampled_from(["UTF-8", "US-ASCII", "ISO-8859-1", "GB2312", "UTF-16"]),
    WORDS,
)
def test_generated_xml_loses_nothing(items, margin, encoding, keywords):
    listed = "".join(f"{margin}<item>{margin}{margin.join(parts)}</item>" for parts in items)
    before = f'<?xml version="1.0" encoding="{encoding}"?><r>{listed}</r>'
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.xml")
        path.write_bytes(before.encode(encoding))
        old = list(read(path))
        after = tagged(path, ["Škoda", "龘", *keywords])
        new = list(read(path))
    assert "Škoda" in etree.tostring(etree.fromstring(after), encoding=str)
    written = iter(after.decode(encoding))
    assert all(sign in written for sign in before.replace("<tags/>", "<tags>"))
    for one, other in zip(old, new, strict=True):
        assert replace(other, keywords=one.keywords) == one
        assert {*one.keywords, "Škoda", "龘"} <= set(other.keywords)


def test_docbook_4_stays_valid(save, program):
    dtd = etree.DTD(program("/usr/share/xml/docbook/schema/dtd/4.5/docbookx.dtd"))
    part = "<title>T</title><para>A</para>"
    book = (
        f"<book><title>B</title><preface><beginpage/>{part}</preface><chapter><beginpage/>{part}"
        f"<sect1>{part}</sect1></chapter><article>{part}</article><appendix>{part}</appendix></book>"
    )
    after = tagged(save("a.xml", book))
    assert dtd.validate(etree.fromstring(after)), dtd.error_log
    assert after.count(b"<keywordset>") == 5


def test_a_jats_section_gets_metadata_only_where_its_tag_set_has_any(save):
    article = (
        "<article><front>{}<article-meta><abstract><p>A</p></abstract></article-meta></front>"
        "<body><sec><title>S</title><p>B</p></sec></body></article>"
    )
    assert b"sec-meta" in tagged(save("a.xml", article.format("<journal-meta/>")), depth=2)
    report = ReadReport()
    change = change_of(save("b.xml", article.format("")), ["x"], report=report, depth=2)
    assert b"sec-meta" not in change.after
    assert report.left_out[0].kind == "keyword"


def test_no_element_is_made_up_against_a_schema(save):
    path = save("a.xml", '<!DOCTYPE i SYSTEM "house.dtd"><i><text>A</text></i>')
    assert change_of(path, ["x"]) is None
    assert b"<terms>" in tagged(path, keywords_field="terms")


def test_an_edit_whose_keywords_do_not_read_back_is_refused(save):
    [file] = taggable_files([str(save("a.md", "---\ntitle: T\n---\n"))], ReadOptions())
    for text in ("labelled: [x]\n", "tags: [x]\nz: 1\n", "tags: [x, y]\n"):
        places = [replace(file.editable.places[0], edits=lambda _, text=text: [insertion(4, text)])]
        with pytest.raises(InputError, match="read back"):
            replace(file, editable=replace(file.editable, places=places)).with_keywords([["x"]])


@pytest.mark.parametrize("margin", ["", "\n", "\r\n" * 5])
def test_patch_makes_the_change_from_its_diff(save, program, margin, monkeypatch):
    items = (f"<i>{margin}<text>A</text>{margin}<tag>{t}</tag>{margin}</i>" for t in "axxxbxc")
    path = save("a.xml", f"<r>{margin.join(items)}</r>")
    monkeypatch.chdir(path.parent)
    change = change_of("a.xml", ["x"], {"b": "x"})
    diff = "".join(change.diff()).encode()
    subprocess.run([program("patch"), "-p0", "-F0", "--binary"], input=diff, check=True)
    assert path.read_bytes() == change.after != change.before


def test_a_legacy_encoding_is_kept(save):
    xml = '<?xml version="1.0" encoding="latin1"?><i><text>é</text><tags/></i>'
    after = tagged(save("a.xml", xml.encode("latin1")), ["茶"]).decode("latin1")
    assert after == xml.replace("<tags/>", "<tags><keyword>&#33590;</keyword></tags>")


def test_the_diff_shows_only_what_changes(save):
    path = save("a.md", "---\ntags: [a]\n---\n1\n2\n3\n4\n")
    assert "".join(list(change_of(path, ["x"]).diff())[2:]) == (
        "@@ -1,5 +1,5 @@\n ---\n-tags: [a]\n+tags: [a, x]\n ---\n 1\n 2\n"
    )


def test_what_cannot_be_tagged_safely_is_refused(save):
    with pytest.raises(InputError, match="read back"):
        change_of(save("a.md", "---\ntags: &s [a]\nseries: *s\n---\n"), ["x"])
    with pytest.raises(InputError, match="no place"):
        change_of(save("a.csv", "text\na"), ["x"])
    path = save("a.md", "Text")
    change = change_of(path, ["x"])
    path.write_text("Edited meanwhile")
    with pytest.raises(InputError, match="someone else"):
        save_all([change])


@pytest.mark.parametrize("keyword", ["11,1", "a; b", "R&amp;D"])
def test_a_keyword_that_would_read_back_as_another_is_left_out_aloud(save, keyword):
    report = ReadReport()
    path = save("a.xml", "<i><text>A</text><keyword>k</keyword></i>")
    change = change_of(path, [keyword, "x"], report=report)
    assert change.after == b"<i><text>A</text><keyword>k</keyword><keyword>x</keyword></i>"
    assert report.left_out[0].kind == "keyword"
