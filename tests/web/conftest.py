import pytest

from tests.support.service import client_of, fill_with_company, open_workspace


@pytest.fixture
def empty(tmp_path):
    with open_workspace(tmp_path) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def _company(tmp_path_factory):
    # Made before any test's environment is cleaned, so it names all that could point elsewhere.
    own = {"database_url": None, "neo4j_uri": None, "api_key": None, "broker_url": None}
    with open_workspace(tmp_path_factory.mktemp("company"), **own, embedding_url=None) as workspace:
        fill_with_company(workspace)
        yield workspace


@pytest.fixture
def company(_company):
    """One engine for a module's tests. Their decisions and uploads are taken back."""
    yield _company
    for made in _company.review.log()[::-1]:
        if made.state != "undone":
            _company.review.undo(str(made.number))
    for entry in _company.status().documents:
        if entry.document.startswith("upload:"):
            _company.remove(entry.document)


@pytest.fixture
def client(company):
    return client_of(company)
