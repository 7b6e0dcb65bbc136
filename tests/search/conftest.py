import os
from contextlib import ExitStack, closing

import pytest

from opsgraph.errors import UnavailableError
from opsgraph.search import model_files
from opsgraph.search.index import SearchIndex
from opsgraph.settings import Settings
from tests.support.search import embeddings_endpoint


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """The settings that say where the index is."""
    on_postgres = request.param == "postgres"
    url = request.getfixturevalue("postgres").fresh_database() if on_postgres else None
    return {"home": tmp_path / "home", "database_url": url}


@pytest.fixture
def open_index(place):
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(closing(SearchIndex(Settings(**place, **more))))


@pytest.fixture
def index(open_index):
    return open_index()


@pytest.fixture
def endpoint():
    with embeddings_endpoint() as state:
        yield state


@pytest.fixture(scope="session")
def model_folder():
    try:
        return model_files.locate(Settings().embedding_model)
    except UnavailableError as error:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(error.cause)
