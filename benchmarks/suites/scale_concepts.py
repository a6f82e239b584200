"""A generated thesaurus of 800,000 concepts, loaded and served."""

from collections.abc import Iterator

from benchmarks import features
from benchmarks.features import THESAURUS, Call
from benchmarks.growth import Cost, at_two_sizes, commands, named, serving
from benchmarks.harness import Bench, Figures
from benchmarks.synthetic import write_thesaurus
from skoscope.model.edits import Move

CONCEPT, OTHER = "concept 70000", "concept 60000"


def run(bench: Bench) -> Iterator[Figures]:
    return at_two_sizes(bench, _costs, 800_000, "concepts")


def _costs(bench: Bench, concepts: int) -> Iterator[Cost]:
    folder, file = bench.folder(), write_thesaurus(bench.folder() / "t.ttl", concepts)
    reading = features.on_concepts(CONCEPT, OTHER)
    yield from commands(bench, folder, [features.loading(file), *named(reading, "show")])
    with serving(bench, folder) as meter:
        yield meter.start()
        yield from meter.requests(named(reading, "show", "complete", "similarity", "nearest"))
        yield meter.request("the map", Call(f"{THESAURUS}/map"))
        yield meter.request("its values", Call(f"{THESAURUS}/map/values", {"analysis": "depth"}))
        edits = (features.labelling(CONCEPT, text).call for text in ("one", "two"))
        yield meter.request("edit", *edits)
        moves = ({"edits": [Move(CONCEPT, parent).to_json()]} for parent in ("concept 1", OTHER))
        yield meter.request("move", *(Call(f"{THESAURUS}/edits", body=body) for body in moves))
