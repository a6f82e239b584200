"""Published thesauri have the counts that their publishers give."""

import pyarrow.compute as pc
import pytest

from skoscope.errors import InputError
from skoscope.loaders.rdf.reading import read_rdf
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.source import merge_sources
from skoscope.model.statements import without


@pytest.fixture
def read(data):
    return lambda name: read_rdf(data / "thesauri" / name)


def thesaurus_in(source):
    return interpret(source.statements, "the file")[0]


def parentless(thesaurus):
    return thesaurus.captions().filter(thesaurus.parents.lengths == 0).to_pylist()


def test_stw(read):
    stw = thesaurus_in(read("stw.ttl.gz"))
    assert (len(stw), len(stw.broader), stw.languages) == (6243, 13233, ("en", "de"))
    assert len(stw.deprecated) == 1151


def test_mesh(read):
    mesh = thesaurus_in(read("mesh.ttl.gz"))
    assert (len(mesh), len(mesh.broader) + len(mesh.cycle_edges)) == (30780, 42136)
    assert (~mesh.assignable).sum() == 16
    assert {"Male", "Female"} <= set(parentless(mesh))


def test_agrovoc(read):
    agrovoc = thesaurus_in(read("agrovoc-en.rdf.gz"))
    assert (len(agrovoc), len(parentless(agrovoc)) > 1200) == (28174, True)


def test_uat(read):
    old, new = (thesaurus_in(read(f"uat-{release}.rdf.gz")) for release in ("4.2.0", "5.0.0"))
    assert (len(new), len(parentless(new))) == (2276, 11)
    assert len(set(new.uris.to_pylist()) - set(old.uris.to_pylist())) == 157


def test_uat_in_skos_xl(read):
    uat = thesaurus_in(read("uat-skos-xl.rdf.gz"))
    assert len(uat) == pc.sum(pc.equal(uat.labels["kind"], 0)).as_py() == 1920


def test_physh_is_the_same_in_four_syntaxes(read):
    turtle, *others = (read(f"physh.{ending}.gz") for ending in ("ttl", "nt", "rdf", "json"))
    for other in others:
        assert len(other.statements) == len(turtle.statements) == 23590
        assert not len(without(other.statements, turtle.statements))
    plain = thesaurus_in(read("physh_skos_compat.ttl.gz"))
    assert set(thesaurus_in(turtle).uris.to_pylist()) <= set(plain.uris.to_pylist())


def test_acm(read):
    source = read("acm-ccs.xml.gz")
    assert (len(thesaurus_in(source)), len(source.warnings)) == (2299, 2)


def test_yso(read):
    yso = thesaurus_in(read("yso-archaeology.ttl"))
    assert (len(yso), set(yso.languages)) == (130, {"fi", "sv", "en"})


def test_two_vocabularies_and_their_mappings(read):
    iaml, diabolo, links = map(
        read, ["genre-iaml.ttl", "genre-diabolo.ttl", "genres_iaml_diabolo.ttl"]
    )
    with pytest.raises(InputError, match="301 mappings"):
        thesaurus_in(links)
    apart = thesaurus_in(merge_sources([iaml, diabolo]))
    assert len(apart) == len(thesaurus_in(iaml)) + len(thesaurus_in(diabolo))
    linked = thesaurus_in(merge_sources([iaml, diabolo, links]))
    assert len(linked.mappings) - len(apart.mappings) == 301
