from skoscope import load
from skoscope.loaders.skos.ontology import ontology_facts
from skoscope.model.ontology import NameKind

OWL = """
@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix in: <http://www.geneontology.org/formats/oboInOwl#> .
:a a owl:Class ; rdfs:label "hand" ; in:hasRelatedSynonym :n1 ; in:hasDefinition :n2 ;
    rdfs:subClassOf [ owl:onProperty :has_part ; owl:someValuesFrom :c ] .
:n1 rdfs:label "manus" . :n2 rdfs:label "The end of the arm." .
:b a owl:Class ; rdfs:label "thumb" ; in:hasBroadSynonym "digit"@en ;
    rdfs:subClassOf [ owl:onProperty :part_of ; owl:someValuesFrom :a ] ,
        [ owl:onProperty :opposes ; owl:someValuesFrom :c ] ,
        [ owl:onProperty :part_of ; owl:someValuesFrom :elsewhere ] .
:c a owl:Class ; rdfs:label "finger" .
"""
OBO = """format-version: 1.2
[Term]
id: X:1
name: hand
[Term]
id: X:2
name: finger
synonym: "thumb" NARROW []
relationship: part_of X:1
"""


def read(path, text):
    path.write_text(text)
    with load(path) as workspace:
        revision = workspace.revision(None)
        return revision.thesaurus, ontology_facts(revision.statements, revision.thesaurus.uris)


def test_owl_gives_synonyms_definitions_and_wholes_without_changing_the_thesaurus(tmp_path):
    thesaurus, facts = read(tmp_path / "body.ttl", OWL)
    assert facts.synonyms == [
        (0, NameKind.RELATED, "manus", ""),
        (1, NameKind.BROADER, "digit", "en"),
    ]
    assert facts.definitions == [(0, "The end of the arm.")]
    assert facts.wholes == [(1, 0), (2, 0)]
    assert (len(thesaurus.labels), len(thesaurus.broader)) == (3, 0)


def test_obo_gives_the_scope_of_a_synonym_and_wholes(tmp_path):
    _, facts = read(tmp_path / "body.obo", OBO)
    assert facts.synonyms == [(1, NameKind.NARROWER, "thumb", "en")]
    assert facts.wholes == [(1, 0)]
