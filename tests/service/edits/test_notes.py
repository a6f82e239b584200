"""A note is added, changed and removed by itself."""

import pytest

from skoscope import edits as e
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.web.inputs.edits import Edits
from tests.support import turtle_file, workspace_of

COMETS = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
    :comets a skos:Concept ; skos:prefLabel "Comets"@en ; skos:scopeNote :shared ;
        skos:example "Halley"@en, "Encke"@en-GB, "Halleyscher Komet"@de ;
        skos:definition [ rdf:value "Icy."@en, "Eisig."@de ; dct:creator "the editors" ] .
    :meteors a skos:Concept ; skos:prefLabel "Meteors"@en ; skos:scopeNote :shared ;
        skos:example "Leonids"@en .
    :shared rdf:value "Not stars."@en, "Keine Sterne."@de ."""


@pytest.fixture
def ws():
    with workspace_of(COMETS) as workspace:
        yield workspace


def notes(ws, kind, concept="Comets"):
    return sorted(note.text for note in ws.show(concept).notes if note.kind == kind)


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (e.AddNote("Comets", "Biela", kind="example"), ["Biela", "Encke", "Halley"]),
        (e.AddNote("Comets", "Halley", kind="example"), ["Encke", "Halley"]),
        (e.RemoveNote("Comets", kind="example", text="Halley"), ["Encke"]),
        (e.SetNote("Comets", "2P/Encke", kind="example", old_text="Encke"), ["2P/Encke", "Halley"]),
    ],
)
def test_the_other_notes_stay(ws, edit, left):
    ws.edit(edit)
    assert notes(ws, "example") == [*left, "Halleyscher Komet"]


def test_a_changed_note_keeps_its_language_tag(ws):
    ws.edit(e.SetNote("Comets", "2P/Encke", "en", "example", "Encke"))
    assert ws.record.change(ws.entry()).added["language"].to_pylist() == ["en-GB"]


@pytest.mark.parametrize(
    ("edit", "error", "words"),
    [
        (
            e.SetNote("Comets", "Biela", kind="example"),
            InputError,
            '"Encke" and "Halley".*old_text',
        ),
        (e.RemoveNote("Comets", kind="example"), InputError, "more than one example.*`text`"),
        (e.RemoveNote("Comets", kind="example", text="Biela"), NotFoundError, 'It has "Encke"'),
        (e.SetNote("Comets", "x", kind="example", old_text="Biela"), NotFoundError, "no such"),
    ],
)
def test_an_edit_has_to_say_which_note(ws, edit, error, words):
    with pytest.raises(error, match=words):
        ws.edit(edit)


def test_a_note_resource_keeps_its_other_languages_and_its_other_concepts(ws):
    ws.edit(e.RemoveNote("Comets", "en", "definition"), e.SetNote("Comets", "Not planets."))
    assert notes(ws, "definition") == ["Eisig."]
    assert notes(ws, "scopeNote") == ["Keine Sterne.", "Not planets."]
    assert notes(ws, "scopeNote", "Meteors") == ["Keine Sterne.", "Not stars."]
    ws.edit(e.RemoveNote("Comets", kind="definition"))
    assert "the editors" not in ws.record.statements(ws.entry())["object"].to_pylist()


def test_a_merge_hands_over_the_notes(ws):
    ws.edit(e.Merge("Meteors", "Comets"))
    assert notes(ws, "example") == ["Encke", "Halley", "Halleyscher Komet", "Leonids"]
    assert notes(ws, "scopeNote") == ["Keine Sterne.", "Not stars."]


def test_the_second_of_two_editors_overwrites_nothing(ws):
    ws.edit(e.AddNote("Meteors", "Mine.", kind="note"), based_on=1)
    with pytest.raises(ConflictError):
        ws.edit(e.SetNote("Meteors", "Yours.", kind="note"), based_on=1)
    ws.edit(e.AddNote("Meteors", "Yours.", kind="note"), based_on=2)
    assert notes(ws, "note", "Meteors") == ["Mine.", "Yours."]


def test_a_request_can_name_a_long_note(ws):
    long, about = "Of ice. " * 1_000, {"concept": "Comets", "kind": "note"}
    sent = [
        {"edit": "add-note", "text": long},
        {"edit": "add-note", "text": "Short."},
        {"edit": "set-note", "text": long + "And dust.", "old_text": long},
        {"edit": "remove-note", "text": long + "And dust."},
    ]
    ws.edit(*Edits(edits=[edit | about for edit in sent]).made())
    assert notes(ws, "note") == ["Short."]


def test_the_command_line(run, tmp_path):
    run("load", str(turtle_file(tmp_path, COMETS)))
    run("edit", "add-note", "Meteors", "Perseids", "--kind", "example")
    run("edit", "set-note", "Meteors", "Lyrids", "--kind", "example", "--old-text", "Perseids")
    assert run("edit", "remove-note", "Meteors", "--kind", "example").status == 2
    run("edit", "remove-note", "Meteors", "--kind", "example", "--text", "Leonids")
    shown = run("show", "Meteors", "--format", "json").json["notes"]
    assert [note["text"] for note in shown if note["kind"] == "example"] == ["Lyrids"]
