"""Concepts as a SKOS thesaurus, which reads back as the same concepts."""

from collections.abc import Iterator, Sequence
from typing import IO
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from keywright.formats.skos import DEPRECATED, GROUP, REPLACED_BY, SKOS, TYPE
from keywright.formats.xml.characters import FORBIDDEN
from keywright.records import Concept

SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "rdf": RdfFormat.RDF_XML,
    "xml": RdfFormat.RDF_XML,
    "nt": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
}
"""By a file's ending."""

_Statement = tuple[str, NamedNode | Literal]


def write_skos(concepts: Sequence[Concept], stream: IO[bytes], scheme: str, ending: str) -> None:
    """Write the concepts of the `scheme` with this URI. Each has a URI, and links by URI."""
    prefixes = {
        "skos": SKOS,
        "owl": DEPRECATED.removesuffix("deprecated"),
        "dct": REPLACED_BY.removesuffix("isReplacedBy"),
    }
    serialize(_triples(concepts, _node(scheme)), stream, SYNTAXES[ending], prefixes=prefixes)


def _triples(concepts: Sequence[Concept], scheme: NamedNode) -> Iterator[Triple]:
    narrower: dict[str, list[str]] = {}
    for concept in concepts:
        for uri in concept.broader:
            narrower.setdefault(uri, []).append(concept.uri)
    yield Triple(scheme, NamedNode(TYPE), NamedNode(SKOS + "ConceptScheme"))
    for concept in concepts:
        subject = _node(concept.uri)
        for predicate, value in _statements(concept, narrower.get(concept.uri, []), scheme):
            yield Triple(subject, NamedNode(predicate), value)
        for former in map(_node, concept.former_uris):
            yield Triple(former, NamedNode(DEPRECATED), Literal(True))
            yield Triple(former, NamedNode(REPLACED_BY), subject)


def _statements(concept: Concept, narrower: list[str], scheme: NamedNode) -> Iterator[_Statement]:
    yield TYPE, NamedNode(SKOS + "Concept")
    if not concept.assignable:
        grouping = narrower or concept.broader
        yield (TYPE, NamedNode(GROUP)) if grouping else (DEPRECATED, Literal(True))
    top = concept.assignable or narrower
    yield SKOS + "inScheme", scheme
    if top and not concept.broader:
        yield SKOS + "topConceptOf", scheme
    for tag, label in concept.translations.items():
        yield SKOS + "prefLabel", _text(label, tag)
    for tag, names in ((concept.language, concept.synonyms), *concept.foreign_synonyms.items()):
        others = (name for name in names if name != concept.translations.get(tag))
        yield from ((SKOS + "altLabel", _text(name, tag)) for name in others)
    if concept.notation:
        yield SKOS + "notation", _text(concept.notation, "")
    for tag, definition in concept.definitions.items():
        yield SKOS + "definition", _text(definition, tag)
    links = {"broader": concept.broader, "narrower": narrower, "related": concept.related}
    yield from ((SKOS + role, _node(uri)) for role, uris in links.items() for uri in uris)


def _node(uri: str) -> NamedNode:
    """A table's `uri` may be any identifier, and is then made a URN."""
    try:
        return NamedNode(uri)
    except ValueError:
        return NamedNode(f"urn:x:{quote(uri, safe='')}")


def _text(text: str, tag: str) -> Literal:
    text = FORBIDDEN.sub(" ", text)
    try:
        return Literal(text, language=tag or None)
    except ValueError:  # RDF allows only well-formed language tags
        return Literal(text)
