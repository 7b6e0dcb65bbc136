import os
import signal
from contextlib import ExitStack

import pytest

from tests.support.postgres import running_postgres

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    """No test may reach the developer's model account, database or workspace."""
    for name in list(os.environ):
        if name.upper().startswith(("ANTHROPIC_", "NEO4J_", "OPSGRAPH_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def neo4j_server():
    from tests.support.neo4j import Neo4jMissingError, running_neo4j

    with ExitStack() as stack:
        try:
            server = stack.enter_context(running_neo4j())
        except Neo4jMissingError as missing:
            if os.environ.get("CI") == "true":
                raise
            pytest.skip(str(missing))
        yield server


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def neo4j_settings(neo4j_server):
    """Keywords for `Settings` that point at an emptied Neo4j database."""
    neo4j_server.empty()
    return neo4j_server.settings
