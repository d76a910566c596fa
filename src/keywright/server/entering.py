"""The keywords in what an editor typed into one field."""

import re

from keywright.formats.keyword_lists import split_keywords
from keywright.model import Model
from keywright.records import keyword_key

_STRONG = re.compile(r"""["“]([^"“”]+)["”]|([^;；|｜、"“”]+)""")
_COMMA = re.compile("[,，]")


def keywords_in(typed: str, model: Model) -> dict[str, str]:
    """Preferred labels by what was typed for them. One that is known or in quotes stays whole."""
    vocabulary = model.vocabulary()

    def known(name: str) -> str:
        key = vocabulary.key_of(name)
        alike = (each.label for each in model.complete(vocabulary.label(name), 3))
        return next((label for label in alike if keyword_key(label) == key), "")

    def parts(piece: str) -> list[str]:
        if known(piece) or not _COMMA.search(piece):
            return [piece]
        return [name for part in piece.split("，") for name in _at_commas(part)]

    names = [typed] if known(typed) else []
    for quoted, piece in () if names else _STRONG.findall(typed):
        names += [quoted] if quoted else parts(piece)
    tidied = filter(None, (" ".join(name.split()) for name in names))
    return {name: known(name) or vocabulary.label(name) for name in tidied}


def _at_commas(part: str) -> list[str]:
    """As in a file's cell, so that `10,000 Maniacs` and `Washington, D.C.` stay whole."""
    return split_keywords(part) if "," in part else [part]
