"""One article's comments, from which the commenters' names and addresses are dropped."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from keywright.formats.sources import Source
from keywright.records import Document, keyword_key

# What many different people are called.
_NOBODY = {"", "anonymous", "anon", "guest", "reader", "user", "visitor", "unknown", "[deleted]"}
_NOBODY |= {"匿名", "匿名用户", "游客", "访客", "网友", "读者"}


@dataclass(frozen=True, slots=True)
class Comment:
    """A comment as its source gives it, before it is made anonymous."""

    text: str
    names: tuple[str, ...] = ()
    """Whatever tells who wrote it, the surest first: an address, an account, a name."""
    time: str = ""

    @property
    def reader(self) -> str:
        """What tells its writer from other readers; empty if nothing does."""
        return next((key for key in map(keyword_key, self.names) if key not in _NOBODY), "")


def with_clean_comments(document: Document, source: Source) -> Document:
    """The document with its comments cleaned. Spam is left out, and `source` is told."""
    if not document.comments:
        return document
    from keywright.formats.comment_cleaning import cleaned  # its patterns are slow to compile

    said = [comment for comment in document.comments if comment.strip()]
    kept = list(filter(None, cleaned(said, document.title, document.text)))
    if spam := len(said) - len(kept):
        source.leave_out("comment", "looking like spam", document.id, count=spam)
    return replace(document, comments=kept)


def thread(comments: Iterable[Comment]) -> list[str]:
    """An entry a reader, in posting order, so that one who writes five times counts once."""
    if not (comments := list(comments)):
        return []
    from keywright.formats.comment_cleaning import anonymous, without_names

    if all(re.match(r"\d{4}-\d\d-\d\d", comment.time) for comment in comments):
        comments.sort(key=lambda comment: comment.time)
    names = {
        name.strip() for each in comments for name in each.names if keyword_key(name) not in _NOBODY
    }
    entries: dict[object, dict[str, None]] = {}
    for position, comment in enumerate(comments):
        # Moving a site often copies its comments: the copies have the same time and words.
        who = comment.reader or (comment.time or position, comment.text)
        if text := (without_names(comment.text, names) if names else comment.text).strip():
            entries.setdefault(who, {})[text] = None
    # Once joined, a greeting or a signature would no longer be at either end.
    return [
        "\n\n".join(map(anonymous, texts) if len(texts) > 1 else texts)
        for texts in entries.values()
    ]
