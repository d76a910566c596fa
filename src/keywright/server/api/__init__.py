"""Keywright's own JSON API, which has all that the desk does."""

from keywright.server.api import (
    concepts,
    decisions,
    files,
    items,
    keywords,
    overview,
    presence,
    projects,
    queue,
    related,
    suggestions,
    wordpress,
)

ROUTERS = tuple(
    part.routes
    for part in (
        suggestions,
        related,
        decisions,
        queue,
        items,
        files,
        wordpress,
        presence,
        keywords,
        concepts,
        overview,
        projects,
    )
)
