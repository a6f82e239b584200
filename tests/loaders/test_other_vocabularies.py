"""RDF that says in other words what SKOS says: loaded, checked, edited and exported."""

import pytest
import rdflib
from rdflib.compare import isomorphic

from skoscope import Workspace
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model import edits
from skoscope.service.linked_data.page_entries import entry_of
from tests.support import EX, turtle_file

MORE = f"""@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix iso: <http://purl.org/iso25964/skos-thes#> .
@prefix m: <http://www.loc.gov/mads/rdf/v1#> .
@prefix g: <https://d-nb.info/standards/elementset/gnd#> .
@prefix gvp: <http://vocab.getty.edu/ontology#> .
@prefix cso: <http://cso.kmi.open.ac.uk/schema/cso#> .
@prefix at: <http://publications.europa.eu/ontology/authority/> .
@prefix euvoc: <http://publications.europa.eu/ontology/euvoc#> .
@prefix status: <http://publications.europa.eu/resource/authority/concept-status/> .
@prefix r: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix : <{EX}> .
"""
NAMES = {"a": "Vessels", "b": "Boats", "c": "Canoes", "d": "Rafts"}


def named(pattern):
    return "".join(f":{key} {pattern % name} .\n" for key, name in NAMES.items())


SKOS = named('a skos:Concept ; skos:prefLabel "%s"')
FILES = {
    "mads": named('a m:Authority ; m:authoritativeLabel "%s" ; m:isMemberOfMADSScheme :s')
    + """:b m:hasBroaderAuthority :a ; m:hasNarrowerAuthority :c ;
        m:componentList ([ a m:Authority ; m:authoritativeLabel "Part" ]) ;
        m:hasCloseExternalAuthority <https://other.example/1> .
    <https://other.example/1> a m:Authority ; m:authoritativeLabel "Boats" .""",
    "gnd": named('a g:SubjectHeadingSensoStricto ; g:preferredNameForTheSubjectHeading "%s"')
    + ":b g:broaderTermGeneral :a . :c g:broaderTermGeneric :b .",
    "cso": named('a cso:Topic ; r:label "%s"')
    + ":a cso:superTopicOf :b . :b cso:superTopicOf :c .",
    "getty": named('a gvp:Concept ; xl:prefLabel [ xl:literalForm "%s" ]')
    + ":b gvp:broaderPreferred :a . :c gvp:broaderNonPreferred :b .",
    "arrays": SKOS + ":x iso:superOrdinate :a ; skos:member :b . "
    ":b iso:subordinateArray :y . :y skos:member :c .",
    "nested arrays": SKOS + ":x iso:superOrdinate :a ; skos:memberList (:b) . "
    ":y iso:superOrdinate :b ; skos:member :z . :z skos:memberList (:c) .",
    "links as text": SKOS + f':b skos:broader "{EX}a" . :c skos:broader "{EX}b" .',
    "label and scheme": named('skos:prefLabel "%s" ; skos:inScheme :s')
    + ":b skos:broader :a . :c skos:broader :b .",
}
STEPS = [
    (edits.Move("Canoes", "Rafts"), {"ba", "cd"}),
    (edits.RemoveParent("Canoes", "Boats"), {"ba"}),
    (edits.AddParent("Canoes", "Rafts"), {"ba", "cb", "cd"}),
    (edits.Rename("Boats", "Craft"), {"ba", "cb"}),
    (edits.Deprecate("Boats"), {"ca"}),
    (edits.Delete("Boats"), {"ca"}),
    (edits.Merge("Boats", "Rafts"), {"cd"}),
]


@pytest.fixture
def ws():
    with Workspace() as workspace:
        yield workspace


def load(ws, folder, text):
    return ws.load(turtle_file(folder, MORE + text, "in.ttl"), name="t")


def links(ws):
    thesaurus = ws.revision("t").thesaurus
    keys = [uri.removeprefix(EX) for uri in thesaurus.uris.to_pylist()]
    return {keys[row["concept"]] + keys[row["target"]] for row in thesaurus.broader.to_pylist()}


@pytest.mark.parametrize("name", FILES)
def test_it_is_read_checked_and_exported_as_the_same_thesaurus(ws, tmp_path, name):
    assert load(ws, tmp_path, FILES[name]).concepts == 4
    assert links(ws) == {"ba", "cb"}
    assert ws.show(EX + "c").label == "Canoes"
    orphans = [f for f in ws.check().findings if "orphan" in f.check]
    assert [list(f.resources) for f in orphans] == [[EX + "d"]]
    sections = entry_of(ws, ws.revision("t"), EX + "b").sections
    assert [[v.text for v in sections[h]] for h in ("Broader", "Narrower")] == [
        ["Vessels"],
        ["Canoes"],
    ]
    ws.export(tmp_path / "out.ttl")
    assert isomorphic(*(rdflib.Graph().parse(tmp_path / f) for f in ("in.ttl", "out.ttl")))


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_edits_give_what_loading_their_result_gives(ws, tmp_path, name):
    load(ws, tmp_path, FILES[name])
    for edit, expected in STEPS:
        ws.edit(edit)
        revision = ws.revision("t")
        whole, _ = interpret(revision.statements, "t")
        assert links(ws) == expected, edit
        for table in "concepts", "labels", "broader", "deprecated":
            assert getattr(revision.thesaurus, table) == getattr(whole, table), edit
        ws.undo()


def test_mads_variants_are_labels_that_can_be_removed(ws, tmp_path):
    load(
        ws, tmp_path, FILES["mads"] + ':c m:hasVariant [ a m:Variant ; m:variantLabel "Dugouts" ] .'
    )
    assert ws.show("Dugouts").label == "Canoes"
    ws.edit(edits.RemoveLabel("Canoes", "Dugouts"))
    assert "Dugouts" not in ws.revision("t").statements["object"].to_pylist()


def test_a_target_does_not_become_a_concept_when_its_mapping_goes(ws, tmp_path):
    load(ws, tmp_path, FILES["mads"])
    assert len(ws.show("Boats").mappings) == 1
    ws.edit(edits.RemoveMapping("Boats", "https://other.example/1"))
    assert len(interpret(ws.revision("t").statements, "t")[0]) == 4


@pytest.mark.parametrize(
    ("mark", "deprecated"),
    [
        ('at:deprecated "true"', 1),
        ('at:deprecated "false"', 0),
        ("euvoc:status status:RETIRED", 1),
        ("euvoc:status status:CURRENT", 0),
        ('iso:status "obsolete"', 1),
        ("a m:DeprecatedAuthority", 1),
        ("a gvp:ObsoleteSubject", 1),
        ('xl:altLabel [ xl:literalForm "Floats" ; euvoc:status status:DEPRECATED ]', 0),
    ],
)
def test_ways_to_retire_a_concept(ws, tmp_path, mark, deprecated):
    loaded = load(ws, tmp_path, f"{SKOS} :d {mark} .")
    assert (loaded.concepts, loaded.deprecated) == (4 - deprecated, deprecated)


def test_a_guide_term_is_a_category(ws, tmp_path):
    guide = ':e a gvp:GuideTerm, skos:Collection ; skos:prefLabel "<by use>" ; gvp:broader :a .'
    load(ws, tmp_path, f"{SKOS} {guide} :d gvp:broaderPreferred :e .")
    assert links(ws) == {"ea", "de"}
    assert not ws.show(EX + "e").assignable


def test_a_parent_given_as_words_is_reported(ws, tmp_path):
    assert '"Boats"' in " ".join(load(ws, tmp_path, SKOS + ':c skos:broader "Boats" .').warnings)
    assert links(ws) == set()


def test_a_second_thesaurus_with_a_hierarchy_is_not_taken_for_mapping_targets(ws, tmp_path):
    other = """:b skos:broader :a ; skos:exactMatch <https://o.example/1>, <https://o.example/2> .
    <https://o.example/1> a skos:Concept .
    <https://o.example/2> skos:broader <https://o.example/3> .
    """
    assert load(ws, tmp_path, SKOS + other).concepts == 6
