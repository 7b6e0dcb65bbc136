"""The command line and the configuration files of the embedded engine, ArcadeDB."""

import importlib.util
import json
from pathlib import Path

from opsgraph.errors import WorkspaceError

DATABASE, WRITER, READER = "graph", "root", "reader"

_JAVA_OPTIONS = (
    "-Xmx2g",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
    "--add-opens=java.base/java.nio.channels.spi=ALL-UNNAMED",
)
_SETTINGS = {
    "server.rootPath": ".",
    "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
    "bolt.host": "127.0.0.1",
    "bolt.port": "0",  # any free one; the log tells which
    "server.httpIncomingHost": "127.0.0.1",
    "server.httpIncomingPort": "0",
    "opencypher.loadCsv.allowFileUrls": "false",
    "opencypher.loadCsv.allowRemoteUrls": "false",
    "polyglotEngineEnabled": "false",
    "support.autoRegister": "false",
    "serverMetrics": "false",
    "server.healthCheck.enabled": "false",
    "server.saltIterations": "1",  # the passwords are random and last for one run
    "queryMaxHeapElementsAllowedPerOp": "-1",  # the heap's budget limits a sort, not its rows
}


def installation() -> Path:
    """The folder with the engine's Java runtime and jars."""
    package = importlib.util.find_spec("arcadedb_embedded")
    if package is None or package.origin is None:
        raise WorkspaceError(
            "The embedded graph engine (the package arcadedb-embedded) is not installed. It exists"
            " for Linux with glibc 2.34 or later, Apple-silicon macOS and Windows x64.",
            "Install it, or set NEO4J_URI and NEO4J_PASSWORD to use a Neo4j server.",
        )
    return Path(package.origin).parent


def prepare(folder: Path, writer_password: str, reader_password: str) -> list[str]:
    """Write the configuration of one run, and return the command to run in `folder`."""
    (folder / "config").mkdir(exist_ok=True)
    (folder / "config" / "server-users.jsonl").unlink(missing_ok=True)
    (folder / "config" / "server-groups.json").write_text(json.dumps(_groups()))
    settings = _SETTINGS | {
        "server.rootPassword": writer_password,
        "server.defaultDatabases": f"{DATABASE}[{READER}:{reader_password}:readonly]",
    }
    # In a file, as everyone on the machine can read a command line.
    lines = (f"-Darcadedb.{name}={value}\n" for name, value in settings.items())
    (folder / "config" / "arguments").write_text("".join(lines))
    home = installation()
    return [
        str(home / "jre" / "bin" / "java"),
        *_JAVA_OPTIONS,
        "@config/arguments",
        *("-cp", str(home / "jars" / "*")),
        "com.arcadedb.server.ArcadeDBServer",
    ]


def _groups() -> dict[str, object]:
    def group(database: list[str], records: list[str]) -> dict[str, object]:
        types = {"*": {"access": records}}
        return {"access": database, "resultSetLimit": -1, "readTimeout": -1, "types": types}

    groups = {
        "admin": group(
            ["updateSecurity", "updateSchema", "updateDatabaseSettings"],
            ["createRecord", "readRecord", "updateRecord", "deleteRecord"],
        ),
        "readonly": group([], ["readRecord"]),
        "*": group([], []),
    }
    return {"version": 2, "databases": {"*": {"groups": groups}}}
