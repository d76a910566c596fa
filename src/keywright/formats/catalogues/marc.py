"""What the fields of a MARC 21 or UNIMARC record mean. CNMARC is a UNIMARC."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from keywright.formats.catalogues.schemes import BY_INDICATOR, uri_of
from keywright.formats.catalogues.values import MACHINE_MADE, Description, Value
from keywright.formats.dates import iso_date
from keywright.formats.xml.parsing import Element, local

MACHINE_NOTE = "Machine-made subject"
"""UNIMARC has no field for provenance, so a cataloguer's note opens with this and names it."""
TAGS_READ = frozenset(
    {"001", "008", "100", "200", "210", "245", "260", "264", "327", "330", "505", "520", "830"}
    | {"856", "880", "883", *map(str, range(600, 700))}
)

# Marks around an article that is not sorted on.
_NOT_SORTED = re.compile("[\x88\x89\x98\x9c]|<<|>>")
_ABBREVIATION = re.compile(
    r"(?:(?<!\w)\w|\b(?:etc|Inc|Ltd|Co|Corp|Bros|Dept|Jr|Sr|St|ca|cent)|\.\.)\.$"
)
# Some catalogues type a Chinese heading and its subdivisions into one subfield.
_TYPED_SUBDIVISION = re.compile(r"(?<=[\u4e00-\u9fff]{2})(?: +|-+|－+|—+)(?=[\u4e00-\u9fff]{2})")
_BY_MACHINE = re.compile(r"\(dpe\w+\)\s*AI\b")


class Field(NamedTuple):
    """A field. The data of a control field is one subfield whose code is empty."""

    tag: str
    indicators: str
    subfields: list[tuple[str, str]]

    def all(self, codes: str) -> list[str]:
        """The values of the subfields with these codes, in their order in the field."""
        return [value for code, value in self.subfields if code in codes and value.strip()]

    def first(self, codes: str) -> str:
        """The first of those, or nothing."""
        for code, value in self.subfields:
            if code in codes and (text := value.strip()):
                return text
        return ""

    def __str__(self) -> str:
        subfields = " ".join(f"${code} {value}" for code, value in self.subfields)
        return f"{self.tag} {self.indicators} {subfields}"


@dataclass(frozen=True, slots=True)
class Flavour:
    """Where MARC 21 or UNIMARC keeps each thing. Fields come with the subfields that are read."""

    title: tuple[str, str]
    summary: tuple[str, str]
    contents: tuple[str, str]
    headings: dict[str, str]
    uncontrolled: str
    subdivisions: str
    identifier: str
    imprint: dict[str, str]
    not_works: str
    """The types of record, in the leader, that are authorities, holdings and the like."""


MARC_21 = Flavour(
    title=("245", "abnp"),
    summary=("520", "ab"),
    contents=("505", "at"),
    headings={"600": "abcdqt", "610": "abt", "611": "andct", "630": "anp", "647": "acd"}
    | {"650": "ab", "651": "a"},
    uncontrolled="653",
    subdivisions="vxyz",
    identifier="0",
    imprint={"264": "c", "260": "c"},
    not_works="quvwxyz",
)
UNIMARC = Flavour(
    title=("200", "aehi"),
    summary=("330", "a"),
    contents=("327", "a"),
    headings={"600": "abdf", "601": "abc", "602": "a", "605": "ahi", "606": "a", "607": "a"},
    uncontrolled="610",
    subdivisions="jxyz",
    identifier="3",
    imprint={"210": "d"},
    not_works="uvxyz",
)


@dataclass(slots=True)
class Record:
    """A MARC record as text, whether it came as ISO 2709 or as XML."""

    leader: str
    fields: list[Field]

    def tagged(self, tag: str) -> list[Field]:
        """The fields with this tag."""
        return [field for field in self.fields if field.tag == tag]

    def first(self, tag: str, codes: str = "") -> str:
        """The first such subfield, or a control field's data."""
        return next((text for field in self.tagged(tag) for text in field.all(codes)), "")

    @property
    def flavour(self) -> Flavour:
        """No record says which it is, but each keeps its title in a field that the other lacks."""
        tags = {field.tag for field in self.fields}
        if "245" in tags or ("200" not in tags and "008" in tags):
            return MARC_21
        return UNIMARC if "200" in tags or self.first("100", "a")[:8].isdigit() else MARC_21


def from_xml(element: Element, tags: Container[str] | None = None) -> Record:
    """A record of MARCXML or MarcXchange, with the fields of these tags or else with all."""
    record = Record("", [])
    for child in element:
        tag = child.get("tag", "")
        if tag and tags is not None and tag not in tags:
            continue
        name = local(child)
        if name == "leader":
            record.leader = child.text or ""
        elif name == "controlfield":
            record.fields.append(Field(tag, "", [("", child.text or "")]))
        elif name == "datafield":
            indicators = (child.get("ind1") or " ") + (child.get("ind2") or " ")
            subfields = [(each.get("code") or "?", each.text or "") for each in child]
            record.fields.append(Field(tag, indicators, subfields))
    return record


def described(record: Record, named: frozenset[str] = frozenset()) -> Description:
    """What the record says. `named` are further tags that the user asked for."""
    flavour = record.flavour
    values = [Value("id", record.first("001").strip(), ("001",))]
    if record.leader[6:7] in set(flavour.not_works):
        return Description(values, unused="not bibliographic")
    for field in _in_own_script(record.fields):
        tag = field.tag
        if tag == flavour.title[0]:
            values.append(Value("title", _title(field, flavour), (tag,)))
        elif tag == flavour.summary[0]:
            # In MARC 21 a review is not the work's own summary, and content advice is none.
            kind = field.indicators[:1] if flavour is MARC_21 else ""
            part = {"1": "stand-in", "4": ""}.get(kind, "text")
            values.append(Value(part, _joined(field.all(flavour.summary[1])), (tag,)))
        elif tag == flavour.contents[0]:
            values.append(Value("stand-in", _joined(field.all(flavour.contents[1])), (tag,)))
        elif tag.startswith("6") and (flavour is MARC_21 or tag < "620"):
            values += _subjects(field, record, flavour)
        elif tag in named:
            values.append(Value("", _joined(field.all("a")), (tag,)))
    values += [Value("url", _address(record)), Value("date", _date(record, flavour))]
    return Description(values, deleted=record.leader[5:6] == "d")


def _in_own_script(fields: list[Field]) -> list[Field]:
    """MARC 21 romanises a Chinese or Russian field, and gives the real one as 880. That leads."""
    others = [field for field in fields if field.tag == "880"]
    return [field._replace(tag=field.first("6")[:3]) for field in others] + fields


def _joined(texts: list[str]) -> str:
    text = " ".join(texts)
    plain = text.isascii() and "<<" not in text
    return " ".join((text if plain else _NOT_SORTED.sub("", text)).split())


def _trimmed(text: str) -> str:
    """Without the punctuation that the rules of cataloguing put at the end of a field."""
    text = text.rstrip(" /:;=,，：；。")
    return (
        text[:-1].rstrip() if text.endswith(".") and not _ABBREVIATION.search(text[-8:]) else text
    )


def _title(field: Field, flavour: Flavour) -> str:
    title = ""
    for code, text in field.subfields:
        if code in flavour.title[1] and (text := _joined([text])):
            bare = title and title[-1] not in ":;=.,/?!：" and text[0] not in ":;="
            title += f"{':' if code in 'be' else '.'} {text}" if bare else f" {text}"
    return _trimmed(title.strip())


def heading(field: Field, flavour: Flavour) -> str:
    """A subject field's main heading."""
    parts = field.all(flavour.headings.get(field.tag, "a"))
    if flavour is UNIMARC and field.tag == "600":
        parts = [", ".join(part.strip(" ,") for part in parts)]
    return _TYPED_SUBDIVISION.split(_trimmed(_joined(parts)))[0]


def _as_made(field: Field, flavour: Flavour) -> str:
    """A machine's heading. It adds no punctuation, so a lone subfield is taken as it stands."""
    parts = field.all(flavour.headings.get(field.tag, "a"))
    return parts[0].strip() if len(parts) == 1 else heading(field, flavour)


def scheme(field: Field, flavour: Flavour) -> str:
    """The code of the thesaurus from which a subject comes, without its language."""
    implied = BY_INDICATOR.get(field.indicators[1:], "") if flavour is MARC_21 else ""
    return implied or field.first("2").partition("/")[0].rstrip(".")


def _subjects(field: Field, record: Record, flavour: Flavour) -> Iterator[Value]:
    if is_machine_made(field, record):
        terms = field.all("a") if field.tag == flavour.uncontrolled else [_as_made(field, flavour)]
        yield from (Value("", term.strip(), unused=MACHINE_MADE) for term in terms)
    elif field.tag == flavour.uncontrolled:
        terms = [term for text in field.all("a") for term in re.split("[;；]", text)]
        yield from (Value("keywords", _trimmed(_joined([term])), (field.tag,)) for term in terms)
    elif field.tag in flavour.headings:
        subdivisions = field.all(flavour.subdivisions)
        # The identifier is that of the whole heading, with its subdivisions.
        uris = map(uri_of, [] if subdivisions else field.all(flavour.identifier))
        names = (field.tag, scheme(field, flavour))
        yield Value("keywords", heading(field, flavour), names, next(filter(None, uris), ""))
        for text in subdivisions:
            yield Value("", _trimmed(text), unused="only a subdivision of a heading")
    else:
        why = "a genre, a period or in a local field"
        yield Value("", heading(field, flavour), (field.tag,), unused=why)


def is_machine_made(field: Field, record: Record) -> bool:
    """Whether a subject is marked as a machine's: by 883, in $7 as in Finland, or by a note."""
    if links := set(map(link_number, field.all("8"))):
        made = (each for each in record.tagged("883") if each.indicators[:1] != "2")
        if any(link_number(link) in links for each in made for link in each.all("8")):
            return True
    notes = (note.first("a") for note in record.tagged("830"))
    named = [note.partition("): ")[2] for note in notes if note.startswith(MACHINE_NOTE)]
    return bool(named and _as_made(field, UNIMARC) in named) or bool(
        _BY_MACHINE.match(field.first("7"))
    )


def link_number(link: str) -> str:
    """The number that the fields of one link have in common in their $8."""
    return link.partition("\\")[0].partition(".")[0].strip()


def _address(record: Record) -> str:
    """That of the work itself, and not of its cover or its table of contents."""
    own = [field for field in record.tagged("856") if field.indicators[1:] != "2"]
    own.sort(key=lambda field: (field.indicators[1:] != "0", bool(field.all("3"))))
    return next((address for field in own if (address := field.first("u"))), "")


def _date(record: Record, flavour: Flavour) -> str:
    coded = record.first("008")[7:11] if flavour is MARC_21 else record.first("100", "a")[9:13]
    printed = (record.first(tag, codes) for tag, codes in flavour.imprint.items())
    return iso_date(coded) or next(filter(None, map(iso_date, printed)), "")
