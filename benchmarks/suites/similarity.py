"""Similarity on one core, against hpo3. Times are CPU time for one pair."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import skoscope
from benchmarks.harness import Bench, Row, Skipped
from benchmarks.harness.machine import one_core
from benchmarks.similarity_workload import PAIRS, against_hpo3, best_of

WORDNET = Path("/usr/share/wordnet")
TARGETS = {"pairs": 20, "matrix": 100, "sets": 20, "names": 4}


def run(bench: Bench) -> Iterator[Row | Skipped]:
    sources = {"STW": bench.data("thesauri/stw.ttl.gz"), "MeSH": bench.data("thesauri/mesh.ttl.gz")}
    if WORDNET.is_dir():
        sources["WordNet"] = WORDNET
    else:
        yield Skipped("WordNet", "install wordnet-base")
    for name, source in sources.items():
        with skoscope.load(source) as workspace, one_core():
            yield from against_hpo3(bench, name, workspace, TARGETS)
            yield from _other_measures(name, workspace)


def _other_measures(name: str, workspace: skoscope.Workspace) -> Iterator[Row]:
    pairs = np.random.default_rng(2).integers(
        len(workspace.revision().thesaurus), size=(2, PAIRS), dtype=np.int32
    )
    lin, *others = (
        best_of(partial(workspace.similarities, *pairs, measure=measure))[0] / PAIRS * 1e9
        for measure in ("lin", "path", "leacock-chodorow", "wu-palmer")
    )
    yield Row(
        f"{name}: the slowest path measure", max(others), "own Lin", lin, times=0.25, unit="ns"
    )
