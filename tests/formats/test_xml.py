import pytest

from keywright.formats import read
from keywright.records import Document

ITEM = Document("Green tea.\n\nBlack tea.", "Tea", "1", ["a", "b"], category="C")


@pytest.mark.parametrize(
    "xml",
    [
        """<items><title>All</title><item id="1"><title>Tea</title><category>C</category>
        <content><p>Green <b>tea</b>.</p><p>Black tea.</p></content>
        <keywords><keyword>a</keyword><keyword>b</keyword></keywords></item></items>""",
        """<条目 编号="1"><标题>Tea</标题><分类>C</分类><关键词>a；b</关键词>
        <正文><![CDATA[<p>Green tea.</p><p>Black tea.</p>]]></正文></条目>""",
        """<book><title>B</title><body><entry id="1" tags="a, b"><meta><title>Tea</title>
        <author>Me</author><category>C</category></meta><p>Green tea.</p><p>Black tea.</p>
        </entry></body></book>""",
        """<add><doc><field name="id">1</field><field name="title">Tea</field>
        <field name="text">Green tea.</field><field name="text">Black tea.</field>
        <field name="tag">a</field><field name="tag">b</field><field name="category">C</field>
        </doc></add>""",
    ],
    ids=["plain", "chinese", "loose", "solr"],
)
def test_a_houses_own_items(load, xml):
    assert load("a.xml", xml) == [ITEM]


def test_a_house_can_name_its_elements(load, refusal):
    xml = "<r><u n='1'><h>Tea</h><in><x>Leaf</x></in><k><w>a, b</w></k></u></r>"
    names = {"id_field": "n", "title_field": "h", "text_field": "x", "keywords_field": "k"}
    expected = [Document("Leaf", "Tea", "1", ["a, b"])]
    assert load("a.xml", xml, **names) == load("a.xml", xml, item="u", **names) == expected
    assert "--item" in refusal("a.xml", xml)
    assert "'v'" in refusal("a.xml", xml, item="v")
    assert "'kw'" in refusal("a.xml", xml, text_field="x", keywords_field="kw")


@pytest.mark.parametrize(
    "prolog",
    [
        "",
        '\n<?xml version="1.0" encoding="UTF-8"?>',
        "<!DOCTYPE item>",
        '<!DOCTYPE item [<!ENTITY mdash "—">]>',
        '<!DOCTYPE item SYSTEM "missing.dtd">',
        '<!DOCTYPE item [<!ENTITY % more SYSTEM "missing.ent"> %more;]>',
    ],
)
def test_named_entities_need_no_dtd(load, prolog):
    [item] = load("a.xml", prolog + "<item><text>caf&eacute;&mdash;&lt;\x0b&LT;</text></item>")
    assert item.text == "café—< <"


@pytest.mark.parametrize("encoding", ["GB2312", "Big5", "UTF-16"])
def test_a_declared_encoding(load, encoding):
    xml = f'<?xml version="1.0" encoding="{encoding}"?><item><text>中文</text></item>'
    assert load("a.xml", xml.encode(encoding))[0].text == "中文"
    assert load("a.xml", xml.encode())[0].text == "中文"


def test_other_files_are_never_opened(save, load, refusal):
    other, dtd = save("other.txt", "private"), save("own.dtd", '<!ENTITY e "private">')
    item = "<item><text>&e;</text></item>"
    for doctype in (
        f'[<!ENTITY e SYSTEM "{other}">]',
        f'[<!-- ]> --><!ENTITY e SYSTEM "{other}">]',
        f'SYSTEM "{dtd}"',
        f'[<!ENTITY % p SYSTEM "{dtd}"> %p;]',
    ):
        assert "'e'" in refusal("a.xml", f"<!DOCTYPE item {doctype}>{item}")
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{other}"/>'
    assert load("a.xml", f"<item><text>a{include}</text></item>")[0].text == "a"


def test_bad_xml(refusal):
    assert "line 3" in refusal("a.xml", "<items>\n<item><text>a</text>\n</items>")
    assert "well-formed" in refusal("a.xml", "<item><text>a</text>")
    assert "well-formed" in refusal("a.xml", "plain words")
    assert "nested" in refusal("a.xml", "<item><text>" + "<b>" * 100_000)
    tens = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    growing = f'<!DOCTYPE item [<!ENTITY e0 "ha">{tens}]><item><text>&e9;</text></item>'
    assert "entity" in refusal("a.xml", growing)


def test_jats(load):
    article = """<article><front><journal-meta><journal-title>J</journal-title></journal-meta>
    <article-meta><article-id pub-id-type="doi">10.1/a</article-id><article-categories><subj-group>
    <subject>Botany</subject></subj-group></article-categories><title-group><article-title>On
    <italic>tea</italic></article-title></title-group><abstract><sec><title>Aim</title><p>Short.</p>
    </sec></abstract><kwd-group><title>Keywords</title><kwd>CO<sub>2</sub></kwd></kwd-group>
    </article-meta></front><body><sec id="s1"><title>Soil</title><p>Acid<index-term><term>pH</term>
    </index-term><xref ref-type="bibr">Li 2001</xref>.</p></sec></body><back><ref-list><ref>Li
    </ref></ref-list></back></article>"""
    [whole] = load("a.xml", f"<pmc-articleset>{article}</pmc-articleset>")
    assert (whole.id, whole.title, whole.category) == ("10.1/a", "On tea", "Botany")
    assert (whole.text, whole.keywords) == ("Aim\n\nShort.\n\nSoil\n\nAcid.", ["CO2", "pH"])
    unnamed = f"<set>{article.replace('doi', 'other') * 2}</set>"
    assert len({part.id for part in load("a.xml", unnamed, depth=1)}) == 4
    parts = [(part.id, part.keywords) for part in load("a.xml", article, depth=1)]
    assert parts == [("10.1/a", ["CO2"]), ("10.1/a#s1", ["pH"])]


def test_a_bits_index_points_into_its_parts(load):
    book = """<book><book-body><book-part><book-part-meta><title-group><title>One</title>
    </title-group></book-part-meta><body><p id="p">Text.</p></body></book-part></book-body>
    <index><index-entry><term>tea</term><nav-pointer rid="p"/></index-entry></index></book>"""
    [part] = load("a.xml", book)
    assert (part.headings, part.text, part.keywords) == (["One"], "Text.", ["tea"])


@pytest.mark.parametrize("root", ["book", 'book xmlns="http://docbook.org/ns/docbook"'])
def test_docbook(load, root):
    book = f"""<{root}><title>B</title><chapter><info><title>One</title><keywordset>
    <keyword>k</keyword></keywordset></info><para>Green<indexterm><primary>tea</primary>
    <secondary>of</secondary></indexterm><footnote><para>Note.</para></footnote> leaf.</para>
    <sect1 xml:id="s"><title>Two</title><para>More.</para><screen>x</screen></sect1>
    </chapter></book>"""
    chapter, section = load("a.xml", book)
    assert (chapter.text, chapter.keywords) == ("Green leaf.\n\nNote.", ["k", "tea"])
    assert (section.text, section.headings) == ("More.", ["One", "Two"])
    assert section.id.endswith("#s")


def test_wordpress(load):
    def comment(text, author, approved="1", kind=""):
        fields = {"content": text, "author": author, "approved": approved, "type": kind}
        inner = "".join(f"<wp:comment_{k}>{v}</wp:comment_{k}>" for k, v in fields.items())
        return f"<wp:comment>{inner}</wp:comment>"

    def item(number, status="publish", kind="post", more=""):
        return f"""<item><title>R&amp;amp;D</title><wp:post_id>{number}</wp:post_id>
        <content:encoded><![CDATA[[caption id="a"]One[/caption]\n\n<!-- wp:p -->Two [sic]]]>
        </content:encoded><wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>
        {more}</item>"""

    more = [
        '<category domain="category">Uncategorized</category>',
        '<category domain="category">C</category><category domain="post_tag">tea</category>',
        comment("Good.", "Ann"),
        comment("@Ann mail bo@example.org", "Bo"),
        comment("Again.", "ann"),
        comment("Buy", "S", approved="spam"),
        comment("Wait", "W", approved="0"),
        comment("Link", "P", kind="pingback"),
    ]
    items = [
        item(1, more="".join(more)),
        item(2, "draft"),
        item(3, more="<wp:post_password>x</wp:post_password>"),
        item(4, "trash"),
        item(5, "inherit", "attachment"),
    ]
    export = f"""<rss xmlns:wp="http://wordpress.org/export/1.2/"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
    <link>https://tea.example</link>{"".join(items)}</channel></rss>"""
    post, *others = load("a.xml", export)
    said = ["Good.\n\nAgain.", "mail"]
    assert post == Document("One\n\nTwo [sic]", "R&D", "tea.example/?p=1", ["tea"], (), "C", said)
    assert [other.published for other in others] == [False, False]


@pytest.mark.parametrize(
    "feed",
    [
        """<rss><channel><title>F</title><item><title>T</title><link>http://e.org/1</link>
        <guid>7</guid><description>&lt;p&gt;Text&lt;/p&gt;</description><category>a</category>
        </item></channel></rss>""",
        """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>T</title><category term="a"/>
        <link rel="edit" href="x"/><link href="http://e.org/1"/><summary>Less</summary>
        <content type="xhtml"><div><p>Text</p></div></content></entry></feed>""",
    ],
    ids=["rss", "atom"],
)
def test_feeds(load, feed):
    url = "http://e.org/1"
    assert load("a.xml", feed) == [Document("Text", "T", url, ["a"], url=url)]


def test_an_included_file_that_is_not_read_is_named(save, caplog):
    include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="parts/../one.xml"/>'
    book = save("book/book.xml", f"<book><para>Opening</para>\n{include}</book>")
    save("book/one.xml", "<chapter><para>One</para></chapter>")
    assert [document.text for document in read(book.parent)] == ["Opening", "One"]
    assert not caplog.text
    assert [document.text for document in read(book)] == ["Opening"]
    assert "book.xml, line 2: the included file 'parts/../one.xml' is left out" in caplog.text
