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

from keywright.errors import ConflictError, InputError, ModelError
from keywright.server.wording import Wording

_MEDIA_TYPE = "application/problem+json"
_SHOWN = 5  # of a request's faults


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a request failed."""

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
    """The response that tells of a failure with this status."""
    content = Problem("about:blank", HTTPStatus(status).phrase, detail, status)
    return JSONResponse(asdict(content), status, headers, _MEDIA_TYPE)


def wording_for(request: Request) -> Wording:
    """How this request's client wants its messages."""
    return Wording.accepted(request.headers.get("accept-language", ""))


def explain_failures(app: FastAPI) -> None:
    """Have every failure of a route answered as a problem, in the client's language."""

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, wording_for(request).say(error.detail), error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        wording = wording_for(request)
        return problem(400, "; ".join(_fault(each, wording) for each in error.errors()[:_SHOWN]))

    @app.exception_handler(InputError)
    async def unusable(request: Request, error: InputError) -> Response:
        status = 409 if isinstance(error, ConflictError) else 400
        return problem(status, wording_for(request).error(error))

    @app.exception_handler(ModelError)
    async def unavailable(request: Request, error: ModelError) -> Response:
        # Where the folder lies on the server is none of a client's business.
        return problem(503, wording_for(request).error(error, named=False))

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        detail = wording_for(request).say("Keywright failed. The server's log has the details.")
        return problem(500, detail)


def _fault(error: Mapping[str, Any], wording: Wording) -> str:
    cause = error.get("ctx", {}).get("error", error["msg"])
    said = wording.error(cause) if isinstance(cause, InputError) else wording.say(str(cause))
    return f"{'.'.join(map(str, error['loc']))}: {said}"
