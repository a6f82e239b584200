"""Ranking five thesauri for one corpus, against their five single fits."""

from collections.abc import Iterator, Sequence

from benchmarks.harness import Bench, Row, expect
from skoscope import Workspace

THESAURI = "stw.ttl.gz", "mesh.ttl.gz", "agrovoc-en.rdf.gz", "acm-ccs.xml.gz", "uat-5.0.0.rdf.gz"
JSON = "--format", "json"


def run(bench: Bench) -> Iterator[Row]:
    files = [bench.data(f"thesauri/{name}") for name in THESAURI]
    reports = bench.data("corpora/agrovoc-fulltext-train.jsonl.gz")
    yield from _rows(bench, "five files, 60 reports", "agrovoc-en", files, reports, "--no-subjects")

    with Workspace(folder := bench.folder()) as workspace:
        names = [workspace.load(file).name for file in files]
        titles = bench.data("corpora/stw-titles-train.jsonl.gz")
        corpus = workspace.add_corpus(titles, thesaurus="stw", subjects=False).name
        for name in names:
            workspace.fit(name, corpus)
    job = "five in a workspace, 6,000 titles"
    yield from _rows(bench, job, "stw", names, corpus, "--workspace", folder)


def _rows(
    bench: Bench, job: str, best: str, thesauri: Sequence[object], *rest: object
) -> Iterator[Row]:
    ranking = bench.median(bench.skoscope, "fit", *thesauri, *rest, *JSON)
    singles = [bench.median(bench.skoscope, "fit", each, *rest, *JSON) for each in thesauri]
    expect("The best thesaurus", ranking.json["best"], best)
    expect(
        "Topic coverage",
        {each["thesaurus"]: each["topic_coverage"] for each in ranking.json["thesauri"]},
        {fit.json["thesaurus"]: fit.json["topic_coverage"] for fit in singles},
    )
    job, peer = f"`fit`, {job}", "five single fits"
    yield Row(job, ranking.seconds, peer, sum(fit.seconds for fit in singles), times=1)
    cpu = sum(fit.cpu_seconds for fit in singles)
    yield Row("the same in CPU time", ranking.cpu_seconds, peer, cpu, times=1)
