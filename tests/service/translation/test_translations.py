"""What is missing in a language, and what has changed in its source."""

import random

import pytest

import skoscope
from skoscope.errors import ForbiddenError, InputError
from skoscope.model import edits as e
from tests.support import EX, turtle_file, workspace_of

TURTLE = """
:animal a skos:Concept ; skos:prefLabel "Animals"@en, "Tiere"@de ;
    skos:scopeNote "Living ones."@en, "Lebende."@de .
:dog a skos:Concept ; skos:broader :animal ; skos:prefLabel "Dogs"@en, "Hunde"@de-DE ;
    skos:definition "They bark."@en ; skos:editorialNote "Check."@en .
:cat a skos:Concept ; skos:broader :animal ; skos:prefLabel "Cats"@en ; skos:altLabel "Miezen"@de .
:stone a skos:Concept ; skos:prefLabel "Stones"@en ; skos:historyNote "New."@en .
"""
XL = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:dog a skos:Concept ; xl:prefLabel :en, :de .
:en a xl:Label ; xl:literalForm "Dogs"@en . :de a xl:Label ; xl:literalForm "Hunde"@de .
"""


@pytest.fixture
def ws():
    with workspace_of(TURTLE) as workspace:
        yield workspace


def listed(ws, state, target="de", **options):
    return [item.label for item in ws.translations(target, state=state, **options).items]


def changed(ws):
    items = ws.translations("de", source="en", state="changed").items
    return {(i.uri.removeprefix(EX), c.kind, c.before, c.after) for i in items for c in i.changes}


def test_lists_and_pages(ws):
    assert listed(ws, "missing") == ["Cats", "Stones"]
    assert listed(ws, "missing-notes") == ["Dogs"]
    assert listed(ws, "missing", branch="Animals") == ["Cats"]
    assert listed(ws, "changed") == []
    page = ws.translations("ger", offset=1, limit=2)
    assert (page.source, page.target, page.total) == ("en", "de", 4)
    assert [[label.text for label in i.target.labels] for i in page.items] == [
        ["Miezen"],
        ["Hunde"],
    ]


def test_a_new_language_starts_from_nothing(ws):
    assert ws.translation_progress(target="fr")[-1].missing == 4
    ws.edit(e.AddLabel("Cats", "Chats", "fr", "preferred"))
    counts = {
        p.language: (p.translated, p.missing, p.missing_notes) for p in ws.translation_progress()
    }
    assert counts == {"en": (4, 0, 0), "de": (2, 2, 1), "fr": (1, 3, 2)}


def test_each_text_is_changed_until_its_own_translation_is(ws):
    ws.edit(e.Rename("Animals", "Fauna", "en"), e.SetNote("Tiere", "All.", "en"))
    ws.edit(e.Rename("Cats", "Felines", "en"), e.AddLabel("Tiere", "Viecher", "de"))
    note = ("animal", "scopeNote", ("Living ones.",), ("All.",))
    assert changed(ws) == {("animal", "preferred", ("Animals",), ("Fauna",)), note}
    ws.edit(e.Rename("Tiere", "Tierwelt", "de"))
    assert changed(ws) == {note}
    ws.undo()
    assert len(changed(ws)) == 2
    assert ws.translation_progress()[1].changed == 1


def test_a_translation_is_no_change_to_its_source(ws):
    ws.edit(e.AddLabel("Cats", "Katzen", "de", "preferred"))
    assert listed(ws, "changed", "en", source="de") == []


def test_a_confirmation_lasts_until_the_next_change_and_stays_out_of_exports(ws, tmp_path):
    ws.edit(e.Rename("Dogs", "Hounds", "en"))
    ws.edit(e.ConfirmTranslation("Hounds", "de"))
    assert changed(ws) == set()
    ws.export(tmp_path / "out.ttl")
    assert "skoscope" not in (tmp_path / "out.ttl").read_text()
    ws.edit(e.Rename("Hounds", "Canines", "en"))
    assert changed(ws) == {("dog", "preferred", ("Hounds",), ("Canines",))}


@pytest.mark.parametrize("turtle", [TURTLE, XL])
def test_a_publishers_release_and_an_edit_both_count(turtle, tmp_path):
    with workspace_of(turtle) as ws:
        ws.load(turtle_file(tmp_path, turtle.replace("Dogs", "Hounds")), name="thesaurus")
        assert changed(ws) == {("dog", "preferred", ("Dogs",), ("Hounds",))}
        ws.edit(e.Rename("Hounds", "Canines", "en"))
        assert changed(ws) == {("dog", "preferred", ("Dogs",), ("Canines",))}
        ws.edit(e.Rename("Canines", "Dogs", "en"))
        assert changed(ws) == set()


def test_random_renamings_agree_with_a_tally_also_after_reopening(tmp_path):
    chance, source = random.Random(1), {"animal": "Animals", "dog": "Dogs"}
    seen = dict(source)
    with skoscope.Workspace(tmp_path / "workspace") as ws:
        ws.load(turtle_file(tmp_path, TURTLE))
        for step in range(20):
            name = chance.choice(list(source))
            if chance.random() < 0.6:
                source[name] = f"{name} {chance.randrange(3)}"
                ws.edit(e.Rename(EX + name, source[name], "en"))
            else:
                ws.edit(e.Rename(EX + name, f"Wort {step}", "de"))
                seen[name] = source[name]
            tally = {
                (n, "preferred", (seen[n],), (now,)) for n, now in source.items() if now != seen[n]
            }
            assert changed(ws) == tally
    with skoscope.Workspace(tmp_path / "workspace") as ws:
        assert changed(ws) == tally


def test_open_proposals_are_named_for_their_language(ws):
    proposal = ws.propose(e.AddLabel("Cats", "Katzen", "de", "preferred"))
    assert ws.translations("de", concept="Cats").items[0].proposals == (proposal.id,)
    assert ws.translations("fr", concept="Cats").items[0].proposals == ()


def test_a_contributor_confirms_their_own_language_only(ws):
    ws.edit(e.Rename("Dogs", "Hounds", "en"))
    with pytest.raises(ForbiddenError):
        ws.propose(e.ConfirmTranslation("Hounds", "de"), languages=["fr"])
    ws.accept_proposals(ws.propose(e.ConfirmTranslation("Hounds", "de"), languages=["de"]).id)
    assert changed(ws) == set()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "en", "source": "en"}, "Both languages"),
        ({"target": "French"}, "not a language tag"),
        ({"target": "de", "source": "fr"}, "It has en and de"),
        ({"target": "de", "state": "done"}, "Choose missing"),
    ],
)
def test_mistakes(ws, options, message):
    with pytest.raises(InputError, match=message):
        ws.translations(**options)


def test_the_command(run, tmp_path):
    run("load", turtle_file(tmp_path, TURTLE))
    assert "50%" in run("translations").out
    rows = run("translations", "de", "--state", "missing", "--format", "csv").out.splitlines()
    assert rows[1] == f"{EX}cat,Cats,,,,Miezen,,no label"
    assert run("translations", "de", "--branch", "Dogs", "--format", "json").json["total"] == 1
