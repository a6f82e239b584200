"""Every feature in Python, on the command line and over HTTP, on STW and on MeSH.

Each interface has a workspace of its own, and all three must give the same answer. A command is a
whole process. In Python and over HTTP the first call is in brackets, after the median of the next.
"""

import gzip
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks import features
from benchmarks.annif_projects import MESH, STW, Collection
from benchmarks.features import Feature
from benchmarks.harness import Bench, Figures, expect
from benchmarks.harness.table import duration
from benchmarks.interfaces import as_a_command, in_python, over_http, service, wait_until_warm
from skoscope import Workspace

INPUTS = {
    "STW": (STW, "Monetary policy", "Inflation"),
    "MeSH": (MESH, "Lung Diseases", "Asthma"),
}
SAMPLE = 300
"""The documents for `train` and `advise`. The other features have 2,000."""
_TEXT = "Inflation, unemployment and the cost of asthma in children"
_LONG = 1.0
"""The seconds past which a call is repeated only once."""

Rounds = list[Feature]


def run(bench: Bench) -> Iterator[Figures]:
    columns = {name: dict(_timed(bench, *given)) for name, given in INPUTS.items()}
    for feature in columns["STW"]:
        cells = {
            f"{name}, {interface}": cell
            for name, column in columns.items()
            for interface, cell in column[feature].items()
        }
        yield Figures({"Feature": f"`{feature}`", **cells})


def _timed(
    bench: Bench, collection: Collection, concept: str, other: str
) -> Iterator[tuple[str, dict[str, str]]]:
    folder = bench.folder()
    with Workspace(bench.folder()) as workspace, service(bench, bench.folder()) as served:
        for rounds in _work(bench, collection, concept, other):
            first = rounds[0]
            python, answer = _repeated(partial(in_python, workspace), rounds)
            expect(f"{first.name} has an answer", answer in (0, None, False), False)
            http, same = _repeated(partial(over_http, served.http), rounds)
            expect(f"{first.name} over HTTP", same, answer)
            wait_until_warm(served.http)
            command = ""
            if first.command:
                process, same = as_a_command(bench, folder, first)
                expect(f"{first.name} as a command", same, answer)
                command = duration(process.seconds)
            print(f"{first.name}: Python {python}, HTTP {http}", file=sys.stderr)
            yield first.name, {"Python": python, "command": command, "HTTP": http}


def _work(bench: Bench, collection: Collection, concept: str, other: str) -> Iterator[Rounds]:
    def repeated(chosen: list[Feature]) -> list[Rounds]:
        return [[each] * (1 if each.once else 1 + bench.repeats) for each in chosen]

    yield [features.loading(bench.data(collection.thesaurus))]
    yield from repeated(features.on_concepts(concept, other))
    yield [features.adding(_sample(bench, collection), "sample")]  # the next takes over its row
    yield [features.adding(bench.data(collection.test))]
    yield from repeated(features.on_documents(concept, _TEXT) + features.learning("sample"))
    yield [features.labelling(concept, f"wording {n}") for n in range(1 + bench.repeats)]
    yield from repeated([*features.on_revisions(), features.undoing()])


def _repeated(way: Callable[[Feature], tuple[float, object]], rounds: Rounds) -> tuple[str, object]:
    first, answer = way(rounds[0])
    later: list[float] = []
    for feature in rounds[1:]:
        if sum(later) < _LONG:
            later.append(way(feature)[0])
    cell = f"{duration(statistics.median(later))} ({duration(first)})" if later else duration(first)
    return cell, answer


def _sample(bench: Bench, collection: Collection) -> Path:
    file = bench.folder() / "sample.jsonl"
    with gzip.open(bench.data(collection.train)) as lines:
        file.write_bytes(b"".join(islice(lines, SAMPLE)))
    return file
