"""Parts of speech for alphabetic words, from the lexicon, the ending and the words around."""

import numpy as np

from keywright.arrays import U8, kernel
from keywright.text.lexicon import UNTAGGED
from keywright.text.tokens import Gap, Shape, Tag

_ENDINGS = {
    Tag.GERUND: ("ing",),
    Tag.PARTICIPLE: ("ed",),
    Tag.ADVERB: ("ly",),
    Tag.ADJECTIVE: ("al", "ic", "ive", "ous", "able", "ible", "less", "ar"),
}


def guess_tags(words: list[str], tags: U8, language: str) -> None:
    """Fill in the tags of the words that the lexicon lacks."""
    for at in np.flatnonzero(tags == UNTAGGED).tolist():
        endings = _ENDINGS.items() if language == "en" else ()
        tags[at] = next((tag for tag, ends in endings if words[at].endswith(ends)), Tag.NOUN)


@kernel
def tag_in_context(tags: U8, shape: U8, gap: U8) -> None:
    for at in range(len(tags)):
        if shape[at] >= Shape.HAN.value:
            continue
        if shape[at] == Shape.NUMBER.value:
            tags[at] = Tag.NUMBER.value
        elif shape[at] == Shape.MIXED.value:
            tags[at] = Tag.NAME.value
        elif shape[at] != Shape.LOWER.value and gap[at] < Gap.SENTENCE.value:
            if tags[at] <= Tag.VERB.value:
                tags[at] = Tag.NAME.value
        elif tags[at] == Tag.VERB.value and gap[at] < Gap.PAUSE.value:
            before = tags[at - 1]
            if before in (Tag.DETERMINER.value, Tag.ADJECTIVE.value, Tag.LINK.value):
                tags[at] = Tag.NOUN.value
