"""Finding pairs of keywords that are one keyword written in two ways."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from keywright.model.abbreviations import HAN, WORD, Carriers, abbreviations
from keywright.model.spelling import respelt, slips
from keywright.model.usage import Keyword
from keywright.records import Document, keyword_key

Cause = Literal["plural", "punctuation", "script", "spelling", "abbreviation", "usage"]

_NO_PLURAL = re.compile(r"\ds\b|\b[A-Z]{2,4}S\b")  # the 1990s, PDMS


@dataclass(frozen=True, slots=True)
class Proposal:
    """A keyword that should probably be merged into a commoner one, or into an imported concept."""

    keyword: str
    into: str
    cause: Cause
    documents: int
    into_documents: int


def propose(
    keywords: Sequence[Keyword],
    documents: Sequence[Document],
    declined: Collection[frozenset[str]] = (),
) -> list[Proposal]:
    """`keywords` come with the most used first. Each is proposed for merging once at most.

    No pair whose keys are among the `declined` is proposed.
    """
    from keywright.model.synonyms import used_alike  # Numba and SciPy, which are slow to import

    labels = [keyword.label for keyword in keywords]
    keys = [keyword_key(label) for label in labels]
    counts = [keyword.documents for keyword in keywords]
    found: list[tuple[tuple[int, int], Cause]] = list(_variants(labels, keys))
    found += [(pair, "spelling") for pair in _alike(map(respelt, keys))]
    found += [(pair, "spelling") for pair in slips(keys, counts, documents)]
    carriers = Carriers(labels, documents)
    found += [(pair, "abbreviation") for pair in abbreviations(labels, carriers, documents)]
    found += [(pair, "usage") for pair in used_alike(carriers)]
    proposals: dict[str, Proposal] = {}
    for pair, cause in found:
        one, other = keywords[max(pair)], keywords[min(pair)]
        if one.uri and other.uri:  # the vocabulary's makers kept them apart
            continue
        if frozenset(keys[n] for n in pair) in declined:
            continue
        one, other = (other, one) if one.uri else (one, other)
        proposal = Proposal(one.label, other.label, cause, one.documents, other.documents)
        proposals.setdefault(one.label, proposal)
    return sorted(proposals.values(), key=lambda p: (-p.documents, -p.into_documents, p.keyword))


def _alike(forms: Iterable[Hashable]) -> Iterator[tuple[int, int]]:
    """Each keyword with the first one of the same form, by position."""
    firsts: dict[Hashable, int] = {}
    for position, form in enumerate(forms):
        if (first := firsts.setdefault(form, position)) != position:
            yield position, first


def _variants(
    labels: Sequence[str], keys: Sequence[str]
) -> Iterator[tuple[tuple[int, int], Cause]]:
    from keywright.text import variant_keys

    closed = (re.sub(r"(?<!\d)[\s_‐-―-]+|[\s_‐-―-]+(?!\d)", "", key) or key for key in keys)
    yield from ((pair, "punctuation") for pair in _alike(closed))
    for pair in _alike(variant_keys(keys).tolist()):
        one, other = ("".join(WORD.findall(keys[n])) for n in pair)
        if one == other:
            yield pair, "punctuation"
        elif HAN.findall(one) != HAN.findall(other):
            yield pair, "script"
        elif respelt(keys[pair[0]]) == respelt(keys[pair[1]]):
            yield pair, "spelling"
        elif not _NO_PLURAL.search(max((labels[n] for n in pair), key=len)):
            yield pair, "plural"
