import random
import signal

import pytest

from tests.support.drill import Drill
from tests.support.faults import reader
from tests.support.model_server import ModelServer


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    with ModelServer(reader, delay=0.2) as model:
        yield Drill(tmp_path_factory.mktemp("drill"), model)


@pytest.mark.parametrize(
    ("command", "sent"),
    [("import", "SIGKILL"), ("import", "SIGINT"), ("decision", "SIGKILL"), ("rebuild", "SIGKILL")],
)
def test_the_same_command_after_a_signal_gives_the_undisturbed_graph(drill, command, sent):
    chance = random.Random(command + sent)
    shares = (chance.uniform(0.1, 0.8) for _ in range(10))
    assert any(drill.disturb(command, signal.Signals[sent], share) for share in shares)
