"""Edits say things the way that the file does."""

import re
from datetime import UTC, datetime

import pytest

import skoscope
from skoscope import edits as e
from skoscope.errors import InputError
from skoscope.model.statements import rows_in
from skoscope.service.edits.plan import plan
from tests.support import workspace_of

XL = "@prefix xl: <http://www.w3.org/2008/05/skos-xl#> ."


def planned(ws, *edits):
    """The added and the removed statements, as sets of three local names."""
    change = plan(ws, ws.revision(), edits)
    return [
        {" ".join(re.sub(".*[/#]", "", part) for part in row[:3]) for row in rows_in(side)}
        for side in (change.added, change.removed)
    ]


@pytest.mark.parametrize(
    ("link", "added"),
    [
        (":b skos:broader :a .", {"c broader a"}),
        (":a skos:narrower :b .", {"a narrower c"}),
        (":b skos:broader :a . :a skos:narrower :b .", {"c broader a", "a narrower c"}),
        (":b :under :a . :under rdfs:subPropertyOf skos:broader .", {"c under a"}),
        (":b rdfs:subClassOf :a .", {"c subClassOf a"}),
    ],
)
def test_links(link, added):
    with workspace_of(":a a skos:Concept . :b a skos:Concept . :c a skos:Concept ." + link) as ws:
        assert planned(ws, e.AddParent(":c", ":a")) == [added, set()]
        removed = {statement.replace("c ", "b ").replace(" c", " b") for statement in added}
        assert planned(ws, e.RemoveParent(":b", ":a")) == [set(), removed]


def test_top_concepts():
    turtle = """:s skos:hasTopConcept :a . :a skos:topConceptOf :s ; a skos:Concept .
        :b skos:broader :a ; a skos:Concept ; skos:inScheme :s ."""
    with workspace_of(turtle) as ws:
        assert planned(ws, e.RemoveParent(":b", ":a"), e.AddParent(":a", ":b")) == [
            {"b topConceptOf s", "s hasTopConcept b", "a broader b"},
            {"a topConceptOf s", "s hasTopConcept a", "b broader a"},
        ]


def test_an_untyped_concept_outlasts_its_last_link():
    with workspace_of(':a skos:prefLabel "a" . :b skos:broader :a ; skos:prefLabel "b" .') as ws:
        ws.edit(e.RemoveParent("b", "a"))
        assert len(ws.revision().thesaurus) == 2


def test_an_ontology_stays_one():
    turtle = """:Animal a owl:Class ; rdfs:label "animal"@en-GB .
        :Dog a owl:Class ; rdfs:label "dog"@en-GB ; rdfs:subClassOf :Animal ."""
    with workspace_of(turtle) as ws:
        added = {"SeaCow type Class", "SeaCow label sea cow", "SeaCow subClassOf Animal"}
        assert planned(ws, e.Create("sea cow", "animal")) == [added, set()]
        ws.edit(e.Create("cat", "animal"), e.AddLabel("dog", "hound"), e.Rename("dog", "hound"))
        assert ws.revision().captions().to_pylist() == ["animal", "cat", "hound"]
        assert len(ws.revision().thesaurus.labels["tag"].unique()) == 1
        with pytest.raises(InputError, match="ontology"):
            ws.edit(e.AddRelated("cat", "hound"))


def test_label_resources_keep_their_identity_and_go_with_their_last_use():
    turtle = """:a a skos:Concept ; xl:prefLabel :x ; xl:altLabel :y .
        :x xl:literalForm "one"@en . :y xl:literalForm "two"@en ; dct:creator "me" ."""
    with workspace_of(XL + turtle) as ws:
        assert planned(ws, e.Rename("one", "two")) == [
            {"a prefLabel y", "a altLabel x"},
            {"a prefLabel x", "a altLabel y"},
        ]
        removed = {"a altLabel y", "y literalForm two", "y creator me"}
        assert planned(ws, e.RemoveLabel("one", "two")) == [set(), removed]


def test_labels_that_are_stated_in_both_ways():
    turtle = """:a a skos:Concept ; xl:prefLabel :x ; skos:prefLabel "one"@en .
        :x xl:literalForm "one"@en ."""
    with workspace_of(XL + turtle) as ws:
        added, removed = planned(ws, e.Rename("one", "two"))
        assert removed == {"a prefLabel x", "a prefLabel one"}
        assert {"a altLabel x", "a altLabel one", "a prefLabel two"} < added
        assert len(added) == 6


def test_dates_are_renewed_but_not_for_rules():
    with workspace_of(':a a skos:Concept ; dct:modified "2001-01-01" .') as ws:
        today = datetime.now(UTC).date()
        assert planned(ws, e.AddNotation(":a", "1")) == [
            {"a notation 1", f"a modified {today}"},
            {"a modified 2001-01-01"},
        ]
        assert planned(ws, e.Exclude(":a"))[1] == set()


@pytest.mark.parametrize(
    ("file", "parent", "uri", "predicates"),
    [
        (
            "stw.ttl.gz",
            "Savings",
            r"http://zbw.eu/stw/descriptor/\d{5}-\d",
            "broader inScheme narrower prefLabel type type",
        ),
        (
            "mesh.ttl.gz",
            "Dogs",
            r"http://id.nlm.nih.gov/mesh/D\d{9}",
            "broader inScheme prefLabel type",
        ),
        (
            "uat-skos-xl.rdf.gz",
            "Methods and techniques",
            r"http://purl.org/astronomy/uat/xl_en_\w{8}",
            "broader created inScheme literalForm modified prefLabel type type",
        ),
        (
            "yso-archaeology.ttl",
            "osteology",
            r"http://www.yso.fi/onto/yso/p\d{5}",
            "broader inScheme narrower prefLabel type type",
        ),
    ],
)
def test_published_thesauri(data, file, parent, uri, predicates):
    with skoscope.load(data / "thesauri" / file) as ws:
        (new,) = ws.edit(e.Create("Brand new", parent)).created
        added = ws.record.change(ws.entry()).added["predicate"].to_pylist()
        assert sorted(re.sub(".*[/#]", "", name) for name in added) == predicates.split()
        assert re.fullmatch(uri, new.uri)
        ws.edit(e.Merge(parent, "Brand new"))
        assert ws.show(parent).uri == new.uri
