"""The lines of properties, such as `Status: Draft`, that Notion exports below a page's title."""

import re

from keywright.formats.field_names import part_of

_PROPERTY = re.compile(r"([^\W\d][^:：\r\n]{0,40})(?:: |：|:(?=[\r\n]))([^\r\n]*+)(?:\r\n?|\n|\Z)")
_BELOW_TITLE = re.compile(rf"\ufeff?\s*+# [^\r\n]++\s++(?P<lines>(?:{_PROPERTY.pattern})+)")
_TELLING = {"status", "published", "draft", "private", "keywords"}


def split_properties(body: str) -> tuple[dict[str, str], str]:
    """The properties that are understood, and the Markdown without their lines.

    Lines that give neither tags nor a status are only text.
    """
    found = _BELOW_TITLE.match(body)
    lines = list(_PROPERTY.finditer(found["lines"])) if found else []
    if not found or _TELLING.isdisjoint(part_of(line[1]) for line in lines):
        return {}, body
    fields, others = {}, []
    for line in lines:
        name = line[1].strip()
        if name not in fields and (part_of(name) in _TELLING or name in ("Category", "Date")):
            fields[name] = line[2].strip()
        else:
            others.append(line[0])
    return fields, body[: found.start("lines")] + "".join(others) + body[found.end() :]
