"""Checking an edit of the vocabulary, and putting it in terms of the keywords' numbers."""

from collections.abc import Sequence

from keywright.errors import ConflictError, InputError
from keywright.model.usage import Usage
from keywright.store.bodies import Body
from keywright.store.vocabulary import Vocabulary


def rename(usage: Usage, keywords: Sequence[str], name: str) -> Body:
    """The body of the rename of one keyword, to a free name or one that it has already."""
    vocabulary, old, new = usage.vocabulary, _known(usage, keywords[0]), _filled(name)
    taken, group = vocabulary.key_of(new), vocabulary.group(old)
    if taken == vocabulary.key(old):
        # The name may be that of a keyword which an undo would set free again.
        lender = {"into": vocabulary.number(new)} if group and len(group.members) > 1 else {}
    elif usage.has(taken) or vocabulary.group(new):
        holder = usage.label(taken)
        problem = "is a keyword already" if holder == new else f"is a name of {holder!r}"
        raise InputError(f"{new!r} {problem}", hint="Merge the two instead.")
    else:
        lender = {}
    number = group.owner if group else vocabulary.number(old)
    return {"keywords": [number], "shown": {"keywords": [old], "target": new}} | lender


def merge(usage: Usage, keywords: Sequence[str], into: str) -> Body:
    """The body of a merge, which neither lifts nor spreads a block."""
    body = decline(usage, keywords, into)
    labels = [*body["shown"]["keywords"], body["shown"]["target"]]
    blocked = {usage.vocabulary.is_blocked(label): label for label in labels}
    if len(blocked) > 1:
        problem = f"{blocked[True]!r} is blocked and {blocked[False]!r} is not"
        raise InputError(problem, hint="To merge them, unblock the one or block the other.")
    return body


def decline(usage: Usage, keywords: Sequence[str], into: str) -> Body:
    """The body of the decision that some keywords are not to be merged into another."""
    target = _known(usage, into)
    sources = {label: name for name in keywords if (label := _known(usage, name)) != target}
    if not sources:
        raise InputError(f"there is no other keyword here to merge into {target!r}")
    return {
        "keywords": [_number(usage, name) for name in sources.values()],
        "into": _number(usage, into),
        "shown": {"keywords": list(sources), "target": target},
    }


def block(usage: Usage, keywords: Sequence[str]) -> Body:
    """Any phrase can be blocked, since one that the archive lacks may be suggested as new."""
    names = {usage.vocabulary.key_of(name): name for name in map(_filled, keywords)}
    if not names:
        raise InputError("no keyword is given")
    labels = [usage.label(key) if usage.has(key) else name for key, name in names.items()]
    numbers = [_number(usage, name) for name in names.values()]
    return {"keywords": numbers, "shown": {"keywords": labels}}


def unblock(usage: Usage, keywords: Sequence[str]) -> Body:
    """The body of the lifting of blocks."""
    for keyword in keywords:
        if not usage.vocabulary.is_blocked(keyword):
            raise InputError(f"{keyword!r} is not blocked")
    return block(usage, keywords)


def check_unchanged(
    seen: Vocabulary, now: Vocabulary, keywords: Sequence[str], into: str | None
) -> None:
    """Refuse an edit if a keyword that it names is no longer what its editor saw.

    The keyword that others are merged `into` may have taken in more meanwhile.
    """

    def state(vocabulary: Vocabulary, name: str) -> tuple[object, ...]:
        group = vocabulary.group(name)
        merged = [*group.members][1:] if group and name != into else []
        return vocabulary.key_of(name), vocabulary.is_blocked(name), merged

    for name in (*keywords, into) if into else keywords:
        if state(seen, name) != state(now, name):
            problem = f"the keyword {name!r} was changed by someone else meanwhile"
            raise ConflictError(problem, hint="Look at it again before you decide.")


def check_sound(before: Vocabulary, after: Vocabulary) -> None:
    """Refuse an undo that would leave a later edit doing what its editor could not have done."""
    if broken := after.unsound.keys() - before.unsound.keys():
        number = max(broken)
        problem = f"after that, decision {number} {after.unsound[number]}"
        raise InputError(problem, hint=f"Undo {number} first.")


def _number(usage: Usage, name: str) -> int:
    """A keyword is first numbered under its usual spelling, however the editor typed it."""
    key = usage.vocabulary.key(name)
    return usage.vocabulary.number(usage.label(key) if key in usage.carried else name)


def _filled(keyword: str) -> str:
    if not keyword.strip():
        raise InputError("a keyword cannot be blank")
    return " ".join(keyword.split())


def _known(usage: Usage, keyword: str) -> str:
    key = usage.vocabulary.key_of(keyword)
    if not usage.has(key):
        raise InputError(f"the model has no keyword {keyword!r}", hint="See `keywright keywords`.")
    return usage.label(key)
