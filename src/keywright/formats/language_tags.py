"""Choosing among the languages that a vocabulary's labels are in."""

from collections.abc import Sequence

_SCRIPTS = dict.fromkeys(("hant", "tw", "hk", "mo"), "hant")
_SCRIPTS |= dict.fromkeys(("hans", "cn", "sg"), "hans")


def plain_tag(tag: str) -> str:
    """A language tag as tags are compared: `zh_TW` is `zh-tw`."""
    return tag.strip().lower().replace("_", "-")


def family(tag: str) -> str:
    """The language of a tag, without its script or region."""
    return plain_tag(tag).partition("-")[0]


def _script(tag: str) -> str:
    """Which characters a Chinese tag stands for. Bare `zh` is Simplified in practice."""
    if family(tag) != "zh":
        return ""
    return next((_SCRIPTS[part] for part in plain_tag(tag).split("-") if part in _SCRIPTS), "hans")


def closest_language(offered: Sequence[str], wanted: str) -> str | None:
    """The offered tag that is the wanted one, or else the nearest variety of its language."""

    def distance(tag: str) -> tuple[bool, bool, bool]:
        return plain_tag(tag) != plain_tag(wanted), _script(tag) != _script(wanted), "-" in tag

    varieties = (tag for tag in offered if family(tag) == family(wanted))
    return min(varieties, key=distance, default=None)


def choose_language(offered: Sequence[str], wanted: str | None) -> str:
    """Among tags in order of merit, the wanted one (English by default), or else the first."""
    chosen = closest_language(offered, wanted or "en")
    return next(iter(offered), "") if chosen is None else chosen
