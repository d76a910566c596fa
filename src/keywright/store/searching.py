"""The form in which what an editor types is compared with names and titles."""

from collections.abc import Callable
from functools import cache

from keywright.records import keyword_key

_MOST_WORDS = 32


@cache
def _to_simplified() -> Callable[[str], str]:
    import opencc  # not through `keywright.text`, which would load Numba to record a decision

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


class _Simplified(dict[int, str]):
    """A table for `str.translate` that fills itself. Only a Chinese character loads the library."""

    def __missing__(self, code: int) -> str:
        self[code] = _to_simplified()(chr(code)) if code >= 0x3400 else chr(code)
        return self[code]


_SIMPLIFIED = _Simplified()


def search_words(typed: str) -> list[str]:
    """The words of a search, each of which must be in the `search_key` of what is found."""
    return search_key(typed).split()[:_MOST_WORDS]


def search_key(text: str) -> str:
    """The text regardless of case, width, spacing, and Traditional or Simplified script."""
    key = keyword_key(text)
    return key if key.isascii() else key.translate(_SIMPLIFIED)
