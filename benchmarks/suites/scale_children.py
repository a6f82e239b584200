"""A generated parent with 50,000 children."""

from collections.abc import Iterator

from benchmarks import features
from benchmarks.features import THESAURUS, Call
from benchmarks.growth import Cost, at_two_sizes, command, commands, named, serving
from benchmarks.harness import Bench, Figures
from benchmarks.synthetic import NAMESPACE, write_family

PARENT, TOP, CHILD = "concept 0", "concept 1", "concept 7"


def run(bench: Bench) -> Iterator[Figures]:
    return at_two_sizes(bench, _costs, 50_000, "children")


def _costs(bench: Bench, children: int) -> Iterator[Cost]:
    folder, file = bench.folder(), write_family(bench.folder() / "t.ttl", children)
    reading, uri = features.on_concepts(PARENT, CHILD), {"uri": f"{NAMESPACE}c0"}
    yield from commands(bench, folder, [features.loading(file), *named(reading, "show", "check")])
    with serving(bench, folder) as meter:
        yield meter.start()
        yield from meter.requests(named(reading, "show", "nearest"))
        yield meter.request("a child's paths", Call(f"{THESAURUS}/paths", {"concept": CHILD}))
        yield meter.request("the map", Call(f"{THESAURUS}/map"))
        for route in "narrower", "children":
            yield meter.request(f"Skosmos's {route}", Call(f"/rest/v1/t/{route}", uri))
        for ending in "ttl", "html":
            yield meter.request(f"linked data, {ending}", Call("/data", uri | {"format": ending}))
        edits = (features.labelling(PARENT, text).call for text in ("one", "two"))
        yield meter.request("edit", *edits)
    yield command(bench, folder, "`edit move` a child", "edit", "move", CHILD, TOP)
    yield command(bench, folder, "`edit move` the parent", "edit", "move", PARENT, TOP)
    yield command(bench, folder, "`edit merge` the parent", "edit", "merge", PARENT, TOP)
    yield from commands(bench, folder, [features.undoing()])
