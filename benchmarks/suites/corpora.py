"""Adding a corpus in each format."""

import json
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from benchmarks.harness import Bench, Row, expect
from skoscope import Workspace
from skoscope.loaders.corpus import read_corpus

SIZES = {"c.jsonl": 1_000, "c.tsv": 100_000, "c.csv": 100_000, "c.parquet": 100_000}
FILES, ROWS, CITATIONS = 2_000, 10_000, 1_000
TITLES = "corpora/stw-titles-train.jsonl.gz"


def run(bench: Bench) -> Iterator[Row]:
    folder, scratch = bench.folder(), bench.scratch
    with Workspace(folder) as workspace:
        workspace.load(bench.data("thesauri/stw.ttl.gz"))
        sizes = {scratch / name: size for name, size in SIZES.items()}
        for path, size in sizes.items():
            name = workspace.add_corpus(_titles(bench, size), name=str(size)).name
            workspace.export_corpus(name, path)
        sizes |= {_folder(bench): FILES, _workbook(bench): ROWS}
        for path, size in sizes.items():
            job = f"add {size:,} titles, {path.suffix or 'a folder'}"
            yield Row(job, _add(bench, workspace, path, size))
    for path in _citations(bench):
        start = time.perf_counter()
        expect("Citations read", sum(1 for _ in read_corpus(path)), CITATIONS)
        yield Row(f"read {CITATIONS:,} citations, {path.suffix}", time.perf_counter() - start)
    for size in 100_000, 1_000_000:
        options = "--workspace", folder, "--format", "json"
        added = bench.skoscope("corpus", "add", _titles(bench, size), *options)
        expect("Documents added", added.json["documents"], size)
        yield Row(f"`corpus add`, {size:,} titles, .jsonl, whole process", added)


def _add(bench: Bench, workspace: Workspace, path: Path, size: int) -> float:
    times = []
    for _ in range(bench.repeats):
        start = time.perf_counter()
        added = workspace.add_corpus(path, name="timed")
        times.append(time.perf_counter() - start)
        expect("Documents added", added.documents, size)
        workspace.remove_corpus("timed")
    return statistics.median_high(times)


def _titles(bench: Bench, size: int) -> Path:
    """The STW titles, repeated under new ids."""
    path = bench.scratch / f"titles-{size}.jsonl"
    records = [json.loads(line) for line in bench.unpacked(TITLES).read_bytes().splitlines()]
    rests = [json.dumps({key: r[key] for key in ("text", "subjects")})[1:] for r in records]
    with path.open("w") as file:
        for number, rest in enumerate(islice(cycle(rests), size)):
            file.write(f'{{"document_id": "{number}", {rest}\n')
    return path


def _folder(bench: Bench) -> Path:
    folder = bench.folder()
    for document in read_corpus(_titles(bench, FILES)):
        (folder / f"{document.id}.txt").write_text(document.text, encoding="utf-8")
        (folder / f"{document.id}.tsv").write_text("".join(f"<{s}>\n" for s in document.subjects))
    return folder


def _workbook(bench: Bench) -> Path:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["id", "title", "subjects"])
    for document in read_corpus(_titles(bench, ROWS)):
        sheet.append([document.id, document.text, "; ".join(document.subjects)])
    book.save(path := bench.scratch / "c.xlsx")
    return path


def _citations(bench: Bench) -> Iterator[Path]:
    """NLM's samples of one and of a hundred citations, repeated."""
    head, start, rest = (
        bench.data("corpora/pubmed-sample.xml").read_bytes().partition(b"<PubmedArticle>")
    )
    article, end, _ = rest.partition(b"</PubmedArticleSet>")
    articles = b"".join(
        start + article.replace(b"</PMID>", b"%d</PMID>" % n, 1) for n in range(CITATIONS)
    )
    (path := bench.scratch / "c.xml").write_bytes(head + articles + end)
    yield path
    medline = bench.data("corpora/medline-sample.txt").read_bytes() + b"\n"
    (path := bench.scratch / "c.nbib").write_bytes(medline * (CITATIONS // 100))
    yield path
