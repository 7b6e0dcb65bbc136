"""The command line and the configuration files of the embedded engine, ArcadeDB."""

import importlib.util
import json
import os
import sys
from pathlib import Path

from opsgraph.errors import WorkspaceError

DATABASE, WRITER, READER = "graph", "root", "reader"

_JAVA_OPTIONS = (
    # Memory counts only once it is touched. A large young generation lets a batch die young.
    *("-Xmx3g", "-Xms800m", "-Xmn400m", "-XX:+UseParallelGC"),
    *(("-XX:+UseTransparentHugePages",) if sys.platform == "linux" else ()),
    # Less inlining halves the compiler's work, which otherwise exceeds that of a large write.
    *("-XX:FreqInlineSize=70", "-XX:InlineSmallCode=700", "-XX:MaxInlineLevel=5"),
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
    "bolt.maxMessageSize": str(1 << 30),  # a delta is one message, whatever its texts hold
    "bolt.packstream.maxElements": str(1 << 26),
    "txWalFlush": "1",  # a power cut must not leave half of a delta under its token
    # These cost time and only help concurrent writers; there is one.
    "txPageSlotMerge": "false",
    "graph.edgeAppendMerge": "false",
    "graph.supernodeThreshold": "0",
    # Each new record searches its page's table of records; half the usual size is a tenth faster.
    "bucketDefaultPageSize": str(32 << 10),
    "bucketReuseSpaceMode": "low",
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


def jars() -> list[Path]:
    """All but the engine's own MCP server, which would start by being there."""
    return sorted(jar for jar in (installation() / "jars").glob("*.jar") if "mcp" not in jar.name)


def java(*arguments: str) -> list[str]:
    class_path = os.pathsep.join(map(str, jars()))
    program = installation() / "jre" / "bin" / "java"
    return [str(program), *_JAVA_OPTIONS, "-cp", class_path, *arguments]


def configure(folder: Path, writer_password: str, reader_password: str) -> list[str]:
    """Write the configuration of one run, and return the arguments for Java in `folder`."""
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
    return ["@config/arguments", "com.arcadedb.server.ArcadeDBServer"]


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
