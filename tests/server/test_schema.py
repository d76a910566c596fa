"""Schemathesis makes requests from the OpenAPI description, valid and not, for a real server."""

import shutil
from dataclasses import is_dataclass
from typing import get_args, get_type_hints

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from keywright import Document
from keywright.server import Service, annif, api, create_app
from keywright.server.served import ServedDocument

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
LONGEST_ADDRESS = 65_535  # the HTTP parser refuses a longer one itself, in plain text
DESCRIPTION = create_app(Service({})).openapi()
OPERATIONS = [
    (method, path)
    for path, methods in DESCRIPTION["paths"].items()
    for method in methods
    if methods[method]["operationId"] != "start_refit"  # it has no input, and costs a process
]


@pytest.fixture(scope="module")
def url(running, trained, tmp_path_factory):
    with running(shutil.copytree(trained, tmp_path_factory.mktemp("schema") / "site")) as url:
        yield url


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(DESCRIPTION)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_causes_a_server_error(url, schema, method, path):
    operation = schema[path][method]
    cases = operation.as_strategy()
    if operation.body or operation.query:
        cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

    @given(cases)
    @settings(max_examples=16, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def check(case):
        if "{project_id}" in path:
            case.path_parameters["project_id"] = "site"
        if "/items/" in path:
            item = {"text": f"A firewall, {case.id}"}
            queued = httpx.post(f"{url}api/projects/site/queue", json=[item], trust_env=False)
            case.path_parameters["number"] = queued.json()["numbers"][0]
        response = case.call(base_url=url, timeout=120)
        if len(response.request.path_url) > LONGEST_ADDRESS:
            assert response.status_code == 400
        else:
            case.validate_response(response, checks=CHECKS)

    check()


def test_every_document_in_an_answer_is_served_without_its_markers():
    def kinds(kind):
        yield kind
        if kind != ServedDocument:
            parts = get_type_hints(kind, include_extras=True).values() if is_dataclass(kind) else ()
            for part in (*parts, *get_args(kind)):
                yield from kinds(part)

    routes = [route for router in (*api.ROUTERS, *annif.ROUTERS) for route in router.routes]
    served = [kind for route in routes for kind in kinds(route.response_model)]
    assert ServedDocument in served
    assert Document not in served
