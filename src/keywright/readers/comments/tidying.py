"""Cleaned comments cut down to their writers' own words, each said once."""

import re
from dataclasses import replace

from keywright.formats.comment_cleaning import GREETING, HIDDEN, cleaned
from keywright.records import Document

# Each pattern runs only on comments that hold its trigger.
_CUTS = [
    (trigger, re.compile(pattern, re.MULTILINE))
    for trigger, pattern in [
        ("</", r"(?is)<blockquote\b(?:(?!<blockquote).)*?</blockquote>"),
        ("[/", r"(?is)\[quote\b(?:(?!\[quote).)*?\[/quote\]"),
        (">", r"^[ \t]{0,8}>.*"),
        ("&gt;", r"^[ \t]{0,8}&gt;.*"),
        # What is left of a greeting, a mention or a signature.
        (HIDDEN, rf"^(?:{GREETING},? )?(?:{re.escape(HIDDEN)}[:,.!：， ]{{0,3}})+"),
    ]
]


def tidied(document: Document) -> Document:
    """The document with its comments in their places, those that say nothing of their own empty."""
    if not document.comments:
        return document
    comments, seen = [], set()
    for comment in cleaned(document.comments, document.title, document.text):
        own = _own_words(comment)
        comments.append("" if (folded := own.lower()) in seen else own)
        seen.add(folded)
    return replace(document, comments=comments)


def _own_words(comment: str) -> str:
    for trigger, pattern in _CUTS:
        if trigger in comment:
            comment = pattern.sub("", comment)
    return comment.strip()
