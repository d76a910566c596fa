"""Telling a site from a path, and this machine from others."""

import ipaddress
import re
from contextlib import suppress


def is_site(name: object) -> bool:
    """Whether an input is the address of a site, and no path."""
    return isinstance(name, str) and bool(re.match(r"(?i)https?://", name))


def is_loopback(host: str) -> bool:
    """By the name alone, since another site's name can be made to resolve to this machine."""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"
