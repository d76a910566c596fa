"""The review desk, its JSON API and Annif's REST API, in one process."""

from keywright.server.app import create_app
from keywright.server.service import Service

__all__ = ["Service", "create_app"]
