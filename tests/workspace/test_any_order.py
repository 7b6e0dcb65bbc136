"""Whatever is done, in whatever order, ends in the graph of a fresh build."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from opsgraph import Workspace
from opsgraph.errors import NotFoundError, UsageError
from opsgraph.ledger import schema
from tests.support.drive import Drive, emptied, exported, statement
from tests.support.model_server import KEY


def table(header, *columns):
    rows = st.lists(st.tuples(*map(st.sampled_from, columns)), min_size=2, max_size=5)
    return rows.map(lambda body: [header, *body])


HOSTS = ["web01", "WEB01", "web-01", "web02", "db01", "db02"]
OWNERS = ["Dana Reed", "Web team", "Night Owls", "-"]
SHEETS = st.one_of(
    table(
        ["Hostname", "RAM", "Service", "Owner", "Vendor"],
        HOSTS,
        [8, 16, "lots"],
        ["Shop", "Orders"],
        OWNERS,
        ["가람", "(주)가람"],
    ),
    table(
        ["Name", "Email", "Team"],
        ["Dana Reed"],
        ["a@example.com", "b@example.com", "-"],
        OWNERS[1:3],
    ),
    table(["Database", "Engine", "Host"], ["Orders", "Stock"], ["MySQL", "Oracle"], HOSTS),
    table(["Depends on", "Shop", "Orders"], ["Shop", "Stock", "Wiki"], ["O", None], ["O", None]),
    table(["Licence key", "Seats", "Bound to"], ["LK-A", "LK-B", "LK-C"], [1, 2], HOSTS),
)
STATEMENTS = [
    statement("Shop depends on Orders.", ("Service", "Shop", "DEPENDS_ON", "Database", "Orders")),
    statement("Shop sleeps on web02.", ("Service", "Shop", "SLEEPS_ON", "System", "web02")),
    statement("Dana Reed manages db01.", ("System", "db01", "MANAGED_BY", "Person", "Dana Reed")),
    statement("Gate g1 guards web01.", ("Gate", "g1", "GUARDS", "System", "web01")),
    statement(
        "db02 has 32GB of memory.",
        entities=[("System", "db02", {"memory_gb": "32GB"})],
        confidence=0.5,
    ),
]
FILES = ["a.xlsx", "b.xlsx", "c.xlsx", "d.docx"]
POSITION = st.integers(0, 50)


@pytest.fixture(scope="module")
def second_workspace(tmp_path_factory, model):
    home = tmp_path_factory.mktemp("fresh")
    with Workspace(
        home, api_key=KEY, api_url=model.url, database_url=None, neo4j_uri=None
    ) as fresh:
        yield fresh


def test_any_order_ends_in_the_graph_of_a_fresh_build(workspace, second_workspace, model, tmp_path):  # noqa: C901 - one rule for each action
    review = workspace.review

    class Team(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.drive = Drive(tmp_path, emptied(workspace), model)
            self.drive.statements = STATEMENTS
            self.readable = {}

        def load(self, file):
            self.readable[file] = file.read_bytes()
            assert self.drive.load(file).ok

        @rule(name=st.sampled_from(FILES[:3]), rows=SHEETS)
        def save_sheet(self, name, rows):
            self.load(self.drive.sheet(name, rows))

        @rule(said=st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4))
        def save_prose(self, said):
            self.load(self.drive.prose("d.docx", *said))

        @rule(name=st.sampled_from(FILES[:3]), which=POSITION)
        def copy(self, name, which):
            if self.readable:
                (tmp_path / name).write_bytes(pick(list(self.readable.values()), which))
                self.load(tmp_path / name)

        @rule(old=st.sampled_from(FILES[:3]), new=st.sampled_from(FILES[:3]))
        def rename(self, old, new):
            if old != new and (data := self.readable.pop(tmp_path / old, None)):
                (tmp_path / new).write_bytes(data)
                self.readable[tmp_path / new] = data
                assert self.drive.load(tmp_path / new, replaces=old).ok

        @rule(name=st.sampled_from(FILES))
        def damage(self, name):
            (tmp_path / name).write_bytes(b"PK broken")
            assert not self.drive.load(tmp_path / name).ok

        @rule(name=st.sampled_from(FILES))
        def remove(self, name):
            with suppress(NotFoundError):
                workspace.remove(name)
            self.readable.pop(tmp_path / name, None)

        @rule(answers=st.lists(st.tuples(POSITION, POSITION), min_size=1, max_size=4))
        def decide(self, answers):
            for which, how in answers:
                if items := review.items():
                    detail = review.item(pick(items, which).id)
                    review.decide(detail.item.id, pick(detail.choices, how).answer)

        @rule(name=st.sampled_from(HOSTS), document=st.sampled_from(FILES))
        def split(self, name, document):
            with suppress(NotFoundError, UsageError):
                review.split(name, [document])

        @rule(which=POSITION)
        def undo(self, which):
            if standing := [entry for entry in review.log() if entry.state != "undone"]:
                review.undo(str(pick(standing, which).number))

        def teardown(self):
            fresh = emptied(second_workspace)
            with workspace.store.ledger.read() as old, fresh.store.ledger.write() as new:
                for row in old.execute(schema.decisions.select()).mappings():
                    new.execute(schema.decisions.insert(), dict(row))
            for file, data in self.readable.items():
                file.write_bytes(data)
            fresh.import_files(*sorted(self.readable, reverse=True), vectors=False)
            assert exported(workspace) == exported(fresh)
            assert questions(workspace) == questions(fresh)

    run_state_machine_as_test(
        Team,
        settings=settings(
            max_examples=15,
            stateful_step_count=16,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )


def pick(options, position):
    return options[position % len(options)]


def questions(workspace):
    return sorted((item.id, item.cause) for item in workspace.review.items())
