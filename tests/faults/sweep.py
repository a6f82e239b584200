"""Every write with every fault: python -m tests.faults.sweep [--small-disk FOLDER] [KIND ...]

FOLDER is on a file system of about 16 MB that holds nothing else, as it will be filled.
"""

import argparse
import random
import tempfile
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from tests.faults.trials import FullDisk, Kill, KillAfter, SizeLimit, Trials
from tests.faults.writes import ON_THE_GRAPH, WRITES
from tests.neo4j_server import neo4j_server


def sweep(kind, engine, small_disk):
    with tempfile.TemporaryDirectory(dir=small_disk) as scratch:
        trials, chance = Trials(kind, Path(scratch), engine), random.Random(kind)
        faults = [Kill(at) for at in range(1, trials.changes + 1)]
        faults += [KillAfter(chance.uniform(0, trials.seconds / 2)) for _ in range(3)]
        faults += [SizeLimit(size) for size in (0, 33_000, 200_000)]
        faults += [FullDisk(size << 10) for size in (0, 36, 48, 80, 400) if small_disk]
        outcomes = Counter()
        for fault in faults:
            outcomes[type(fault).__name__, (trials.run(fault) or "killed").split(":")[0]] += 1
        print(kind, "on Neo4j" if engine else "", dict(outcomes), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(WRITES))
    parser.add_argument("--small-disk")
    arguments = parser.parse_args()
    with neo4j_server() if ON_THE_GRAPH.keys() & arguments.kinds else nullcontext() as server:
        for kind in arguments.kinds:
            for engine in [{}] + [{"neo4j": server}] * (kind in ON_THE_GRAPH):
                sweep(kind, engine, arguments.small_disk)
