"""Every feature in Python, on the command line and over HTTP, on STW and on MeSH."""

from collections.abc import Iterator
from functools import partial

from benchmarks.annif_projects import MESH, STW, Collection
from benchmarks.feature_tour import Holdings, Record, records, table, tour
from benchmarks.harness import Bench, Figures

_TEXT = "Inflation, unemployment and the cost of asthma in children"


def run(bench: Bench) -> Iterator[Figures]:
    inputs = {
        "STW": _holdings(STW, "Monetary policy", "Inflation", "Green bond"),
        "MeSH": _holdings(MESH, "Lung Diseases", "Asthma", "Vaping-related lung injury"),
    }
    return table({name: tour(bench, holdings) for name, holdings in inputs.items()})


def _holdings(collection: Collection, concept: str, other: str, new_label: str) -> Holdings:
    documents = partial(_documents, collection)
    return Holdings(
        collection.thesaurus, documents, "en", concept, other, new_label, _TEXT, "study"
    )


def _documents(collection: Collection, bench: Bench) -> list[Record]:
    return records(bench, collection.train) + records(bench, collection.test)
