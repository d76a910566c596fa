"""Keywright's own JSON API, which has all that the desk does."""

from keywright.server.api import decisions, keywords, presence, projects, queue, suggestions

ROUTERS = tuple(
    part.routes for part in (suggestions, decisions, queue, presence, keywords, projects)
)
