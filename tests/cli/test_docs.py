"""The docs' `console` blocks are run, in a folder with the demo's workspace and `documents/`."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opsgraph.cli.reference import commands, reference
from opsgraph.demo import DOCUMENTS
from opsgraph.settings import Settings
from tests.support.cli import environment, run

ROOT = Path(__file__).parents[2]
# No other program is run, and no command that never ends or names a database of its own.
RUNNABLE = re.compile(r"opsgraph (?!serve|worker|mcp)|export OPSGRAPH_HOME=\S+$")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands_in(page):
    """A command starts with `$ `, and goes on while a quote is open or a line ends in `\\`."""
    command = r"""^\$ ((?:"[^"]*"|'[^']*'|\\\n|[^\n])+)"""
    return [line for block in blocks(page, "console") for line in re.findall(command, block, re.M)]


PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if commands_in(page)
]


@pytest.fixture
def folder(demo, monkeypatch):
    shutil.copytree(DOCUMENTS, demo.parent / "documents", dirs_exist_ok=True)
    monkeypatch.chdir(demo.parent)
    return demo.parent


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page_work(page, demo, folder):
    lines = commands_in(page)
    assert [line for line in lines if not RUNNABLE.match(line)] == [], "put these in an sh block"
    for line in lines:
        words = shlex.split(line.replace("\\\n", ""), comments=True)
        if words[0] == "opsgraph" and not {"|", ">", "<", "&&"} & set(words):
            result = run(demo, *words[1:])
            assert "MATCH" not in line or not result.stdout.endswith("─\n"), f"no rows: {line}"
        else:
            variables = environment(demo)
            variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
            subprocess.run(["bash", "-c", line], env=variables, check=True)


def test_the_python_example_works(folder, capsys):
    (example,) = blocks(ROOT / "docs/querying.md", "python")
    exec(example, {})
    assert "PAYDB" in capsys.readouterr().out


def test_the_ontology_example_loads(drive, home):
    (example,) = blocks(ROOT / "docs/review.md", "yaml")
    (file := drive.folder / "ontology.yaml").write_text(example, "utf-8")
    run(home, "ontology", "load", file)
    drive.load(DOCUMENTS / "integration_register.xlsx")
    assert drive.node("Certificate", "pay.example.com")["expires"] == "2027-01-29"
    assert ("pay.example.com", "nrd-pay-p01") in drive.edges("INSTALLED_ON")


def test_the_reference_is_current():
    remedy = "python -m opsgraph.cli.reference > docs/commands.md"
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference(), remedy


def test_every_command_option_and_setting_is_documented():
    bare = [path for path, command in commands() if not command.help]
    bare += [f"{path} {p.name}" for path, c in commands() for p in c.params if not p.help]
    bare += [name for name, field in Settings.model_fields.items() if not field.description]
    assert bare == []
