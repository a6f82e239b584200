"""Each kind of write, as done to a copy of the stored workspace. `out` is an empty folder."""

import json

from skoscope.model.edits import AddLabel, Create, Move
from tests.stored.make_workspace import BASE, EXAMPLE
from tests.support import ANIMALS, turtle_file, turtle_of


def prepare(inputs):
    turtle_file(inputs, turtle_of(ANIMALS), "animals.ttl")
    release = (EXAMPLE / "thesaurus.ttl").read_text("utf-8").replace('"Barley"', '"Barleycorn"')
    (inputs / "release.ttl").write_text(release, "utf-8")
    lines = (EXAMPLE / "documents.jsonl").read_text("utf-8").splitlines(keepends=True)
    (inputs / "half.jsonl").write_text("".join(lines[:50]), "utf-8")
    result = {"document_id": "doc-003", "results": [{"uri": BASE + "cod", "score": 0.5}]}
    (inputs / "results.jsonl").write_text(json.dumps(result), "utf-8")


_EDITS = Create("Pears", ("Fruit",), "en", BASE + "pears"), AddLabel("Rye", "Secale")

ON_THE_GRAPH = {
    "load": lambda ws, inputs, out: ws.load(inputs / "animals.ttl"),
    "new release": lambda ws, inputs, out: ws.load(inputs / "release.ttl", name="example"),
    "edit": lambda ws, inputs, out: ws.edit(*_EDITS, Move("Hay", "Crops")),
    "accept": lambda ws, inputs, out: ws.accept_proposals(2),
    "undo": lambda ws, inputs, out: ws.undo(2),
}
WRITES = ON_THE_GRAPH | {
    "propose": lambda ws, inputs, out: ws.propose(*_EDITS),
    "release": lambda ws, inputs, out: ws.release("second"),
    "corpus add": lambda ws, inputs, out: ws.add_corpus(inputs / "half.jsonl"),
    "corpus remove": lambda ws, inputs, out: ws.remove_corpus("documents"),
    "index": lambda ws, inputs, out: ws.index("documents", limit=2),
    "annotations": lambda ws, inputs, out: ws.add_annotations(
        inputs / "results.jsonl", name="documents/imported", replace=True
    ),
    "train": lambda ws, inputs, out: ws.train("documents", name="learnt", replace=True),
    "cluster": lambda ws, inputs, out: ws.cluster_terms(
        "documents/auto", name="together", replace=True
    ),
    "backup": lambda ws, inputs, out: ws.backup(out / "backup"),
    "export": lambda ws, inputs, out: ws.export(out / "example.nt"),
    "corpus export": lambda ws, inputs, out: ws.export_corpus("documents", out / "all.jsonl"),
    "search": lambda ws, inputs, out: (ws.search("apples"), ws.search("mud", match="words")),
}
