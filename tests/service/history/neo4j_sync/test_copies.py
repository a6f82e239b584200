"""Two copies of a workspace that share one graph, and give the same number to different edits."""

import shutil

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError
from skoscope.model.edits import AddLabel, Create, Rename
from skoscope.service.history.neo4j_sync.watch import take_in
from tests.support import ANIMALS, turtle_file, turtle_of

WITHOUT_TOKENS = "MATCH (t:Thesaurus {workspace: $w}) REMOVE t.tokens"


@pytest.fixture
def copies(ws, direct, neo4j):
    """As after `mv ws ws.old; cp -r ws.old ws`."""
    id = ws.database.id
    ws.close()
    shutil.copytree(moved := ws.path.rename(ws.path.with_suffix(".old")), ws.path)
    with Workspace(ws.path, neo4j=neo4j) as one, Workspace(moved, neo4j=neo4j) as other:
        assert one.database.id == other.database.id == id
        yield one, other


def labels(workspace):
    return set(workspace.revision().captions().to_pylist())


def edit_without_neo4j(workspace, *edits):
    with Workspace(workspace.path) as embedded:
        embedded.edit(*edits)


@pytest.mark.parametrize("released_mark", [False, True])
@pytest.mark.parametrize("own_edits", [0, 1, 2])
def test_nothing_overwrites_a_graph_that_is_ahead(
    copies, direct, in_graph, animals, own_edits, released_mark
):
    one, other = copies
    one.edit(Create("fish", ("animal",)))
    if released_mark:
        direct("", WITHOUT_TOKENS)
    for number in range(own_edits):
        edit_without_neo4j(other, AddLabel("dog", f"hound {number}"))
    attempts = [
        lambda: other.edit(Rename("cat", "puss")),
        lambda: other.load(animals, name="animals"),
        lambda: other.cypher("RETURN 1"),
        other.sync,
    ]
    for attempt in attempts:
        with pytest.raises(ConflictError, match="old copy"):
            attempt()
    assert "old copy" in take_in(other).waiting[0].reasons[0]
    assert other.status().in_neo4j == {"animals": "ahead"}
    assert (other.entry().number, labels(other)) == (1 + own_edits, set(ANIMALS))
    assert one.sync().outcome == "unchanged"
    assert labels(one) == in_graph() == {*ANIMALS, "fish"}


def test_confirming_keeps_the_edits_of_both_copies(copies, in_graph):
    one, other = copies
    one.edit(Rename("cat", "puss"))
    edit_without_neo4j(other, Create("fish", ("animal",)))
    other.sync(confirm=True)
    assert labels(other) == in_graph() == {*ANIMALS, "fish", "puss"} - {"cat"}
    with pytest.raises(ConflictError, match="after revision 1"):
        one.sync()
    one.sync(confirm=True)
    assert labels(one) == labels(other)


def test_two_concepts_that_the_copies_gave_one_uri_both_stay(copies, in_graph):
    one, other = copies
    uri = "http://example.org/c9"
    one.edit(Create("newt", ("animal",), uri=uri))
    one.edit(Create("eft", ("newt",)))
    edit_without_neo4j(other, Create("fish", ("animal",), uri=uri))
    other.sync(confirm=True)
    assert labels(other) == in_graph() == {*ANIMALS, "fish", "newt", "eft"}
    assert (other.show(uri).label, other.show("eft").broader[0].label) == ("fish", "newt")


def test_discarding_in_one_copy_reverts_nothing_in_the_other(copies):
    one, other = copies
    one.edit(Create("fish", ("animal",)))
    other.sync(discard=True)
    other.edit(Rename("cat", "puss"))
    assert take_in(one).waiting
    assert labels(one) == {*ANIMALS, "fish"}


@pytest.mark.parametrize("behind", [False, True])
def test_a_graph_marked_with_a_number_alone_is_taken_up(ws, direct, in_graph, behind):
    ws.edit(AddLabel("dog", "hound"))
    direct("", WITHOUT_TOKENS)
    if behind:
        edit_without_neo4j(ws, AddLabel("dog", "cur"))
    direct("cat", "SET cat.label = 'puss'")
    assert (ws.sync().warnings, ws.history()[0].kind) == ((), "sync")
    direct("", WITHOUT_TOKENS)
    ws.edit(Create("fish", ("animal",)))
    assert in_graph() == {*ANIMALS, "fish", "puss"} - {"cat"}
    marked = direct("", "MATCH (t:Thesaurus {workspace: $w}) RETURN t.tokens[0] AS token")
    assert marked == [{"token": ws.entry().token}]


def test_a_thesaurus_that_only_the_other_copy_has_is_not_overwritten(copies, tmp_path, in_graph):
    one, other = copies
    one.load(turtle_file(tmp_path, turtle_of({"oak": []})), name="trees")
    elm = turtle_file(tmp_path, turtle_of({"elm": []}))
    with pytest.raises(ConflictError, match="`overwrite_graph`"):
        other.load(elm, name="trees")
    other.load(elm, name="trees", overwrite_graph=True)
    assert in_graph() == {*ANIMALS, "elm"}
