"""Documents as plain XML items, which any program can take apart and `read` takes back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from keywright.formats.xml.characters import allowed
from keywright.records import UNSTATED, Document, Result


def plain_item(document: Document, result: Result | None = None) -> bytes:
    """The document's item. With a result, its keywords are the suggestions, with their scores."""
    attributes = {"id": document.id}
    if document.published is not UNSTATED:
        attributes["published"] = str(bool(document.published)).lower()
    if result is None:
        keywords = [(word, {"uri": document.uris.get(word, "")}) for word in document.keywords]
    else:
        keywords = [(s.keyword, {"score": f"{s.score:.4f}", "uri": s.uri}) for s in result]
    category = document.category or (result.category if result is not None else "")
    named = {
        "title": document.title,
        "category": category,
        "url": document.url,
        "date": document.date,
    }
    lines = [
        *(_element(name, text) for name, text in named.items() if text),
        _element("text", document.text, {"xml:space": "preserve"}),
        *_list("keywords", [_element("keyword", *keyword) for keyword in keywords]),
        *_list("rejected", [_element("keyword", word) for word in document.rejected]),
        *_list(
            "comments",
            [_element("comment", text, {"xml:space": "preserve"}) for text in document.comments],
        ),
    ]
    inner = "".join(f"    {line}\n" for line in lines)
    item = f"  <item{_attributes(attributes)}>\n{inner}  </item>\n"
    return allowed(item.encode(errors="replace").decode())


def write_plain_items(items: Iterable[bytes], stream: IO[bytes]) -> None:
    """Write a whole file of what `plain_item` gave."""
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<items>\n')
    for item in items:
        stream.write(item)
    stream.write(b"</items>\n")


def _attributes(attributes: dict[str, str]) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items() if value)


def _element(name: str, text: str, attributes: dict[str, str] | None = None) -> str:
    content = escape(text, {"\r": "&#13;"})
    return f"<{name}{_attributes(attributes or {})}>{content}</{name}>"


def _list(name: str, entries: Sequence[str]) -> Iterator[str]:
    if entries:
        yield from (f"<{name}>", *(f"  {entry}" for entry in entries), f"</{name}>")
