import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from keywright.errors import InputError
from keywright.formats import ReadOptions, read
from keywright.formats.writeback import save as save_all
from keywright.formats.writeback import taggable_files


def change_of(path, keywords):
    [file] = taggable_files([str(path)], ReadOptions())
    if isinstance(file, InputError):
        raise file
    return file.with_keywords([keywords] * len(file.documents))


def tagged(path, keywords=("x", "茶")):
    """The file's content after tagging. A second run must find nothing to do."""
    if change := change_of(path, keywords):
        save_all([change])
    assert change_of(path, keywords) is None
    return path.read_bytes()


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


KWD = '<kwd-group kwd-group-type="suggested"><kwd>x</kwd><kwd>茶</kwd></kwd-group>'
TWO = "<keyword>x</keyword><keyword>茶</keyword>"
SET = f"<keywordset>{TWO}</keywordset>"
V5 = 'xmlns="http://docbook.org/ns/docbook"'
JATS = "<article><front><article-meta>{}</article-meta></front></article>"
# What is to be added stands between « and ».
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
    f"<i><text>A</text><keywords>«{TWO}»</keywords></i>",
    f"<i id='1'>Bare <b>words</b> here«<keywords>{TWO}</keywords>»</i>",
    '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item><wp:post_id>1</wp:post_id>«'
    '<category domain="post_tag" nicename="x"><![CDATA[x]]></category>'
    '<category domain="post_tag" nicename="%e8%8c%b6"><![CDATA[茶]]></category>»'
    "</item></channel></rss>",
]


def without_additions(marked):
    return "".join(piece.rpartition("»")[2] for piece in marked.split("«"))


@pytest.mark.parametrize("marked", XML, ids=range(len(XML)))
def test_xml_gains_keywords_and_keeps_every_other_byte(save, marked):
    after = tagged(save("a.xml", without_additions(marked))).decode()
    assert after == marked.replace("«", "").replace("»", "")


@given(st.sampled_from(XML), WORDS)
def test_any_keywords_leave_xml_sound(marked, keywords):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.xml")
        path.write_bytes(without_additions(marked).encode())
        texts = [document.text for document in read(path)]
        tagged(path, keywords)
        assert [document.text for document in read(path)] == texts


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
