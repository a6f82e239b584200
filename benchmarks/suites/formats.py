"""Reading the thesaurus formats other than SKOS.

Times leave out the start of Python. Skoscope also converts to SKOS; the peers only parse.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import format_workload as workload
from benchmarks.harness import Bench, Row, Run, expect
from benchmarks.harness.process import timed

DESCRIPTORS, CATEGORIES, PATO_TERMS, RECORDS, ROWS = 22_500, 16, 2_661, 20_000, 100_000


def run(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    sample = bench.data("thesauri/mesh-descriptors-sample.xml")
    workload.write_descriptors(mesh := folder / "desc.xml", sample, DESCRIPTORS)
    ours = _read(bench, mesh, DESCRIPTORS + CATEGORIES)
    job = f"MeSH XML, {mesh.stat().st_size / 1e6:.0f} MB"
    yield _against(bench, job, ours, "ElementTree", mesh, DESCRIPTORS)
    yield Row("its peak memory", ours.megabytes, limit=600, unit="MB")
    trees = bench.median(
        _read, bench, bench.data("thesauri/mtrees2021.bin.gz"), 29_915 + CATEGORIES
    )
    yield Row("MeSH tree file", trees.json["seconds"], limit=1)

    workload.write_obo(obo := folder / "terms.obo", bench.data("thesauri/pato.obo"), 10)
    ours = bench.median(_read, bench, obo, 10 * PATO_TERMS)
    for peer in "obonet", "pronto":
        yield _against(bench, "OBO, PATO ten times", ours, peer, obo, 10 * PATO_TERMS)

    for name, path in ("ISO 2709", folder / "subjects.mrc"), ("MARCXML", folder / "subjects.xml"):
        workload.write_marc(path, RECORDS)
        ours = bench.median(_read, bench, path, RECORDS)
        yield Row(f"{name}, {RECORDS:,} records", ours.json["seconds"])

    workload.write_table(table := folder / "terms.csv", ROWS)
    yield Row(f"CSV, {ROWS:,} rows", _read(bench, table, ROWS).json["seconds"], limit=3)


def _read(bench: Bench, path: Path, concepts: int) -> Run:
    run = timed([sys.executable, workload.__file__, path], bench.scratch)
    expect(f"Concepts in {path.name}", run.json["records"], concepts)
    return run


def _against(bench: Bench, job: str, ours: Run, peer: str, path: Path, records: int) -> Row:
    theirs = bench.peer_script("read_format.py", peer, path).json
    expect(f"Records that {peer} read", theirs["records"], records)
    return Row(job, ours.json["seconds"], f"{peer}, parsing", theirs["seconds"], times=2)
