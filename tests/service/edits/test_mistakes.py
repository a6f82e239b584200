"""Edits that SKOS allows, but that an editor hardly means."""

import pytest

from skoscope import edits as e
from skoscope.errors import InputError
from skoscope.service.edits.plan import plan
from skoscope.service.history.neo4j_sync.graph_edits import GraphEdits
from skoscope.service.history.neo4j_sync.graph_nodes import nodes_by_uri, values_of
from tests.support import ANIMALS, EX, turtle_of, workspace_of

CATEGORIES = """@prefix zbw: <http://zbw.eu/namespaces/zbw-extensions/> .
    :life a skos:Concept, zbw:Thsys ; skos:prefLabel "L Life"@en ; skos:narrower :animal .
    :zoo a skos:Concept, zbw:Thsys ; skos:prefLabel "Z Zoology"@en .
    :dog skos:prefLabel "Hund"@de ."""
HELD = f'"dog" is already the preferred label of <{EX}dog>, under "mammal"'


@pytest.fixture
def ws():
    with workspace_of(turtle_of(ANIMALS) + CATEGORIES) as workspace:
        yield workspace


def holders(ws, text):
    return ws.revision().captions().to_pylist().count(text)


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([e.Create("dog", "bird")], HELD),
        ([e.Create(" DOG", language="")], HELD),
        ([e.Create("dog", language="en-GB")], HELD),
        ([e.Rename("cat", "Dog")], HELD),
        ([e.Split("pet", ["hamster", "dog"])], HELD),
        ([e.AddLabel("cat", "Hund", "de", "preferred")], f'"Hund" is already .*{EX}dog'),
        ([e.Create("owl", "bird"), e.Create("owl", "pet")], "another concept of these edits"),
        ([e.RemoveLabel("cat", "cat")], '"cat" would be left without a preferred label'),
        ([e.RemoveLabel(":dog", "dog"), e.RemoveLabel(":dog", "Hund")], "without a preferred"),
        ([e.Merge("animal", "L Life")], '"L Life" is a category'),
        ([e.Deprecate("cat", "Z Zoology")], '"Z Zoology" is a category'),
    ],
)
def test_a_mistake_is_refused(ws, edits, reason):
    with pytest.raises(InputError, match=reason):
        ws.edit(*edits)
    assert ws.entry().number == 1


@pytest.mark.parametrize(
    "edits",
    [
        [e.Rename(":cat", "dog"), e.Rename(":dog", "cat")],
        [e.Deprecate("dog"), e.Create("dog")],
        [e.Split("whale", ["whale", "dolphin"], replace=True)],
        [e.Create("dog", language="de")],
        [e.Create("dóg")],
        [e.AddLabel("cat", "dog")],
        [e.RemoveLabel("dog", "Hund")],
        [e.RemoveLabel(":cat", "cat"), e.AddLabel(":cat", "puss", kind="preferred")],
        [e.Merge("Z Zoology", "L Life")],
    ],
)
def test_what_only_looks_like_a_mistake_is_saved(ws, edits):
    assert ws.edit(*edits).revision == 2


@pytest.mark.parametrize("edit", [e.Create("owl", "bird"), e.Split("bird", ["owl", "wren"])])
def test_a_retry_after_a_lost_answer_makes_no_second_concept(ws, edit):
    first = ws.edit(edit, based_on=1).created[0]
    with pytest.raises(InputError, match=first.uri):
        ws.edit(edit, based_on=1)
    assert holders(ws, "owl") == 1


def test_a_classification_repeats_captions_and_is_edited_and_undone_as_any_other(ws):
    ws.edit(e.Create("General", "bird"), e.Create("General", "pet", allow_duplicate=True))
    ws.edit(e.Rename("whale", "General", allow_duplicate=True))
    ws.edit(e.Split("cat", ["General"], allow_duplicate=True))
    assert holders(ws, "General") == 4
    renamed = ws.edit(e.Rename(":whale", "GENERAL"))
    ws.edit(e.Merge("dog", ":whale"))
    ws.undo()
    ws.undo(renamed.revision)
    assert holders(ws, "General") == 4


def test_labels_written_in_the_graph_may_repeat(ws):
    nodes = nodes_by_uri(ws.revision().thesaurus)
    found = {uri: values_of(node) for uri, node in nodes.items()}
    found[EX + "cat"]["prefLabels"] = {"dog@en", "Hund@de"}
    found[EX + "new"] = values_of({"prefLabels": ["dog@en"]})
    change = plan(ws, ws.revision(), GraphEdits(nodes, found, nodes).edits)
    assert change.added["object"].to_pylist().count("dog") == 2


def test_the_command_line_names_the_way_through(run):
    run("edit", "start", "classes", "General")
    assert "--allow-duplicate" in run("edit", "create", "General").err
    assert run("edit", "create", "General", "--allow-duplicate").status == 0
