"""A publishing house's own XML: items whose elements have the usual names, or ones it gives."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeAlias

from keywright.formats import statuses
from keywright.formats.field_names import (
    FieldLayout,
    check_named,
    layout_of,
    listed,
    part_of,
    plain_name,
)
from keywright.formats.fields import NAMING, Fields
from keywright.formats.html_text import unescaped
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.sources import Source
from keywright.formats.values import without_markup
from keywright.formats.xml.kinds import XmlItem, XmlKind
from keywright.formats.xml.parsing import Element, local
from keywright.formats.xml.prose import Prose, line_of, paragraphs_of
from keywright.records import Document

Holder: TypeAlias = Element | str
"""An element, or the value of an attribute."""

_WRAPPERS = {"meta", "metadata", "head", "header", "info", "front", "properties", "元数据"}
_PARAGRAPHS = {"p", "para", "paragraph", "段落", "段"}
_NOT_PROSE = {"author", "authors", "date", "source", "作者", "日期", "来源"} | _WRAPPERS
_KEYWORD_LISTS = {"keywords", "tags", "关键词", "關鍵詞"}
_ONE_KEYWORD = {"keyword", "tag", "subject", "term", "kw", "kwd", "topic"}
_LABELS = ("name", "label", "term", "value", "text", "title", "名称", "名稱")
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_WEIGHTS = {"text": 2, "title": 2, "keywords": 2, "id": 1, "category": 1}


def recognise(root: Element, source: Source, options: ReadOptions) -> XmlKind:
    """How to read the file as a house's items. Raises `InputError` if it has none."""
    name = _item_name(root, source, options)

    unused: set[str] = set()
    fields = lru_cache(partial(Fields, options=ReadOptions(public=options.public), source=source))

    def beside(element: Element) -> None:
        if options.item or local(element) == name:
            return
        for other in element.iter():
            if local(other) != name and _merit(other, options) >= 3.5:
                why, place = f"not a <{name}>", f"line {other.sourceline}"
                source.leave_out("item", why, local(other), place, "Read those with --item.")

    def items(outermost: Element) -> Iterator[XmlItem]:
        for element in outermost.iter(f"{{*}}{name}"):
            document, others = _document(element, options, fields)
            for other, value in others:
                if other not in unused and not isinstance(value, str) and line_of(value):
                    unused.add(other)
                    source.leave_out("element", "not recognised", other, hint=NAMING)
            if element.getparent() is None and not document.id:
                document = replace(document, id=source.id)
            if document.text or document.title or element.find(f".//{{*}}{name}") is None:
                yield document, element

    return XmlKind("house", name, items, beside)


def _item_name(root: Element, source: Source, options: ReadOptions) -> str:
    """The element that has most of the parts of a document, and of those the commonest."""
    counts = Counter(map(local, root.iter()))
    attributes = [key.rpartition("}")[2] for element in root.iter() for key in element.attrib]
    attributes += [field.get("name", "") for field in root.iter("{*}field")]
    # The first items may well have no keywords, category or comments, but they have a text.
    needed = ReadOptions(text_field=options.text_field, title_field=options.title_field)
    check_named(list(dict.fromkeys([*counts, *attributes])), needed, source.name)
    hint = f"Name the items with --item and their text with --text-field: {listed(list(counts))}."
    if options.item:
        wanted = options.item.rpartition(":")[2]
        name = next((name for name in counts if name.casefold() == wanted.casefold()), None)
        if name is None:
            raise source.error(f"there is no element called {options.item!r}", hint=hint)
        return name
    merits: dict[str, float] = {}
    for element in root.iter():
        merits[local(element)] = max(merits.get(local(element), 0), _merit(element, options))
    best = max(merits, key=lambda name: (merits[name], counts[name]))
    if not merits[best]:
        raise source.error("no element in it has a text or a title", hint=hint)
    return best


def _merit(element: Element, options: ReadOptions) -> float:
    if not len(element) and not element.attrib:
        return 0
    parts = set(_layout_of(_named_values(element, options), options))
    merit: float = sum(_WEIGHTS.get(part, 0) for part in parts)
    if "text" not in parts and (_has_paragraphs(element) or (parts and _bare_text(element))):
        return merit + 1.5
    return merit if parts & {"text", "title"} else 0


def _has_paragraphs(element: Element) -> bool:
    return any(local(child).lower() in _PARAGRAPHS for child in element)


def _bare_text(element: Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(part.tail for part in element)))


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...], options: ReadOptions) -> FieldLayout:
    return layout_of(names, options)


def _layout_of(values: list[tuple[str, Holder]], options: ReadOptions) -> FieldLayout:
    """A list of keywords is known by its entries, whatever the house calls the list."""
    given = options.given_names()
    names = (
        "keywords" if _lists_keywords(name, value) and name not in given else name
        for name, value in values
    )
    return _layout(tuple(names), options)


def _lists_keywords(name: str, value: Holder) -> bool:
    if isinstance(value, str) or not len(value) or part_of(name):
        return False
    inner = {local(entry).lower() for entry in entries(value)} - {"title", "head"}
    return bool(inner) and all(part_of(n) == "keywords" or n in ("kw", "kwd") for n in inner)


def _named_values(item: Element, options: ReadOptions) -> list[tuple[str, Holder]]:
    """Its attributes and children, and what lies deeper in metadata or has a given name."""
    given = set(map(plain_name, options.given_names()))
    values: list[tuple[str, Holder]] = [
        (key.rpartition("}")[2], text) for key, text in item.items()
    ]

    def gather(parent: Element, listed: bool) -> None:
        for child in parent:
            name = local(child)
            if child.tag == item.tag:
                continue
            if plain_name(name) in given or (listed and name.lower() not in _WRAPPERS):
                # Solr and the like write `<field name="title">`.
                values.append((child.get("name", name) if name == "field" else name, child))
            if plain_name(name) not in given and (given or name.lower() in _WRAPPERS):
                gather(child, listed and name.lower() in _WRAPPERS)

    gather(item, True)
    return values


def keyword_holders(item: Element, options: ReadOptions) -> list[tuple[str, Holder]]:
    """The elements and attributes that hold the item's keywords."""
    values = _named_values(item, options)
    layout = _layout_of(values, options)
    return [values[at] for at in layout.get("keywords", ())]


def holds_one(name: str, text: str) -> bool:
    """Whether this is a `<keyword>Paris, Texas</keyword>`, and no list."""
    return name.lower() in _ONE_KEYWORD and len(split_keywords(text.replace(", ", " "))) <= 1


def entries(holder: Element) -> list[Element]:
    """The children of a list such as `<keywords>`; none if it has its keywords as text."""
    return [] if _bare_text(holder) else list(holder)


def _keywords(name: str, value: Holder, options: ReadOptions) -> list[str]:
    if not isinstance(value, str) and (entries(value) or not line_of(value)):
        return list(_listed(value)) if len(value) or name.lower() in _ONE_KEYWORD else []
    if isinstance(value, str) or not len(value):
        text = unescaped(value if isinstance(value, str) else value.text or "")
    else:
        text = "\n".join(paragraphs_of(value))
    single = holds_one(name, text) and not options.separator
    return [text] if single else split_keywords(text, options.separator)


def _listed(element: Element) -> Iterator[str]:
    """The keywords in a list, a group of lists, or an entry with a name, a weight and the like."""
    if not entries(element):
        yield line_of(element) or next(filter(None, map(element.get, _LABELS)), "")
        return
    names = [local(entry).lower() for entry in element]
    keyed = [
        e
        for e, n in zip(element, names, strict=True)
        if n in _ONE_KEYWORD or part_of(n) == "keywords"
    ]
    label = next((name for name in _LABELS if names.count(name) == 1), None)
    for entry in keyed or ([element[names.index(label)]] if label else element):
        yield from _listed(entry)


def _document(
    item: Element, options: ReadOptions, fields: Callable[[tuple[str, ...]], Fields]
) -> tuple[Document, list[tuple[str, Holder]]]:
    """The item as a document, and the values of which it holds nothing."""
    named = _named_values(item, options)
    layout = _layout_of(named, options)
    record: list[tuple[str, Any]] = []
    for part, positions in layout.items():
        values = [named[at] for at in positions]
        if part in ("keywords", "rejected"):
            record.append((part, distinct(k for pair in values for k in _keywords(*pair, options))))
        elif part == "comments":
            record.append((part, [text for _, value in values for text in _comments(value)]))
        elif part not in ("text", "reactions", "headings"):
            # Any one of several statuses may be what keeps the item from the public.
            read = values if part in statuses.PARTS else values[:1]
            record += [(part, _line(value, part)) for _, value in read]
    text, whole = _text(item, named, layout, options)
    parts, said = zip(*record, ("text", text), strict=True)
    used = {named[at][0] for positions in layout.values() for at in positions}
    unused: list[tuple[str, Holder]] = [
        (name, value)
        for name, value in named
        if name not in used and not isinstance(value, str)
        if not (whole and value.getparent() is item) and name.lower() not in _NOT_PROSE
    ]
    document = fields(parts).document(said)
    holders = (named[at][1] for at in layout.get("keywords", ()))
    linked = (each for held in holders if not isinstance(held, str) for each in held.iter())
    uris = {line_of(each): uri for each in linked if (uri := each.get("uri"))}
    return replace(document, uris=uris) if uris else document, unused


def _line(value: Holder, part: str) -> str:
    if isinstance(value, str):
        return value
    return line_of(value[0] if part == "category" and entries(value) else value)


def _comments(value: Holder) -> list[str]:
    """A comment's words, and not its author's name, which may be an element beside them."""
    if isinstance(value, str):
        return []
    if _is_verbatim(value):
        return [value.text or ""]
    if local(value).lower() != "comment" and entries(value):
        return [text for entry in value for text in _comments(entry)]
    names = tuple(map(local, entries(value)))
    inner = [value[at] for at in _layout(names, ReadOptions()).get("text", ())]
    without = _NOT_PROSE | {"name", "email", "user", "ip"}
    prose = Prose(lambda child: local(child).lower() not in without)
    return list(filter(None, ["\n\n".join(prose.of(inner[0] if inner else value))]))


def _text(
    item: Element, named: list[tuple[str, Holder]], layout: FieldLayout, options: ReadOptions
) -> tuple[str, bool]:
    """Its text elements; or where it has paragraphs outside them, all that is nothing else.

    The second value says whether it is the latter.
    """
    other = {named[at][1] for part in layout if part != "text" for at in layout[part]}

    def is_prose(child: Element) -> bool:
        name = local(child).lower()
        return child.tag != item.tag and child not in other and name not in _KEYWORD_LISTS

    names = {named[at][0] for at in layout.get("text", ())}
    bodies = [value for name, value in named if name in names]
    loose = _has_paragraphs(item) or _bare_text(item)
    if not options.text_field and (loose or not bodies):
        rest = Prose(lambda child: is_prose(child) and local(child).lower() not in _NOT_PROSE)
        return "\n\n".join(rest.of(item)), True
    texts = (
        "\n\n".join(Prose(is_prose).of(body))
        if not isinstance(body, str) and len(body)
        else _leaf(body)
        for body in bodies
    )
    return "\n\n".join(filter(None, texts)), False


def _is_verbatim(value: Element) -> bool:
    return value.get(_XML_SPACE) == "preserve" and not len(value)


def _leaf(value: Holder) -> str:
    """Text that may be escaped HTML, without the indentation of the file around it."""
    text = value if isinstance(value, str) else value.text or ""
    if not isinstance(value, str) and _is_verbatim(value):
        return text
    return "\n".join(map(str.strip, without_markup(text).strip().split("\n")))
