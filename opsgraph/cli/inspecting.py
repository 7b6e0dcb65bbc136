"""Commands that open up one document's extraction."""

from typing import Annotated, Any

import typer

from opsgraph.cli.options import Document, Json
from opsgraph.cli.output import counted, heading, json_text, one_line, print_json, say
from opsgraph.cli.session import open_workspace
from opsgraph.cli.sources import quotation

_ROUTES = {"auto_load": ("✓", "green"), "needs_review": ("?", "yellow"), "dismissed": ("✗", "dim")}


def register(app: typer.Typer) -> None:
    for command in (show, raw):
        app.command()(command)


def show(
    document: Document,
    held: Annotated[
        bool, typer.Option("--held", help="Only the claims that did not load.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show a document's claims, with evidence and verdict."""
    with open_workspace() as workspace:
        shown = workspace.show(document)
    if held:
        shown["claims"] = [claim for claim in shown["claims"] if claim["route"] != "auto_load"]
    if as_json:
        print_json(shown)
    else:
        _print_claims(shown)
        _print_verdicts(shown)


def _print_claims(shown: dict[str, Any]) -> None:
    say((one_line(shown["document"]), "bold"))
    say((f"{counted(len(shown['claims']), 'claim')}: ✓ passed  ? needs review  ✗ dismissed", "dim"))
    quoted = None
    for claim in shown["claims"]:
        evidence = claim["evidence"]
        if evidence["excerpt"] != quoted:  # a row's claims share their excerpt
            quoted = evidence["excerpt"]
            say()
            say((quotation(quoted), "italic"))
        verified = "" if claim["verified"] else ", unverified"
        origin = f"  {evidence['place'] or 'no place'} ({claim['source']}{verified})"
        is_link = "→" in claim["path"]  # its path says it all
        stated = f" {claim['path']}" + ("" if is_link else f" = {claim['value']}")
        say(_ROUTES[claim["route"]], one_line(stated), (origin, "dim"), hang=2)
        for reason in claim["reasons"]:
            item = f" (item {claim['item']})" if claim["item"] else ""
            say((reason["message"], "yellow"), (item, "dim"), indent=4)
        if review := claim["review"]:
            was = f", in place of {review['original']}" if review["original"] else ""
            say(f"Let in by {review['by']}{was}.", indent=4)


def _print_verdicts(shown: dict[str, Any]) -> None:
    lists = {
        "Unverified": shown["unverified"],
        "Disagreements": [
            f"{found['path']}: claimed {found['claimed']}, but the text reads {found['reread']}"
            f" ({found['evidence']['place']})"
            for found in shown["disagreements"]
        ],
        "Model replies": [
            f"{reply['where']}: {'accepted' if reply['accepted'] else 'not accepted'}. "
            + reply["reason"]
            for reply in shown["model_reply"]
        ],
    }
    for title, lines in lists.items():
        heading(title)
        for line in lines or ["none"]:
            say(line, indent=2)


def raw(document: Document, as_json: Json = False) -> None:
    """Show the model's replies, and what each layer made of them."""
    with open_workspace() as workspace:
        replies = workspace.raw(document)
    if as_json:
        print_json(replies)
    elif not replies:
        say("No reply is stored for this document.")
    else:
        for reply in replies:
            _print_reply(reply)


def _print_reply(reply: dict[str, Any]) -> None:
    heading(one_line(reply["where"]))
    tokens = f"{reply['input_tokens']:,} tokens in, {reply['output_tokens']:,} out"
    use = "in use" if reply["in_use"] else "not in use"
    facts = reply["at"], reply["model"], reply["stop_reason"] or "no stop reason", tokens, use
    say((" · ".join(facts), "dim"))
    say(("reply", "cyan"))
    say(reply["text"], indent=2)
    for layer, made in reply["layers"].items():
        say((layer, "cyan"))
        say(json_text(made) if made else "none", indent=2)
