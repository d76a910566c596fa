"""Dublin Core: simple and qualified, and in the two forms that DSpace gives it."""

import re
from collections.abc import Iterator

from keywright.formats.catalogues.values import MACHINE_MADE, Description, Value
from keywright.formats.dates import iso_date
from keywright.formats.sections import plain_text
from keywright.formats.values import without_markup
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import line_of

MACHINE_COMMENT = "<!--machine-made by Keywright-->"
"""Follows a subject that `tag` added. The schemas allow no attribute that could say so."""
_COMMENTED = re.compile(rf"(?<!/)>([^<>]*</[^<>]+>)\s*{MACHINE_COMMENT}")
_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_RESOURCE = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource"
_REFINED = {
    "abstract": "description.abstract",
    "tableofcontents": "description.tableofcontents",
    "alternative": "title.alternative",
    "issued": "date.issued",
    "created": "date.created",
}
_CLASSIFICATIONS = ("ddc", "lcc", "udc", "classification", "jel", "msc", "pacs")


def with_marks_kept(text: str) -> str:
    """The XML with an attribute for each `MACHINE_COMMENT`, since the parser drops comments."""
    return _COMMENTED.sub(rf' {MACHINE_MADE}="yes">\1', text) if MACHINE_COMMENT in text else text


def name_of(element: Element) -> str:
    """Such as `title` or `description.abstract`, however the file writes it."""
    if name := element.get("element"):
        schema, qualifier = element.get("mdschema", "dc"), element.get("qualifier", "none")
        name = name if schema in ("dc", "dcterms") else f"{schema}.{name}"
    else:
        name, qualifier = local(element), element.get(_TYPE, "none").rpartition(":")[2]
        qualifier = qualifier if name == "subject" else "none"
    name = _REFINED.get(name.lower(), name.lower())
    return name if qualifier in ("", "none") else f"{name}.{qualifier.lower()}"


def split_subjects(text: str) -> list[str]:
    """An element should hold one subject, but many hold a list. A comma may be part of a name."""
    return [" ".join(word.split()) for word in text.replace("；", ";").split(";") if word.strip()]


def described(record: Element) -> Description:
    """What the element that holds a record's Dublin Core says."""
    named = [(name_of(element), element) for element in record]
    values = [value for name, element in named for value in _values(name, element)]
    lines = [(name, line_of(element)) for name, element in named]
    # A repository also stamps a record with the moments at which it took the work in.
    dates = sorted(
        (name != "date.issued", "T" in text, iso_date(text))
        for name, text in lines
        if name in ("date", "date.issued", "date.created") and iso_date(text)
    )
    addresses = [
        text
        for name, text in lines
        if name in ("identifier", "identifier.uri") and text.startswith(("http://", "https://"))
    ]
    values += [Value(part, address) for address in addresses[:1] for part in ("id", "url")]
    return Description([*values, *(Value("date", date) for *_, date in dates)])


def _values(name: str, element: Element) -> Iterator[Value]:
    text, names = line_of(element), (name, f"dc.{name}", f"dc:{name}", local(element))
    kind, _, qualifier = name.partition(".")
    if kind == "subject":
        if qualifier in _CLASSIFICATIONS or text.startswith("info:eu-repo/"):
            yield Value("", text, names, unused="a further class, and no keyword")
        else:
            words = split_subjects(text)
            uri = element.get(_RESOURCE) or element.get("authority", "")
            uri = uri if len(words) < 2 and uri.startswith("http") else ""
            unused = MACHINE_MADE if element.get(MACHINE_MADE) else ""
            yield from (Value("keywords", word, names, uri, unused) for word in words or [uri])
    elif kind == "description":
        # Beside an abstract, a plain description is a note, such as who paid for the work.
        part = {"abstract": "text", "": "stand-in", "tableofcontents": "stand-in"}
        prose = text if len(element) else plain_text(without_markup(element.text or ""))
        yield Value(part.get(qualifier, ""), prose, names)
    else:
        yield Value("title" if name == "title" else "", text, names)
