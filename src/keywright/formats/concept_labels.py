"""A concept from its labels in several languages, whatever kind of file they came in."""

from collections.abc import Sequence
from typing import Any

from keywright.formats.language_tags import choose_language, family
from keywright.records import Concept

TaggedLabels = list[tuple[str, str]]
"""The language tag of each label, which may be empty, and its text."""


def concept_of(
    preferred: TaggedLabels, others: TaggedLabels, language: str, **known: Any
) -> Concept:
    """A concept shown in `language`, or the nearest that it has. `known` has its other fields."""
    by_tag: dict[str, list[str]] = {}
    for tag, text in preferred:
        if text := " ".join(text.split()):
            by_tag.setdefault(tag, []).append(text)
    shown = {tag: texts[0] for tag, texts in by_tag.items()}
    own = language if language in shown else choose_language(sorted(shown), language or None)
    synonyms: dict[str, list[str]] = {}
    for tag, text in (*preferred, *others):
        if (text := " ".join(text.split())) and text != shown.get(tag or own):
            synonyms.setdefault(own if not tag or family(tag) == family(own) else tag, []).append(
                text
            )
    return Concept(
        shown.get(own, ""),
        _once(synonyms.pop(own, ())),
        translations={tag: text for tag, text in shown.items() if tag},
        language=own,
        foreign_synonyms={tag: _once(texts) for tag, texts in synonyms.items()},
        **known,
    )


def _once(texts: Sequence[str]) -> Sequence[str]:
    return list(dict.fromkeys(texts)) or ()
