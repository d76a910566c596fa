"""Finding keywords by any of their names, for the vocabulary's list and for completion."""

import re
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

from keywright.model.usage import Keyword, Usage
from keywright.records import Concept
from keywright.store.concepts import ImportedConcepts
from keywright.store.searching import search_key

_LABEL, _OTHER_NAME, _START, _WORD, _ELSEWHERE = range(5)
"""How a text fits, the best first: it is a whole name, starts one, or starts a word of one."""
_PART_OF_URI = re.compile(r"\w[/:]|/\w")


class _Name(NamedTuple):
    form: str
    """What is searched."""
    key: str
    shown: str = ""
    """The name as it is written; empty for the label."""
    is_code: bool = False
    """A URI or notation, which a word inside it does not find."""


_IMPORTED: WeakKeyDictionary[ImportedConcepts, list[_Name]] = WeakKeyDictionary()


def search(
    usage: Usage, text: str, limit: int | None, *, blocked: bool, unpublished: bool
) -> list[Keyword]:
    """The keywords with the text in a name: exact matches first, and then the most used."""
    fits = _matches(usage, text) if text.strip() else dict.fromkeys(usage.keys(), (_ELSEWHERE, ""))
    keys = fits.keys() & usage.vocabulary.blocked.keys() if blocked else fits.keys()
    return _best(usage, {key: fits[key] for key in keys}, limit, _START, unpublished)


def complete(usage: Usage, typed: str, limit: int) -> list[Keyword]:
    """What an editor who has typed this much is likely to mean, the best match first."""
    fits = _matches(usage, typed)
    concepts, blocked = usage.vocabulary.concepts, usage.vocabulary.blocked
    for key in [k for k in fits if k in blocked or (k in concepts and not concepts[k].assignable)]:
        del fits[key]
    return _best(usage, fits, limit, _ELSEWHERE, unpublished=False)


def _best(
    usage: Usage, fits: dict[str, tuple[int, str]], limit: int | None, worst: int, unpublished: bool
) -> list[Keyword]:
    """By fit, of which any from `worst` down count as equal, and then by use."""
    counts = usage.carried if unpublished else usage.public
    for key in () if unpublished else usage.carried.keys() - usage.public.keys():
        if usage.is_private(key):
            fits.pop(key, None)
    ranked = [(min(fit, worst), -counts.get(key, 0), key) for key, (fit, _) in fits.items()]
    best = sorted(ranked) if limit is None else nsmallest(limit, ranked)
    return [usage.keyword(key, unpublished=unpublished, matched=fits[key][1]) for *_, key in best]


def _matches(usage: Usage, text: str) -> dict[str, tuple[int, str]]:
    """By key, how well the text fits a keyword, and the name that fits best."""
    vocabulary, wanted = usage.vocabulary, search_key(text)
    if (imported := _IMPORTED.get(vocabulary.imported)) is None:
        imported = _IMPORTED[vocabulary.imported] = list(_names(vocabulary.imported.by_key.items()))
    edited = {key for key, group in vocabulary.groups.items() if group.edited}
    plain = chain(usage.carried, vocabulary.blocked)
    found = [name for name in imported if wanted in name.form and name.key not in edited]
    found += [_Name(form, key) for key in plain if wanted in (form := _form(key))]
    others = _names(vocabulary.edited.items())
    found += [name for name in others if wanted in name.form and usage.has(name.key)]
    fits: dict[str, tuple[int, str]] = {}
    for name in found:
        fit = _fit(name, wanted)
        if fit is not None and (fit, name.shown) < fits.get(name.key, (_ELSEWHERE + 1, "")):
            fits[name.key] = (fit, name.shown)
    return fits


def _form(key: str) -> str:
    return key if key.isascii() else search_key(key)


def _fit(name: _Name, wanted: str) -> int | None:
    form = name.form
    if form == wanted:
        return _OTHER_NAME if name.shown else _LABEL
    if name.is_code:
        if form.endswith((f"/{wanted}", f"#{wanted}")):
            return _OTHER_NAME
        return _ELSEWHERE if _PART_OF_URI.search(wanted) else None
    return _START if form.startswith(wanted) else _WORD if f" {wanted}" in form else _ELSEWHERE


def _names(concepts: Iterable[tuple[str, Concept]]) -> Iterator[_Name]:
    for key, c in concepts:
        yield _Name(_form(key), key)
        for name in chain(c.synonyms, c.translations.values(), *c.foreign_synonyms.values()):
            yield _Name(search_key(name), key, name)
        for code in filter(None, (c.uri, c.notation, *c.former_uris)):
            yield _Name(search_key(code), key, code, is_code=True)
