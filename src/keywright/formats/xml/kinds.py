"""What the readers of the different kinds of XML have in common."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from keywright.formats.xml.parsing import Element
from keywright.records import Document

XmlItem = tuple[Document, Element]
"""A document, and the element that it was read from."""


@dataclass(frozen=True, slots=True)
class XmlKind:
    """How to read one file: which elements to stream from it, and how to read each."""

    name: str
    unit: str
    items: Callable[[Element], Iterator[XmlItem]]
    beside: Callable[[Element], None] | None = None
    """Looks at what stands beside the units, and reports what is worth reading there."""
