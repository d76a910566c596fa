"""The way back from a URI to its keyword."""

import re
from urllib.parse import unquote

from keywright.model import Model
from keywright.model.thesaurus import OUR_URIS
from keywright.records import keyword_key


def keyword_of(uri: str, label: str, text: str, model: Model) -> str:
    """The keyword that a client means by a subject. `text` tells how a new phrase is written."""
    if not uri.startswith(OUR_URIS):
        known = model.vocabulary().label(uri) != uri or not label or _is_keyword(uri, model)
        return uri if uri and known else label
    key = unquote(uri.removeprefix(OUR_URIS))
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
