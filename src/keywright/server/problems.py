"""Every refusal as `application/problem+json` (RFC 9457), as Annif gives them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from keywright.errors import InputError, ModelError

_MEDIA_TYPE = "application/problem+json"
_SHOWN = 5  # of a request's faults


@dataclass(frozen=True, slots=True)
class Problem:
    type: str
    title: str
    detail: str
    status: int


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "The request was refused, and `detail` says why.",
        "content": {_MEDIA_TYPE: {"schema": TypeAdapter(Problem).json_schema()}},
    }
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    content = Problem("about:blank", HTTPStatus(status).phrase, detail, status)
    return JSONResponse(asdict(content), status, headers, _MEDIA_TYPE)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return problem(400, "; ".join(map(_fault, error.errors()[:_SHOWN])))

    @app.exception_handler(InputError)
    async def unusable(request: Request, error: InputError) -> Response:
        return problem(400, str(error))

    @app.exception_handler(ModelError)
    async def unavailable(request: Request, error: ModelError) -> Response:
        # Where the folder lies on the server is none of a client's business.
        return problem(503, str(ModelError(error.problem, hint=error.hint)))

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        return problem(500, "Keywright failed. The server's log has the details.")


def _fault(error: Mapping[str, Any]) -> str:
    cause = error.get("ctx", {}).get("error", error["msg"])
    return f"{'.'.join(map(str, error['loc']))}: {cause}"
