"""Published files, with the counts that their publishers give."""

import gzip

import pytest

import skoscope
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.sources import read_source


def thesaurus_in(path):
    return interpret(read_source(path).statements, path.name)[0]


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("mtrees2020.bin.gz", 29_638),
        ("mtrees2021.bin.gz", 29_915),
        ("mesh-descriptors-sample.xml", 3),
    ],
)
def test_mesh_has_its_headings_under_16_categories(data, name, headings):
    mesh = thesaurus_in(data / "thesauri" / name)
    assert (mesh.assignable.sum(), len(mesh)) == (headings, headings + 16)
    assert (mesh.parents.lengths == 0).sum() == 16


def test_descriptors_have_the_uris_of_mesh_as_skos(data):
    turtle = gzip.decompress((data / "thesauri/mesh.ttl.gz").read_bytes()).decode()
    turtle = turtle.replace("cat:", "mesh:category/")
    for uri in thesaurus_in(data / "thesauri/mesh-descriptors-sample.xml").uris.to_pylist():
        assert uri.replace("http://id.nlm.nih.gov/mesh/", "mesh:") + " a skos:Concept" in turtle


def test_pato(data):
    path = data / "thesauri/pato.obo"
    pato, text = thesaurus_in(path), path.read_text("utf-8")
    assert len(pato) == 2_661 - text.count("\nis_obsolete: true")
    terms = [stanza for stanza in text.split("\n\n") if stanza.startswith("[Term]")]
    assert len(pato.broader) == sum(term.count("\nis_a:") for term in terms)


@pytest.mark.parametrize("table", ["out.csv", "out.xlsx"])
def test_an_exported_table_loads_again(data, tmp_path, table):
    path = data / "thesauri/yso-archaeology.ttl"
    with skoscope.Workspace() as workspace:
        workspace.load(path)
        workspace.export(tmp_path / table)
    before, after = thesaurus_in(path), thesaurus_in(tmp_path / table)
    for part in "concepts", "labels", "broader", "related", "mappings", "deprecated":
        assert getattr(after, part).to_pylist() == getattr(before, part).to_pylist()
