"""The routes, the pages and the guard, put together."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from keywright import __version__
from keywright.server import annif, api
from keywright.server.guard import Guard
from keywright.server.problems import explain_failures
from keywright.server.service import Service

_PAGES = Path(__file__).with_name("pages")
_SUMMARY = "Suggests keywords as your editors would, and learns from their decisions at once."


def create_app(service: Service) -> FastAPI:
    """The application that serves the desk and both APIs for these models."""
    app = FastAPI(
        title="Keywright",
        summary=_SUMMARY,
        version=__version__,
        docs_url=None,  # FastAPI's own pages load from the network
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.add_middleware(Guard, token=service.token)
    explain_failures(app)
    for router in (*annif.ROUTERS, *api.ROUTERS):
        app.include_router(router)
    _serve_pages(app)
    if service.token:
        _declare_token(app.openapi())
    return app


def _serve_pages(app: FastAPI) -> None:
    # Windows takes this from its registry, which may be wrong, and browsers then refuse a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/pages", StaticFiles(directory=_PAGES))
    app.mount("/swagger-ui", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.add_route("/", lambda request: FileResponse(_PAGES / "desk" / "index.html"))
    app.add_route("/docs", lambda request: FileResponse(_PAGES / "docs" / "index.html"))


def _declare_token(description: dict[str, Any]) -> None:
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    description["security"] = [{"token": []}]
