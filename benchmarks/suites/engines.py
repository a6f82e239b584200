"""Every feature on both engines, in Finnish and in German. The engines must give one answer."""

import gzip
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.annif_projects import GND, STW
from benchmarks.feature_tour import Holdings, Record, records, table, tour
from benchmarks.harness import Bench, BenchmarkError, Figures, expect
from tests.neo4j_server import Neo4jUnavailable, neo4j_server

_GERMAN = "Die Geldpolitik der Zentralbanken und ihre Folgen für Inflation und Arbeitslosigkeit"


def _finnish_titles(bench: Bench) -> list[Record]:
    lines = bench.data("corpora/yso-archaeology-fi.tsv").read_text("utf-8").splitlines()
    return [
        {
            "document_id": str(number),
            "text": text,
            "subjects": [{"uri": uri.strip("<>")} for uri in subjects.split()],
        }
        for number, (text, subjects) in enumerate(line.split("\t") for line in lines)
    ]


def _german_records(bench: Bench) -> list[Record]:
    both = records(bench, GND.train) + records(bench, GND.test)
    return [each for each in both if each["metadata"].get("language") == "de"]


def _german_records_in_stw(bench: Bench) -> list[Record]:
    """Those that have subjects in STW, by way of its publisher's mapping to the GND."""
    with gzip.open(bench.data("alignment/stw-gnd/reference.tsv.gz"), "rt") as lines:
        stw = {gnd: uri for uri, how, gnd in map(str.split, lines) if how == "skos:exactMatch"}
    return [
        each | {"subjects": subjects}
        for each in _german_records(bench)
        if (subjects := [{"uri": stw[s["uri"]]} for s in each["subjects"] if s["uri"] in stw])
    ]


INPUTS = {
    "YSO": Holdings(
        "thesauri/yso-archaeology.ttl",
        _finnish_titles,
        "fi",
        "muinaisjäännökset",
        "muinaisesineet",
        "jäätikköarkeologia",
        "Rautakautisten kalmistojen kaivaukset ja muinaisjäännösten suojelu",
        "tutkimus",
    ),
    "STW": Holdings(
        STW.thesaurus,
        _german_records_in_stw,
        "de",
        "Geldpolitik",
        "Inflation",
        "Klimaanleihe",
        _GERMAN,
        "Buch",
    ),
    "GND": Holdings(
        GND.thesaurus,
        _german_records,
        "de",
        "Geldpolitik",
        "Inflation",
        "Klimaanleihe",
        _GERMAN,
        "Überblick",
        unanswered=("similarity", "nearest", "sparql"),
    ),
}


def run(bench: Bench) -> Iterator[Figures]:
    tours = {}
    with ExitStack() as stack:
        try:
            neo4j = stack.enter_context(neo4j_server())
        except Neo4jUnavailable as reason:
            raise BenchmarkError(str(reason)) from None
        for name, holdings in INPUTS.items():
            embedded = tours[name] = tour(bench, holdings)
            remote = tours[f"{name} in Neo4j"] = tour(bench, holdings, neo4j)
            for feature, result in embedded.items():
                expect(f"{feature} in Neo4j", remote[feature].answer, result.answer)
    return table(tours)
