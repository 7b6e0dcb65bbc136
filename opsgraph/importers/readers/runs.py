"""Formatted runs as text, with what is struck through kept apart."""

import re
from collections.abc import Iterable
from typing import NamedTuple

Run = tuple[str, bool]  # its text, and whether it is struck through

_RAISED = str.maketrans("0123456789()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")
_MARK = re.compile(r"\(?\d{1,2}\)?\s*")


class Text(NamedTuple):
    live: str = ""
    struck: str = ""


def join_runs(runs: list[Run]) -> Text:
    """Runs join without spaces: a Korean particle is often a run of its own."""
    live = "".join([text for text, struck in runs if not struck]).strip()
    if not any(struck for _, struck in runs):
        return Text(live)
    if not any(map(str.isalnum, live)):  # a comma or bullet that the stroke missed
        return Text("", "".join(text for text, _ in runs).strip())
    withdrawn = "".join(text if struck else " " for text, struck in runs)
    return Text(re.sub(" {2,}", " ", live), " ".join(withdrawn.split()))


def join_lines(lines: Iterable[Text]) -> Text:
    found = list(lines)
    if len(found) == 1:
        return found[0]
    return Text(
        "\n".join(line.live for line in found if line.live),
        "\n".join(line.struck for line in found if line.struck),
    )


def numbered(number: str, text: Text) -> Text:
    if not number:
        return text
    if text.struck and not text.live:
        return Text("", f"{number} {text.struck}")
    return Text(f"{number} {text.live}".strip(), text.struck)


def superscript(text: str) -> str:
    """A raised footnote mark stays raised, or `web01` with mark 1 would read `web011`."""
    return text.translate(_RAISED) if _MARK.fullmatch(text) else text
