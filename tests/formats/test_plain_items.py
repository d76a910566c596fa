import io

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from keywright.formats import read_bytes, write_results
from keywright.formats.plain_items import plain_item
from keywright.records import Document, Result, Suggestion


@given(st.text("a茶 <>&\"'\r\n\t]/bp;#1", max_size=30))
def test_a_document_comes_back_from_its_item(text):
    document = Document(
        text,
        "Tea & <b>",
        'a"1',
        ["Paris, Texas", "R&D"],
        ["coffee"],
        "Food/Drink",
        ["Use <b> for bold.\n\nThanks."],
        url="http://e.org/?a=1&b=2",
        published=False,
        uris={"R&D": "http://e.org/rd"},
    )
    write_results([document], stream := io.BytesIO(), "xml")
    assert list(read_bytes(stream.getvalue(), "a.xml")) == [document]


def test_an_item_with_suggestions():
    result = Result("1", [Suggestion("tea", 0.5, uri="http://e.org/tea")], "Food")
    item = etree.fromstring(plain_item(Document("Tea\0", id="1", keywords=["old"]), result))
    [keyword] = item.find("keywords")
    assert (item.findtext("text"), item.findtext("category")) == ("Tea ", "Food")
    assert (keyword.text, keyword.attrib) == ("tea", {"score": "0.5000", "uri": "http://e.org/tea"})
