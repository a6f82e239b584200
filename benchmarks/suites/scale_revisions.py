"""A generated thesaurus of 2,000 concepts with 10,000 revisions."""

import shutil
import time
from collections.abc import Iterator

from benchmarks import features
from benchmarks.features import THESAURUS, Call
from benchmarks.growth import Cost, at_two_sizes, command, commands, serving
from benchmarks.harness import Bench, Figures, expect
from benchmarks.synthetic import NAMESPACE, write_thesaurus
from skoscope import Workspace
from skoscope.model.edits import AddLabel

CONCEPTS, TIMED = 2_000, 400


def run(bench: Bench) -> Iterator[Figures]:
    return at_two_sizes(bench, _costs, 10_000, "revisions")


def _costs(bench: Bench, revisions: int) -> Iterator[Cost]:
    folder, concept = bench.folder(), "concept 7"
    with Workspace(folder) as workspace:
        workspace.load(write_thesaurus(bench.folder() / "t.ttl", CONCEPTS), name="t")
        for number in range(1, revisions):
            if number == revisions - TIMED:
                start = time.process_time()
            workspace.edit(AddLabel(f"{NAMESPACE}c{number % CONCEPTS}", f"wording {number}"))
        yield Cost(f"An edit in Python, the last {TIMED}", (time.process_time() - start) / TIMED)
        expect("Revisions", workspace.entry().number, revisions)
    shutil.rmtree(folder / "cache")
    yield command(bench, folder, "`show`, without a cache", "show", concept)
    yield command(bench, folder, "`show`", "show", concept)
    yield command(bench, folder, "`history`", "history")
    yield command(bench, folder, "`history` of a concept", "history", concept)
    yield command(bench, folder, "`undo` of revision 2", "undo", 2)
    changes = [features.labelling(concept, "one"), features.undoing(), features.on_revisions()[0]]
    yield from commands(bench, folder, changes)
    yield command(bench, folder, "`export`", "export", "--out", bench.folder() / "t.ttl")
    yield command(bench, folder, "`backup`", "backup", bench.folder() / "copy")
    with serving(bench, folder) as meter:
        yield meter.start()
        yield meter.request("the thesauri", Call("/api/v1/thesauri"))
        yield meter.request("history, the first page", Call(f"{THESAURUS}/history"))
        last = Call(f"{THESAURUS}/history", {"offset": revisions - 100})
        yield meter.request("history, 100 of the oldest", last)
        edits = (features.labelling(concept, text).call for text in ("two", "three"))
        yield meter.request("edit", *edits)
