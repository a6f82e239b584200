"""Small indexings for tests, and their figures by brute force."""

import json
import math
import tempfile
from itertools import permutations
from pathlib import Path

from tests.support import ANIMALS, EX, corpus_file, turtle_of, workspace_of


def results_file(folder, found, name="results.jsonl"):
    """Annif's results, from each document's concepts, which score 0.9, 0.8 and so on."""
    path = Path(folder) / name
    with path.open("w") as file:
        for number, concepts in enumerate(found):
            results = [{"uri": EX + c, "score": (9 - rank) / 10} for rank, c in enumerate(concepts)]
            print(json.dumps({"document_id": f"d{number}", "results": results}), file=file)
    return path


def indexed(wanted, parents=ANIMALS, metadata=None, **sets):
    """A workspace with the corpus `c`, and these sets of it."""
    workspace = workspace_of(turtle_of(parents))
    documents = [
        ("text", *rest) for rest in zip(wanted, metadata or [{}] * len(wanted), strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        workspace.add_corpus(corpus_file(folder, documents), name="c")
        for name, found in sets.items():
            workspace.add_annotations(results_file(folder, found), name=f"c/{name}")
    return workspace


def fraction(similarity, own, other, variant):
    """One side of one document: its credit, and what that is divided by."""
    best = [max((similarity(a, b) for b in other), default=0) for a in own]
    if variant == "augmented":
        return sum(best), sum(best) + best.count(0)
    if variant == "one-to-one":
        few, many = sorted([own, other], key=len)
        return max(sum(map(similarity, few, p)) for p in permutations(many, len(few))), len(own)
    return sum(best), len(own)


def quotient(part, whole):
    return part / whole if whole else 0


def harmonic(precision, recall):
    return quotient(2 * precision * recall, precision + recall)


def at_rank(found, wanted, k):
    right = [concept in wanted for concept in found[:k]]
    precision, recall = quotient(sum(right), len(right)), sum(right) / len(wanted)
    gain = sum(hit / math.log2(rank + 2) for rank, hit in enumerate(right))
    ideal = sum(1 / math.log2(rank + 2) for rank in range(min(k, len(wanted))))
    return precision, recall, harmonic(precision, recall), gain / ideal
