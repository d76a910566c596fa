"""The terms that a text defines, which are the first that an indexer marks."""

import re

import numpy as np

from keywright.arrays import I64, Array, group, mix
from keywright.text import Phrases, Tokens

_OPENING, _CLOSING = "[\"'“‘「*_]*", "[\"'”’」*_]*"
_NAMING = re.compile(
    r"(?:\b(?:called|known as|termed|referred to as|call (?:this|these|it|them)|the term)"
    rf" (?:an? |the )?|称为|称作|称之为|叫做|叫作|所谓的?){_OPENING}"
)
_GLOSSING = re.compile(
    # A translation or an abbreviation in brackets.
    rf"(?<=[\u3400-\u9fff]){_CLOSING} ?[（(][A-Z][A-Za-z]{{1,30}}[A-Za-z ,，'-]{{0,80}}[)）]"
    rf"|(?<=\w){_CLOSING} \([A-Z]{{2,8}}s?\)"
    # A definition that follows its term.
    rf"|(?<=[\u3400-\u9fff]){_CLOSING}(?:是指|指的是)"
)
_ENTRY = re.compile(r"^([a-z][\w -]{2,40}):\s+[A-Z]", re.MULTILINE)


def defined(tokens: Tokens, phrases: Phrases, chance: Array) -> I64:
    """The phrases that are named, glossed or head a glossary's entry.

    Of several at one such place it is the likeliest, by `chance` (phrases) and length.
    """
    text, of = tokens.text, phrases.groups.of
    start, end = tokens.start[phrases.start], tokens.end[phrases.end - 1]
    named = np.isin(start, [found.end() for found in _NAMING.finditer(text)])
    glossed = np.isin(end, [found.start() for found in _GLOSSING.finditer(text)])
    entries = np.array([found.span(1) for found in _ENTRY.finditer(text)], np.int64).reshape(-1, 2)
    entered = np.isin(mix(start, end), mix(*entries.T))
    at = np.flatnonzero(named | glossed | entered)
    at = at[np.argsort(-chance[of[at]] * (end - start)[at], kind="stable")]
    place = np.where(glossed[at], end[at], start[at])
    return np.unique(of[at[group(mix(place, glossed[at])).first]]).astype(np.int64)
