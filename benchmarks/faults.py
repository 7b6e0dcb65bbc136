"""Kills imports, decisions and rebuilds at random moments, and checks what a second run gives.

    python -m benchmarks.faults [KILLS]

After each kill: the engine stops by itself, the same command succeeds, it calls the model only for
replies that were not stored, and the exported graph is that of an undisturbed run.
"""

import random
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.support.drill import Drill
from tests.support.faults import reader
from tests.support.model_server import ModelServer

SEED = 7
COMMANDS = ("import", "import", "decision", "rebuild")
SIGNALS = (signal.SIGKILL, signal.SIGKILL, signal.SIGKILL, signal.SIGINT)


def main(kills: int) -> int:
    chance, made, wrong = random.Random(SEED), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder, ModelServer(reader, delay=0.2) as model:
        drill = Drill(Path(folder), model)
        while made.total() < kills:
            command, sent, share = chance.choice(COMMANDS), chance.choice(SIGNALS), chance.random()
            try:  # a signal that came after the command's end does not count
                made[command, sent.name] += drill.disturb(command, sent, share)
            except AssertionError:
                traceback.print_exc()
                made[command, sent.name] += 1
                wrong[command, sent.name] += 1
            print(f"{made.total()}: {command}, {sent.name} at {share:.0%}", file=sys.stderr)
    print("| Command | Signal | Kills | Lost, doubled or paid twice |\n|---|---|---|---|")
    for kind in sorted(made):
        print(f"| {' | '.join(kind)} | {made[kind]} | {wrong[kind]} |")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
