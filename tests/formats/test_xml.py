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
    said = ["Good.\n\nAgain.", "[…] mail […]"]
    assert post == Document("One\n\nTwo [sic]", "R&D", "tea.example/?p=1", ["tea"], (), "C", said)
    assert [other.published for other in others] == [False, False, False]
    assert others[2] == Document(id="tea.example/?p=4", published=False, withdrawn=True)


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
    assert f"'parts/../one.xml' in {book}, line 2" in caplog.text


@pytest.mark.parametrize(
    "keywords",
    [
        "<subject>R&amp;D</subject><subject>Paris, Texas</subject>",
        "<主题词组><关键词>R&amp;D</关键词><关键词>Paris, Texas</关键词></主题词组>",
        "<tags><set><tag>R&amp;D</tag></set>"
        "<set><title>Places</title><tag>Paris, Texas</tag></set></tags>",
        "<keyword><name>R&amp;D</name><weight>3</weight></keyword><keyword>Paris, Texas</keyword>",
        '<tag name="R&amp;D"/><tag name="Paris, Texas"/>',
        "<keywords>R&amp;D<br/>Paris, Texas</keywords>",
        "<keywords><![CDATA[R&amp;D; Paris, Texas]]></keywords>",
    ],
)
def test_every_keyword_of_a_houses_item_is_read(load, keywords):
    [item] = load("a.xml", f"<all><item><title>T</title><body>B</body>{keywords}</item></all>")
    assert (item.text, item.keywords) == ("B", ["R&D", "Paris, Texas"])


def test_what_a_houses_file_has_beside_its_items_is_named(load, caplog):
    article = "<article><title>T</title><body>B</body><slugline>tea</slugline></article>"
    review = "<review><title>R</title><body>B</body></review>"
    assert len(load("a.xml", f"<all>{review}<part>{article * 3}{review}</part></all>")) == 3
    assert "2 items left out as not a <article>: 'review'" in caplog.text
    assert "1 element left out as not recognised: 'slugline'" in caplog.text


def test_the_declared_encoding_holds(load, refusal, caplog):
    def file(encoding, text):
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n<a><text>'.encode()
            + text
            + b"</text></a>"
        )

    words = "crème brûlée " * 5
    assert load("a.xml", file("UTF-8", words.encode() + b"\xe4\xb8"))[0].text == f"{words}\ufffd"
    assert "1 character left out" in caplog.text
    assert "line 2" in caplog.text
    assert "line 2" in refusal("a.xml", file("UTF-8", words.encode("cp1252")))
    assert load("a.xml", file("GBK", "茅台".encode("gbk")))[0].text == "茅台"  # Valid UTF-8 too.
    assert load("a.xml", file("KOI8-R", "чай".encode("koi8-r")))[0].text == "чай"
    assert "'ANSI'" in refusal("a.xml", file("ANSI", b"caf\xe9"))
    page = f'<meta charset="utf-8"><p>{words}'.encode() + b"\xe4"
    assert load("a.html", page)[0].text.startswith(words)


def test_characters_that_xml_forbids_cost_only_themselves(load):
    [item] = load("a.xml", "<a><text>a&#11;b&#x0;c\uffffd &#55357;&#xDE00; &#233;&#38;</text></a>")
    assert item.text == "a b c d 😀 é&"


def wordpress(*items):
    return f"""<rss xmlns:wp="http://wordpress.org/export/1.2/"
    xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><link>http://e.org</link>
    {"".join(f"<item><wp:post_id>{n}</wp:post_id>{item}</item>" for n, item in enumerate(items))}
    </channel></rss>"""


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("a [toc] [youtube https://e.org/v] [wpvideo Ab12] [my_box] [x /] b", "a b"),
        ("a [embed]https://e.org[/embed][python]x = [1][/python][latex]x^2[/latex] b", "a b"),
        ('[row][col size="2"]a[/col][/row] b[ref]c[/ref]', "a b c"),
        ("x[my_index] [sic] [video of the day] [/usr/bin] [see http://e.org/?a=1 too]", None),
        ('<p>a</p><pre class="wp-block-verse">b<br>c</pre><pre>int d;</pre>', "a\n\nb\n\nc"),
    ],
)
def test_a_wordpress_post_is_its_prose(load, content, text):
    item = f"<content:encoded><![CDATA[{content}]]></content:encoded>"
    assert load("a.xml", wordpress(item))[0].text == (text or content)


def test_a_wordpress_product(load, caplog):
    terms = {"product_tag": "Q&amp;notes", "product_cat": "Kitchen", "brand": "Acme"}
    item = "".join(f'<category domain="{k}">{v}</category>' for k, v in terms.items())
    item += "<content:encoded>Long.</content:encoded><excerpt:encoded>Short.</excerpt:encoded>"
    [post] = load("a.xml", wordpress(item + "<wp:post_date>2021-05-06 07:00:00</wp:post_date>"))
    assert (post.text, post.keywords, post.category) == ("Short.\n\nLong.", ["Q&notes"], "Kitchen")
    assert post.date == "2021-05-06"
    assert "1 term left out as neither tag nor category: 'brand'" in caplog.text


def test_only_a_status_known_to_be_public_is_public(load):
    statuses = ["publish", "private", "future", "pending", "members-only"]
    posts = load(
        "a.xml", wordpress(*(f"<title>T</title><wp:status>{s}</wp:status>" for s in statuses))
    )
    assert [post.published for post in posts] == [True, False, False, False, False]


def test_disqus_counts_what_the_site_hid(load, caplog):
    def post(text, more="", thread=1):
        return f'<post><message>{text}</message>{more}<thread d:id="{thread}"/></post>'

    export = f"""<disqus xmlns:d="http://disqus.com/disqus-internals">
    <thread d:id="1"><link>http://e.org/1</link></thread>{post("Kept")}
    {post("Buy", "<isSpam>1</isSpam>")}{post("Gone", "<isDeleted>True</isDeleted>")}
    {post("Lost", thread=2)}</disqus>"""
    assert [thread.comments for thread in load("a.xml", export)] == [["Kept"]]
    assert caplog.text.count("1 comment left out") == 3


def test_a_module_of_rss_does_not_stand_in_for_the_item(load):
    feed = """<rss xmlns:m="http://search.yahoo.com/mrss/"><channel><item><m:title>Photo</m:title>
    <m:content url="a.jpg"><m:description>By Ann</m:description></m:content><title>T</title>
    <m:category>jpeg</m:category><description>Text</description><guid>http://e.org/1</guid>
    <pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate></item></channel></rss>"""
    url = "http://e.org/1"
    assert load("a.rss", feed) == [Document("Text", "T", url, [], url=url, date="2024-03-05")]


def test_episodes_that_share_a_link_keep_their_ids_as_the_feed_grows(load):
    def ids(*guids):
        items = (
            f"<item><title>T</title><link>http://e.org/s</link><guid>{g}</guid></item>"
            for g in guids
        )
        return [
            item.id for item in load("a.rss", f"<rss><channel>{''.join(items)}</channel></rss>")
        ]

    assert len(set(ids(3, 2, 1))) == 3
    assert ids(3, 2, 1)[1:] == ids(2, 1)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<summary>Use &lt;b&gt; &amp;amp; go</summary>", "Use <b> &amp; go"),
        ('<content type="html">Use &lt;b&gt; &amp;amp; go</content>', "Use & go"),
        ('<content type="image/png">iVBORw0K</content><summary>A leaf</summary>', "A leaf"),
        ('<content src="http://e.org/a"/><summary type="html">A leaf</summary>', "A leaf"),
    ],
)
def test_atom_says_what_is_html(load, body, text):
    feed = f"""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="http://e.org/"><entry>
    <title>&lt;b&gt;</title><link href="a"/>
    <updated>2024-03-05T00:00:00Z</updated>{body}</entry></feed>"""
    [entry] = load("a.atom", feed)
    assert (entry.title, entry.text, entry.url) == ("<b>", text, "http://e.org/a")
    assert entry.date == "2024-03-05"


def test_a_monograph_in_one_jats_article_is_cut_like_a_book(load):
    def article(words):
        sections = "".join(f"<sec><title>{n}</title><p>{'tea ' * words}</p></sec>" for n in "AB")
        return f"""<article><front><article-meta><pub-date><month>3</month><year>2020</year>
        </pub-date></article-meta></front><body>{sections}</body>
        <back><app-group><app><title>C</title><p>Tables.</p></app></app-group></back></article>"""

    assert len(load("a.xml", article(10_000))) == 1
    parts = [(part.title, part.matter, part.date) for part in load("a.xml", article(40_000))]
    assert parts == [("A", "", "2020-03"), ("B", "", "2020-03"), ("C", "back", "2020-03")]


@pytest.mark.parametrize(
    "book",
    [
        """<book><preface><para>a</para><section><para>b</para></section></preface>
        <chapter><para>c</para></chapter><appendix><para>d</para></appendix></book>""",
        """<book><front-matter><preface><p>a</p><sec><p>b</p></sec></preface></front-matter>
        <book-body><book-part><p>c</p></book-part></book-body>
        <book-back><book-part><p>d</p></book-part></book-back></book>""",
    ],
    ids=["docbook", "bits"],
)
def test_front_and_back_matter(load, book):
    assert [part.matter for part in load("a.xml", book)] == ["front", "front", "", "back"]
