"""Where any phrases stand in a text, as whole words and in any of their forms."""

from collections.abc import Iterable

import numpy as np

from keywright.records import Document, Span
from keywright.text import Gap, analyse_labels, main_language


def places(text: str, phrases: Iterable[str]) -> dict[str, list[Span]]:
    """Each phrase's spans in the text, whatever its case, number or Chinese script."""
    wanted = list(dict.fromkeys(phrases))
    if not wanted:
        return {}
    tokens = analyse_labels([text, *wanted], main_language([Document(text)]))
    words, pauses = tokens.offsets[1], tokens.gap >= int(Gap.PAUSE)
    found = {}
    for phrase, first, end in zip(wanted, tokens.offsets[1:], tokens.offsets[2:], strict=False):
        length = int(end - first)
        starts = np.arange(words - length + 1 if length else 0)
        for step in range(length):
            fits = tokens.lemma[starts + step] == tokens.lemma[first + step]
            if step and not pauses[first + step]:
                fits &= ~pauses[starts + step]
            starts = starts[fits]
        found[phrase] = [(a, b) for a, b in tokens.spans(starts, starts + length).tolist()]
    return found
