"""Print the tables of docs/methods/topic-coverage.md."""

import argparse
import gzip
import json
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench, BenchmarkError
from skoscope import Workspace
from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.terms import covered_by, find_terms
from skoscope.measures.coverage import Share, coverage_share, covered_share
from skoscope.model.thesaurus import LabelKind, column
from skoscope.service.indexing.label_indexers import label_indexer

THESAURI = {
    "STW": "stw.ttl.gz",
    "MeSH": "mesh.ttl.gz",
    "AGROVOC": "agrovoc-en.rdf.gz",
    "ACM": "acm-ccs.xml.gz",
    "UAT": "uat-5.0.0.rdf.gz",
    "GND": "gnd-tib.ttl.gz",
    "YSO": "yso-flat.csv.gz",
}
RIVALS = {"en": ["STW", "MeSH", "AGROVOC", "ACM", "UAT"], "de": ["GND", "STW"], "fi": ["YSO"]}
# TIB's records are put into fields by their manual subjects, so that their wording has no say.
COMPUTING = "Software|Informatik|Programmier|Datenbank|Rechnernetz|Computersicherheit|Betriebssys"
ASTRONOMY = "Astro|Kosmolog|Galax|^Stern|Planet|Sonnensystem|Weltall"
CORPORA = {
    "economics titles": ("stw-titles-{}", "en", "STW", None),
    "economics papers": ("stw-fulltext-test", "en", "STW", None),
    "medical abstracts": ("mesh-abstracts-{}", "en", "MeSH", None),
    "agricultural reports": ("agrovoc-fulltext-train", "en", "AGROVOC", None),
    "computing records": ("tib-{}", "en", "ACM", COMPUTING),
    "astronomy records": ("tib-{}", "en", "UAT", ASTRONOMY),
    "German records": ("tib-{}", "de", "GND", None),
    "Finnish questions": ("yso-questions-fi-{}", "fi", "YSO", None),
}
SAMPLE, SAMPLES = 200, 100
Row = list[object]


class Trial:
    def __init__(self, bench: Bench, split: str) -> None:
        self._bench, self._split, self._workspace = bench, split, Workspace()
        self.revision, self.texts = cache(self._revision), cache(self._texts)

    def _revision(self, name: str):
        self._workspace.load(self._bench.data(f"thesauri/{THESAURI[name]}"), name=name)
        return self._workspace.revision(name)

    def _file(self, corpus: str) -> Path:
        return self._bench.data(f"corpora/{CORPORA[corpus][0].format(self._split)}.jsonl.gz")

    def _texts(self, corpus: str) -> list[str]:
        _, language, _, field = CORPORA[corpus]
        with gzip.open(self._file(corpus)) as lines:
            records = list(map(json.loads, lines))
        records = [r for r in records if r["metadata"].get("language", language) == language]
        if field:
            gnd = self.revision("GND")
            concepts = (gnd.concept(number, "de") for number in range(len(gnd.thesaurus)))
            uris = {concept.uri for concept in concepts if re.search(field, concept.label)}
            records = [r for r in records if any(s["uri"] in uris for s in r["subjects"])]
        return [record["text"] for record in records]

    def _indexer(self, thesaurus: str, language: str) -> LabelIndexer:
        return label_indexer(self._workspace, self.revision(thesaurus), language)

    def _shares(self, texts: list[str], language: str, thesauri: list[str]) -> list[Share]:
        terms = _terms(texts, language)
        matches = (self._indexer(name, language).match(texts) for name in thesauri)
        return [coverage_share(terms, covered_by(terms, found)) for found in matches]

    def leads(self) -> Iterator[Row]:
        """The thesaurus of the corpus's field against the best of the others."""
        yield ["corpus", "documents", "its thesaurus", "95% interval", "the others", "lead"]
        for corpus, (file, language, own, _) in CORPORA.items():
            if self._split == "train" and file.endswith("test"):
                continue
            texts, names = self.texts(corpus), RIVALS[language]
            shares = dict(zip(names, self._shares(texts, language, names), strict=True))
            value, low, high = shares.pop(own)
            others = sorted(((share.value, name) for name, share in shares.items()), reverse=True)
            yield [
                corpus,
                f"{len(texts):,}",
                f"{own} {value:.0%}",
                f"{low:.0%} to {high:.0%}",
                ", ".join(f"{name} {share:.0%}" for share, name in others),
                f"{value / others[0][0]:.2f}" if others else "",
            ]

    def removals(self) -> Iterator[Row]:
        """Random parts are taken out, each with the smaller ones in it."""
        parts = 0, 0.25, 0.5, 0.75, 1
        yield ["corpus", "taken out", *(f"{part:.0%}" for part in parts)]
        for corpus in "economics titles", "medical abstracts":
            _, language, own, _ = CORPORA[corpus]
            texts, revision = self.texts(corpus), self.revision(own)
            terms, labels = _terms(texts, language), revision.thesaurus.labels
            concepts, random = column(labels, "concept"), np.random.default_rng(0)
            used = np.isin(concepts, self._indexer(own, language).match(texts).concepts)
            lots = random.random(len(revision.thesaurus))[concepts]
            synonyms = column(labels, "kind") != LabelKind.PREFERRED
            for name, chosen, lot in (
                ("used concepts", used, lots),
                ("synonyms", synonyms, random.random(len(labels))),
                ("unused concepts", ~used, lots),
            ):
                row: Row = [corpus, name]
                for part in parts:
                    left = labels.filter(~(chosen & (lot < part)))
                    thesaurus = replace(revision.thesaurus, labels=left)
                    found = LabelIndexer.build(thesaurus, revision.hierarchy, language).match(texts)
                    row.append(f"{covered_share(terms, covered_by(terms, found)):.1%}")
                yield row

    def samples(self) -> Iterator[Row]:
        """Random samples of documents against their whole corpus."""
        yield ["corpus", "whole", "samples' mean", "mean interval", "intervals that hold the whole"]
        for corpus in "economics titles", "medical abstracts", "German records":
            _, language, own, _ = CORPORA[corpus]
            texts, random = self.texts(corpus), np.random.default_rng(0)
            whole = self._shares(texts, language, [own])[0].value
            drawn = (random.choice(len(texts), SAMPLE, replace=False) for _ in range(SAMPLES))
            values, lows, highs = np.transpose(
                [self._shares([texts[n] for n in rows], language, [own])[0] for rows in drawn]
            )
            yield [
                corpus,
                f"{whole:.1%}",
                f"{values.mean():.1%}",
                f"±{(highs - lows).mean() / 2:.1%}",
                f"{np.count_nonzero((lows <= whole) & (whole <= highs))} of {SAMPLES}",
            ]

    def cost(self) -> Iterator[Row]:
        """Processor time, against that of `fit` on two files, which includes it."""
        yield ["corpus", "share of the time of fit"]
        for corpus in "economics titles", "medical abstracts":
            _, language, own, _ = CORPORA[corpus]
            texts, indexer = self.texts(corpus), self._indexer(own, language)
            indexer.match(texts)
            start = time.process_time()
            self._shares(texts, language, [own])
            middle = time.process_time()
            with Workspace() as fresh:
                fresh.fit(self._bench.data(f"thesauri/{THESAURI[own]}"), self._file(corpus))
            yield [corpus, f"{(middle - start) / (time.process_time() - middle):.0%}"]


def _terms(texts: list[str], language: str):
    return find_terms(texts, [language] * len(texts), np.arange(len(texts)), len(texts))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.topic_coverage", description=__doc__
    )
    parser.add_argument("parts", nargs="+", choices=["leads", "removals", "samples", "cost"])
    parser.add_argument("--split", choices=["train", "test"], default="test")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="skoscope-coverage-") as folder:
        trial = Trial(Bench(Path(folder), repeats=1), given.split)
        for part in given.parts:
            heading, *rows = getattr(trial, part)()
            for cells in heading, ["---"] * len(heading), *rows:
                print("|", " | ".join(map(str, cells)), "|")
            print(flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
