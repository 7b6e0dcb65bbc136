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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.drill import Drill
from tests.support.faults import reader
from tests.support.model_server import ModelServer
from tests.support.neo4j import Neo4jServer, running_neo4j

SEED = 7
COMMANDS = ("import", "import", "decision", "rebuild")
SIGNALS = (signal.SIGKILL, signal.SIGKILL, signal.SIGKILL, signal.SIGINT)


def main(kills: int) -> int:
    on_embedded = kills // 4  # where each kill also costs two or three starts of Java
    print("| Engine | Command | Signal | Kills | Lost, doubled or paid twice |")
    print("|---|---|---|---|---|")
    with ThreadPoolExecutor() as pool:
        embedded = pool.submit(on_engine, None, on_embedded)
        with running_neo4j() as neo4j:
            wrong = on_engine(neo4j, kills - on_embedded)
    return 1 if wrong + embedded.result() else 0


def on_engine(neo4j: Neo4jServer | None, kills: int) -> int:
    with tempfile.TemporaryDirectory() as folder, ModelServer(reader, delay=0.2) as model:
        return measure("Neo4j" if neo4j else "embedded", Drill(Path(folder), model, neo4j), kills)


def measure(engine: str, drill: Drill, kills: int) -> int:
    """Prints the engine's rows, and gives the number of kills that did harm."""
    chance, made, wrong = random.Random(SEED), Counter(), Counter()
    while made.total() < kills:
        command, sent, share = chance.choice(COMMANDS), chance.choice(SIGNALS), chance.random()
        try:  # a signal that came after the command's end does not count
            made[command, sent.name] += drill.disturb(command, sent, share)
        except AssertionError:
            traceback.print_exc()
            made[command, sent.name] += 1
            wrong[command, sent.name] += 1
        print(f"{engine} {made.total()}: {command}, {sent.name} at {share:.0%}", file=sys.stderr)
    for kind in sorted(+made):
        print(f"| {engine} | {' | '.join(kind)} | {made[kind]} | {wrong[kind]} |", flush=True)
    return wrong.total()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
