import pytest

from opsgraph import Workspace
from opsgraph.demo import build_demo
from tests.support.drive import Drive, emptied
from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def _demo_workspace(tmp_path_factory):
    with build_demo(tmp_path_factory.mktemp("demo") / ".opsgraph-demo") as workspace:
        yield workspace


@pytest.fixture
def demo(_demo_workspace):
    """The demo's home, with its engine running. Decisions and imports are taken back afterwards."""
    own = {entry.document for entry in _demo_workspace.status().documents}
    yield _demo_workspace.settings.home
    for name in {entry.document for entry in _demo_workspace.status().documents} - own:
        _demo_workspace.remove(name)
    for entry in reversed(_demo_workspace.review.log()):
        if entry.state != "undone":
            _demo_workspace.review.undo(str(entry.number))


@pytest.fixture(scope="session")
def _spare_workspace(tmp_path_factory):
    home = tmp_path_factory.mktemp("spare") / "home"
    with Workspace(home, neo4j_uri=None, database_url=None, api_key=None) as workspace:
        workspace.store.graph.warm_up()
        yield workspace


@pytest.fixture
def drive(_spare_workspace, tmp_path):
    """An empty workspace with its engine running, and a folder for its files."""
    with ModelServer() as model:
        yield Drive(tmp_path / "drive", emptied(_spare_workspace), model)


@pytest.fixture
def home(drive):
    return drive.workspace.settings.home
