"""Generated requests, valid and not, against the service's own description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from opsgraph.web import api
from tests.support.service import listening

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
OPERATIONS = [(*route.methods, route.path) for router in api.ROUTERS for route in router.routes]
EXAMPLES = 10


@pytest.fixture(scope="module")
def described(_company):
    with listening(_company) as url:
        yield schemathesis.openapi.from_url(f"{url}/openapi.json", timeout=120)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_causes_a_server_error(described, company, method, path):
    operation = described[path][method]
    cases = operation.as_strategy()
    if operation.body or operation.query:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    # Each request is also sent about something that exists, to get past "not found".
    name = "hosts.xlsx" if "/document" in path and method == "GET" else "web01"
    known = {"name": name, "id": company.review.items()[0].id}

    @given(cases)
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def send(case):
        case.call_and_validate(checks=CHECKS, timeout=120)
        for arguments in (case.query, case.path_parameters):
            for key in known.keys() & set(arguments or ()):
                arguments[key] = known[key]
                case.call_and_validate(checks=CHECKS, timeout=120)

    send()
