"""One article's comments, from which the commenters' names and addresses are dropped."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keywright.records import keyword_key, without_addresses

# What many different people are called.
_NOBODY = {"", "anonymous", "anon", "guest", "reader", "user", "visitor", "unknown", "[deleted]"}
_NOBODY |= {"匿名", "匿名用户", "游客", "访客", "网友", "读者"}
_MENTION = re.compile(r"(?<![a-zA-Z0-9])@([\w.-]*\w)")


@dataclass(frozen=True, slots=True)
class Comment:
    text: str
    names: tuple[str, ...] = ()
    """Whatever tells who wrote it, the surest first: an address, an account, a name."""
    time: str = ""

    @property
    def reader(self) -> str:
        return next((key for key in map(keyword_key, self.names) if key not in _NOBODY), "")


def thread(comments: Iterable[Comment]) -> list[str]:
    """An entry a reader, in posting order, so that one who writes five times counts once."""
    comments = list(comments)
    if all(re.match(r"\d{4}-\d\d-\d\d", comment.time) for comment in comments):
        comments.sort(key=lambda comment: comment.time)
    names = {keyword_key(name) for comment in comments for name in comment.names} - _NOBODY
    entries: dict[object, dict[str, None]] = {}
    for position, comment in enumerate(comments):
        # Moving a site often copies its comments: the copies have the same time and words.
        who = comment.reader or (comment.time or position, comment.text)
        if text := _nameless(comment.text, names):
            entries.setdefault(who, {})[text] = None
    return ["\n\n".join(texts) for texts in entries.values()]


def _nameless(text: str, names: set[str]) -> str:
    if "@" in text:
        text = without_addresses(text)
        text = _MENTION.sub(lambda found: "" if keyword_key(found[1]) in names else found[0], text)
    return text.strip()
