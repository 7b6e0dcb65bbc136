import pytest

from tests.support.faults import reader, workspace_at
from tests.support.model_server import ModelServer


@pytest.fixture
def model():
    with ModelServer(reader) as server:
        yield server


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def no_graph():
    """Settings for a graph database that is down: its port is bound, and no one listens."""
    import socket

    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield {"neo4j_uri": f"bolt://127.0.0.1:{port.getsockname()[1]}"}


@pytest.fixture
def workspace(home, model, no_graph):
    """Most faults end at the ledger, and need no engine to be started."""
    with workspace_at(home, model, **no_graph) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgresql"])
def ledger_settings(request):
    if request.param == "sqlite":
        return {}
    return {"database_url": request.getfixturevalue("postgres").fresh_database()}
