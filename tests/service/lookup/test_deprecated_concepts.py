"""Deprecated concepts can be found, and show what is written of them."""

import pytest

from skoscope.errors import AmbiguousError
from skoscope.model.edits import Deprecate
from tests.support import EX, workspace_of

TURTLE = """
:rail a skos:Concept ; skos:prefLabel "Railways"@en, "Eisenbahn"@de .
:radio a skos:Concept ; skos:prefLabel "Radio sets"@en ; skos:scopeNote "Receivers."@en .
:raft a skos:Concept ; skos:prefLabel "Radio waves"@en .
:old a skos:Concept ; owl:deprecated true ; dct:isReplacedBy :radio ; skos:notation "R1" ;
    skos:prefLabel "Radio"@en, "Rundfunk"@de ; skos:altLabel "Wireless"@en ;
    skos:historyNote "Used until 1990."@en .
"""


@pytest.fixture
def ws():
    with workspace_of(TURTLE) as workspace:
        yield workspace


def found(ws, text, **options):
    return [(each.label, each.deprecated) for each in ws.complete(text, **options)]


def test_they_are_marked_and_follow_the_current_ones(ws):
    assert found(ws, "radio") == [("Radio sets", False), ("Radio waves", False), ("Radio", True)]
    assert found(ws, "wirel", language="de") == [("Rundfunk", True)]
    assert found(ws, "wirel", deprecated=False) == []


def test_current_concepts_do_not_crowd_out_one_that_is_named_in_full(ws):
    assert found(ws, "radi", limit=2) == [("Radio sets", False), ("Radio waves", False)]
    assert found(ws, "radio", limit=2) == [("Radio sets", False), ("Radio", True)]


@pytest.mark.parametrize("name", [EX + "old", "wireless", "Rundfunk", "R1"])
def test_show_gives_labels_and_notes(ws, name):
    shown = ws.show(name)
    assert (shown.label, shown.deprecated, shown.notations) == ("Radio", True, ("R1",))
    assert {label.text for label in shown.labels} == {"Radio", "Rundfunk", "Wireless"}
    assert [note.text for note in shown.notes] == ["Used until 1990."]


def test_a_concept_deprecated_here_is_found_until_that_is_undone(ws):
    assert found(ws, "eisen") == [("Railways", False)]
    ws.edit(Deprecate("Railways"))
    assert found(ws, "eisen") == [("Railways", True)]
    ws.undo()
    assert found(ws, "eisen") == [("Railways", False)]


def test_a_label_of_two_deprecated_concepts_lists_both():
    twin = ':twin a skos:Concept ; owl:deprecated true ; skos:prefLabel "Wireless"@en .'
    with workspace_of(TURTLE + twin) as ws, pytest.raises(AmbiguousError, match=r"old>.*twin>"):
        ws.show("Wireless")
