"""Writing a thesaurus in each RDF syntax, beside rdflib's serialisers."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Bench, Row, expect
from benchmarks.suites.loading import STW
from skoscope import Workspace
from skoscope.loaders.rdf.reading import read_rdf

SYNTAXES = {
    "Turtle": ("ttl", "turtle"),
    "RDF/XML": ("rdf", "xml"),
    "N-Triples": ("nt", "nt"),
    "JSON-LD": ("jsonld", "json-ld"),
}
"""Each with its extension and rdflib's name for it."""


def run(bench: Bench) -> Iterator[Row]:
    """Our time includes reading the workspace and sorting; rdflib starts with a graph in memory."""
    source, folder = bench.data(STW.file), bench.folder()
    names = [name for _, name in SYNTAXES.values()]
    peer = bench.peer_script("serialise_with_rdflib.py", source, folder / "peer", *names).json
    with Workspace(folder / "workspace") as workspace:
        workspace.load(source)
        for syntax, (extension, name) in SYNTAXES.items():
            out = folder / f"out.{extension}"
            ours = statistics.median(_seconds(workspace, out) for _ in range(bench.repeats))
            expect("Statements written", len(read_rdf(out).statements), peer["statements"])
            job = f"`ws.export` {STW.name}, {syntax}"
            yield Row(job, ours, "rdflib, serialising", peer["seconds"][name], times=3)
    command = "export", "--out", folder / "out.ttl", "--workspace", folder / "workspace"
    yield Row(f"`export` {STW.name}, Turtle", bench.median(bench.skoscope, *command))


def _seconds(workspace: Workspace, out: Path) -> float:
    start = time.perf_counter()
    workspace.export(out)
    return time.perf_counter() - start
