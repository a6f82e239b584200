"""Print the tables of docs/methods/alignment.md, or the weights of the matcher."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean

from benchmarks.alignment import tasks
from benchmarks.alignment.fitting import Example, fitted, weights_module
from benchmarks.harness import Bench, BenchmarkError
from skoscope import Workspace
from skoscope.loaders.mappings import read_mappings
from skoscope.model.mappings import ConceptMapping, ReferenceScores
from skoscope.service.alignment.matching import align_revisions
from skoscope.service.likeness import load_encoder
from skoscope.service.thesauri.file_or_name import revision_named

_BANDS = (1.001, 0.9, 0.7, 0.5)
_TRACKS = {"Digital Humanities": "dh", "Archaeology": "archaeology-multilingual"}

_Files = tuple[Path, Path, Path]
_Outcome = tuple[list[ConceptMapping], list[ConceptMapping]]


def weights(bench: Bench, workspace: Workspace) -> Iterator[str]:
    known = list(tasks.fitting_tasks(bench, workspace))
    plain, embedded = (
        fitted([Example.of(task, encoder) for task in known])
        for encoder in (None, load_encoder(True))
    )
    yield weights_module(plain, embedded).rstrip()


def quality(bench: Bench, workspace: Workspace) -> Iterator[str]:
    bands = " | ".join(f"right from {low}" for low in _BANDS[1:])
    yield f"| task | embeddings | precision | recall | F1 | {bands} |"
    yield "|" + " --- |" * (4 + len(_BANDS))
    for name, pairs, counts in _tracks(bench):
        for embeddings in False, True:
            outcomes = [_outcome(workspace, files, embeddings, counts) for files in pairs]
            scores = [ReferenceScores.of(*outcome) for outcome in outcomes]
            means = [mean(getattr(s, key) for s in scores) for key in ("precision", "recall", "f1")]
            cells = [f"{each:.3f}" for each in means] + list(_by_band(outcomes))
            yield f"| {name} | {'yes' if embeddings else 'no'} | {' | '.join(cells)} |"


def cost(bench: Bench, _: Workspace) -> Iterator[str]:
    pairs = {
        "Anatomy": ("alignment/anatomy/mouse.owl.gz", "alignment/anatomy/human.owl.gz"),
        "MeSH to AGROVOC": ("thesauri/mesh.ttl.gz", "thesauri/agrovoc-en.rdf.gz"),
    }
    for name, files in pairs.items():
        run = bench.skoscope("align", *map(bench.data, files), "--format", "json")
        yield f"{name}: {run.cpu_seconds:.1f} CPU seconds, {run.megabytes:,.0f} MB"


def _tracks(bench: Bench) -> Iterator[tuple[str, list[_Files], Callable[[str], bool]]]:
    """Each with its pairs, and with which concepts of the first thesaurus count."""
    anatomy = bench.data("alignment/anatomy")
    files = anatomy / "mouse.owl.gz", anatomy / "human.owl.gz", anatomy / "reference.rdf.gz"
    yield "Anatomy", [files], bool
    for name, track in _TRACKS.items():
        folders = sorted(bench.data(f"alignment/{track}").iterdir())
        pairs = [
            (f / "source.rdf.gz", f / "target.rdf.gz", f / "reference.rdf.gz") for f in folders
        ]
        yield name, pairs, bool
    stw, gnd = (bench.data(f"thesauri/{tasks.FILES[name]}") for name in ("stw", "gnd"))
    files = stw, gnd, bench.data(tasks.STW_GND)
    yield "STW to GND, other half", [files], lambda uri: not tasks.in_fitting_half(uri)


def _outcome(
    workspace: Workspace, files: _Files, embeddings: bool, counts: Callable[[str], bool]
) -> _Outcome:
    first, second = (revision_named(workspace, file) for file in files[:2])
    encoder = load_encoder(True) if embeddings else None
    result = align_revisions(workspace, first, second, encoder=encoder, afresh=True)
    found = [ConceptMapping(m.first, m.second, m.relation, m.score) for m in result.mappings]
    reference = read_mappings(files[2]).mappings
    return [m for m in found if counts(m.first.uri)], [m for m in reference if counts(m.first.uri)]


def _by_band(outcomes: list[_Outcome]) -> Iterator[str]:
    for high, low in pairwise(_BANDS):
        scores = [
            ReferenceScores.of([m for m in found if low <= (m.score or 0) < high], reference)
            for found, reference in outcomes
        ]
        yield f"{sum(s.correct for s in scores):,} of {sum(s.found for s in scores):,}"


def main() -> None:
    parts = {part.__name__: part for part in (quality, cost, weights)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.alignment", description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    chosen = parser.parse_args().parts
    with tempfile.TemporaryDirectory(prefix="skoscope-align-") as folder, Workspace() as workspace:
        for part in chosen:
            for line in parts[part](Bench(Path(folder), repeats=1), workspace):
                print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
