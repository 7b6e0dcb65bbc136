"""Creates a new ledger, migrates an older one, and refuses a newer one."""

import secrets
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from opsgraph.errors import WorkspaceError
from opsgraph.ledger.schema import REVISION, facts, metadata

# Alembic's own table, read directly because Alembic takes long to import.
_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_version.name):
        return None
    revision: str | None = connection.scalar(select(_version.c.version_num))
    return revision


def require_known(revision: str) -> None:
    if revision > REVISION:
        raise WorkspaceError(
            f"This workspace was written by a newer opsgraph (format {revision}; "
            f"this one reads up to {REVISION}). It was left untouched.",
            "Upgrade opsgraph.",
        )


def is_up_to_date(connection: Connection) -> bool:
    revision = _revision(connection)
    require_known(revision or "")
    return revision == REVISION


def bring_up_to_date(connection: Connection) -> None:
    revision = _revision(connection)
    if revision is None:
        metadata.create_all(connection)
        _version.create(connection)
        connection.execute(_version.insert().values(version_num=REVISION))
        connection.execute(facts.insert().values(name="id", value=secrets.token_hex(8)))
    elif revision != REVISION:
        migrate(connection)


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, "head")
