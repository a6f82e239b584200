"""The accuracy of the label indexer against the subjects that libraries assigned."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench, Row
from skoscope import Workspace
from skoscope.service.corpora.annotations import find_set, read_set

CORPORA = {
    "STW titles": ("stw.ttl.gz", "stw-titles-test.jsonl.gz", 0.27),
    "MeSH abstracts": ("mesh.ttl.gz", "mesh-abstracts-test.jsonl.gz", 0.29),
    "STW full texts": ("stw.ttl.gz", "stw-fulltext-test.jsonl.gz", 0.23),
    "Finnish questions": ("yso-flat.csv.gz", "yso-questions-fi-test.jsonl.gz", 0.29),
    "AGROVOC reports": ("agrovoc-en.rdf.gz", "agrovoc-fulltext-train.jsonl.gz", None),
    "Finnish titles": ("yso-archaeology.ttl", "yso-archaeology-fi.tsv", None),
}
"""Each with its thesaurus, its file and the target. The last two served to choose the weights."""


def run(bench: Bench) -> Iterator[Row]:
    for name, (thesaurus, corpus, target) in CORPORA.items():
        with Workspace(bench.folder()) as workspace:
            workspace.load(bench.data(f"thesauri/{thesaurus}"))
            yield from _rows(workspace, name, bench.data(f"corpora/{corpus}"), target)


def _rows(workspace: Workspace, name: str, corpus: Path, target: float | None) -> Iterator[Row]:
    workspace.add_corpus(corpus, name="corpus")
    workspace.index("corpus", name="resolved")
    workspace.index("corpus", name="all", disambiguate=False)
    ours, plain = (
        workspace.evaluate(f"corpus/{each}", measure="exact").f1_at_5
        for each in ("resolved", "all")
    )
    peer = "without disambiguation"
    yield Row(f"untrained F1@5, {name}", ours, peer, plain, None, target, "", more_is_better=True)

    manual, resolved, every = (
        read_set(workspace, workspace.revision(), find_set(workspace, f"corpus/{each}")).concepts
        for each in ("manual", "resolved", "all")
    )
    dropped = np.setdiff1d(every.keys, resolved.keys)
    for fate, keys in ("dropped", dropped), ("kept", resolved.keys):
        share = 100 * np.isin(keys, manual.keys).sum() / max(len(keys), 1)
        yield Row(f"manual subjects among {len(keys):,} annotations {fate}", float(share), unit="%")
