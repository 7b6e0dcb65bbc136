"""The rivals' own environment, and running a script of jobs/ in it."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

import opsgraph

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE.parents[1] / ".cache" / "rivals"
RIVALS_PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SAMPLES = Path(opsgraph.__file__).parent / "demo" / "documents"


def install_rivals() -> None:
    wanted, installed = HERE / "requirements.txt", ENVIRONMENT / "requirements.txt"
    if installed.exists() and installed.read_bytes() == wanted.read_bytes():
        return
    print(f"Installing the rivals in {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    subprocess.run([RIVALS_PYTHON, "-m", "pip", "install", "-q", "-r", wanted], check=True)
    installed.write_bytes(wanted.read_bytes())


def run_job(script: str, request: dict[str, Any], *, ours: bool = False) -> Any:
    """The script reads JSON from stdin, and its last line of output is JSON."""
    own_accounts = ("ANTHROPIC_", "NEO4J_", "OPSGRAPH_", "LANGCHAIN_", "LANGSMITH_")
    kept = {name: text for name, text in os.environ.items() if not name.startswith(own_accounts)}
    done = subprocess.run(
        [sys.executable if ours else RIVALS_PYTHON, HERE / "jobs" / script],
        input=json.dumps(request),
        env=kept | {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"{script} failed:\n{done.stderr[-3000:]}")
    return json.loads(done.stdout.splitlines()[-1])
