"""Plain text: one document, with keywords if an Annif subject file lies beside it."""

from keywright.formats import sections
from keywright.formats.keyword_lists import labelled
from keywright.formats.options import ReadOptions
from keywright.formats.radicals import without_radicals
from keywright.formats.sources import Found, Source
from keywright.records import Document


def read(source: Source, options: ReadOptions) -> Found:
    """The document of a text file, with the keywords of the file beside it if there is one."""
    text = source.text(options.encoding)
    if 100 * (text.count("\0") - 1) > len(text):
        raise source.error("it is not a text file", hint="Name its format with --input-format.")
    lines = source.labels.lines(options.encoding) if source.labels else ()
    text = without_radicals(text.replace("\0", " ").rstrip())
    keywords, uris = labelled(map(_subject, lines))
    whole = Document(text, id=source.id, keywords=keywords, uris=uris)
    # It is cut only when asked, as spans point into the text, which is else kept exactly.
    yield from (options.depth and _chapters(whole, options.depth)) or [whole]


def _chapters(whole: Document, depth: int) -> list[Document]:
    """Its sections, if it has typed headings."""
    lines = list(filter(None, map(sections.paragraph, whole.text.splitlines())))
    cut = list(sections.documents([sections.Section(paragraphs=lines)], whole, depth))
    return cut if any(each.headings for each in cut) else []


def _subject(line: str) -> tuple[str, str]:
    """The label and the URI of `<uri>`, a tab and a label; or whichever of the two is there."""
    first, second, *_ = (cell.strip() for cell in f"{line}\t".split("\t"))
    return (
        (second, first) if first.startswith(("<", "http://", "https://", "urn:")) else (first, "")
    )
