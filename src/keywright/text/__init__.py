"""From a batch of documents to flat arrays of words and phrases. All language lives here."""

from keywright.text.analysis import analyse, analyse_labels, main_language, variant_keys
from keywright.text.languages import LANGUAGES
from keywright.text.phrases import Phrases, find_phrases
from keywright.text.tokens import TEXT, TITLE, Gap, Shape, Tag, Tokens

__all__ = [
    "LANGUAGES",
    "TEXT",
    "TITLE",
    "Gap",
    "Phrases",
    "Shape",
    "Tag",
    "Tokens",
    "analyse",
    "analyse_labels",
    "find_phrases",
    "main_language",
    "variant_keys",
]
