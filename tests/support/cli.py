"""Runs the command line in the test's own process."""

import json

from typer.testing import CliRunner

from opsgraph.cli.app import app


def run(home, *arguments, code=0, stdin=None, env=None):
    """The result, with `stdout` and `stderr`, of a command that must exit with `code`."""
    result = CliRunner().invoke(
        app,
        [str(argument) for argument in arguments],
        input=stdin,
        env={"OPSGRAPH_HOME": str(home), **(env or {})},
        prog_name="opsgraph",
        catch_exceptions=False,
    )
    assert result.exit_code == code, result.output
    return result


def run_json(home, *arguments, **options):
    return json.loads(run(home, *arguments, "--json", **options).stdout)
