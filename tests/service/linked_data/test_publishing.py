import gzip
import random

import pytest
from rdflib import Graph, URIRef
from rdflib.compare import isomorphic

import skoscope
from skoscope.service.linked_data.dumps import dump
from skoscope.service.linked_data.rdf_documents import document, serialized
from tests.support import EX, PREFIXES, turtle_of, workspace_of


@pytest.mark.parametrize("seed", range(3))
def test_blank_nodes_are_followed_as_in_rdflibs_concise_bounded_description(seed):
    chance, names = random.Random(seed), [f"c{n}" for n in range(5)]
    blanks = [f"_:b{n}" for n in range(12)]
    subjects = [*(f":{name}" for name in names), *blanks]
    links = (f"{chance.choice(subjects)} :p{n} {chance.choice(blanks)} ." for n in range(20))
    turtle = turtle_of({name: [] for name in names}) + "".join(links)
    whole = Graph().parse(data=PREFIXES + turtle)
    with workspace_of(turtle) as workspace:
        for name in names:
            statements = document(workspace, workspace.revision(), EX + name, str)
            described = Graph().parse(data=serialized(statements, {}, "ttl"))
            assert isomorphic(described, whole.cbd(URIRef(EX + name)))


def test_a_dump_is_written_once_and_again_if_its_cache_is_damaged(tmp_path, monkeypatch):
    def dumped(reading):
        with skoscope.Workspace(tmp_path) as workspace:
            revision = workspace.revision()
            if not reading:
                monkeypatch.setattr(workspace.record, "statements", None)
            return gzip.decompress(dump(workspace, revision, "nt").packed)

    workspace_of(turtle_of({"tax": []}), path=tmp_path).close()
    first = dumped(reading=True)
    assert first.count(b"\n") == 2
    assert dumped(reading=False) == first
    for file in (tmp_path / "cache").rglob("*.zip"):
        file.write_bytes(file.read_bytes()[:-40])
    assert dumped(reading=True) == first
