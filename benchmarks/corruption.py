"""Corrupts correct replies at random, and reports what the gate catches and wrongly holds.

Run from the project's folder: python -m benchmarks.corruption [--rounds N] [--misses]
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

import opsgraph
from benchmarks.written_claims import document, gate, reply
from opsgraph.document import Document
from opsgraph.gate import Checked, claim_rows
from opsgraph.importers.readers import read_document

SAMPLES = Path(opsgraph.__file__).parent / "demo" / "documents"
ENTITY = re.compile(r"(\w+):(.+?)(?= \w+=| [A-Z_]+ \w+:|$)")


class Claim(NamedTuple):
    text: str
    quote: str


class Passage(NamedTuple):
    document: Document
    claims: list[Claim]
    untrue: list[str]


def passages() -> Iterator[Passage]:
    for entry in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()):
        if "file" in entry:
            read = read_document((SAMPLES / entry["file"]).read_bytes(), ())
        else:
            read = document(*entry["text"])
        claims = [Claim(text, quote) for quote, texts in entry["quotes"].items() for text in texts]
        yield Passage(read, claims, entry.get("untrue", []))


def changed(text: str, places: list[int], rng: random.Random) -> str:
    """One character replaced, or the first or last of `places` dropped."""
    at = rng.choice(places)
    if len(places) > 1 and rng.random() < 0.3:
        at = rng.choice([places[0], places[-1]])
        return text[:at] + text[at + 1 :]
    letters = "123456789" if text[at].isdigit() else "bkqxz" if text[at].isascii() else "강몽빈철"
    return text[:at] + rng.choice(letters.replace(text[at].lower(), "")) + text[at + 1 :]


def digits(claim: Claim, passage: Passage, rng: random.Random) -> Claim | None:
    start = claim.text.find("=")
    places = [at for at, mark in enumerate(claim.text) if 0 <= start < at and mark.isdigit()]
    # Dropping a zero can leave the number as it was.
    places = [at for at in places if claim.text[at] != "0"]
    return claim._replace(text=changed(claim.text, places, rng)) if places else None


def names(claim: Claim, passage: Passage, rng: random.Random) -> Claim:
    name = rng.choice(list(ENTITY.finditer(claim.text)))
    places = [at for at in range(*name.span(2)) if claim.text[at].isalnum()]
    return claim._replace(text=changed(claim.text, places, rng))


def swapped(claim: Claim, passage: Passage, rng: random.Random) -> Claim | None:
    """Another entity of the same type takes its place. A bare name would still be true."""
    own = rng.choice(list(ENTITY.finditer(claim.text)))
    known = (found for other in passage.claims for found in ENTITY.finditer(other.text))
    others = sorted({found[0] for found in known if found[1] == own[1]} - {own[0]})
    if not others or own[0] == claim.text:
        return None
    return claim._replace(text=claim.text.replace(own[0], rng.choice(others)))


def reversed_ends(claim: Claim, passage: Passage, rng: random.Random) -> Claim | None:
    edge = re.fullmatch(r"((\w+):.+) ([A-Z_]+) (\2:.+)", claim.text)
    return claim._replace(text=f"{edge[4]} {edge[3]} {edge[1]}") if edge else None


def invented_quote(claim: Claim, passage: Passage, rng: random.Random) -> Claim:
    """A false claim, with a quote made up to agree with it."""
    false = (
        digits(claim, passage, rng) or swapped(claim, passage, rng) or names(claim, passage, rng)
    )
    return Claim(false.text, re.sub(r"\w+[:=]", "", false.text).replace("_", " ") + " today")


def untrue(claim: Claim, passage: Passage, rng: random.Random) -> Claim | None:
    """With no quote, so that any sentence may bear it out."""
    return Claim(rng.choice(passage.untrue), "") if passage.untrue else None


KINDS: dict[str, Callable[[Claim, Passage, random.Random], Claim | None]] = {
    "digits": digits,
    "names": names,
    "swapped entities": swapped,
    "reversed ends": reversed_ends,
    "invented quotes": invented_quote,
    "denied or planned": untrue,
}


def verdicts(passage: Passage, claims: list[Claim]) -> list[list[dict[str, Any]]]:
    """For each claim, the rows of it that are held."""
    doc = passage.document
    checked = gate(doc, *(reply(doc, f"{claim.text} @ {claim.quote}") for claim in claims))
    shown = (claim_rows(doc, Checked((found,)))["claims"] for found in checked.extractions)
    return [[row for row in rows if row["route"] != "auto_load"] for rows in shown]


def corruptions(
    passage: Passage, rounds: int, rng: random.Random
) -> Iterator[tuple[str, int, Claim]]:
    seen = {claim.text for claim in passage.claims}
    for kind, corrupt in KINDS.items():
        fresh = set(seen)
        for position, claim in list(enumerate(passage.claims)) * rounds:
            false = corrupt(claim, passage, rng)
            if false and false.text not in fresh:
                fresh.add(false.text)
                yield kind, position, false


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--misses", action="store_true", help="list each wrong verdict")
    options, rng = parser.parse_args(), random.Random(1)
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for passage in passages():
        for claim, held in zip(passage.claims, verdicts(passage, passage.claims), strict=True):
            outcomes["correct claims"].append(bool(held))
            if held and options.misses:
                print(f"wrongly held: {claim.text}: {held[0]['reasons'][0]['message']}")
        for kind, position, false in corruptions(passage, options.rounds, rng):
            claims = [*passage.claims[:position], false, *passage.claims[position + 1 :]]
            outcomes[kind].append(bool(verdicts(passage, claims)[position]))
            if options.misses and not outcomes[kind][-1]:
                print(f"not caught ({kind}): {false.text} @ {false.quote}")
    print(f"{'kind':<20}{'claims':>8}{'held':>8}")
    for kind, found in outcomes.items():
        print(f"{kind:<20}{len(found):>8}{sum(found):>8}{sum(found) / len(found):>9.1%}")


if __name__ == "__main__":
    main()
