"""The embedded engine's life: shared, private, restarted, and never left behind."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from neo4j import Transaction

from opsgraph.errors import QueryError, UnavailableError, WorkspaceError
from opsgraph.graph import class_archive, query
from opsgraph.graph.database import Graph
from opsgraph.graph.delta import Delta
from opsgraph.graph.engine import Address, Engine, EngineFolder
from opsgraph.settings import Settings
from tests.support.faults import engine_runs, eventually
from tests.support.graph import contents, node

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")

FIRST = Delta(created_nodes=[node("System:a"), node("System:b")])
FIRST.created_edges = [("FAILS_OVER_TO", "System:a", "System:b")]
USER = """
import sys
from opsgraph.graph.database import Graph
from opsgraph.settings import Settings
graph = Graph(Settings(home=sys.argv[1]), "ours")
print(graph.query("RETURN 'up'").rows[0][0], flush=True)
sys.stdin.read()
graph.close()
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "작업 공간"


@pytest.fixture
def graph(home):
    with closing(Graph(Settings(home=home), "ours")) as graph:
        yield graph


def address(home):
    return Address(*json.loads((home / "graph" / "address.json").read_text()))


def processes(home):
    """The keeper and the engine, which work in the graph's folder."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if str((process / "cwd").readlink()).startswith(str(home)):
                found.add(int(process.name))
    return found


def assert_stopped(home):
    """The engine is gone at once. Its keeper has let go, and may take a moment more to end."""
    assert not engine_runs(home) and len(processes(home)) <= 1
    eventually(lambda: not processes(home))


def kill_and_await_both(home, pid):
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not processes(home) and not engine_runs(home))


def start_user(home):
    command = [sys.executable, "-c", USER, home]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_commands_share_one_engine_and_the_last_one_out_stops_it(home):
    users = [start_user(home) for _ in range(3)]
    assert [user.stdout.readline() for user in users] == ["up\n"] * 3
    running = processes(home)
    assert len(running) == 2
    for user in users:
        assert processes(home) == running
        user.communicate()
    assert_stopped(home)


def test_nothing_outlives_a_killed_user(home):
    with start_user(home) as user:
        assert user.stdout.readline() == "up\n"
        user.kill()
    eventually(lambda: not processes(home))


def test_nothing_outlives_a_deleted_workspace(graph, home):
    graph.position()
    assert processes(home)
    shutil.rmtree(home, ignore_errors=True)  # the keeper removes a file too
    eventually(lambda: not processes(home))


def test_closing_during_the_warm_up_leaves_nothing(graph, home):
    graph.warm_up()
    graph.close()
    assert_stopped(home)


def test_it_is_private(graph, home):
    graph.apply(FIRST, "1")
    engine = address(home)
    process = Path(f"/proc/{engine.pid}")
    sockets = set()
    for descriptor in (process / "fd").iterdir():
        with suppress(OSError):
            sockets.add(str(descriptor.readlink()))
    tables = (process / "net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]
    assert listening and all("0100007F:" in local for local in listening)
    assert engine.writer_password not in (process / "cmdline").read_text()
    for path in ("", "address.json", "config/arguments", "databases"):
        assert stat.S_IMODE((home / "graph" / path).stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize("victim", ["engine", "keeper"])
def test_a_killed_engine_comes_back_with_its_graph(graph, home, victim):
    graph.apply(FIRST, "1")
    before, engine, running = contents(graph), address(home).pid, processes(home)
    kill_and_await_both(home, engine if victim == "engine" else (running - {engine}).pop())
    assert (graph.position(), contents(graph)) == ("1", before)


def test_a_write_that_loses_its_engine_can_be_repeated(graph, home, monkeypatch):
    graph.apply(Delta(created_nodes=FIRST.created_nodes), "1")
    commit = Transaction.commit

    def die_first(*arguments):
        kill_and_await_both(home, address(home).pid)
        commit(*arguments)

    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(Transaction, "commit", die_first)
        graph.apply(Delta(created_edges=FIRST.created_edges), "2")
    assert graph.position() == "1"
    graph.apply(Delta(created_edges=FIRST.created_edges), "2")
    assert list(graph.edges()) == FIRST.created_edges


@pytest.mark.parametrize(
    ("damaged", "damage"),
    [
        ("graph/schema*.json", lambda file: file.write_bytes(b"")),
        ("graph/System_0.*", lambda file: file.write_bytes(b"\0" * file.stat().st_size)),
        ("graph/*idx", Path.unlink),
        # As after a crash, when there is no seal.
        ("**/*.*", lambda file: file.unlink() if "seal" in file.name else file.write_text("junk")),
    ],
)
def test_damaged_files_are_set_aside(graph, home, damaged, damage):
    graph.apply(FIRST, "1")
    graph.close()
    for file in (home / "graph" / "databases").glob(damaged):
        damage(file)
    assert graph.position() == ""
    graph.apply(FIRST, "1")
    assert list(graph.edges()) == FIRST.created_edges
    assert (home / "graph" / "set-aside").exists()


def test_a_copied_workspace_keeps_its_graph(graph, home, tmp_path):
    graph.apply(FIRST, "1")
    graph.close()
    shutil.copytree(home, tmp_path / "copy", copy_function=shutil.copyfile)
    with closing(Graph(Settings(home=tmp_path / "copy"), "ours")) as copy:
        assert (copy.position(), list(copy.edges())) == ("1", FIRST.created_edges)


def test_unwanted_rows_are_dropped_without_a_restart(graph, home, monkeypatch):
    monkeypatch.setattr(query, "_GRACE_SECONDS", 120)  # a busy engine is slow to obey
    graph.position()
    engine = address(home)
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN a, b"
    assert graph.query(endless, max_rows=1).truncated
    assert address(home) == engine


def test_a_query_that_takes_no_orders_is_ended_too(graph, home):
    def ends_the_engine():
        with pytest.raises(QueryError, match="time limit"):
            impatient.query(f"RETURN {loop}")
        return engine not in processes(home)

    graph.apply(FIRST, "1")
    engine = address(home).pid
    loop = "reduce(a = 0, i IN range(1, 200000) | a + reduce(b = 0, j IN range(1, 200000) | b + j))"
    impatient = Graph(Settings(home=home, query_seconds=0.2), "ours")
    with closing(impatient):
        eventually(ends_the_engine)  # an order that arrives before the loop begins is obeyed
    assert graph.position() == "1"


def test_an_engine_that_cannot_start_keeps_the_files(graph, monkeypatch):
    graph.apply(FIRST, "1")
    graph.close()
    with monkeypatch.context() as patch, pytest.raises(UnavailableError, match=r"engine\.log"):
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:NoSuchOption")
        graph.position()
    assert graph.position() == "1"


def test_without_the_package_the_remedy_is_neo4j(graph, monkeypatch):
    monkeypatch.setitem(sys.modules, "arcadedb_embedded", None)
    with pytest.raises(WorkspaceError, match="NEO4J_URI"):
        graph.position()


def test_the_class_archive_is_made_once_and_may_be_damaged(graph, home, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    graph.apply(FIRST, "1")
    graph.close()
    [archive] = (tmp_path / "cache" / "opsgraph").iterdir()
    graph.position()
    assert str(archive) in Path(f"/proc/{address(home).pid}/maps").read_text()
    graph.close()
    with archive.open("r+b") as file:
        file.seek(archive.stat().st_size // 3)
        file.write(b"junk" * 100_000)
    assert graph.position() == "1"


def test_a_class_list_that_ends_within_a_line_still_gives_an_archive(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "classes.list").write_text("java/lang/Object id: 0\n@c")
    class_archive.make(tmp_path)
    [archive] = (tmp_path / "opsgraph").iterdir()
    assert archive.stat().st_size > 1 << 20


def test_a_keeper_that_is_slow_to_notice_its_dead_engine_is_waited_for(graph, home):
    graph.apply(FIRST, "1")
    engine = address(home).pid
    [keeper] = processes(home) - {engine}
    with EngineFolder(home / "graph").gate():  # so that it does not hold the gate
        os.kill(keeper, signal.SIGSTOP)
    os.kill(engine, signal.SIGKILL)
    threading.Timer(1, os.kill, (keeper, signal.SIGCONT)).start()
    eventually(lambda: engine not in processes(home))
    assert graph.position() == "1"


def test_an_engine_that_ends_just_after_it_was_joined_is_started_again(graph, home):
    graph.position()
    newcomer = Engine(home / "graph")
    newcomer.join()
    dead = address(home).pid
    kill_and_await_both(home, dead)
    assert newcomer.address().pid in processes(home) - {dead}
    newcomer.leave()
