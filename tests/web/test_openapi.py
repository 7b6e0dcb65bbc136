"""Generated requests, valid and not, against the service's own description."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.service import listening

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def described(_company):
    with listening(_company) as url:
        found = schemathesis.openapi.from_url(f"{url}/openapi.json")
        found.config.phases.coverage.enabled = False
        # Known names and items as well, so that requests get past "not found".
        known = {"name": "web01", "id": _company.review.items()[0].id}

        @found.hook
        def map_case(context, case):
            for given in (case.query, case.path_parameters):
                for key in known.keys() & (given or {}).keys():
                    given[key] = known[key] if len(str(given[key])) % 2 else given[key]
            return case

        yield found


schema = schemathesis.pytest.from_fixture("described")


@schema.parametrize()
@settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_no_request_causes_a_server_error(case):
    case.call_and_validate(checks=CHECKS, timeout=120)
