"""Whether a keyword is the archive's and in the text, the archive's and absent, or new."""

from collections.abc import Collection, Container, Sequence

from keywright.evaluation.results import KINDS
from keywright.records import Document
from keywright.suggesting.keywords import Keywords
from keywright.text import analyse

_PRESENT, _ABSENT, _NEW = range(len(KINDS))


def kinds(
    documents: Sequence[Document],
    keywords: Sequence[Collection[str]],
    known: Container[str],
    language: str,
) -> list[dict[str, int]]:
    """The position in KINDS of each document's keywords, which are given by their keys.

    A keyword is in the text, or the title, if the suggester would find it there: as a plural too.
    """
    sought = [[key for key in keys if key in known] for keys in keywords]
    numbered = Keywords(language)
    numbered.enter(key for keys in sought for key in keys)
    tokens = analyse(documents, stemming=language)
    mentions = numbered.mentions(tokens)
    places, forms = tokens.document[mentions.start], numbered.form[mentions.keyword]
    mentioned = set(zip(places.tolist(), forms.tolist(), strict=True))
    form = dict(zip(numbered.names.labels, numbered.form.tolist(), strict=False))
    return [
        dict.fromkeys(keys, _NEW)
        | {key: _PRESENT if (number, form.get(key)) in mentioned else _ABSENT for key in old}
        for number, (keys, old) in enumerate(zip(keywords, sought, strict=True))
    ]
