"""ONIX for Books 2.1 and 3, with reference names or short tags."""

import re
from collections.abc import Iterator

from keywright.formats.catalogues.values import MACHINE_MADE, Description, Value
from keywright.formats.dates import iso_date
from keywright.formats.html_text import html_text, unescaped
from keywright.formats.keyword_lists import split_keywords
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import line_of, paragraphs_of
from keywright.records import keyword_key

SHORT_TAGS = {
    "Annotation": "d100",
    "BASICMainSubject": "b064",
    "BICMainSubject": "b065",
    "Date": "b306",
    "DistinctiveTitle": "b028",
    "MainDescription": "d101",
    "MainSubjectSchemeIdentifier": "b191",
    "NotificationType": "a002",
    "PublicationDate": "b003",
    "PublishingDateRole": "x448",
    "RecordReference": "a001",
    "SubjectCode": "b069",
    "SubjectHeadingText": "b070",
    "SubjectSchemeIdentifier": "b067",
    "Subtitle": "b029",
    "Text": "d104",
    "TextType": "x426",
    "TextTypeCode": "d102",
    "TitleElementLevel": "x409",
    "TitlePrefix": "b030",
    "TitleText": "b203",
    "TitleType": "b202",
    "TitleWithoutPrefix": "b031",
}
"""Those of the data elements that are read. A composite's short tag is its name in lower case."""
KEYWORDS = ("20", "B2")
"""The subject schemes that are lists of keywords: for search, and never to be shown."""
MACHINE_SOURCE = re.compile(r"Keywright \((.*)\)$")
"""How the `sourcename` of a list ends, to name those of its keywords that `tag` added."""
_HEADINGS = ("04", "06")  # The Library of Congress's, and MeSH.
# The kinds of description, from the fullest. Cover copy and contents serve where there is none.
_TEXTS = {
    "TextType": ("03", "30", "02", "05", "04"),
    "TextTypeCode": ("03", "01", "02", "18", "04"),
}


def children(parent: Element, path: str) -> list[Element]:
    """The elements at a path of reference names, such as `DescriptiveDetail/Subject`."""
    found = [parent]
    for name in path.split("/"):
        tags = (f"{{*}}{name}", f"{{*}}{SHORT_TAGS.get(name, name.lower())}")
        found = [child for element in found for child in element.iterchildren(*tags)]
    return found


def value(parent: Element, name: str) -> str:
    """The text of the first such child."""
    return next((unescaped(line_of(child)) for child in children(parent, name)), "")


def subjects(product: Element) -> list[Element]:
    """The product's `Subject` composites, in either version."""
    return children(product, "DescriptiveDetail/Subject") or children(product, "Subject")


def described(product: Element) -> Description:
    """What a `Product` says."""
    notification = value(product, "NotificationType")
    values = [Value("id", value(product, "RecordReference")), Value("title", _title(product))]
    values += [*_texts(product), *_subjects(product), Value("date", _date(product))]
    testing = notification in ("88", "89")
    return Description(values, notification == "05", "only a test" if testing else "")


def _title(product: Element) -> str:
    titles = children(product, "DescriptiveDetail/TitleDetail") or children(product, "Title")
    title = min(titles, key=lambda each: value(each, "TitleType") != "01", default=product)
    levels = children(title, "TitleElement")
    own = min(levels, key=lambda each: value(each, "TitleElementLevel") != "01", default=title)
    parted = f"{value(own, 'TitlePrefix')} {value(own, 'TitleWithoutPrefix')}".strip()
    main = value(own, "TitleText") or value(own, "DistinctiveTitle") or parted
    return ": ".join(filter(None, (main, value(own, "Subtitle"))))


def _texts(product: Element) -> Iterator[Value]:
    """The fullest description is the text, since the shorter ones are cut from it."""
    composites = children(product, "CollateralDetail/TextContent")
    name = "TextType" if composites else "TextTypeCode"
    texts = [
        (value(composite, name), text)
        for composite in composites or children(product, "OtherText")
        for text in children(composite, "Text")[:1]
    ]
    texts += [("01", text) for text in children(product, "MainDescription")]
    texts += [("02", text) for text in children(product, "Annotation")]
    prose = [(kind, words) for kind, text in texts if (words := _prose(text))]
    best = next((kind for kind in _TEXTS[name] if kind in dict(prose)), None)
    return (Value("text" if kind == best else "", words, (kind,)) for kind, words in prose)


def _prose(text: Element) -> str:
    """XHTML, HTML or plain text. Senders seldom say truly which."""
    return "\n\n".join(paragraphs_of(text)) if len(text) else html_text(text.text or "")


def _subjects(product: Element) -> Iterator[Value]:
    composites = [*children(product, "MainSubject"), *subjects(product)]
    schemes = [
        value(each, "SubjectSchemeIdentifier") or value(each, "MainSubjectSchemeIdentifier")
        for each in composites
    ]
    codes = [value(product, name) for name in ("BASICMainSubject", "BICMainSubject")]
    main = [
        Value("category", code, (scheme,)) for code, scheme in zip(codes, ("10", "12"), strict=True)
    ]
    others = []
    for subject, scheme in zip(composites, schemes, strict=True):
        texts = [unescaped(line_of(text)) for text in children(subject, "SubjectHeadingText")]
        texts = list(filter(None, texts)) or [value(subject, "SubjectCode")]
        if scheme in KEYWORDS:
            # Where each keyword has a composite of its own, a comma is part of it.
            apart = schemes.count(scheme) > 1
            made = {keyword_key(word) for child in subject for word in machine_made(child)}
            for text in texts:
                for word in split_keywords(text, ";" if apart and "；" not in text else None):
                    unused = MACHINE_MADE if keyword_key(word) in made else ""
                    yield Value("keywords", word, (scheme,), unused=unused)
        elif scheme in _HEADINGS:
            yield Value("keywords", texts[0], (scheme,))
        elif _is_main(subject):
            main.append(Value("category", value(subject, "SubjectCode") or texts[0], (scheme,)))
        else:
            others.append(Value("", texts[0], (scheme,), unused="a further class, and no keyword"))
    yield from main + others


def machine_made(listing: Element) -> list[str]:
    """Those of the keywords in this element that are marked as a machine's."""
    mark = MACHINE_SOURCE.search(listing.get("sourcename", ""))
    return mark[1].split("; ") if mark else []


def _is_main(subject: Element) -> bool:
    flags = subject.iterchildren("{*}MainSubject", "{*}x425")
    return local(subject).lower() == "mainsubject" or next(flags, None) is not None


def _date(product: Element) -> str:
    dates = children(product, "PublishingDetail/PublishingDate")
    published = (value(date, "Date") for date in dates if value(date, "PublishingDateRole") == "01")
    return iso_date(next(published, value(product, "PublicationDate")))
