from contextlib import ExitStack

import pytest

from opsgraph import Workspace
from tests.support.drive import Drive, emptied
from tests.support.model_server import KEY, ModelServer
from tests.support.postgres import running_postgres


@pytest.fixture(scope="package")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def shared_workspace(request, tmp_path_factory, model):
    with ExitStack() as stack:
        url = None
        if request.param == "postgresql":
            url = stack.enter_context(running_postgres()).fresh_database()
        settings = {"api_key": KEY, "api_url": model.url, "database_url": url, "neo4j_uri": None}
        yield stack.enter_context(Workspace(tmp_path_factory.mktemp("home"), **settings))


@pytest.fixture
def workspace(shared_workspace):
    return emptied(shared_workspace)


@pytest.fixture
def drive(workspace, model, tmp_path):
    model.requests.clear()
    return Drive(tmp_path / "drive", workspace, model)
