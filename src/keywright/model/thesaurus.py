"""The vocabulary as a thesaurus: labels in another language, and each concept's neighbours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import IO
from urllib.parse import quote

from keywright.errors import InputError
from keywright.formats.language_tags import choose_language, closest_language
from keywright.model.usage import Keyword, Usage
from keywright.records import Concept, keyword_key
from keywright.store.vocabulary import Vocabulary

OUR_URIS = "urn:keywright:"
_URI = re.compile(r"(?:[a-zA-Z][\w+.-]*://|urn:)\S+")


@dataclass(frozen=True)
class ConceptLink:
    """A concept as another one refers to it."""

    keyword: str
    """Its name in the model, which documents and decisions use."""
    label: str
    """What it is called in the language that was asked for."""
    assignable: bool
    """False for a grouping node, a retired concept and a blocked keyword."""


@dataclass(frozen=True)
class Entry(ConceptLink):
    """A concept with its place in the thesaurus."""

    uri: str
    notation: str
    definition: str
    synonyms: Sequence[str]
    broader: Sequence[ConceptLink]
    narrower: Sequence[ConceptLink]
    related: Sequence[ConceptLink]


def check_language(vocabulary: Vocabulary, language: str) -> None:
    """Refuse a language in which no concept has a label."""
    if closest_language(vocabulary.imported.languages(sample=True), language) is None:
        offered = vocabulary.imported.languages()
        if closest_language(offered, language) is None:
            hint = f"It has {', '.join(offered)}." if offered else "Train with one that has."
            raise InputError(f"the vocabulary has no labels in {language!r}", hint=hint)


def label_in(concept: Concept, language: str | None) -> str:
    """The label in that language or its nearest variety, and else the model's own."""
    tag = closest_language(list(concept.translations), language) if language else None
    return concept.label if tag in (None, concept.language) else concept.translations[str(tag)]


def translated(vocabulary: Vocabulary, keywords: Iterable[Keyword], language: str) -> list[Keyword]:
    """The keywords, each under its label in that language if it has one."""
    check_language(vocabulary, language)
    return [replace(k, label=label_in(vocabulary.concept(k.label), language)) for k in keywords]


def entry(vocabulary: Vocabulary, keyword: str, language: str | None) -> Entry | None:
    """The entry of the imported concept with this name or URI, if there is one."""
    if not vocabulary.is_imported(keyword):
        return None
    concept = vocabulary.concept(keyword)

    def link(other: Concept) -> ConceptLink:
        usable = other.assignable and not vocabulary.is_blocked(other.label)
        return ConceptLink(other.label, label_in(other, language), usable)

    def links(names: Iterable[str]) -> list[ConceptLink]:
        labels = vocabulary.labels(name for name in names if vocabulary.is_imported(name)).values()
        others = (vocabulary.concept(label) for label in labels if label != concept.label)
        return sorted(map(link, others), key=lambda each: (not each.assignable, each.label))

    own, wanted = link(concept), language or concept.language
    synonyms = {concept.language: concept.synonyms, **concept.foreign_synonyms}
    spoken = closest_language([*concept.translations, *synonyms], wanted) or concept.language
    return Entry(
        own.keyword,
        own.label,
        own.assignable,
        concept.uri,
        concept.notation,
        concept.definitions.get(choose_language(list(concept.definitions), wanted), ""),
        synonyms.get(spoken, ()),
        links(concept.broader),
        links(vocabulary.narrower(concept.label)),
        links(concept.related),
    )


def uri_of(label: str, vocabulary: Vocabulary) -> str:
    """The imported URI, or else one made from the name that the keyword first had."""
    if imported := vocabulary.uri(label):
        return imported
    first = vocabulary.first_name(label)
    # A corpus that came without its vocabulary has URIs for keywords.
    return first if _URI.fullmatch(first) else OUR_URIS + quote(keyword_key(first), safe="")


def export(usage: Usage, stream: IO[bytes], name: str, syntax: str) -> None:
    """Write the vocabulary as a SKOS scheme of this name."""
    from keywright.formats.skos_writing import SYNTAXES, write_skos

    if syntax not in SYNTAXES:
        raise InputError(f"SKOS is not written as {syntax!r}", hint=f"Use {', '.join(SYNTAXES)}.")
    scheme = f"{OUR_URIS}scheme:{quote(name, safe='')}"
    write_skos(list(_as_concepts(usage)), stream, scheme, syntax)


def _as_concepts(usage: Usage) -> Iterator[Concept]:
    """The imported concepts and the public keywords that are not blocked, all linked by URI."""
    vocabulary = usage.vocabulary
    concepts = {
        key: vocabulary.concepts.get(key) or Concept(usage.label(key))
        for key in sorted(usage.keys())
        if key in vocabulary.imported.by_key
        or vocabulary.is_imported(key)
        or not (usage.is_private(key) or key in vocabulary.blocked)
    }
    uris = {key: c.uri or uri_of(c.label, vocabulary) for key, c in concepts.items()}
    known = set(uris.values())

    def linked(names: Sequence[str], own: str) -> list[str]:
        found = (name if name in known else uris.get(vocabulary.key_of(name)) for name in names)
        return [uri for uri in dict.fromkeys(found) if uri and uri != own]

    for key, concept in concepts.items():
        uri, labels = uris[key], dict(concept.translations)
        if key in vocabulary.edited or concept.language not in labels:
            labels[concept.language] = concept.label
        broader, related = linked(concept.broader, uri), linked(concept.related, uri)
        yield replace(concept, uri=uri, translations=labels, broader=broader, related=related)
