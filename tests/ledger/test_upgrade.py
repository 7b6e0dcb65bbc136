import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from opsgraph.errors import UnavailableError, WorkspaceError
from opsgraph.ledger.database import Ledger
from opsgraph.ledger.schema import REVISION, metadata
from opsgraph.ledger.upgrade import migrate


def assert_migrations_give_the_schema(url):
    engine = create_engine(url)
    with engine.begin() as connection:
        migrate(connection)
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION
    engine.dispose()


def test_migrations_give_the_schema_on_sqlite():
    assert_migrations_give_the_schema("sqlite://")


def test_migrations_give_the_schema_on_postgresql(postgres):
    assert_migrations_give_the_schema(postgres.fresh_database().replace(":", "+psycopg:", 1))


def test_a_newer_ledger_is_refused_untouched(tmp_path):
    Ledger(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "ledger.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / "ledger.db").read_bytes()
    with pytest.raises(WorkspaceError, match="newer opsgraph"):
        Ledger(tmp_path)
    assert (tmp_path / "ledger.db").read_bytes() == before


def test_a_file_that_is_no_ledger_gets_a_message(tmp_path):
    (tmp_path / "ledger.db").write_text("not a database, but long enough to have a header " * 9)
    with pytest.raises(UnavailableError, match="not a database"):
        Ledger(tmp_path)
