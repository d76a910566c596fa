import pytest

BOOK = """# Tea

Opening.

## Growing

Slopes.

### Soil

Acid.

## 冲泡

水温
很重要。

```go
# not a heading
```
"""


def outline(documents):
    return [(list(document.headings), document.text) for document in documents]


def test_a_short_markdown_file_is_one_document(load):
    [document] = load("a.md", BOOK)
    paragraphs = ["Opening.", "Growing", "Slopes.", "Soil", "Acid.", "冲泡", "水温很重要。"]
    assert (document.title, document.text.split("\n\n")) == ("Tea", paragraphs)


def test_a_book_is_cut_to_the_depth_asked_for(load):
    assert outline(load("a.md", BOOK, depth=2)) == [
        (["Tea"], "Opening."),
        (["Tea", "Growing"], "Slopes.\n\nSoil\n\nAcid."),
        (["Tea", "冲泡"], "水温很重要。"),
    ]
    assert len(load("a.md", BOOK, depth=3)) == 4
    assert len(load("a.md", BOOK + "\n# Coffee\n\nBeans.")) == 4


def test_ids_survive_edits_and_new_sections(load):
    before = [document.id for document in load("a.md", BOOK, depth=2)]
    edited = BOOK.replace("Slopes", "Hills").replace("## Growing", "## New\n\nText.\n\n## Growing")
    after = [document.id for document in load("a.md", edited, depth=2)]
    assert after[:1] + after[2:] == before
    twins = load("a.md", "# A\n\nx\n\n# A\n\ny")
    assert twins[0].id != twins[1].id


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: T\ntags: [no, 1.10]\ncategories: [C, D]\ndraft: true\ncomments: true\n---",
        "\ufeff---\r\nTitle: T\r\nkeywords: no, 1.10\r\ncategory: C\r\npublished: false\r\n---",
        '+++\ntitle="T"\ndraft=true\n[taxonomies]\ntags=["no", "1.10"]\ncategories=["C"]\n+++',
    ],
)
def test_front_matter(load, matter):
    body = "\n# A\n\n[Link](http://x.org) {% include a.html %}\n\n# B\n\n{% highlight c %}\nint x;"
    [post] = load("a.md", matter + body + "\n{% endhighlight %}\n")
    assert (post.title, post.keywords, post.category) == ("T", ["no", "1.10"], "C")
    assert (post.text, post.published, post.comments) == ("A\n\nLink\n\nB", False, ())


def test_only_jekyll_splits_tags_at_spaces(load):
    post = "---\ntags: green tea\n---\nx"
    assert load("2020-01-02-a.md", post)[0].keywords == ["green", "tea"]
    assert load("a.md", post)[0].keywords == ["green tea"]


def test_bad_markdown(refusal):
    assert "line 3" in refusal("a.md", "---\na: b\ntitle: x: y\n---\n")
    assert "never closed" in refusal("a.md", "---\ntitle: x\n\nText")
    assert "nested" in refusal("a.md", "---\ntags: " + "[" * 5000 + "\n---\n")
    assert "nested" in refusal("a.md", "> " * 5000 + "x")


def test_a_chapter_loses_its_navigation_links(load):
    [chapter] = load("a.md", "# A\n\nText.\n\n## links\n* [目录](<toc.md>)\n* 下一节: [B](b.md)")
    assert chapter.text == "Text."


def test_a_web_page_is_its_article(load, refusal):
    page = """<meta charset="gb2312"><title>茶 | Site</title><meta name="Keywords" content="a，b">
    <nav>Home</nav><div class="wrap sidebar"><article><h1>茶</h1><p>绿<b>茶</b>&nbsp;&amp; more
    <script>var x</script><pre>code</pre><a rel="tag">c</a></article>
    <div id="comments"><p>A very long comment, longer than the article</div></div><footer>Us"""
    [document] = load("a.html", page.encode("gbk"))
    assert (document.title, document.text, document.keywords) == ("茶", "绿茶 & more", ["a", "b"])
    menu = "<ul>" + '<li><a href="/">Home</a>' * 3 + "</ul>"
    assert load("a.html", f"{menu}<p>The whole of the article.")[0].text.startswith("The whole")
    assert "nested" in refusal("a.html", "<div>" * 100_000)


def epub(pages, contents=""):
    items = "".join(f'<item id="{n}" href="p%20{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="{n}"/>' for n in range(len(pages)))
    return {
        "META-INF/container.xml": '<container><rootfile full-path="b/a.opf"/></container>',
        "b/a.opf": f"""<package><metadata><title>Tea</title></metadata><manifest>{items}
            <item id="t" href="t.ncx" media-type="application/x-dtbncx+xml"/></manifest>
            <spine>{spine}</spine></package>""",
        "b/t.ncx": f"<ncx>{contents}</ncx>",
    } | {f"b/p {n}.xhtml": f"<html><head><title/></head>{page}" for n, page in enumerate(pages)}


def test_epub_by_headings(load):
    pages = [
        '<body epub:type="titlepage"><h1>Tea</h1><p>By me</p></body>',
        '<h2>One</h2><p>First<a epub:type="noteref">1</a>.</p><h3>Soil</h3><p>Acid.</p>',
        "<p>Goes on.</p>",
    ]
    assert outline(load("a.epub", epub(pages))) == [
        (["One"], "First."),
        (["One", "Soil"], "Acid.\n\nGoes on."),
    ]


def test_epub_by_its_table_of_contents(load):
    def point(label, link, inner=""):
        return f'<navPoint><navLabel>{label}</navLabel><content src="{link}"/>{inner}</navPoint>'

    first = point("一", "p%200.xhtml", point("土", "p%200.xhtml#s"))
    pages = ['<p>一</p><p>甲</p><p><a id="s"/>土</p><p>乙</p>', "<p>丙</p>"]
    assert outline(load("a.epub", epub(pages, first + point("二", "p%201.xhtml")))) == [
        (["一"], "甲"),
        (["一", "土"], "乙"),
        (["二"], "丙"),
    ]


def test_bad_epubs(refusal):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="b/p%200.xhtml"/></e>'}
    assert "DRM" in refusal("a.epub", epub(["x"]) | lock)
    assert "not an EPUB" in refusal("a.epub", {"a": "b"})
    assert "damaged" in refusal("a.epub", "plain")
    assert "no text" in refusal("a.epub", epub(["<img/>"]))


def test_word(load):
    def block(runs, style=""):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'

    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = [
        block(run("Tea"), "Title"),
        block(run("One 1"), "TOC1"),
        block(run("关键词：绿茶 红茶")),
        block(run("One"), "1"),
        block(run("Gre") + f"<w:del>{run('y')}</w:del><w:ins>{run('en')}</w:ins>"),
        block('<w:r><w:instrText> XE "leaf:green" </w:instrText></w:r>'),
        block(run("Two"), "1"),
        f"<w:tbl><w:tr><w:tc>{block(run('Cell'))}</w:tc></w:tr></w:tbl>",
    ]
    style = '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    package = {
        "word/document.xml": f"<w:document {namespace}>{''.join(body)}</w:document>",
        "word/styles.xml": f"<w:styles {namespace}>{style}</w:styles>",
    }
    assert outline(load("a.docx", package)) == [(["One"], "Green"), (["Two"], "Cell")]
    [whole] = load("a.docx", package, depth=0)
    assert (whole.title, whole.keywords) == ("Tea", ["绿茶", "红茶", "leaf"])


def pdf(pages, bookmarks=(), margins=lambda page: ""):
    """Pages are texts, and bookmarks are titles with page numbers."""
    first_mark = 5 + 2 * len(pages)
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        f"<</First {first_mark} 0 R>>" if bookmarks else "<<>>",
    ]
    for n, page in enumerate(pages):
        lines = " ".join(f"({line})'" for line in page.splitlines())
        ink = f"{margins(n)} BT /F 10 Tf 12 TL 50 700 Td {lines} ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {6 + 2 * n} 0 R>>",
            f"<</Length {len(ink)}>>stream\n{ink}\nendstream",
        ]
    for n, (title, page) in enumerate(bookmarks, 1):
        following = f"/Next {first_mark + n} 0 R" if n < len(bookmarks) else ""
        objects.append(f"<</Title({title})/Dest[{5 + 2 * page} 0 R/Fit]{following}>>")
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"


def test_pdf(load):
    pages = [
        "Tea Book\n1 Growing\nBushes on slopes need much photo-\nsynthesis, and then some more\n1",
        "Tea Book\nrain in spring.\n2 Brewing\nWater matters more than the leaf does.\n2",
        "Tea Book\nKeywords: tea; water\n3",
    ]
    content = pdf(pages, [("Growing", 0), ("Brewing", 1)])
    growing, brewing = load("a.pdf", content, depth=1)
    assert growing.text == (
        "Bushes on slopes need much photosynthesis, and then some more rain in spring."
    )
    assert (brewing.title, brewing.keywords) == ("Brewing", ["tea", "water"])
    assert len(load("a.zip", {"a.pdf": content})) == 1


def test_bad_pdfs(refusal):
    assert "OCR" in refusal("a.pdf", pdf(["", ""]))
    assert "damaged" in refusal("a.pdf", "%PDF-1.4 and no more")


SUBTITLES = {
    "a.srt": "1\n0:1,0 --> 0:2,0\n<i>Green</i>\n2\n0:2,0 --> 0:3,0\n- tea &amp; 5\n(Applause)",
    "a.vtt": "WEBVTT\n\nNOTE a\n\nid\n00:01.0 --> 00:02.0\n<v Ann>Green\n\nNOTE b\n\n"
    "id2\n00:02.0 --> 00:03.0 align:left\nGreen\n[Music] tea & 5\n",
    "a.ass": "[Events]\nDialogue: 0,0:00:01,0:00:02,Main,,0,0,0,,{\\b1}Green\\Ntea & 5",
}


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles_are_what_is_said(load, name):
    assert load(name, SUBTITLES[name])[0].text == "Green tea & 5"


def test_bilingual_subtitles_are_two_transcripts(load):
    cues = "0:1.0 --> 0:2.0\n绿茶\ngreen\n\n0:2.0 --> 0:3.0\n很好\ntea\n"
    assert load("a.srt", cues)[0].text == "绿茶 很好\n\ngreen tea"


def test_subtitles_lose_no_words(load):
    cue = "WEBVTT\n\n00:01.0 --> 00:02.0\nNOTE the <ruby>茶<rt>chá</ruby>\n\nNOTE not this\n"
    assert load("a.vtt", cue)[0].text == "NOTE the 茶"
    cues = enumerate(["Green\n\ntea, 5 --> 6", "1984", "leaf"], 1)
    parted = "\n\n".join(f"{n}\n0:{n},0 --> 0:{n},9\n{words}" for n, words in cues)
    assert load("a.srt", parted)[0].text == "Green tea, 5 --> 6 1984 leaf"
    drawn = "Format: Start, End, Text\nDialogue: 0,1,{\\p1}m 0 0 l 9 9{\\p0}Tea, hot{check this}"
    assert load("a.ass", drawn)[0].text == "Tea, hot"


def test_what_repeats_in_the_margins_of_a_pdf_is_not_text(load):
    def margins(page):
        places = {
            f"{['Soil', 'Rain', 'Sun', 'Ice', 'Wind', 'Hail'][page]} {page + 11}": "1 0 0 1 50 770",
            "Copyright Tea Press.": "1 0 0 1 50 50",
            f"All rights reserved, page {page}.": "1 0 0 1 50 38",
            "Downloaded from the library": "0 1 -1 0 585 300",
        }
        return " ".join(f"BT /F 10 Tf {at} Tm ({words}) Tj ET" for words, at in places.items())

    pages = [f"The same opening.\nThen {word} words.\nThe same close." for word in "abcdef"]
    [document] = load("a.pdf", pdf(pages, margins=margins))
    assert document.text.split() == " ".join(pages).split()


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_radicals_are_the_characters_that_they_look_like(load, name):
    assert load(name, "⽤⼾的电动汽⻋靠⻛⼒发电")[0].text == "用户的电动汽车靠风力发电"
    assert load(name, "⽤⼾的電動汽⾞")[0].text == "用戶的電動汽車"


@pytest.mark.parametrize(
    "teaser",
    [
        '<p><b>Read more:</b> <a href="/1">Mayor quits</a></p>',
        '<h3>Related stories</h3><ul><li><a href="/1">Mayor quits</a></ul>',
        "<h3>You may also like</h3>\n<ul>" + '<li><a href="/1">Ice</a>' * 3 + "</ul>",
        '<p>相关阅读：</p><p><a href="/1">市长辞职</a></p><p><a href="/2">油价上涨</a></p>',
        '<div style="display: none">Sign up</div>',
    ],
)
def test_other_articles_headlines_are_not_a_pages_text(load, teaser):
    page = f"""<meta property="article:published_time" content="2024-03-05T10:00"><article>
    <p>Tea is dear this year, says <a href="/r">a report</a> on the harvest.</p>{teaser}
    <p>Related plants, such as <a href="/c">the camellia</a>, did better.</p></article>"""
    [document] = load("a.html", page)
    assert document.text.split("\n\n") == [
        "Tea is dear this year, says a report on the harvest.",
        "Related plants, such as the camellia, did better.",
    ]
    assert document.date == "2024-03-05"


def test_epub_landmarks_tell_the_matter_and_are_not_its_contents(load):
    def menu(kind, *links):
        entries = (f'<li><a e:type="{k}" href="p%20{n}.xhtml">{t}</a></li>' for n, t, k in links)
        return f'<nav e:type="{kind}"><ol>{"".join(entries)}</ol></nav>'

    titles = ["Thanks", "One", "Two", "Words"]
    book = epub(
        ["<p>a</p>", "<p>b</p>", "<p>c</p>", '<section role="doc-glossary"><p>d</p></section>']
    )
    book["b/a.opf"] = book["b/a.opf"].replace('href="t.ncx"', 'href="n.xhtml" properties="nav"')
    book["b/n.xhtml"] = f"""<html xmlns:e="http://www.idpf.org/2007/ops">
    {menu("landmarks", (1, "Start", "bodymatter"))}
    {menu("toc", *((n, title, "") for n, title in enumerate(titles)))}</html>"""
    parts = load("a.epub", book)
    assert [part.title for part in parts] == titles
    assert [part.matter for part in parts] == ["front", "", "", "back"]


def test_epub_types_tell_the_matter(load):
    pages = [
        '<section epub:type="preface"><h1>A</h1><p>a</p><h2>B</h2><p>b</p></section>',
        "<h1>C</h1><pre>Verse, set as it was printed,\n  is text.</pre><p>c</p>",
        '<body epub:type="backmatter"><p>With no heading.</p></body>',
    ]
    parts = load("a.epub", epub(pages))
    assert [part.matter for part in parts] == ["front", "front", "", "back"]
    assert parts[2].text == "Verse, set as it was printed, is text.\n\nc"


def test_word_is_what_its_reader_sees(load):
    def part(root, inner):
        return f'<w:{root} xmlns:w="http://example.org/word">{inner}</w:{root}>'

    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"

    runs = [
        run("Green", '<w:vanish w:val="false"/>'),
        run("secret", "<w:vanish/>") + run("secret", '<w:rStyle w:val="Aside"/>'),
        '<w:r><w:endnoteReference w:id="1"/></w:r><w:fldSimple w:instr="XE leaf"/>',
        '<w:r><w:instrText>XE "ratio 1\\</w:instrText><w:instrText>:2:of tea"</w:instrText></w:r>',
        "<w:del><w:fldSimple w:instr='XE \"gone\"'/></w:del>",
    ]
    package = {
        "word/document.xml": part(
            "document", f"<w:p>{''.join(runs)}</w:p><w:p>{run('Next')}</w:p>"
        ),
        "word/styles.xml": part(
            "styles", '<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
        ),
        "word/endnotes.xml": part(
            "endnotes", f'<w:endnote w:id="1"><w:p>{run("Note")}</w:p></w:endnote>'
        ),
        "docProps/core.xml": "<core><created>2024-03-05T10:00:00Z</created></core>",
    }
    [document] = load("a.docx", package)
    assert (document.text, document.keywords) == ("Green\n\nNote\n\nNext", ["leaf", "ratio 1:2"])
    assert document.date == "2024-03-05"


@pytest.mark.parametrize(
    ("lines", "headings"),
    [
        (
            "目 录|第一章 茶|第二章 酒|前言|谢谢。|"
            "第一章 茶|第一节 绿茶|杀青。|第二章 酒|第二章讲酒，也讲曲。",
            [["前言"], ["第一章 茶", "第一节 绿茶"], ["第二章 酒"]],
        ),
        (
            "CHAPTER I.|Chapter 2 tells of wine|Chapter Two: Wine|Grapes.",
            [["CHAPTER I."], ["Chapter Two: Wine"]],
        ),
        ("# 书|## 第1章 茶|杀青。|## 第2章 酒|酒曲。", [["书", "第1章 茶"], ["书", "第2章 酒"]]),
        ("The book has:|Chapter 1: Tea|Chapter 2: Wine|I liked it.", [[]]),
        ("第一章讲茶。|很好。|第二章讲酒。|也好。", [[]]),
    ],
)
def test_numbered_chapters_make_a_book_even_if_their_headings_are_only_typed(load, lines, headings):
    text = lines.replace("|", "\n\n")
    assert [list(document.headings) for document in load("a.md", text)] == headings
    assert len(load("a.md", text, depth=0)) == 1


def test_plain_text_is_cut_at_its_chapters_only_when_asked(load):
    text = "第一回 茶\n杀青。\n第二回 酒\n酒曲。"
    assert [each.title for each in load("a.txt", text, depth=1)] == ["第一回 茶", "第二回 酒"]
    assert [each.text for each in load("a.txt", text)] == [text]
    assert [each.text for each in load("a.txt", "Tea\n  grows.", depth=1)] == ["Tea\n  grows."]
