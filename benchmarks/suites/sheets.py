"""Applying an export of MeSH in which 10,000 rows have changed."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from benchmarks.harness import Bench, Row, expect
from skoscope import Workspace
from skoscope.loaders.writers.spreadsheet import write_concept_csv, write_concept_xlsx

MESH, CHANGED, RUNS = "thesauri/mesh.ttl.gz", 10_000, 3
WRITERS = {"csv": write_concept_csv, "xlsx": write_concept_xlsx}


def run(bench: Bench) -> Iterator[Row]:
    folder = Path(bench.folder())
    with Workspace(folder / "workspace") as workspace:
        workspace.load(bench.data(MESH))
        workspace.export(folder / "export.csv")
        table = _translated(folder / "export.csv")
        for ending, write in WRITERS.items():
            with (path := folder / f"sheet.{ending}").open("wb") as stream:
                write(table, stream)
            seconds = median(_processor_time(workspace, path) for _ in range(RUNS))
            yield Row(f"Apply {CHANGED:,} changed MeSH rows, {ending}, CPU", seconds, limit=5)


def _translated(export: Path) -> pa.Table:
    """The first rows, with all their columns and with a preferred label in a new language."""
    table = csv.read_csv(export, parse_options=csv.ParseOptions(newlines_in_values=True))[:CHANGED]
    labels = pc.binary_join_element_wise(table["prefLabel@en"], "(fr)", " ")
    return table.add_column(2, "prefLabel@fr", labels)


def _processor_time(workspace: Workspace, path: Path) -> float:
    start = time.process_time()
    result = workspace.apply_sheet(path, based_on=workspace.entry().number)
    seconds = time.process_time() - start
    expect("Changed rows", (result.changed_rows, result.saved), (CHANGED, True))
    workspace.undo()
    return seconds
