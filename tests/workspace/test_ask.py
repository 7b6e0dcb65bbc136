import json

import pytest

from opsgraph import Workspace
from opsgraph.answers import ask
from opsgraph.errors import UnavailableError, UsageError
from tests.support.drive import HOSTS
from tests.support.model_server import Answer

HOSTS_OF_SHOP = (
    "MATCH (:Service {name: 'Shop'})-[:RUNS_ON]->(h) RETURN h.name, h.ip ORDER BY h.name"
)


@pytest.fixture
def answering(drive):
    """Loads the hosts; the model then gives these queries, or raw answers, in turn."""
    drive.sheet("hosts.xlsx", HOSTS)
    drive.load()

    def script(*replies):
        drafts = iter(
            {"note": "A note.", "cypher": r} if isinstance(r, str) else r for r in replies
        )
        drive.model.script = lambda message: next(drafts)
        return drive.workspace

    return script


@pytest.mark.parametrize(
    "question",
    ["Where does SHOP run?", "shop은 어디서 도나?", "What are shop's hosts?", "Hosts of 'shop'?"],
)
def test_the_model_gets_schema_and_spellings_but_no_rows(answering, model, question):
    asked = answering(HOSTS_OF_SHOP).ask(question)
    assert (asked.answerable, asked.cypher, asked.warnings) == (True, HOSTS_OF_SHOP, [])
    assert asked.rows == [["web01", "10.0.0.1"], ["web02", "10.0.0.2"]]
    assert [[source.where for source in row] for row in asked.sources] == [
        ["Sheet, B2"],
        ["Sheet, B3"],
    ]
    (request,) = model.requests
    assert 'Service "Shop"' in model.messages[0]
    assert "[:RUNS_ON]" in request["system"][0]["text"]
    assert "web01" not in json.dumps(request)


def test_a_failing_query_is_mended_once(answering, model):
    asked = answering("MATCH (n) RETURN nonsense(n)", HOSTS_OF_SHOP).ask("Hosts?")
    assert len(asked.rows) == 2
    assert "nonsense() is unknown" in model.messages[1]


def test_a_write_is_refused_and_shown(answering, model, drive):
    write = "MATCH (n:System) DETACH DELETE n"
    with pytest.raises(UnavailableError, match="only read") as refusal:
        answering(write, write).ask("Tidy up")
    assert write in str(refusal.value)
    assert (model.calls, len(drive.nodes("System"))) == (2, 3)


@pytest.mark.parametrize("value", ["date(n.name)", "n.name * 2", "abs(n.name)", "duration(n.name)"])
def test_an_error_takes_no_stored_value_to_the_model(answering, model, value):
    answering(f"MATCH (n:Service) RETURN {value} AS v", HOSTS_OF_SHOP).ask("When?")
    assert model.calls == 2
    assert "Shop" not in model.messages[1]
    assert "Ledger" not in model.messages[1]


def test_it_says_when_the_graph_cannot_answer(answering):
    asked = answering("").ask("What is for lunch?")
    assert (asked.answerable, asked.note, asked.rows) == (False, "A note.", [])
    assert "cannot answer" in asked.warnings[0]


def test_no_rows_and_too_many_are_both_said(answering, monkeypatch):
    workspace = answering("MATCH (i:Incident) RETURN i.name", HOSTS_OF_SHOP)
    assert workspace.ask("Incidents?").warnings == [ask.NO_ROWS]
    monkeypatch.setattr(ask, "MAX_ROWS", 1)
    asked = workspace.ask("Hosts?")
    assert (asked.truncated, len(asked.rows)) == (True, 1)
    assert "first 1 rows" in asked.warnings[0]


@pytest.mark.parametrize(
    "match",
    [
        "(h:System {environment: 'production'})",
        "(h:System) WHERE toLower(h.environment) IN ['production']",
        "(h) WHERE 'production' = h.environment",
    ],
)
def test_a_guessed_spelling_is_set_beside_the_stored_ones(answering, drive, match):
    drive.load(
        drive.sheet("환경.xlsx", [["호스트명", "환경"], ["web01", "운영"], ["db01", "개발"]])
    )
    asked = answering(f"MATCH {match} RETURN count(h) AS n").ask("How many in production?")
    assert asked.rows == [[0]]
    (warning,) = asked.warnings
    assert "System.environment" in warning
    assert "개발, 운영" in warning


def test_fenced_json_is_read_and_other_answers_are_not(answering):
    fenced = Answer(f"```json\n{json.dumps({'note': '', 'cypher': 'RETURN 7 AS n'})}\n```")
    assert answering(fenced).ask("Seven?").rows == [[7]]
    with pytest.raises(UnavailableError, match="no JSON object"):
        answering(Answer("Seven."), Answer('{"query": 1}')).ask("Seven?")
    with pytest.raises(UnavailableError, match="max_tokens"):
        answering(Answer(fenced.text, "max_tokens")).ask("Seven?")


def test_no_call_without_a_question_or_a_key(answering, model, tmp_path):
    for question in (" ", "x" * 2_001):
        with pytest.raises(UsageError, match="2,000 characters"):
            answering().ask(question)
    with (
        Workspace(tmp_path / "keyless", api_url=model.url) as keyless,
        pytest.raises(UsageError, match="ANTHROPIC_API_KEY"),
    ):
        keyless.ask("Hosts?")
    assert model.calls == 0
