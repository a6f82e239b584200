"""A million documents on STW, each made of two real titles."""

from collections.abc import Iterator

from benchmarks import features
from benchmarks.annif_projects import STW
from benchmarks.features import THESAURUS, Call
from benchmarks.growth import Cost, at_two_sizes, commands, named, serving
from benchmarks.harness import Bench, Figures
from benchmarks.synthetic import write_titles

CONCEPT = "Monetary policy"


def run(bench: Bench) -> Iterator[Figures]:
    return at_two_sizes(bench, _costs, 1_000_000, "documents")


def _costs(bench: Bench, documents: int) -> Iterator[Cost]:
    folder = bench.folder()
    file = write_titles(bench.data(STW.train), documents, bench.folder() / "titles.jsonl")
    bench.skoscope("load", bench.data(STW.thesaurus), "--name", "t", "--workspace", folder)
    work = features.on_documents(CONCEPT, "")
    reading = named(work, "evaluate", "analyze", "search", "preview")
    yield from commands(bench, folder, [features.adding(file), *named(work, "index"), *reading])
    with serving(bench, folder) as meter:
        yield meter.start()
        yield from meter.requests(reading + named(work, "fit"))
        whole, recent = {"set": "c/auto"}, {"set": "c/auto", "where": "year=2010..2019"}
        for job, call in {
            "the map's values": Call(f"{THESAURUS}/map/values", whole),
            "those of ten years": Call(f"{THESAURUS}/map/values", recent),
            "evidence": Call(f"{THESAURUS}/evidence", whole | {"concept": CONCEPT}),
            "the corpus": Call("/api/v1/corpora/c"),
            "a document": Call("/api/v1/corpora/c/document", {"id": documents - 1}),
            "the worst documents": Call("/api/v1/corpora/c/sets/auto/evaluation/documents"),
        }.items():
            yield meter.request(job, call)
