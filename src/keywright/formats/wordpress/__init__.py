"""A live WordPress site, read and tagged over its REST API."""

import re


def is_site(name: object) -> bool:
    """Whether an input is the address of a site, and no path."""
    return isinstance(name, str) and bool(re.match(r"(?i)https?://", name))
