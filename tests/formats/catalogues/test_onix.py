import re

import pytest

from keywright.formats import read, read_bytes
from keywright.formats.catalogues.onix import SHORT_TAGS
from keywright.records import Document

SHORT = SHORT_TAGS | {
    "ONIXMessage": "ONIXmessage",
    "SenderName": "x298",
    "SentDateTime": "x307",
    "FromCompany": "m174",
    "SentDate": "m182",
    "ProductIDType": "b221",
    "IDValue": "b244",
    "ProductComposition": "x314",
    "ProductForm": "b012",
    "ContentAudience": "x427",
    "AudienceDescription": "b207",
    "PublisherName": "b081",
}
IDENTITY = """<RecordReference>org.example.1</RecordReference>
<NotificationType>03</NotificationType>
<ProductIdentifier><ProductIDType>15</ProductIDType><IDValue>9780000000002</IDValue>
</ProductIdentifier>"""
TITLE = """<TitlePrefix>The</TitlePrefix><TitleWithoutPrefix>Leaf</TitleWithoutPrefix>
<Subtitle>Thé</Subtitle>"""
VERSION_3 = f"""<Header><Sender><SenderName>Press</SenderName></Sender>
<SentDateTime>20240305</SentDateTime></Header>
<Product>{IDENTITY}<DescriptiveDetail>
  <ProductComposition>00</ProductComposition><ProductForm>BB</ProductForm>
  <TitleDetail><TitleType>01</TitleType><TitleElement><TitleElementLevel>01</TitleElementLevel>
  {TITLE}</TitleElement></TitleDetail>@
  <AudienceDescription>All</AudienceDescription>
</DescriptiveDetail><CollateralDetail>
  <TextContent><TextType>02</TextType><ContentAudience>00</ContentAudience><Text>Short.</Text>
  </TextContent><TextContent><TextType>03</TextType><ContentAudience>00</ContentAudience>
  <Text textformat="05"><p>Tea <em>grows</em>.</p><p>It rains.</p></Text></TextContent>
</CollateralDetail></Product>"""
VERSION_2 = f"""<Header><FromCompany>Press</FromCompany><SentDate>20240305</SentDate></Header>
<Product>{IDENTITY}<ProductForm>BB</ProductForm><Title><TitleType>01</TitleType>{TITLE}</Title>@
  <OtherText><TextTypeCode>13</TextTypeCode><Text>The author.</Text></OtherText>
  <OtherText><TextTypeCode>01</TextTypeCode>
  <Text>&lt;p&gt;Tea &lt;i&gt;grows&lt;/i&gt;.&lt;p&gt;It rains.</Text></OtherText>
  <PublisherName>Press</PublisherName></Product>"""
FORMS = [(release, tags) for release in ("2.1", "3.0", "3.1") for tags in ("reference", "short")]


def subject(text, scheme="20", holder="SubjectHeadingText"):
    identifier = f"<SubjectSchemeIdentifier>{scheme}</SubjectSchemeIdentifier>"
    return f"<Subject>{identifier}<{holder}>{text}</{holder}></Subject>"


def message(subjects="", release="3.0", tags="reference"):
    body = (VERSION_2 if release == "2.1" else VERSION_3).replace("@", subjects)
    space = "" if release == "2.1" else f' xmlns="http://ns.editeur.org/onix/{release}/{tags}"'
    text = f'<ONIXMessage release="{release}"{space}>{body}</ONIXMessage>'
    if tags == "short":
        text = re.sub(r"(</?)(\w+)", lambda tag: tag[1] + SHORT.get(tag[2], tag[2].lower()), text)
    return text


def accepted(path):
    """The file's documents once an editor has deleted the marks."""
    return list(read_bytes(re.sub(rb' sourcename="Keywright.*?"', b"", path.read_bytes()), "a.xml"))


@pytest.mark.parametrize(("release", "tags"), FORMS)
def test_every_version_and_tag_set_gives_the_same_document(load, release, tags):
    text = message(subject("tea; Paris, Texas") + subject("oolong", "B2"), release, tags)
    keywords = ["tea", "Paris, Texas", "oolong"]
    assert load("a.onx", text) == [
        Document("Tea grows.\n\nIt rains.", "The Leaf: Thé", "org.example.1", keywords)
    ]


@pytest.mark.parametrize(
    ("subjects", "keywords"),
    [
        (subject("tea, rain"), ["tea", "rain"]),
        (subject("Paris, Texas", holder="SubjectCode") + subject("tea"), ["Paris, Texas", "tea"]),
        (subject("绿茶；红茶") + subject("WBXN", "93", "SubjectCode"), ["绿茶", "红茶"]),
    ],
)
def test_keywords_as_senders_really_list_them(load, subjects, keywords):
    assert load("a.xml", message(subjects))[0].keywords == keywords


def test_a_classification_is_the_category_unless_it_is_asked_for(load):
    main = subject("WBXN", "93", "SubjectCode").replace("<Subject>", "<Subject><MainSubject/>")
    text = message(main + subject("1FKA", "93", "SubjectCode"))
    assert [(each.category, each.keywords) for each in load("a.xml", text)] == [("WBXN", [])]
    assert load("a.xml", text, keywords_field="93")[0].keywords == ["WBXN", "1FKA"]


def test_named_characters_a_deletion_and_a_bad_product(save):
    doctype = '<!DOCTYPE ONIXMessage SYSTEM "onix.dtd" [<!ENTITY press "Press">]>'
    products = [
        "<Title><TitleText>Th&eacute; &press;</TitleText></Title>",
        "<Title><TitleText>R & D</TitleText></Title>",
        "<NotificationType>05</NotificationType>",
    ]
    body = "".join(
        f"<Product><RecordReference>p{n}</RecordReference>{product}</Product>"
        for n, product in enumerate(products, 1)
    )
    bad = []
    path = save("a.xml", f"{doctype}<ONIXMessage>{body}</ONIXMessage>")
    found = [(each.title, each.withdrawn) for each in read(path, on_bad=bad.append)]
    assert found == [("Thé Press", False), ("", True)]
    assert [error.place for error in bad] == ["record 2 (p2), line 1"]


@pytest.mark.parametrize(("release", "tags"), FORMS)
@pytest.mark.parametrize("had", [[], ["tea; rain"], ["tea", "rain"]], ids=["none", "list", "apart"])
def test_tagged_products_are_valid(save, tag, onix_errors, release, tags, had):
    path = save("a.xml", message("".join(map(subject, had)), release, tags))
    assert not onix_errors(path)
    tag(path, ["R&D", "红茶"])
    assert not onix_errors(path)
    assert next(read(path)).keywords == (["tea", "rain"] if had else [])
    assert accepted(path)[0].keywords == [*(["tea", "rain"] if had else []), "R&D", "红茶"]
    assert path.read_text("utf-8").count(">20<") == (4 if len(had) == 2 else 1)


@pytest.mark.parametrize(
    ("listing", "marked"),
    [
        (
            "<@>tea, rain</@>",
            '<@ sourcename="Keywright (R&amp;D; ox)">tea, rain, R&amp;D, ox</@>',
        ),
        ("<@ />", '<@ sourcename="Keywright (R&amp;D; ox)">R&amp;D; ox</@>'),
        (
            "<@ sourcename='Press' language='eng'>tea</@>",
            "<@ language='eng' sourcename=\"Press; Keywright (R&amp;D; ox)\">tea; R&amp;D; ox</@>",
        ),
    ],
)
def test_the_mark_names_what_each_run_added(save, tag, caplog, listing, marked):
    def holding(element):
        whole = subject("@").replace("<SubjectHeadingText>@</SubjectHeadingText>", element)
        return message(whole.replace("@", "SubjectHeadingText"))

    before = list(read(path := save("a.xml", holding(listing))))
    tag(path, ["R&D"])
    tag(path, ["ox"])
    assert path.read_text("utf-8") == holding(marked)
    assert list(read(path)) == before
    assert "2 subjects left out as machine-made" in caplog.text


@pytest.mark.parametrize(("release", "longest"), [("2.1", 100), ("3.0", 500)])
def test_keywords_keep_within_the_advised_length(save, tag, release, longest):
    path = save("a.xml", message(subject("tea"), release))
    report = tag(path, [f"keyword {number}" for number in range(100, 200)])
    listing = re.search("<SubjectHeadingText.*?>(.*?)<", path.read_text("utf-8"))[1]
    assert longest - 13 < len(listing) <= longest
    assert listing.startswith("tea; keyword 100; keyword 101")
    assert "length that ONIX advises" in str(report.left_out[0])


def test_real_messages_are_as_valid_after_tagging_as_before(samples, save, tag, onix_errors):
    files = sorted((samples / "catalogues").glob("onix-*"))
    assert len(files) == 7
    for file in files:
        path = save(file.name, file.read_bytes())
        errors, before = onix_errors(path), list(read(path))
        assert len(before) == len(re.findall(rb"(?i)<product>", file.read_bytes()))
        tag(path, ["茶"])
        assert onix_errors(path) == errors
        assert list(read(path)) == before
        assert [[*each.keywords, "茶"] for each in before] == [d.keywords for d in accepted(path)]
