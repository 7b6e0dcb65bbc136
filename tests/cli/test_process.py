import signal
import subprocess
import sys
from importlib.metadata import version

from opsgraph.graph.engine import EngineFolder
from tests.support.cli import PROGRAM, Terminal, environment, run


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "opsgraph", "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    assert not loaded & {"rich", "pydantic", "sqlalchemy", "neo4j", "msgspec", "yaml", "fastapi"}


def test_version(tmp_path):
    assert run(tmp_path / "home", "--version").stdout == f"opsgraph {version('opsgraph')}\n"
    assert not (tmp_path / "home").exists()


def test_a_wrong_setting_is_wrong_usage(tmp_path):
    result = run(tmp_path, "status", env={"OPSGRAPH_BUDGET_USD": "lots"}, code=2)
    assert "OPSGRAPH_BUDGET_USD" in result.stderr


def started(home, *arguments, **variables):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *arguments], env=environment(home) | variables, **pipes)


def test_a_closed_pipe_is_quiet_and_korean_survives_any_locale(demo):
    with started(
        demo, "query", "UNWIND range(1, 30000) AS 번호 RETURN 번호", PYTHONIOENCODING="ascii"
    ) as process:
        assert process.stdout.readline().decode().strip() == "번호"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_exits_130_without_a_traceback(demo):
    with Terminal(demo, "review") as terminal:
        terminal.until("\n> ")
        terminal.signal_at_prompt(signal.SIGINT)
        assert "Traceback" not in terminal.screen()
        assert terminal.process.wait(60) == 130


def test_sigterm_stops_the_engine_before_the_command_ends(tmp_path):
    with Terminal(tmp_path, "query") as terminal:
        terminal.until("cypher> ")
        terminal.type("RETURN 1;", until="1 row")
        terminal.until("cypher> ")
        assert EngineFolder(tmp_path / "graph").has_keeper()
        terminal.signal_at_prompt(signal.SIGTERM)
        assert terminal.process.wait(60) == 143
    assert not EngineFolder(tmp_path / "graph").has_keeper()
