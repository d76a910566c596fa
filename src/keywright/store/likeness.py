"""Whether one text is a version of another, or has nothing to do with it."""

import re

from keywright.records import keyword_key
from keywright.store.bodies import Body

_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_NUMBER = re.compile(r"[\d〇一二三四五六七八九十]+")

_EDITED = 0.5
"""The share of its wording that a text keeps when it is edited under the same title."""
_RETITLED = 0.8
"""And under another title, where a shared footer or form must not pass for it."""
_PLACEHOLDER = 5  # tokens; a text with fewer, such as "No abstract available", proves nothing
_SHORT = 100  # tokens; between longer texts, pairs of words are shared by chance


def related(old: Body, new: Body) -> bool:
    """Whether `new` can be an update of `old`. It can if it has nothing to contradict it with."""
    if old.get("url") and old["url"] == new.get("url"):
        return True
    titles = keyword_key(old.get("title", "")), keyword_key(new.get("title", ""))
    texts = old.get("text", ""), new.get("text", "")
    same_title = not all(titles) or titles[0] == titles[1]
    # "Minutes 2023" and "Minutes 2024" are two of a series, however much else they share.
    series = not same_title and _NUMBER.sub("0", titles[0]) == _NUMBER.sub("0", titles[1])
    like_title = same_title or (not series and containment(*titles) >= _EDITED)
    if not all(text.strip() for text in texts):
        return like_title
    if texts[0] == texts[1]:
        return like_title or len(_TOKEN.findall(texts[0])) >= _PLACEHOLDER
    return not series and containment(*texts) >= (_EDITED if like_title else _RETITLED)


def containment(one: str, other: str) -> float:
    """The share of the shorter text's shingles that the other has. A Han character is a token."""
    short, long = sorted((_TOKEN.findall(text.casefold()) for text in (one, other)), key=len)
    if not short:
        return 0.0
    size = min(len(short), 2 if len(long) < _SHORT else 4)
    ours, theirs = (
        set(zip(*(tokens[at:] for at in range(size)), strict=False)) for tokens in (short, long)
    )
    return len(ours & theirs) / len(ours)
