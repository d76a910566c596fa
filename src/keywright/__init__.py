"""Keywords as your editors would give them, keyphrases, and readers' interests."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from keywright.errors import KeywrightError as KeywrightError
from keywright.records import Concept as Concept
from keywright.records import Document as Document
from keywright.records import Result as Result
from keywright.records import Suggestion as Suggestion
from keywright.records import to_frame as to_frame

if TYPE_CHECKING:
    from keywright.collection import overview as overview
    from keywright.extraction import extract as extract
    from keywright.extraction import extract_many as extract_many
    from keywright.formats import ReadReport as ReadReport
    from keywright.formats import read as read
    from keywright.formats import read_vocabulary as read_vocabulary
    from keywright.model import Model as Model
    from keywright.readers import interests as interests
    from keywright.readers import interests_many as interests_many
    from keywright.readers.related.posts import related as related
    from keywright.readers.related.posts import related_many as related_many

__version__ = "0.1.0"

# Loaded on first use, so that importing the package or asking for help costs nothing.
_HOMES = {
    "Model": "keywright.model",
    "ReadReport": "keywright.formats",
    "extract": "keywright.extraction",
    "extract_many": "keywright.extraction",
    "interests": "keywright.readers",
    "interests_many": "keywright.readers",
    "overview": "keywright.collection",
    "read": "keywright.formats",
    "read_vocabulary": "keywright.formats",
    "related": "keywright.readers.related.posts",
    "related_many": "keywright.readers.related.posts",
}
__all__ = ["Concept", "Document", "KeywrightError", "Result", "Suggestion", "to_frame"]
__all__ += list(_HOMES)


if not TYPE_CHECKING:  # or type checkers would let any name through

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'keywright' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
