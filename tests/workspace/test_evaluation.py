import json
from pathlib import Path

import pytest

import opsgraph
from opsgraph.errors import UsageError
from tests.support.drive import exported, statement

DEMO = Path(opsgraph.__file__).parent / "demo"
SHEET = [["Hostname", "Memory (GB)", "Shelf mark"], ["web01", 16, "a"], ["web02", 32, "b"]]


def scored(drive, **groups):
    (drive.folder / "expected.json").write_text(json.dumps({"facts": groups}))
    return drive.workspace.evaluate(drive.folder)


def counts(shares):
    return {name: (share.right, share.of) for name, share in shares.items()}


def runs_on(service, host, confidence):
    link = ("Service", service, "RUNS_ON", "System", host)
    return statement(f"{service} runs on {host}.", link, confidence=confidence)


def test_scores_by_group_and_by_reader(drive):
    drive.sheet("hosts.xlsx", SHEET)
    drive.prose("note.docx", runs_on("Shop", "web01", 0.99))
    drive.load()
    result = scored(
        drive,
        table={"System:WEB01": {"memory_gb": "16 GB"}, "System:web02": {"memory_gb": 64}},
        prose={"Service:Shop": {"RUNS_ON": ["System:web01", "System:web03"]}},
    )
    assert counts(result.recall) == {
        "all": (5, 8),
        "table": (3, 4),
        "only table": (2, 3),
        "prose": (3, 5),
        "only prose": (2, 4),
    }
    assert counts(result.precision) == {
        "all": (5, 6),
        "model": (3, 3),
        "only model": (2, 2),
        "rule": (3, 4),
        "only rule": (2, 3),
    }
    assert [(w.fact, w.read_by) for w in result.wrong] == [
        ("System:web02 memory_gb = 32", ["rule"])
    ]
    assert [(m.fact, m.held, m.reason) for m in result.missing] == [
        ("Service:Shop RUNS_ON System:web03", False, "Neither a rule nor the model found it."),
        ("System:web02 memory_gb = 64", False, "The graph has 32."),
        ("System:web03", False, "Neither a rule nor the model found it."),
    ]


def test_held_facts_and_other_thresholds_leave_the_workspace_as_it_was(drive):
    drive.load(drive.prose("n.docx", runs_on("Shop", "web01", 0.82), runs_on("Mail", "mx01", 0.75)))
    before = exported(drive.workspace), drive.workspace.review.items(), drive.model.calls
    result = scored(drive, prose={"Service:Shop": {"RUNS_ON": "System:web01"}})
    assert len(result.missing) == 3
    for missing in result.missing:
        assert missing.held
        assert "0.82" in missing.reason
        assert missing.item in [item.id for item in before[1]]
    trials = {t.threshold: (t.precision.ratio, t.recall.ratio) for t in result.thresholds}
    assert (trials[0.7], trials[0.8], trials[0.85]) == ((0.5, 1), (1, 1), (None, 0))
    assert (exported(drive.workspace), drive.workspace.review.items(), drive.model.calls) == before


def test_disputes_and_optional_facts(drive):
    drive.sheet("a.xlsx", SHEET)
    drive.sheet("b.xlsx", [["Hostname", "RAM"], ["web01", 8]])
    drive.load()
    optional = {"System:web02": {"memory_gb": 32}, "System:web09": {}}
    result = scored(drive, table={"System:web01": {"memory_gb": 16}}, optional=optional)
    assert (result.wrong, result.thresholds) == ([], [])
    assert [(m.held, m.reason) for m in result.missing] == [(True, "Documents disagree on it.")]


def test_namesakes_are_scored_apart(drive):
    people = [
        ["Kim Ara", "a@example.com", "010-1111-1111"],
        ["Kim Ara", "b@example.com", "010-2222-2222"],
    ]
    drive.load(drive.sheet("people.xlsx", [["Name", "E-mail", "Phone"], *people]))
    result = scored(drive, table={"Person:Kim Ara <A@example.com>": {"phone": "010-2222-2222"}})
    assert [m.reason for m in result.missing] == ["The graph has 010-1111-1111."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "cannot be read"),
        ('{"facts":\n{,}}', "line 2"),
        ("[]", "must be a JSON object"),
        ('{"facts": {}}', "expects no facts"),
        ('{"facts": {"t": {"web01": {}}}}', '"t" > "web01".*Type:name'),
        ('{"facts": {"t": {"System:a": {}, "System:a": {}}}}', '"System:a" stands twice'),
        ('{"facts": {"t": {"System:a": {"ram": 1}}}}', '"System:a" > "ram".*memory_gb'),
        ('{"facts": {"t": {"System:a": {"ip": "none"}}}}', '"System:a" > "ip".*is no ip'),
        ('{"facts": {"t": {"System:a": {"os": null}}}}', '"os": null'),
        ('{"facts": {"t": {"System:a": {"RUNS_ON": "Service:b"}}}}', "from System to Service"),
        ('{"facts": {"t": {"System:a": {"LOCATED_IN": [7]}}}}', '"LOCATED_IN": 7'),
    ],
)
def test_errors_name_the_entry(shared_workspace, tmp_path, text, message):
    if text:
        (tmp_path / "expected.json").write_text(text)
    with pytest.raises(UsageError, match=message):
        shared_workspace.evaluate(tmp_path)


def test_the_sample_company_without_a_model(drive):
    assert "empty" in drive.workspace.evaluate(DEMO).warnings[0]
    drive.load(DEMO / "documents", model=False)
    result = drive.workspace.evaluate(DEMO)
    assert result.wrong == []
    assert counts(result.recall)["only prose"] == (0, 24)
    assert result.recall["table"].ratio > 0.98
    assert "not read whole" in result.warnings[0]
