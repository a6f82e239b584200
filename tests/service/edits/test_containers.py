"""Editing collections, schemes and replacements."""

import pytest
from rdflib import DCTERMS, RDF, SKOS, XSD, Literal, URIRef

from skoscope import edits as e
from skoscope.errors import AmbiguousError, ConflictError, InputError, NotFoundError
from tests.service.edits.test_true_statements import ISO, PREFIXES, exported
from tests.support import workspace_of


def concepts(**parents):
    return "".join(
        f':{name} a skos:Concept ; skos:inScheme :s ; skos:prefLabel "{name}"@en'
        + (f" ; skos:broader :{parent} .\n" if parent else " ; skos:topConceptOf :s .\n")
        for name, parent in parents.items()
    )


BOATS = (
    PREFIXES
    + "@prefix dc: <http://purl.org/dc/elements/1.1/> ."
    + ' :s a skos:ConceptScheme ; dc:title "Boats"@en ;'
    + ' dc:creator "Harbour", "Shipyard" ; dc:publisher [ rdfs:label "Museum" ] .\n'
    + concepts(boat="", canoe="boat", ferry="boat", yacht="boat", port="")
)


@pytest.fixture
def ws():
    with workspace_of(BOATS) as workspace:
        yield workspace


def members(ws, name):
    return [member.label for member in ws.collection(name).members]


def details(holder):
    return {(each.field, each.text, each.language) for each in holder.metadata}


def test_a_collection_is_made_filled_renamed_and_deleted(ws, tmp_path):
    start = exported(ws, tmp_path)
    done = ws.edit(e.CreateCollection("Small", ["yacht"]), e.AddMember("Small", "canoe"))
    assert [new.label for new in done.created] == ["Small"]
    assert members(ws, done.created[0].uri) == ["canoe", "yacht"]
    ws.edit(e.RenameCollection("small", "Leisure"), e.RemoveMember("Leisure", "yacht"))
    assert [(c.label, c.size, c.ordered) for c in ws.collections()] == [("Leisure", 1, False)]
    assert [place.label for place in ws.memberships("canoe")] == ["Boats", "Leisure"]
    ws.edit(e.DeleteCollection("Leisure"))
    assert exported(ws, tmp_path).isomorphic(start)
    ws.undo()
    assert members(ws, "Leisure") == ["canoe"]


def test_a_collection_may_have_a_concepts_label(ws):
    ws.edit(e.CreateCollection("boat"), e.AddMember("boat", "boat"))
    assert [(m.label, m.kind) for m in ws.collection("boat").members] == [("boat", "concept")]
    ws.edit(e.CreateCollection("boat"))
    with pytest.raises(AmbiguousError):
        ws.collection("boat")


def test_members_are_kept_in_order(ws):
    ws.edit(e.CreateCollection("Size", ["yacht", "canoe"], ordered=True))
    for edit, order in [
        (e.AddMember("Size", "ferry"), "yacht canoe ferry"),
        (e.AddMember("Size", "canoe", before="yacht"), "canoe yacht ferry"),
        (e.AddMember("Size", "boat", before="ferry"), "canoe yacht boat ferry"),
        (e.OrderMembers("Size", ["ferry", "boat"]), "ferry boat canoe yacht"),
        (e.RemoveMember("Size", "ferry"), "boat canoe yacht"),
    ]:
        ws.edit(edit)
        assert members(ws, "Size") == order.split()
    assert not ws.edit(e.OrderMembers("Size", ["boat"])).added


def test_a_list_gets_no_plain_members_where_it_had_none(tmp_path):
    with workspace_of(BOATS + ":g skos:memberList ( :canoe ) .") as ws:
        ws.edit(e.AddMember("g", "ferry"))
        assert members(ws, "g") == ["canoe", "ferry"]
        assert (None, SKOS.member, None) not in exported(ws, tmp_path)


def test_concept_groups_are_typed_and_nested_as_the_others(tmp_path):
    groups = """:g a iso:ConceptGroup ; skos:inScheme :s .
        :h a iso:ConceptGroup ; skos:inScheme :s ; iso:superGroup :g ."""
    with workspace_of(BOATS + groups) as ws:
        [new] = ws.edit(e.CreateCollection("Sails"), e.AddMember("h", "Sails")).created
        said = set(exported(ws, tmp_path).predicates(URIRef(new.uri)))
        assert said == {RDF.type, SKOS.prefLabel, SKOS.inScheme, ISO.superGroup}
        with pytest.raises(InputError, match="inside itself"):
            ws.edit(e.AddMember("Sails", "g"))
        ws.edit(e.RemoveMember("h", "Sails"))
        assert members(ws, "h") == []


@pytest.mark.parametrize("edit", [e.RemoveMember("a", "raft"), e.DeleteCollection("a")])
def test_arrays_are_edited_without_a_change_to_the_hierarchy(edit):
    array = """:a iso:superOrdinate :boat ; skos:member :raft .
        :raft a skos:Concept ; skos:prefLabel "raft"@en ."""
    with workspace_of(BOATS + array) as ws:
        with pytest.raises(InputError, match="directly under"):
            ws.edit(e.AddMember("a", "port"))
        ws.edit(edit)
        assert [parent.label for parent in ws.show("raft").broader] == ["boat"]


@pytest.mark.parametrize(
    ("groups", "parent", "joined"),
    [
        (":g skos:member :boat, :canoe, :ferry . :h skos:member :yacht, :port .", "boat", ["g"]),
        (":g skos:member :boat, :canoe, :ferry . :h skos:member :yacht, :port .", "canoe", ["g"]),
        (":g skos:member :boat, :canoe, :ferry . :h skos:member :yacht, :port .", "yacht", []),
        (":g skos:memberList ( :canoe :ferry :yacht ) .", "boat", ["g"]),
        (":g skos:member :canoe, :ferry .", "boat", []),
    ],
)
def test_a_new_concept_joins_its_siblings_where_most_concepts_are_in_groups(groups, parent, joined):
    with workspace_of(BOATS + groups) as ws:
        ws.edit(e.Create("raft", [parent]))
        assert [p.uri[-1] for p in ws.memberships("raft") if p.kind == "collection"] == joined


def test_metadata_keeps_the_files_properties(ws, tmp_path):
    licence = "https://creativecommons.org/licenses/by/4.0/"
    ws.edit(
        e.SetMetadata("s", "title", "Vessels"),
        e.SetMetadata("s", "title", "Schiffe", "de"),
        e.SetMetadata("s", "license", licence),
        e.SetMetadata("s", "publisher", "Library"),
        e.SetMetadata("s", "creator", "Dock", old_text="Harbour"),
        e.RemoveMetadata("s", "creator", text="Shipyard"),
        e.AddMetadata("s", "issued", "2020-02-29"),
    )
    assert details(ws.schemes()[0]) == {
        ("title", "Vessels", "en"),
        ("title", "Schiffe", "de"),
        ("licence", licence, ""),
        ("publisher", "Library", ""),
        ("creator", "Dock", ""),
        ("issued", "2020-02-29", ""),
    }
    graph = exported(ws, tmp_path)
    assert (None, DCTERMS.title, None) not in graph
    assert (None, None, Literal("Museum")) not in graph
    assert (None, DCTERMS.license, URIRef(licence)) in graph
    assert (None, DCTERMS.issued, Literal("2020-02-29", datatype=XSD.date)) in graph


def test_a_scheme_is_made_and_concepts_join_and_leave_it(ws):
    ws.edit(e.CreateScheme("Harbours"), e.AddToScheme("port", "Harbours"))
    ws.edit(e.RemoveFromScheme("port", "Boats"), e.RenameScheme("Harbours", "Ports"))
    ws.edit(e.Create("quay", ["port"]))
    sizes = [(s.label, s.concepts, s.top_concepts) for s in ws.schemes()]
    assert sizes == [("Boats", 4, 1), ("Ports", 2, 1)]
    leaving = (e.RemoveFromScheme(name, "Ports") for name in ("port", "quay"))
    ws.edit(*leaving, e.DeleteScheme("Ports"))
    assert len(ws.schemes()) == 1


def test_new_concepts_join_the_first_scheme_that_a_thesaurus_gets():
    with workspace_of(':a a skos:Concept ; skos:prefLabel "a"@en .') as ws:
        ws.edit(e.CreateScheme("All"), e.AddToScheme("a", "All"))
        ws.edit(e.Create("b", ["a"]))
        assert ws.schemes()[0].concepts == 2


def test_a_deprecated_concept_gets_another_replacement(ws):
    uri = ws.show("canoe").uri
    ws.edit(e.Deprecate("canoe"), e.AddReplacement("canoe", "ferry"))
    ws.edit(e.RemoveReplacement("canoe", "ferry"), e.AddReplacement(uri, "yacht"))
    assert [other.label for other in ws.show(uri).replacements] == ["yacht"]


def test_a_stale_change_to_a_scheme_is_a_conflict(ws):
    ws.edit(e.SetMetadata("s", "title", "Vessels"))
    with pytest.raises(ConflictError):
        ws.edit(e.SetMetadata("s", "title", "Ships"), based_on=1)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (e.SetMetadata("s", "creator", "Dock"), "more than one creator"),
        (e.SetMetadata("s", "issued", "2021-02-29"), "not a date"),
        (e.SetMetadata("s", "colour", "blue"), "not a metadata field"),
        (e.RemoveMetadata("s", "licence"), "no such licence"),
        (e.DeleteScheme("s"), "has 5 concepts"),
        (e.AddMember("Small", "canoe"), "No collection is named"),
        (e.AddReplacement("canoe", "ferry"), "Deprecate it first"),
        (e.CreateCollection("Small", ["submarine"]), "submarine"),
    ],
)
def test_mistakes_are_refused(ws, edit, message):
    with pytest.raises((InputError, NotFoundError), match=message):
        ws.edit(edit)
    assert ws.entry().number == 1


def test_an_undo_does_not_put_a_concept_back_into_a_former_parents_array():
    with workspace_of(BOATS + ":a iso:superOrdinate :boat ; skos:member :canoe, :ferry .") as ws:
        ws.edit(e.RemoveMember("a", "canoe"))
        ws.edit(e.Move("canoe", "port"))
        with pytest.raises(ConflictError, match="array"):
            ws.undo(2)


def test_groups_that_stand_in_for_a_hierarchy_follow_on_both_engines(engine):
    flat = concepts(canoe="", ferry="") + ':g skos:prefLabel "Small"@en ; skos:member :canoe .'
    with workspace_of(flat, **engine) as ws:
        ws.edit(e.CreateCollection("Large", ["ferry"]), e.RenameCollection("Small", "Light"))
        assert [ws.show(name).broader[0].label for name in ("canoe", "ferry")] == ["Light", "Large"]
        ws.edit(e.DeleteCollection("Light"))
        assert ws.show("canoe").broader == ()
        ws.undo()
        assert ws.show("canoe").broader[0].label == "Light"
