"""Documents in a script that cannot be cut into words."""

import logging
from collections.abc import Sequence

import numpy as np

from keywright.arrays import Mask
from keywright.records import Document
from keywright.text.tokens import Shape, Tokens

_UNSEGMENTED_SHARE = 0.3
"""Japanese has more of its characters than this in kana, and Chinese that quotes it has fewer."""


def unreadable(tokens: Tokens, documents: Sequence[Document]) -> Mask:
    """The documents that are mostly in a script we cannot cut into words. Each is reported."""
    unsegmented = tokens.has(Shape.UNSEGMENTED)
    if not np.count_nonzero(unsegmented):
        return np.zeros(len(documents), np.bool_)
    letters = tokens.end - tokens.start
    unread, total = (
        np.bincount(tokens.document, counted, len(documents))
        for counted in (letters * unsegmented, letters)
    )
    found: Mask = unread > _UNSEGMENTED_SHARE * total
    for at in np.flatnonzero(found).tolist():
        logging.getLogger("keywright").warning(
            "No keyphrases for %s: Keywright cannot cut Japanese, Korean, Thai, Lao, Khmer, "
            "Burmese or Tibetan script into words.",
            repr(documents[at].id) if documents[at].id else "this text",
        )
    return found
