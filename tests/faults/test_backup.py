import gzip
import sqlite3
from contextlib import closing

import pytest

from opsgraph.errors import OpsgraphError, UsageError, WorkspaceError
from opsgraph.ledger import schema, upgrade
from opsgraph.pipeline.backup import RECORD
from opsgraph.review.answer import Answer
from tests.support.commands import run
from tests.support.faults import (
    exported,
    hosting,
    inventory,
    runbook,
    take,
    workspace_at,
    write_company,
)


@pytest.fixture
def backup(workspace, tmp_path):
    take(workspace, {"a.xlsx": inventory("web01")})
    workspace.backup(tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def empty(tmp_path, neo4j_settings):
    with workspace_at(tmp_path / "empty", **neo4j_settings) as workspace:
        yield workspace


def alter(backup, statement):
    database = backup.with_name("unpacked")
    database.write_bytes(gzip.decompress(backup.read_bytes()))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement)
    backup.write_bytes(gzip.compress(database.read_bytes()))


def add_token(workspace, name):
    with workspace.store.ledger.write() as connection:
        row = {"name": name, "hash": f"{name}-{id(workspace)}", "role": "viewer", "created": ""}
        connection.execute(schema.tokens.insert(), row)


def test_each_table_is_either_saved_or_known_not_to_be():
    saved = {table.name for table in RECORD} | {"tokens", "workspace"}
    derived = {"sources", "claims", "findings", "tallies", "entities", "edges", "marks", "outbox"}
    assert set(schema.metadata.tables) - saved - derived == {"uploads", "model_calls"}


def test_a_workspace_moves_to_postgresql_and_back(
    tmp_path, model, postgres, neo4j_server, neo4j_settings
):
    def state(workspace):
        report = workspace.status()
        return exported(workspace), report.documents, report.spent, workspace.review.log()

    file = tmp_path / "backup"
    with workspace_at(tmp_path / "laptop", model, **neo4j_settings) as laptop:
        laptop.import_files(write_company(tmp_path / "company"), vectors=False)
        item = laptop.review.items("type")[0].id
        laptop.review.decide(item, Answer("promote"))
        for name in ("kim", "admin"):
            add_token(laptop, name)
        laptop.backup(file)
        expected, calls = state(laptop), model.calls

    shared = neo4j_settings | {"database_url": postgres.fresh_database()}
    with workspace_at(tmp_path / "server", model, **shared) as server:
        with pytest.raises(WorkspaceError, match="belongs to another workspace"):
            server.restore(file)
        neo4j_server.empty()
        add_token(server, "admin")
        server.restore(file)
        assert (state(server), model.calls) == (expected, calls)
        assert server.search("Shop4", vectors=False)
        with server.store.ledger.read() as connection:
            hashes = {row.hash for row in connection.execute(schema.tokens.select())}
        assert hashes == {f"kim-{id(laptop)}", f"admin-{id(server)}"}
        server.review.undo(item)  # these take the next number of each sequence
        take(server, {"new.docx": runbook(*hosting(1, first=9))})
        server.backup(file)
        expected = state(server)

    neo4j_server.empty()
    assert run(tmp_path / "back", "restore", file, environment=neo4j_server.environment)[0] == 0
    with workspace_at(tmp_path / "back", model, **neo4j_settings) as back:
        assert state(back) == expected


def test_only_an_empty_workspace_is_filled(workspace, backup):
    with pytest.raises(WorkspaceError, match="not empty"):
        workspace.restore(backup)


def test_a_backup_overwrites_only_a_backup(workspace, backup, home):
    workspace.backup(backup)
    for other in (home / "ledger.db", home):
        with pytest.raises(UsageError, match="is not a backup"):
            workspace.backup(other)


def test_a_backup_that_fails_leaves_the_last_one(home, backup):
    before = backup.read_bytes()
    code, _, err = run(home, "backup", backup, largest_file=100_000)
    assert (code, "Traceback" in err, backup.read_bytes()) == (1, False, before)
    assert not list(backup.parent.glob(".*"))


def test_a_waiting_uploads_bytes_are_not_saved(workspace, backup):
    workspace.uploads.submit("b.xlsx", b"password: not-yet-masked")
    workspace.backup(backup)
    assert b"not-yet-masked" not in gzip.decompress(backup.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "no backup"),
        (lambda file: file.write_bytes(inventory("web01")), "no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "cut short"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8] + bytes(8)), "damaged"),
        (lambda file: alter(file, "CREATE VIEW other AS SELECT 1"), "damaged"),
        (lambda file: alter(file, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(workspace, backup, tmp_path, no_graph, spoil, message):
    spoil(backup)
    with workspace_at(tmp_path / "empty", **no_graph) as empty:
        with pytest.raises(OpsgraphError, match=message):
            empty.restore(backup)
        assert empty.status().total == 0
    assert not (tmp_path / "empty" / "restoring").exists()


def test_an_older_backup_goes_through_the_migrations(backup, empty, monkeypatch):
    alter(backup, "UPDATE alembic_version SET version_num = '0000'")
    alter(backup, "ALTER TABLE documents DROP COLUMN hindrance")
    added = "ALTER TABLE documents ADD COLUMN hindrance TEXT NOT NULL DEFAULT ''"
    monkeypatch.setattr(upgrade, "migrate", lambda connection: connection.exec_driver_sql(added))
    assert [entry.status for entry in empty.restore(backup).documents] == ["loaded"]
