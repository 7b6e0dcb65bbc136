from pathlib import Path

import pytest
import yaml

from tests.support.gate import codes, document, gate, reply

GROUPS = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_bytes())
CLAIMS = [
    pytest.param(case, claim, verdict == "loads", id=f"{group} {number}: {claim}")
    for group, cases in GROUPS.items()
    for number, case in enumerate(cases)
    for verdict in ("loads", "held")
    for claim in case.get(verdict, ())
]


def whole_text(case):
    lines = ([c] if isinstance(c, str) else [" | ".join(row) for row in c] for c in case["text"])
    return "\n".join(line.removeprefix("# ") for block in lines for line in block)


@pytest.mark.parametrize(("case", "claim", "loads"), CLAIMS)
def test_a_claim_loads_only_if_the_text_states_it(case, claim, loads):
    doc = document(*case["text"])
    company = reply(doc, *case.get("loads", ()))
    for quote in ("", f" @ {whole_text(case)}"):
        checked = gate(doc, reply(doc, claim + quote), company)
        held = codes(doc, type(checked)(checked.extractions[:1]))
        assert not held if loads else held
