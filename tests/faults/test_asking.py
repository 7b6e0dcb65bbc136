import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from opsgraph.errors import UnavailableError, UsageError
from opsgraph.ledger import model_calls
from opsgraph.pipeline import own_ontology, paying
from opsgraph.pipeline.paying import paid_call
from tests.support.commands import Command
from tests.support.faults import (
    eventually,
    hosting,
    reader,
    resolved_edges,
    rows_in,
    runbook,
    take,
    workspace_at,
)
from tests.support.model_server import Answer

FILES = {f"runbook{n}.docx": runbook(*hosting(1, first=n)) for n in range(4)}
EDGES = [("RUNS_ON", f"Service:shop{n}", f"System:web0{n}") for n in range(4)]


def statuses(workspace):
    return [entry.status for entry in workspace.status().documents]


@pytest.mark.parametrize("batch", [False, True])
def test_the_budget_stops_an_import_and_the_next_goes_on(workspace, model, batch):
    asked = take(workspace, FILES, budget_usd=0.005 if batch else 0.01, batch=batch).asked
    assert 0 < asked.calls < 4 and not asked.failures
    assert asked.cost_usd <= (0.005 if batch else 0.01)
    assert "for one import is spent" in workspace.status().documents[-1].detail

    take(workspace, FILES, batch=batch)
    assert (model.calls, resolved_edges(workspace)) == (4, EDGES)
    assert statuses(workspace) == ["loaded"] * 4


def test_only_reread_pays_again_under_a_new_ontology(workspace, model, tmp_path):
    take(workspace, FILES)
    take(workspace, FILES, reread=True)
    assert model.calls == 4
    changed = workspace.export_ontology().replace("description: ", "description: Note ", 1)
    (tmp_path / "own.yaml").write_text(changed)
    own_ontology.adopt(workspace.store, tmp_path / "own.yaml")

    take(workspace, FILES)
    assert (model.calls, workspace.status().documents[0].outdated_replies) == (4, 1)
    take(workspace, FILES, reread=True)
    take(workspace, FILES, reread=True)
    assert (model.calls, workspace.status().documents[0].outdated_replies) == (8, 0)


def test_a_batch_is_collected_after_a_restart(workspace, model, home, no_graph, tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    paths, model.batches_end = [tmp_path / name for name in FILES], False
    environment = model.environment | {"NEO4J_URI": no_graph["neo4j_uri"]}
    with Command(home, "import", *paths, "--batch", environment=environment) as command:
        eventually(lambda: rows_in(home, "batched_chunks"))
        command.signal(signal.SIGKILL)

    model.batches_end = True
    workspace.import_files(*paths, vectors=False)
    assert (len(model.batches), model.calls, resolved_edges(workspace)) == (1, 4, EDGES)


def test_a_batch_that_the_api_lost_is_sent_again(workspace, model):
    def interrupt(stage, done, total):
        if "batch" in stage:
            raise KeyboardInterrupt

    model.batches_end = False
    with pytest.raises(KeyboardInterrupt):
        take(workspace, FILES, interrupt, batch=True)
    model.batches.clear()
    assert not take(workspace, FILES).asked.failures
    assert resolved_edges(workspace) == EDGES


@pytest.mark.parametrize("fault", ["rate_limit", "overloaded", "stall", "drop"])
def test_a_passing_fault_of_the_api_costs_nothing(home, model, no_graph, fault):
    model.fail_next(fault, fault)
    # On a busy machine, a sound reply may seem to stall too.
    patience = {"model_stall_seconds": 1, "model_attempts": 100} if fault == "stall" else {}
    with workspace_at(home, model, **patience, **no_graph) as workspace:
        assert not take(workspace, FILES).asked.failures
        assert (workspace.status().spent.calls, resolved_edges(workspace)) == (4, EDGES)
    assert model.calls >= 4 + 2


def test_an_api_that_is_down_is_given_up_and_the_next_import_goes_on(home, model, no_graph):
    model.script = Answer(fault="overloaded")
    with workspace_at(home, model, concurrency=1, model_attempts=2, **no_graph) as workspace:
        assert len(take(workspace, FILES).asked.failures) == 4
        assert (model.calls, statuses(workspace)) == (3 * 2, ["incomplete"] * 4)
        assert "529" in workspace.status().documents[-1].detail
        model.script = reader
        take(workspace, FILES)
        assert resolved_edges(workspace) == EDGES


def test_a_cut_off_reply_is_asked_in_halves_and_never_again(workspace, model):
    cut_off = Answer('{"statements":[{"quo', "max_tokens")
    model.script = lambda text: cut_off if text.count("runs on") > 2 else reader(text)
    files = {"long.docx": runbook(" ".join(hosting(4)))}
    take(workspace, files)
    take(workspace, files)
    assert (model.calls, resolved_edges(workspace), statuses(workspace)) == (3, EDGES, ["loaded"])


def test_a_new_version_sends_only_its_changed_chunk(workspace, model):
    take(workspace, {"a.docx": runbook(*hosting(3), "Shop3 runs on db09.")})
    assert model.calls == 4
    take(workspace, {"a.docx": runbook(*hosting(4))})
    assert (model.calls, resolved_edges(workspace)) == (5, EDGES)


def test_a_version_keeps_its_facts_while_the_next_waits_for_the_model(workspace, model):
    take(workspace, {"a.docx": runbook(*hosting(1))})
    seen = []
    model.script = lambda text: seen.append(resolved_edges(workspace)) or reader(text)
    take(workspace, {"a.docx": runbook(*hosting(1, first=1))})
    assert (seen, resolved_edges(workspace)) == ([EDGES[:1]], EDGES[1:2])


def test_two_commands_that_meet_a_chunk_together_pay_once(home, model, no_graph, ledger_settings):
    def import_all(_):
        with workspace_at(home, model, **no_graph, **ledger_settings) as workspace:
            return take(workspace, FILES).asked.calls

    model.delay = 1
    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(import_all, range(2))) == model.calls == 4
    with workspace_at(home, model, **no_graph, **ledger_settings) as workspace:
        assert (statuses(workspace), resolved_edges(workspace)) == (["loaded"] * 4, EDGES)


def test_a_question_is_counted_and_its_text_is_not_kept(workspace, model, home):
    model.script = "an-answer-to-forget"
    reply = paid_call(workspace.store, "Answer.", "a-question-to-forget")
    assert reply.text == "an-answer-to-forget"
    assert workspace.status().spent.cost_usd == reply.cost_usd > 0
    assert not any(b"to-forget" in file.read_bytes() for file in home.glob("ledger.db*"))


def test_a_question_needs_a_key(home):
    with workspace_at(home) as workspace, pytest.raises(UsageError, match="ANTHROPIC_API_KEY"):
        paid_call(workspace.store, "Answer.", "Why?")


def test_the_daily_budget_holds_across_processes(home, model, no_graph, ledger_settings):
    def upload(name):
        with workspace_at(home, model, **settings) as workspace:
            return take(workspace, {name: FILES[name]}, daily_budget=True).asked

    settings = {"daily_budget_usd": 0.01} | no_graph | ledger_settings
    with ThreadPoolExecutor(4) as pool:
        asked = list(pool.map(upload, FILES))
    assert 0 < sum(one.cost_usd for one in asked) <= 0.01
    assert sum(len(one.over_budget) for one in asked) == 4 - model.calls
    with workspace_at(home, model, **settings) as workspace:
        with pytest.raises(UnavailableError, match="24 hours is spent"):
            paid_call(workspace.store, "Answer.", "Why?")
        take(workspace, FILES)  # a command has its own budget
        assert model.calls == 4


def test_a_failed_call_gives_its_reservation_back(workspace, model, home):
    model.fail_next("bad_request")
    with pytest.raises(UsageError):
        paid_call(workspace.store, "Answer.", "Why?")
    assert rows_in(home, "model_calls") == 0


def test_the_rate_limit_counts_every_attempt_of_every_process(home, model, monkeypatch):
    now, called = [1000.0], []
    monkeypatch.setattr(model_calls, "clock", lambda connection: now[0])
    monkeypatch.setattr(paying, "sleep", lambda seconds: now.insert(0, now[0] + seconds))
    model.script = lambda text: called.append(now[0]) or "yes"
    model.fail_next("overloaded")
    for _ in range(4):
        with workspace_at(home, model, calls_per_minute=2) as workspace:
            paid_call(workspace.store, "Answer.", "Why?")
    assert called == [1000, 1000, 1060, 1060, 1120]
