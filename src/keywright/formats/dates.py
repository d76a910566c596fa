"""Dates as files give them, in the form that a document keeps."""

import datetime
import re
from email.utils import parsedate

_YEAR_FIRST = re.compile(r"(\d{4})(?:\s*[-/.年]\s*(\d\d?)(?:\s*[-/.月]\s*(\d\d?))?)?(?!\d)")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)?")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = re.compile(rf"(?i)\b({_MONTHS.replace(' ', '|')})[a-z]*\b")


def iso_date(value: object) -> str:
    """A date or its text as `2024-03-09`, `2024-03` or `2024`; nothing if it has no year.

    Only what is certain is kept: `01/02/2024` gives `2024`.
    """
    text = str(value or "").strip()
    if found := _YEAR_FIRST.match(text) or _COMPACT.match(text):
        return _valid([int(part) for part in found.groups() if part])
    if mailed := parsedate(text):
        return _valid(list(mailed[:3]))
    year, month = _YEAR.search(text), _MONTH.search(text)
    if not year or not month:
        return year[0] if year else ""
    days = re.findall(r"(?<![\d:])\d\d?(?![\d:])", text)
    number = _MONTHS.split().index(month[1].lower()) + 1
    return _valid([int(year[0]), number, *map(int, days if len(days) == 1 else ())])


def _valid(parts: list[int]) -> str:
    """As much of a year, a month and a day as makes a date. Catalogues write 00 for unknown."""
    for known in range(len(parts), 0, -1):
        year, month, day, *_ = *parts[:known], 1, 1
        try:
            date = datetime.date(year, month, day)
        except (ValueError, OverflowError):
            continue
        return date.isoformat()[: 1 + 3 * known] if 1000 <= year < 3000 else ""
    return ""
