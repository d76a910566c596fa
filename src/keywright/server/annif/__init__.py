"""Annif's REST API, under `/v1`, so that its clients can use Keywright unchanged."""

from keywright.server.annif import indexing, projects

ROUTERS = (indexing.routes, projects.routes)
