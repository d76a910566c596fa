"""Checking an edit of the vocabulary before it goes into the history."""

from collections.abc import Sequence

from keywright.errors import InputError
from keywright.model.usage import Usage
from keywright.store.bodies import Body
from keywright.store.vocabulary import Vocabulary


def rename(usage: Usage, keyword: str, name: str) -> Body:
    old, new = _known(usage, keyword), _filled(name)
    taken = usage.vocabulary.key(usage.vocabulary.label(new))
    if taken != usage.vocabulary.key(old) and taken in usage.entries:
        holder = usage.entries[taken][0]
        problem = "is a keyword already" if holder == new else f"is a name of {holder!r}"
        raise InputError(f"{new!r} {problem}", hint="Merge the two instead.")
    return {"keywords": [old], "target": new}


def merge(usage: Usage, keywords: Sequence[str], into: str) -> Body:
    target = _known(usage, into)
    sources = [label for label in (_known(usage, k) for k in keywords) if label != target]
    if not sources:
        raise InputError(f"there is no other keyword here to merge into {target!r}")
    return {"keywords": list(dict.fromkeys(sources)), "target": target}


def block(vocabulary: Vocabulary, keywords: Sequence[str]) -> Body:
    """Any phrase can be blocked, since one that the archive lacks may be suggested as new."""
    labels = vocabulary.labels(map(_filled, keywords))
    if not labels:
        raise InputError("no keyword is given")
    return {"keywords": list(labels.values())}


def unblock(vocabulary: Vocabulary, keywords: Sequence[str]) -> Body:
    for keyword in keywords:
        if not vocabulary.is_blocked(keyword):
            raise InputError(f"{keyword!r} is not blocked")
    return block(vocabulary, keywords)


def _filled(keyword: str) -> str:
    if not keyword.strip():
        raise InputError("a keyword cannot be blank")
    return " ".join(keyword.split())


def _known(usage: Usage, keyword: str) -> str:
    key = usage.vocabulary.key(usage.vocabulary.label(keyword))
    if key not in usage.entries:
        raise InputError(f"the model has no keyword {keyword!r}", hint="See `keywright keywords`.")
    return usage.entries[key][0]
