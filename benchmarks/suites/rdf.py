"""Reading each RDF syntax, beside rdflib's parsers. Times leave out the start of Python."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Bench, Row, expect
from benchmarks.suites.export import SYNTAXES
from benchmarks.suites.loading import STW
from skoscope import Workspace
from skoscope.loaders.rdf.reading import read_rdf


def run(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    with Workspace(folder / "workspace") as workspace:
        statements = workspace.load(bench.data(STW.file)).added
        for syntax, (extension, name) in SYNTAXES.items():
            workspace.export(path := folder / f"stw.{extension}")
            peer = bench.peer_script("time_rdflib_parser.py", path, name).json
            expect("Statements that rdflib read", peer["statements"], statements)
            ours = statistics.median(_seconds(path, statements) for _ in range(bench.repeats))
            yield Row(f"Reading STW, {syntax}", ours, "rdflib, parsing", peer["seconds"], times=2)


def _seconds(path: Path, statements: int) -> float:
    start = time.perf_counter()
    expect("Statements read", len(read_rdf(path).statements), statements)
    return time.perf_counter() - start
