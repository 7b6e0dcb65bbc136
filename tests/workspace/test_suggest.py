import json

import pytest

from opsgraph.errors import UnavailableError, UsageError
from opsgraph.review.answer import Answer
from tests.support.drive import HOSTS, statement

QUEUES = [
    ["Queue", "Depth limit", "Password", "Lives at"],
    *([f"Q.ORDERS.{n}", 1000 + n, f"hunter{n}!", "web01"] for n in range(1, 9)),
]
PROMOTE = {
    "reason": "Queues have names and hosts.",
    "target": "MessageQueue",
    "key": "Queue",
    "columns": [
        {"header": "Depth limit", "meaning": "max_depth"},
        {"header": "Lives at", "meaning": "HELD_BY:System"},
    ],
    "verb": "promote",
}


@pytest.fixture
def item(drive):
    drive.sheet("hosts.xlsx", HOSTS)
    drive.sheet("queues.xlsx", QUEUES, "Queues")
    drive.load()
    return drive.item("untyped_table").id


def test_it_sends_little_changes_nothing_and_gives_a_ready_answer(drive, item):
    drive.model.script, review = json.dumps(PROMOTE), drive.workspace.review
    suggestion = review.suggest(item)
    sent = json.loads(drive.model.messages[0])
    assert sent["header"][:2] == ["Queue", "Depth limit"]
    assert len(sent["rows"]) == 3
    assert "hunter" not in json.dumps(drive.model.requests)
    assert (suggestion.reason, review.log(), drive.nodes("MessageQueue")) == (
        PROMOTE["reason"],
        [],
        [],
    )

    review.decide(item, suggestion.answer)
    assert drive.node("MessageQueue", "Q.ORDERS.8")["max_depth"] == 1008
    assert ("Q.ORDERS.8", "web01") in drive.edges("HELD_BY")


def test_unusable_advice_is_mended_once(drive, item):
    replies = iter([PROMOTE | {"key": "Name"}, PROMOTE | {"verb": "reject"}])
    drive.model.script = lambda message: next(replies)
    assert drive.workspace.review.suggest(item).answer == Answer("reject")
    assert 'no column "Name"' in drive.model.messages[1]


@pytest.mark.parametrize(
    "fault",
    [
        {"verb": "accept"},
        {"target": "System"},
        {"target": "No such name!"},
        {"verb": "map", "target": "Spaceship"},
        {"columns": [{"header": "Lives at", "meaning": "HELD_BY:Spaceship"}]},
    ],
)
def test_advice_that_could_not_be_decided_is_never_given(drive, item, fault):
    drive.model.script = json.dumps(PROMOTE | fault)
    with pytest.raises(UnavailableError, match="The model's"):
        drive.workspace.review.suggest(item)
    assert drive.model.calls == 2


def test_other_items_cost_no_call(drive):
    runs = ("Service", "Shop", "RUNS_ON", "System", "web01")
    drive.load(drive.prose("note.docx", statement("Shop runs on web01.", runs, confidence=0.2)))
    drive.model.requests.clear()
    with pytest.raises(UsageError, match="not about a table"):
        drive.workspace.review.suggest(drive.workspace.review.items()[0].id)
    assert drive.model.calls == 0
