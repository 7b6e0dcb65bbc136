"""Commands for the web service and its tokens."""

from enum import StrEnum
from typing import Annotated

import typer

from opsgraph.cli.options import Json
from opsgraph.cli.output import print_json, say
from opsgraph.cli.session import open_workspace
from opsgraph.cli.tables import print_table

Name = Annotated[str, typer.Argument(metavar="NAME", help="Whose it is. Decisions record this.")]


class Role(StrEnum):
    VIEWER = "viewer"
    EDITOR = "editor"


def register(app: typer.Typer) -> None:
    app.command()(serve)
    token = typer.Typer(no_args_is_help=True, help="Tokens for the web service.")
    token.command("create")(create_token)
    token.command("list")(list_tokens)
    token.command("revoke")(revoke_token)
    app.add_typer(token, name="token")


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs tokens.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this host name, as behind a proxy."),
    ] = None,
) -> None:
    """Serve the pages and the REST API."""
    from opsgraph.web import logs, server
    from opsgraph.web.guard import Reach

    reach = Reach(host, tuple(allow_host or ()))
    with open_workspace() as workspace, server.listen(workspace, reach, port) as listener:
        workspace.store.graph.warm_up()
        logs.to_stderr()
        typer.echo(f"Serving {server.url_of(listener)} (Ctrl-C stops it)")
        server.server_for(workspace, reach).run([listener])


def create_token(
    name: Name,
    role: Annotated[Role, typer.Option(help="An editor also uploads and decides.")] = Role.VIEWER,
) -> None:
    """Make a token and print it. From then on every client of the service needs one."""
    from opsgraph.ledger import tokens

    with open_workspace() as workspace, workspace.store.ledger.write() as connection:
        secret = tokens.create(connection, name, "editor" if role is Role.EDITOR else "viewer")
    typer.echo(secret)
    say(f"Keep this {role} token for {name}: it cannot be shown again.", stderr=True)


def list_tokens(as_json: Json = False) -> None:
    """List the tokens, without their secrets."""
    from opsgraph.ledger import tokens

    with open_workspace() as workspace, workspace.store.ledger.read() as connection:
        listed = tokens.listed(connection)
    if as_json:
        print_json(listed)
    elif listed:
        rows = [(token.name, token.role, token.created, token.revoked or "") for token in listed]
        print_table(("name", "role", "created", "revoked"), rows)
    else:
        say("There are no tokens. `opsgraph token create NAME` makes one.")


def revoke_token(name: Name) -> None:
    """End a token at once, also in running servers."""
    from opsgraph.ledger import tokens

    with open_workspace() as workspace, workspace.store.ledger.write() as connection:
        tokens.revoke(connection, name)
    say(f"The token of {name} is revoked.")
