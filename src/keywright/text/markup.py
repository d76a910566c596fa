"""Stretches of a text that are not prose: addresses, tags, code, stage directions."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from keywright.arrays import I32, I64, Mask
from keywright.records import Span

_ADDRESS = r"[!#-&*-;=?-Z\\^-z|~]"
_DIRECTIONS = (
    "applause|laughter|laughs|laughing|music|cheers|cheering|audience|video|audio|singing|sings|"
    "inaudible|crosstalk|silence|sighs|gasps|掌声|掌聲|笑声|笑聲|笑|音乐|音樂|鼓掌"
)

# Each pattern runs only on texts that hold its trigger, and bounds its repeats to stay linear.
_PATTERNS = [
    (trigger, re.compile(pattern, re.IGNORECASE | re.DOTALL | re.ASCII))
    for trigger, pattern in [
        ("://", rf"\b[a-z]{{2,10}}://{_ADDRESS}*"),
        ("www.", rf"www\.{_ADDRESS}+"),
        ("@", r"(?<![\w.+-])[\w.+-]{0,64}@[\w-]+(?:\.[\w-]+)*"),
        ("```", r"```.*?(?:```|\Z)"),
        ("~~~", r"^~~~.*?~~~|\n~~~.*?\n~~~"),
        ("</", r"<(pre|script|style)\b[^<>]{0,500}>(?:(?!<\1).)*?</\1>"),
        ("<", r"<[/!?]?[a-z][\w:-]*(?:\s[^<>]{0,2000})?/?>|<!--[^<>]{0,2000}-->"),
        ("&", r"&(?:[a-z]{2,8}\d{0,2}|#\d{1,7}|#x[\da-f]{1,6});"),
        ("](", r"\]\([^()\s]{1,2000}\)"),
        ("{%", r"\{%[^{}]{0,500}%\}"),
        ("\\", r"\\[a-z]+(?:\{[a-z*]{1,20}\})?"),
        ("(", rf"\((?:{_DIRECTIONS})(?: [a-z]+){{0,2}}\)"),
        ("[", rf"\[(?:{_DIRECTIONS})(?: [a-z]+){{0,2}}\]"),
        ("（", rf"（(?:{_DIRECTIONS})）"),
    ]
]


def in_markup(fields: Sequence[str], bounds: I64, start: I32) -> Mask:
    """Which of the words that begin at `start` lie in markup; `bounds` are the fields' offsets."""
    spans = np.array(list(_markup(fields, bounds.tolist())), np.int32).reshape(-1, 2)
    opened, closed = (
        np.bincount(start.searchsorted(edge), minlength=len(start) + 1) for edge in spans.T
    )
    inside: Mask = (opened - closed).cumsum()[:-1] > 0
    return inside


def _markup(fields: Sequence[str], bounds: list[int]) -> Iterator[Span]:
    for trigger, pattern in _PATTERNS:
        for at in [at for at, field in enumerate(fields) if trigger in field]:
            for match in pattern.finditer(fields[at]):
                yield bounds[at] + match.start(), bounds[at] + match.end()
