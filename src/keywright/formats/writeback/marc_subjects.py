"""Suggestions as MARC subject fields, each marked as a machine's with its confidence."""

import datetime
import re
from collections.abc import Iterator
from itertools import count

from keywright.formats.catalogues import marc
from keywright.formats.catalogues.marc import MARC_21, Field, Flavour, Record
from keywright.formats.catalogues.schemes import BY_INDICATOR, scheme_of, uri_of
from keywright.formats.options import ReadOptions
from keywright.formats.writeback.edits import Retagging
from keywright.records import Suggestion, keyword_key

_PROCESS = "Keywright"
_LOCAL = "local"  # MARC's code for a list of the house's own
_INDICATORS = {code: indicator for indicator, code in BY_INDICATOR.items()}


class Subjects:
    """Makes the new fields for the records of one file."""

    def __init__(self, options: ReadOptions) -> None:
        asked = options.named_fields().get("keywords", [])
        self._tag = next((name for name in asked if name.isdigit() and len(name) == 3), "")
        self._scheme = next((name for name in asked if not name.isdigit()), "")
        self._precedents: dict[tuple[bool, str], list[Field]] = {}
        self._schemes: dict[str, str] = {}  # by the namespace of their URIs

    def note(self, record: Record) -> None:
        """See how cataloguers wrote each heading, as a model does not know a place from a topic."""
        flavour = record.flavour
        for field in record.fields:
            if field.tag in flavour.headings and not _is_ours(field, record):
                uris = (uri_of(each) for each in field.all(flavour.identifier))
                if scheme := marc.scheme(field, flavour):
                    self._schemes.update((_namespace(uri), scheme) for uri in uris if uri)
                for main in _headings_in(field, flavour):
                    key = (flavour is MARC_21, keyword_key(marc.heading(main, flavour)))
                    known = self._precedents.setdefault(key, [])
                    if main not in known and len(known) < 8:
                        known.append(main)

    def fields(self, record: Record, change: Retagging) -> Iterator[Field]:
        """For each added keyword, its subject field and then the field that says who made it."""
        flavour, today = record.flavour, datetime.date.today().strftime("%Y%m%d")
        taken = {marc.link_number(link) for field in record.fields for link in field.all("8")}
        free = (number for number in count(1) if str(number) not in taken)
        for keyword, number in zip(change.added, free, strict=False):
            suggestion = change.suggestions.get(keyword)
            subject = self._subject(keyword, suggestion or Suggestion(keyword, 0), flavour)
            confidence = [("c", f"{suggestion.score:.2f}")] if suggestion else []
            if flavour is MARC_21:
                link = ("8", f"{number}\\p")
                yield subject._replace(subfields=[link, *subject.subfields])
                yield Field("883", "0 ", [link, ("a", _PROCESS), *confidence, ("d", today)])
            else:
                facts = ", ".join([_PROCESS, *(f"confidence {c}" for _, c in confidence), today])
                yield subject
                yield Field("830", "  ", [("a", f"{marc.MACHINE_NOTE} ({facts}): {keyword}")])

    def _subject(self, keyword: str, suggestion: Suggestion, flavour: Flavour) -> Field:
        uri = suggestion.uri
        scheme = scheme_of(uri) or self._scheme
        if uri and not scheme:
            scheme = self._schemes.get(_namespace(uri), _LOCAL)
        # A phrase that is only from the text is in no thesaurus.
        if self._tag == flavour.uncontrolled or not (suggestion.known or uri):
            return Field(
                flavour.uncontrolled, "  " if flavour is MARC_21 else "0 ", [("a", keyword)]
            )
        precedents = self._precedents.get((flavour is MARC_21, keyword_key(keyword)), [])
        alike = [field for field in precedents if marc.scheme(field, flavour) == scheme]
        like = next(iter(alike or precedents), None)
        if like and not scheme and not uri:
            scheme = marc.scheme(like, flavour)
        tag = self._tag or (like.tag if like else "650" if flavour is MARC_21 else "606")
        name = [("a", keyword)]
        if like and like.tag == tag and len(like.all(flavour.headings[tag])) > 1:
            name = [pair for pair in like.subfields if pair[0] in flavour.headings[tag]]
        first = like.indicators[:1] if like and like.tag == tag else " "
        second = " "
        if flavour is MARC_21:
            second = _INDICATORS.get(scheme, "7" if scheme else "4")
            scheme = scheme if second == "7" else ""
        elif like and like.tag == tag:
            second = like.indicators[1:]
        source = [(code, text) for code, text in (("2", scheme), (flavour.identifier, uri)) if text]
        return Field(tag, first + second, [*name, *source])


def _namespace(uri: str) -> str:
    return re.sub(r"[^/#:]*/?$", "", uri, count=1)


def _headings_in(field: Field, flavour: Flavour) -> Iterator[Field]:
    """Its main heading, and the first place that subdivides it as that would stand by itself."""
    source = [pair for pair in field.subfields if pair[0] == "2"]
    name = [pair for pair in field.subfields if pair[0] in flavour.headings[field.tag]]
    yield field._replace(subfields=name + source)
    tag, code = ("651", "z") if flavour is MARC_21 else ("607", "y")
    if place := field.first(code):
        second = field.indicators[1:] if flavour is MARC_21 else " "
        yield Field(tag, f" {second}", [("a", place), *source])


def _is_ours(field: Field, record: Record) -> bool:
    if field.tag in ("883", "830"):
        return field.first("a").startswith((_PROCESS, f"{marc.MACHINE_NOTE} ({_PROCESS}"))
    return field.tag.startswith("6") and marc.is_machine_made(field, record)


def fingerprint(record: Record) -> int:
    """Of all that tagging must leave alone: the leader but for its lengths, and others' fields."""
    fields = (str(field) for field in record.fields if not _is_ours(field, record))
    return hash((record.leader[5:12], record.leader[17:], *fields))
