"""XML parsing that streams, knows the usual named entities and opens nothing outside."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from html.entities import html5
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import Any, TypeAlias

from lxml import etree

from keywright.errors import InputError
from keywright.formats.declared import declared_encoding, decoded, without_strays
from keywright.formats.limits import check_piece, too_deep
from keywright.formats.report import ReadReport
from keywright.formats.sources import Source
from keywright.formats.xml.characters import allowed

Element: TypeAlias = etree._Element

_INCLUDE = re.compile(r"\{http://www\.w3\.org/200[13]/XInclude\}include")
_SETTINGS: dict[str, Any] = {
    "load_dtd": True,
    "resolve_entities": True,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}
_STEP = 1 << 16
_OPENING_ELEMENTS = 3000
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^<>]*\?>")
_PROLOG = re.compile(r"(?s)(?:\s+|<\?.*?\?>|<!--.*?-->)*+(<!DOCTYPE\s+[^\s\[>]+\s*(\w*))?")
_SUBSET = re.compile(r"""(?s)[^\[>]*\[(?:<!--.*?(?:-->|\Z)|"[^"]*"|'[^']*'|[^\]])*+""")
_OUTSIDE_ENTITY = re.compile(r"""<!ENTITY\s+([^%\s]+)\s+(?:SYSTEM|PUBLIC)(?![^<>]*NDATA)""")


class _NamedCharacters(etree.Resolver):
    """Answers for every DTD and outside entity, so that none is ever looked for."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        self.declarations = "".join(
            f'<!ENTITY {name} "{"".join(f"&#38;#{ord(sign)};" for sign in html5[name + ";"])}">'
            for name in set(names) - {"amp", "lt", "gt", "quot", "apos"}
            if name + ";" in html5
        )

    def resolve(self, url: Any, public_id: Any, context: Any) -> Any:
        return self.resolve_string(self.declarations or " ", context)


def local(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _with_doctype(opening: str, source: Source) -> str:
    """The file's start as the parser needs it, with every line where it was."""
    opening = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), opening)
    prolog = _PROLOG.match(opening)
    assert prolog
    subset = _SUBSET.match(opening, prolog.end()) if prolog[1] else None
    if subset and (entity := _OUTSIDE_ENTITY.search(re.sub(r"(?s)<!--.*?-->", "", subset[0]))):
        raise source.error(
            f"the entity {entity[1]!r} stands for another file, and those are never opened",
            hint="Give the parts themselves, or join them first with `xmllint --noent`.",
        )
    if prolog[2]:
        return opening
    missing = ' SYSTEM "entities"' if prolog[1] else '<!DOCTYPE root SYSTEM "entities">'
    return opening[: prolog.end()] + missing + opening[prolog.end() :]


def _events(
    source: Source, encoding: str | None, event: str, names: Collection[str] = ()
) -> Iterator[Element]:
    encoding = encoding or declared_encoding(source)
    blocks = filter(None, without_strays(decoded(source, encoding), source, encoding))
    first = list(islice(blocks, 2))
    if not first:
        raise source.error("it is empty", hint="Copy or export it again.")
    parser = etree.XMLPullParser(
        events=(event,),  # type: ignore[arg-type]
        tag=[f"{{*}}{name}" for name in names] or None,
        **_SETTINGS,
    )
    # Declaring all two thousand entities would take longer than reading a small file.
    used = re.findall(r"&(\w+);", first[0]) if len(first) == 1 else (n[:-1] for n in html5)
    parser.resolvers.add(_NamedCharacters(used))
    first[0] = _with_doctype(first[0], source)
    try:
        for block in chain(first, blocks):
            content = allowed(block)
            for start in range(0, len(content), _STEP):
                parser.feed(content[start : start + _STEP])
                _check_entities(parser.feed_error_log, source)
                yield from (element for _, element in parser.read_events())
        parser.close()
        yield from (element for _, element in parser.read_events())
    except etree.XMLSyntaxError as error:
        raise _explained(error.msg, error.lineno or 1, source) from None


def _check_entities(log: Iterable[Any], source: Source) -> None:
    """With a DTD, an unknown entity is only logged, and its words would be lost in silence."""
    for entry in log:
        if "UNDECLARED_ENTITY" in entry.type_name:
            raise _explained(entry.message, entry.line, source)


def _explained(message: str, line: int, source: Source) -> InputError:
    place = f"line {line}"
    if "depth" in message:
        return too_deep(source.name, place)
    if "amplification" in message or "XML_PARSE_HUGE" in message:
        problem = "a text or an entity in it comes to more than 10 MB"
        return source.error(problem, place, "Remove it, or split it into paragraphs.")
    problem = f"it is not well-formed XML ({message.partition(', line ')[0].strip()})"
    if "Entity" in message:
        return source.error(problem, place, "Declare it in the file, or write a plain & as &amp;.")
    return source.error(problem, place, "Correct it there, or export it again.")


def tree(source: Source, encoding: str | None = None) -> Element:
    """The whole file's root element."""
    check_piece(source.size, source.name)
    started = _events(source, encoding, "start")
    root = next(started)
    for _ in started:
        pass
    return root


def fragment(text: str, source: Source) -> Element:
    """The root element of a text that was taken from this file."""
    # Not the pull parser, whose trees are freed only when the garbage collector comes by.
    parser = etree.XMLParser(**_SETTINGS)
    parser.resolvers.add(_NamedCharacters(re.findall(r"&(\w+);", text)))
    try:
        root: Element = etree.fromstring(allowed(_with_doctype(text, source)), parser)
    except etree.XMLSyntaxError as error:
        raise _explained(error.msg, error.lineno or 1, source) from None
    _check_entities(parser.error_log, source)
    return root


def prolog_of(opening: str) -> tuple[str, str]:
    """Of a file's start: the document type if that declares anything, and all from the root on."""
    prolog = _PROLOG.match(opening)
    assert prolog
    if not prolog[1]:
        return "", opening[prolog.end() :]
    subset = _SUBSET.match(opening, prolog.end())
    end = opening.find(">", (subset or prolog).end()) + 1
    following = _PROLOG.match(opening, end)
    assert following
    return opening[prolog.start(1) : end] if subset else "", opening[following.end() :]


def opening(source: Source, encoding: str | None) -> Element:
    """The root with only the first few thousand elements, enough to tell what the file is."""
    unheard = replace(source, report=ReadReport())  # It is all read again.
    root, *_ = islice(_events(unheard, encoding, "start"), _OPENING_ELEMENTS)
    return root


def elements(
    source: Source,
    encoding: str | None,
    *names: str,
    beside: Callable[[Element], None] | None = None,
) -> Iterator[Element]:
    """Each outermost element of these names, whole. It is freed when the next is asked for.

    `beside` is shown the elements that stand beside them, or beside what holds them.
    """
    patterns = [f"{{*}}{name}" for name in names]
    last = None
    for element in _events(source, encoding, "end", (*names, "include")):
        if _INCLUDE.fullmatch(str(element.tag)):
            _report_include(element, source)
        elif local(element) in names and next(element.iterancestors(*patterns), None) is None:
            yield element
            element.clear()
            last = element
            for inner in (element, *element.iterancestors()):
                while (parent := inner.getparent()) is not None and inner.getprevious() is not None:
                    if beside and len(parent[0]):
                        beside(parent[0])
                    del parent[0]
    if beside and last is not None:
        for inner in (last, *last.iterancestors()):
            for later in inner.itersiblings():
                beside(later)


def _report_include(include: Element, source: Source) -> None:
    """Nothing is lost where the included file is read anyway, from the same folder."""
    target = include.get("href", "")
    if (
        target
        and PurePosixPath(posixpath.normpath(source.path.parent / target)) not in source.siblings
    ):
        hint = "Give their folder as the input, or join them with `xmllint --xinclude`."
        source.leave_out(
            "included file", "XML never opens another", target, f"line {include.sourceline}", hint
        )
