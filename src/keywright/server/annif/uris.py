"""A stable URI for every keyword, and the way back from it."""

import re
from urllib.parse import quote, unquote

from keywright.model import Model
from keywright.records import keyword_key
from keywright.store.vocabulary import Vocabulary

_OURS = "urn:keywright:"
_URI = re.compile(r"(?:[a-zA-Z][\w+.-]*://|urn:)\S+")


def uri_of(label: str, vocabulary: Vocabulary) -> str:
    """The imported URI, or else one made from the name that the keyword first had."""
    if imported := vocabulary.uri(label):
        return imported
    first = vocabulary.first_name(label)
    # A corpus that came without its vocabulary has URIs for keywords.
    return first if _URI.fullmatch(first) else _OURS + quote(keyword_key(first), safe="")


def keyword_of(uri: str, label: str, text: str, model: Model) -> str:
    """The keyword that a client means by a subject. `text` tells how a new phrase is written."""
    if not uri.startswith(_OURS):
        known = model.vocabulary().label(uri) != uri or not label or _is_keyword(uri, model)
        return uri if uri and known else label
    key = unquote(uri.removeprefix(_OURS))
    if keyword_key(label) == key:
        return label
    return _spelling(key, model) or _as_written(key, text)


def _is_keyword(name: str, model: Model) -> bool:
    return bool(name and _spelling(keyword_key(name), model))


def _spelling(key: str, model: Model) -> str:
    return next((k.label for k in model.complete(key, 1) if keyword_key(k.label) == key), "")


def _as_written(key: str, text: str) -> str:
    found = re.search(re.escape(key), text, re.IGNORECASE)
    return found[0] if found else key
