"""Ranking five thesauri for one corpus, against their five single fits."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Row, expect

THESAURI = "stw.ttl.gz", "mesh.ttl.gz", "agrovoc-en.rdf.gz", "acm-ccs.xml.gz", "uat-5.0.0.rdf.gz"
CORPORA = {"agrovoc-fulltext-train": "agrovoc-en", "stw-titles-train": "stw"}


def run(bench: Bench) -> Iterator[Row]:
    files = [bench.data(f"thesauri/{name}") for name in THESAURI]
    for name, best in CORPORA.items():
        rest = bench.data(f"corpora/{name}.jsonl.gz"), "--no-subjects", "--format", "json"
        ranking = bench.median(bench.skoscope, "fit", *files, *rest)
        singles = [bench.median(bench.skoscope, "fit", file, *rest) for file in files]
        expect(f"The best for {name}", ranking.json["best"], best)
        expect(
            f"Topic coverage of {name}",
            {each["thesaurus"]: each["topic_coverage"] for each in ranking.json["thesauri"]},
            {fit.json["thesaurus"]: fit.json["topic_coverage"] for fit in singles},
        )
        job, peer = f"`fit` of five files, {name}", "five single fits"
        yield Row(job, ranking.seconds, peer, sum(fit.seconds for fit in singles), times=1)
        cpu = sum(fit.cpu_seconds for fit in singles)
        yield Row("the same in CPU time", ranking.cpu_seconds, peer, cpu, times=1)
