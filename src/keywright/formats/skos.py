"""A SKOS thesaurus, in any RDF syntax, to concepts."""

import codecs
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pyoxigraph import Literal, Quad, RdfFormat, parse

from keywright.formats.concept_labels import TaggedLabels, concept_of
from keywright.formats.language_tags import choose_language
from keywright.formats.sources import Source
from keywright.records import Concept

SKOS = "http://www.w3.org/2004/02/skos/core#"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
REPLACED_BY = "http://purl.org/dc/terms/isReplacedBy"
GROUP = "http://purl.org/iso25964/skos-thes#ConceptGroup"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_ISO = "http://purl.org/iso25964/skos-thes#"
_LABELS = {"prefLabel": "preferred", "altLabel": "other", "hiddenLabel": "other"}
_WANTED = {space + name: role for space in (SKOS, _SKOS_XL) for name, role in _LABELS.items()}
_WANTED |= {SKOS + name: name for name in ("notation", "broader", "narrower", "related")}
_WANTED |= {
    _ISO + name + kind: name
    for name in ("broader", "narrower")
    for kind in ("Generic", "Partitive", "Instantial")
}
_WANTED |= {
    _SKOS_XL + "literalForm": "form",
    "http://www.w3.org/2000/01/rdf-schema#label": "plain",
    SKOS + "definition": "definition",
    SKOS + "scopeNote": "scope",
    REPLACED_BY: "replaced by",
    "http://purl.org/dc/terms/replaces": "replaces",
}
# The classes of ISO 25964, the Getty vocabularies, YSO and STW that only arrange other concepts.
_GROUPING = re.compile(r"[/#](?:ConceptGroup|ThesaurusArray|GuideTerm|Facet|Hierarchy|Thsys)$")
_GUIDE_TERM = re.compile(r"<.+ .+>")
_BLANK = "_:"


@dataclass
class _Graph:
    """What a thesaurus says of each subject. A label is its language and text, a link a URI."""

    labels: dict[str, dict[str, TaggedLabels]] = field(default_factory=lambda: defaultdict(dict))
    links: dict[str, dict[str, list[str]]] = field(default_factory=lambda: defaultdict(dict))
    concepts: dict[str, None] = field(default_factory=dict)
    deprecated: dict[str, None] = field(default_factory=dict)
    grouping: set[str] = field(default_factory=set)

    def add(self, quads: Iterable[Quad]) -> None:
        shared: dict[str, str] = {}  # one copy of each URI and language tag
        for quad in quads:
            predicate = quad.predicate.value
            role = _WANTED.get(predicate)
            if role is None and predicate not in (TYPE, DEPRECATED):
                continue
            subject, value = _name(quad.subject), quad.object
            subject = shared.setdefault(subject, subject)
            if isinstance(value, Literal):
                tag, text = (value.language or "").lower(), value.value
                if role:
                    self.labels[role].setdefault(subject, []).append(
                        (shared.setdefault(tag, tag), text)
                    )
                elif predicate == DEPRECATED and text.lower() in ("true", "1"):
                    self.deprecated[subject] = None
            elif role:
                name = _name(value)
                self.links[role].setdefault(subject, []).append(shared.setdefault(name, name))
            elif _name(value) == SKOS + "Concept":
                self.concepts[subject] = None
            elif _GROUPING.search(_name(value)):
                self.grouping.add(subject)

    def texts(self, subject: str, role: str) -> TaggedLabels:
        """In SKOS-XL a label is a thing of its own, which has the text."""
        forms = (self.labels["form"].get(label, ()) for label in self.links[role].get(subject, ()))
        return [*self.labels[role].get(subject, ()), *(text for form in forms for text in form)]

    def names(self, subject: str) -> TaggedLabels:
        return self.texts(subject, "preferred") or self.texts(subject, "plain")

    def definitions(self, subject: str) -> dict[str, str]:
        """By language, the definition, or else the scope note."""
        notes = (
            *self.labels["definition"].get(subject, ()),
            *self.labels["scope"].get(subject, ()),
        )
        return {tag: " ".join(text.split()) for tag, text in reversed(notes) if text.strip()}

    def mirror(self, role: str, inverse: str) -> None:
        """A thesaurus may state a link from either end."""
        for subject, others in [(s, list(others)) for s, others in self.links[role].items()]:
            for other in others:
                self.links[inverse].setdefault(other, []).append(subject)

    def successor(self, subject: str) -> str | None:
        """The concept in use that alone replaces a deprecated one, perhaps through others."""
        seen = set()
        while subject in self.deprecated and subject not in seen:
            seen.add(subject)
            if len(heirs := set(self.links["replaced by"].get(subject, ()))) != 1:
                return None
            [subject] = heirs
        return subject if subject in self.concepts and subject not in seen else None


def _name(node: object) -> str:
    text = str(node)
    return text[1:-1] if text.startswith("<") else text


def concepts(source: Source, language: str | None) -> list[Concept]:
    """The thesaurus's concepts, labelled in `language` where they have such a label."""
    graph = _Graph()
    try:
        graph.add(_quads(source))
    except SyntaxError as error:
        hint = "Correct it, or export it again as Turtle."
        raise source.error(f"it is not valid RDF ({error.msg})", hint=hint) from None
    for role, inverse in (
        ("narrower", "broader"),
        ("related", "related"),
        ("replaces", "replaced by"),
    ):
        graph.mirror(role, inverse)
    tags = Counter(tag for subject in graph.concepts for tag, _ in graph.names(subject))
    chosen = choose_language([tag for tag, _ in tags.most_common()], language)
    return _without_outline(list(_concepts(graph, chosen, source)))


def _concepts(graph: _Graph, language: str, source: Source) -> Iterator[Concept]:
    replaced: dict[str | None, list[str]] = defaultdict(list)
    for subject in graph.deprecated:
        replaced[graph.successor(subject)].append(subject)
    in_use = {s: None for s in graph.concepts if s not in graph.deprecated}

    def linked(subject: str, role: str) -> tuple[str, ...]:
        others = dict.fromkeys(graph.links[role].get(subject, ()))
        return tuple(o for o in others if o in in_use and o != subject and not o.startswith(_BLANK))

    retired = [s for s in replaced[None] if s in graph.concepts or s in graph.links["replaced by"]]
    for subject in (*in_use, *retired):
        former = replaced.get(subject, ())
        others = graph.texts(subject, "other") + [
            name for old in former for name in graph.names(old)
        ]
        concept = concept_of(
            graph.names(subject) or graph.texts(subject, "other")[:1],
            others,
            language,
            uri="" if subject.startswith(_BLANK) else subject,
            notation=next((text.strip() for _, text in graph.texts(subject, "notation")), ""),
            broader=linked(subject, "broader"),
            related=linked(subject, "related"),
            former_uris=tuple(former),
            assignable=subject in in_use and subject not in graph.grouping,
            definitions=graph.definitions(subject),
        )
        if concept.label:
            yield concept
        else:
            source.leave_out("concept", "having no label", subject)


def _without_outline(concepts: list[Concept]) -> list[Concept]:
    """Guide terms and the numbered headings of an outline are not given to documents.

    Where most labels start with their notation, it is a classification, and all are.
    """
    numbered = [bool(c.notation) and c.label.startswith(f"{c.notation} ") for c in concepts]
    outline = 2 * sum(numbered) < len(concepts) > 2 * sum(bool(c.notation) for c in concepts)
    return [
        replace(concept, assignable=False)
        if (heading and outline) or _GUIDE_TERM.fullmatch(concept.label)
        else concept
        for concept, heading in zip(concepts, numbered, strict=True)
    ]


def _quads(source: Source) -> Iterator[Quad]:
    syntax = RdfFormat.from_extension(source.ending)
    if syntax is None or syntax == RdfFormat.RDF_XML:
        yield from _xml_quads(source)
        return
    skipped = 3 * (source.head(3) == codecs.BOM_UTF8)
    with source.open() as stream:  # These syntaxes are UTF-8 by their specifications.
        stream.read(skipped)
        yield from parse(stream, syntax, base_iri="urn:x:", lenient=True)


def _xml_quads(source: Source) -> Iterator[Quad]:
    from lxml import etree

    from keywright.formats.xml.parsing import tree

    # Through our own parser first, which bounds what entities may expand to.
    content = etree.tostring(tree(source))
    return parse(content, RdfFormat.RDF_XML, base_iri="urn:x:", lenient=True)
