"""A SKOS thesaurus, in any RDF syntax, to concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from keywright.formats.keyword_lists import distinct
from keywright.formats.sources import Source
from keywright.formats.vocabulary import choose_language
from keywright.records import Concept

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_WANTED = {_SKOS + name: name for name in (*_LABELS, "notation")}
_WANTED |= {_SKOS_XL + name: name for name in (*_LABELS, "literalForm")}

Statements = dict[object, dict[str, list[object]]]
"""By subject and then by property, the values."""


def concepts(source: Source, language: str | None) -> list[Concept]:
    try:
        subjects, statements = _gathered(_quads(source))
    except SyntaxError as error:
        hint = "Correct it, or export it again as Turtle."
        raise source.error(f"it is not valid RDF ({error.msg})", hint=hint) from None
    labels = [label for subject in subjects for label in _labels(statements, subject, "prefLabel")]
    offered = [code for code, _ in Counter(code for code, _ in labels).most_common()]
    chosen = choose_language(offered, language)
    found = (_concept(statements, subject, chosen, bool(language)) for subject in subjects)
    return [concept for concept in found if concept.label]


def _quads(source: Source) -> Iterable[Quad]:
    syntax = RdfFormat.from_extension(source.ending)
    if syntax is None or syntax == RdfFormat.RDF_XML:
        from lxml import etree

        from keywright.formats.xml.parsing import tree

        # Through our own parser first, which bounds what entities may expand to.
        return parse(
            etree.tostring(tree(source)), RdfFormat.RDF_XML, base_iri="urn:x:", lenient=True
        )
    return parse(source.text(None), syntax, base_iri="urn:x:", lenient=True)


def _gathered(quads: Iterable[Quad]) -> tuple[list[object], Statements]:
    subjects: dict[object, None] = {}
    deprecated = set()
    statements: Statements = defaultdict(lambda: defaultdict(list))
    concept = NamedNode(_SKOS + "Concept")
    for quad in quads:
        predicate, value = quad.predicate.value, quad.object
        if predicate in _WANTED:
            statements[quad.subject][_WANTED[predicate]].append(value)
        elif predicate == _TYPE and value == concept:
            subjects[quad.subject] = None
        elif (
            predicate == _DEPRECATED and isinstance(value, Literal) and value.value in ("true", "1")
        ):
            deprecated.add(quad.subject)
    return [subject for subject in subjects if subject not in deprecated], statements


def _labels(statements: Statements, subject: object, kind: str) -> list[tuple[str, str]]:
    """Language and text. In SKOS-XL a label is a thing of its own, which has the text."""
    return [
        ((form.language or "").lower(), form.value.strip())
        for value in statements[subject][kind]
        for form in ([value] if isinstance(value, Literal) else statements[value]["literalForm"])
        if isinstance(form, Literal)
    ]


def _concept(statements: Statements, subject: object, language: str, only: bool) -> Concept:
    """`only` keeps synonyms to the label's language, for a user who has named one."""
    preferred = dict(_labels(statements, subject, "prefLabel"))
    language = choose_language(sorted(preferred), language)
    others = _labels(statements, subject, "altLabel") + _labels(statements, subject, "hiddenLabel")
    family = ("", language.split("-")[0])
    return Concept(
        preferred.get(language, ""),
        distinct(text for code, text in others if not only or code.split("-")[0] in family),
        subject.value if isinstance(subject, NamedNode) else "",
        next((text for _, text in _labels(statements, subject, "notation")), ""),
        {code: text for code, text in preferred.items() if code},
    )
