"""Print the tables of docs/methods/placement.md."""

import argparse
import gzip
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench, BenchmarkError
from skoscope import Workspace, edits
from skoscope.model.placement import NewConcept
from skoscope.model.thesaurus import column, rows_of
from skoscope.service.placement.misplaced import misplaced
from skoscope.service.state.revision import Revision

THESAURI = {"STW": "stw.ttl.gz", "AGROVOC": "agrovoc-en.rdf.gz", "MeSH": "mesh.ttl.gz"}
RELEASES = {
    "UAT 5.0.0": ("uat-4.2.0.rdf.gz", "uat-5.0.0.rdf.gz"),
    "MeSH 2021": ("mtrees2020.bin.gz", "mtrees2021.bin.gz"),
}
LEAVES, MOVED = 300, 50
HEADING = ["", "concepts", "first", "first five", "mean first score", "CPU seconds"]
Row = list[object]
Cases = list[tuple[NewConcept, set[str]]]
"""New concepts, each with the URIs of its right parents."""


@dataclass
class Trial:
    bench: Bench
    split: str
    seed: int
    embeddings: bool
    only: list[str] | None

    def published(self) -> Iterator[Row]:
        yield HEADING
        for name in self._chosen(["MeSH", "Food"]):
            file = self.bench.data(f"placement/{name.lower()}-new-{self.split}.jsonl.gz")
            with gzip.open(file) as lines:
                records = list(map(json.loads, lines))
            cases = [(NewConcept(r["label"], r["definition"]), set(r["parents"])) for r in records]
            with self._loaded(f"placement/{name.lower()}-known.ttl.gz") as workspace:
                yield self._scored(name, workspace, cases)

    def leaves(self) -> Iterator[Row]:
        """Of STW, only the descriptors are taken, so that no category counts as a right parent."""
        yield HEADING
        for name in self._chosen(["STW", "AGROVOC"]):
            with self._loaded(f"thesauri/{THESAURI[name]}") as workspace:
                thesaurus = workspace.revision().thesaurus
                if categories := thesaurus.uris.filter(~thesaurus.assignable).to_pylist():
                    workspace.edit(*map(edits.Delete, categories))
                revision = workspace.revision()
                nodes = self._leaves(revision, LEAVES)
                cases = [_case(revision, node) for node in nodes]
                workspace.edit(*(edits.Delete(revision.concept(node).uri) for node in nodes))
                yield self._scored(name, workspace, cases)

    def history(self) -> Iterator[Row]:
        """The added concepts that have a parent in the release before, from their labels alone."""
        yield HEADING
        for name in self._chosen(list(RELEASES)):
            old, new = (self._loaded(f"thesauri/{file}") for file in RELEASES[name])
            with old, new:
                before, after = old.revision(), new.revision()
                known = set(before.thesaurus.uris.to_pylist())
                uris = after.thesaurus.uris.to_pylist()
                cases = [_case(after, node) for node, uri in enumerate(uris) if uri not in known]
                yield self._scored(name, old, [case for case in cases if case[1] & known])

    def moves(self) -> Iterator[Row]:
        yield [
            "",
            f"among the first {MOVED}",
            "with a former parent",
            "by default",
            "others by default",
        ]
        for name in self._chosen(list(THESAURI)):
            with self._loaded(f"thesauri/{THESAURI[name]}") as workspace:
                revision = workspace.revision()
                nodes = self._leaves(revision, MOVED)
                former = {revision.concept(n).uri: _case(revision, n)[1] for n in nodes}
                random = np.random.default_rng(self.seed)
                workspace.edit(*(_random_move(revision, node, random) for node in nodes))
                first, sure = (
                    misplaced(
                        workspace,
                        workspace.revision(),
                        embeddings=self.embeddings,
                        limit=MOVED,
                        strict=strict,
                    )
                    for strict in (False, True)
                )
                found = [each for each in first if each.concept.uri in former]
                back = sum(each.better.uri in former[each.concept.uri] for each in found)
                right = sum(each.concept.uri in former for each in sure)
                yield [name, len(found), back, right, len(sure) - right]

    def _chosen(self, names: list[str]) -> list[str]:
        return [name for name in names if not self.only or name.split()[0] in self.only]

    def _loaded(self, file: str) -> Workspace:
        workspace = Workspace()
        workspace.load(self.bench.data(file))
        return workspace

    def _leaves(self, revision: Revision, count: int) -> list[int]:
        thesaurus = revision.thesaurus
        leaves = (thesaurus.parents.lengths > 0) & thesaurus.assignable
        leaves[thesaurus.parents.values] = False
        random = np.random.default_rng([self.seed, count])
        return random.choice(np.flatnonzero(leaves), count, replace=False).tolist()

    def _scored(self, name: str, workspace: Workspace, cases: Cases) -> Row:
        start = time.process_time()
        found = workspace.place([concept for concept, _ in cases], embeddings=self.embeddings)
        seconds = time.process_time() - start
        hits = [
            [parent.uri in right for parent in each.parents]
            for each, (_, right) in zip(found, cases, strict=True)
        ]
        scores = [each.parents[0].score if each.parents else 0 for each in found]
        shares = [any(each[:1]) for each in hits], list(map(any, hits)), scores
        return [name, len(cases), *(f"{np.mean(each):.3f}" for each in shares), f"{seconds:.0f}"]


def _case(revision: Revision, node: int) -> tuple[NewConcept, set[str]]:
    parents = revision.thesaurus.parents[node].tolist()
    return NewConcept(revision.concept(node).label), {revision.concept(p).uri for p in parents}


def _random_move(revision: Revision, node: int, random: np.random.Generator) -> edits.Move:
    """To any concept that has children, but for those that SKOS forbids because of `related`."""
    thesaurus = revision.thesaurus
    related = column(rows_of(thesaurus.related, node), "target")
    barred = np.append(revision.hierarchy.descendants.take(related).values, thesaurus.parents[node])
    parent = int(random.choice(np.setdiff1d(thesaurus.parents.values, barred)))
    return edits.Move(revision.concept(node).uri, revision.concept(parent).uri)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.placement", description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["published", "leaves", "history", "moves"])
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--embeddings", action="store_true")
    parser.add_argument("--only", nargs="+", metavar="THESAURUS")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="skoscope-placement-") as folder:
        bench = Bench(Path(folder), repeats=1)
        trial = Trial(bench, given.split, given.seed, given.embeddings, given.only)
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
