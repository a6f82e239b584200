"""Trained models against manual subjects: accuracy, calibration and learning from corrections."""

import json
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.annif_projects import GND, MESH, STW, Collection, trained
from benchmarks.harness import Bench, Row, expect
from skoscope import Workspace
from skoscope.indexing.learning.corrections import Correction
from skoscope.service.indexing.models import model_indexer

TARGETS = {STW: (0.46, 0.61), MESH: (0.52, 0.74), GND: (0.35, None)}
ENSEMBLE = "Annif's ensemble"
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)
FOLDS = 10
START, CORRECTIONS = 1_000, 5_000


def run(bench: Bench) -> Iterator[Row]:
    for collection in TARGETS:
        with Workspace() as workspace:
            yield from _tested(bench, workspace, collection)
    for collection in STW, GND:
        with Workspace() as workspace:
            yield from _corrected(bench, workspace, collection)
    with Workspace() as workspace:
        yield _cross_validated(bench, workspace)


def _tested(bench: Bench, workspace: Workspace, collection: Collection) -> Iterator[Row]:
    workspace.load(bench.data(collection.thesaurus))
    workspace.add_corpus(bench.data(collection.train), name="train")
    workspace.add_corpus(bench.data(collection.test), name="test")
    results, env = bench.folder() / "annif.jsonl", trained(bench, collection).env
    test = bench.data(collection.test)
    bench.peer_script("index_with_annif.py", "ensemble", test, results, env=env)
    workspace.add_annotations(results, name="test/annif")
    workspace.train("train", name="model")
    workspace.index("test", model="model")
    figures = workspace.evaluate_against("test/auto", "annif", measure="exact").figures
    at_5, at_10 = figures["f1_at_5"], figures["ndcg_at_10"]
    f1, ndcg = TARGETS[collection]
    name = collection.name
    yield _figure(f"F1@5, {name}", at_5.tested, f1, ENSEMBLE, at_5.baseline)
    yield _figure(f"nDCG@10, {name}", at_10.tested, ndcg, ENSEMBLE, at_10.baseline)
    yield from _calibration(bench, workspace, name)


def _calibration(bench: Bench, workspace: Workspace, name: str) -> Iterator[Row]:
    """In each band of scores, the share of right suggestions beside the mean score."""
    found, manual = bench.folder() / "found.jsonl", bench.folder() / "manual.jsonl"
    workspace.export_annotations("test/auto", found)
    workspace.export_corpus("test", manual)
    pairs = []
    for suggested, document in zip(_records(found), _records(manual), strict=True):
        expect("The same document", suggested["document_id"], document["document_id"])
        expect("At least five suggestions", len(suggested["results"]) >= 5, True)
        subjects = {subject["uri"] for subject in document["subjects"]}
        pairs += [(result["score"], result["uri"] in subjects) for result in suggested["results"]]
    scores, right = np.array(pairs).T
    for low, high in pairwise(BANDS):
        band = (scores > low) & (scores <= high)
        job = f"right among the {band.sum():,} scores from {low} to {high}, {name}"
        yield _figure(job, right[band].mean(), None, "their mean score", scores[band].mean())


def _corrected(bench: Bench, workspace: Workspace, collection: Collection) -> Iterator[Row]:
    """A small model that takes more documents as corrections, against training on them all."""
    workspace.load(bench.data(collection.thesaurus))
    records = _records(bench.unpacked(collection.train))[: START + CORRECTIONS]
    for name, part in ("start", records[:START]), ("all", records):
        file = bench.folder() / f"{name}.jsonl"
        file.write_text("".join(json.dumps(record) + "\n" for record in part))
        workspace.add_corpus(file)
        workspace.train(name, name=name)
    revision = workspace.revision()
    numbers = {uri: number for number, uri in enumerate(revision.thesaurus.uris.to_pylist())}

    def subjects(record: dict) -> tuple[int, ...]:
        return tuple(numbers[each["uri"]] for each in record["subjects"] if each["uri"] in numbers)

    start, whole = (model_indexer(workspace, revision, name) for name in ("start", "all"))
    later = [Correction(r["document_id"], r["text"], subjects(r)) for r in records[START:]]
    tests = _records(bench.unpacked(collection.test))
    learnt = whole.learnt([record["text"] for record in tests])
    tests = [record for record, seen in zip(tests, learnt, strict=True) if not seen]
    figures = []
    for indexer in start, start.corrected(later), whole:
        found = indexer.annotate([record["text"] for record in tests]).top(5).concepts
        pairs = [({*found[n].tolist()}, {*subjects(record)}) for n, record in enumerate(tests)]
        figures.append(np.mean([2 * len(a & b) / (len(a) + len(b)) for a, b in pairs]))
    before, after, best = figures
    job = f"{len(later):,} corrections, {collection.name}"
    yield _figure(f"F1@5 before {job}", before, None)
    yield _figure(f"F1@5 after {job}", after, None, "training again", best)
    yield _figure(f"share of the gain, {job}", (after - before) / (best - before), 0.9)


def _cross_validated(bench: Bench, workspace: Workspace) -> Row:
    workspace.load(bench.data("thesauri/agrovoc-en.rdf.gz"))
    records = _records(bench.unpacked("corpora/agrovoc-fulltext-train.jsonl.gz"))
    random.Random(0).shuffle(records)
    total = 0.0
    for fold in range(FOLDS):
        seen = [record for number, record in enumerate(records) if number % FOLDS != fold]
        for name, part in (f"seen{fold}", seen), (f"unseen{fold}", records[fold::FOLDS]):
            file = bench.scratch / f"{name}.jsonl"
            file.write_text("".join(json.dumps(record) + "\n" for record in part))
            workspace.add_corpus(file)
        workspace.train(f"seen{fold}", name="model", replace=True)
        workspace.index(f"unseen{fold}", model="model")
        result = workspace.evaluate(f"unseen{fold}/auto", measure="exact")
        total += result.f1_at_5 * result.documents
    return _figure(f"F1@5, AGROVOC full texts, {FOLDS} folds", total / len(records), 0.36)


def _figure(
    job: str, ours: float, target: float | None, peer: str = "", theirs: float | None = None
) -> Row:
    return Row(job, ours, peer, theirs, limit=target, unit="", more_is_better=True)


def _records(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]
