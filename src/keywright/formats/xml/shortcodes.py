"""WordPress's shortcodes, told from the square brackets that prose has."""

import re

_TAG = re.compile(r"\[(/?)([A-Za-z][\w-]*)([\s/=][^\[\]]*)?\]")
# What these enclose is a program, a formula or an address.
_NOT_PROSE = (
    "audio bash c code contact-form cpp csharp css embed et_pb_code gist html java javascript js "
    "latex perl php python ruby shell soundcloud source sourcecode sql vc_raw_html vc_raw_js video "
    "vimeo xml youtube"
)
# Those of WordPress, Jetpack and common plug-ins that stand alone, with no attribute to show it.
_ALONE = (
    "archives audio caption contact-form embed ez-toc gallery gist googlemaps latexpage lwptoc "
    "mathjax playlist polldaddy recipe sitemap slideshare slideshow soundcloud spotify toc tweet "
    "twitter video videopress vimeo wpvideo youtube"
)
_OPAQUE, _KNOWN = frozenset(_NOT_PROSE.split()), frozenset(_ALONE.split())
_ARGUMENTS = re.compile(r"""(?:\s+\S+)?\s+[\w-]+=\S|\s*=?["']?https?://\S+\s*$|\s*/$""")


def without_shortcodes(content: str) -> str:
    """A post's HTML without its shortcodes. The prose that one encloses stays."""
    tags = [tag for tag in _TAG.finditer(content) if not (tag[1] and tag[3])]
    last_end = {tag[2]: tag.start() for tag in tags if tag[1]}
    pieces, start, inside = [], 0, ""
    for tag in tags:
        enclosing = last_end.get(tag[2], -1) > tag.start()
        if inside:
            if tag[1] and tag[2] == inside:
                start, inside = tag.end(), ""
        elif tag[1] or enclosing or _stands_alone(tag):
            pieces.append(content[start : tag.start()])
            start = tag.end()
            inside = tag[2] if enclosing and not tag[1] and tag[2] in _OPAQUE else ""
    return " ".join([*pieces, content[start:]])


def _stands_alone(tag: re.Match[str]) -> bool:
    name, arguments = tag[2], tag[3] or ""
    if _ARGUMENTS.match(arguments):
        return True
    # `list[my_index]` is a subscript, and `[video of the launch]` a remark.
    subscript = re.match(r"[\w\])]", tag.string[tag.start() - 1 : tag.start()], re.ASCII)
    return not subscript and len(arguments.split()) < 2 and (name in _KNOWN or "_" in name)
