"""XML of every kind, told apart by its opening elements and never by its file's name."""

from keywright.formats.options import ReadOptions
from keywright.formats.sources import Found, Source
from keywright.formats.xml import disqus, docbook, feeds, house, jats, wordpress
from keywright.formats.xml.kinds import XmlKind
from keywright.formats.xml.parsing import Element, elements, local, opening


def read(source: Source, options: ReadOptions) -> Found:
    """The documents of an XML file of any kind."""
    from keywright.formats.catalogues import xml_files

    if frame := xml_files.frame_of(source, options):
        yield from xml_files.read(frame, source, options)
        return
    root = opening(source, options.encoding)
    if local(root) == "disqus":
        yield from disqus.read(source, options)
    elif local(root) == "html" and not options.item:
        from keywright.formats import web_page

        yield from web_page.read(source, options)
    else:
        yield from _streamed(kind_of(root, source, options), source, options)


def kind_of(root: Element, source: Source, options: ReadOptions) -> XmlKind:
    """How to read a file that opens with this root: as a standard says, or as a house's own."""
    if not options.item and not options.text_field:
        for module in (wordpress, feeds, jats, docbook):
            if kind := module.recognise(root, source, options):
                return kind  # type: ignore[no-any-return]
    return house.recognise(root, source, options)


def _streamed(kind: XmlKind, source: Source, options: ReadOptions) -> Found:
    unseen = options.named_fields() if kind.name == "house" else {}
    for element in elements(source, options.encoding, kind.unit, beside=kind.beside):
        for document, _ in kind.items(element):
            unseen = {part: names for part, names in unseen.items() if not getattr(document, part)}
            yield document
    for part, names in unseen.items():
        raise source.error(f"no item has anything in {names[0]!r}", hint=f"Check --{part}-field.")
