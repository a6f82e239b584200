"""After any series of changes, everything equals a fresh load of the export."""

import random
from contextlib import suppress
from functools import partial

import pytest

from skoscope import Workspace
from skoscope.errors import SkoscopeError
from skoscope.model import edits
from skoscope.model.statements import Change, rows_in, statements_of
from skoscope.model.vocabulary import DCT, LOCAL, OWL, RDF, RDFS, SKOS, SKOSXL, XSD
from skoscope.service.state import successor
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.successor import tried
from tests.service.state.twin import contents, export_with_rules, graph_of, indexed
from tests.support import EX, turtle_file, turtle_of

NAMES = [f"c{number:02}" for number in range(24)]
WORDS = ["river", "bank", "money", "water", "river bank", "trade", "ship", "price"]
TEXTS = [" and ".join(WORDS), "The bank lends money.", " ".join(NAMES)]


def link(subject, predicate, target):
    return subject, predicate, target, "", ""


def text(subject, predicate, value, tag="en"):
    return subject, predicate, value, RDF + "langString", tag


def some_statements(chance):
    """Links lead up to earlier names, so only a turned one makes a cycle."""
    up, low = (EX + name for name in sorted(chance.sample(NAMES, 2)))
    word, label = chance.choice(WORDS), EX + f"label{chance.randrange(3)}"
    usual = [
        [link(low, SKOS + "broader", up)],
        [link(up, SKOS + "narrower", low)],
        [link(low, EX + "partOf", up)],
        [link(low, SKOS + "related", up)],
        [link(low, RDF + "type", SKOS + "Concept"), link(low, SKOS + "broader", up)],
        [link(low, SKOS + "exactMatch", "http://example.com/" + low[-3:])],
        [link(low, SKOSXL + "altLabel", label)],
        [link(EX + "scheme", SKOS + "hasTopConcept", low)],
        [text(label, SKOSXL + "literalForm", word)],
        [text(low, SKOS + "altLabel", word)],
        [text(low, SKOS + "prefLabel", word, chance.choice(["en", "de"]))],
        [text(low, SKOS + "scopeNote", word)],
        [text(low, LOCAL + chance.choice(["block", "hint"]), word)],
        [(low, SKOS + "notation", word, XSD + "string", "")],
        [(low, OWL + "deprecated", "true", XSD + "boolean", ""), link(up, DCT + "replaces", low)],
    ]
    rare = [
        [link(up, SKOS + "broader", low), link(low, SKOS + "broader", up)],
        [link(EX + NAMES[0], SKOS + "broader", low)],
        [link(EX + "partOf", RDFS + "subPropertyOf", SKOS + "broader")],
    ]
    return chance.choice(rare if chance.random() < 0.08 else usual)


def random_change(chance, statements):
    rows = sorted(rows_in(statements))
    removed = chance.sample(rows, chance.randrange(3))
    if chance.random() < 0.2:
        gone = EX + chance.choice(NAMES[1:])
        removed += [row for row in rows if row[0] == gone]
    added = [row for _ in range(chance.randrange(4)) for row in some_statements(chance)]
    return Change(statements_of(added), statements_of(removed))


def random_edit(chance, uris):
    (one, other), word = chance.choices(uris, k=2), chance.choice(WORDS)
    return chance.choice(
        [
            edits.Create(word, (one,)),
            edits.AddLabel(one, word),
            edits.Move(one, other),
            edits.AddParent(one, other),
            edits.Merge(one, other),
            edits.Deprecate(one),
            edits.Delete(one),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_everything_equals_a_fresh_load(tmp_path, engine, seed, request, monkeypatch):
    chance, afresh = random.Random(seed), []
    interpret = successor.interpret
    monkeypatch.setattr(successor, "interpret", lambda *a: afresh.append(1) or interpret(*a))
    parents = {name: chance.sample(NAMES[:n], min(n, 2)) for n, name in enumerate(NAMES[:16])}
    with Workspace(tmp_path / "edited", **engine) as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(parents)))
        for lap in range(2):
            for _ in range(4):
                before = workspace.revision()
                indexed(workspace, before, TEXTS)
                before.captions()
                with suppress(SkoscopeError):
                    workspace.edit(random_edit(chance, before.thesaurus.uris.to_pylist()))
                before = workspace.revision()
                change = random_change(chance, before.statements)
                workspace.commit(workspace.entry().thesaurus, partial(Commit, change))
            trial, export = tried(before, change), tmp_path / f"{lap}.nt"
            export_with_rules(workspace, export)
            with (
                Workspace(tmp_path / f"fresh{lap}", **engine) as fresh,
                Workspace(workspace.path, **engine) as other,
            ):
                fresh.load(export, name="thesaurus")
                for revision in workspace.revision(), trial, other.revision():
                    assert contents(revision) == contents(fresh.revision())
                    assert indexed(other, revision, TEXTS) == indexed(
                        fresh, fresh.revision(), TEXTS
                    )
                if engine:
                    cypher = request.getfixturevalue("cypher")
                    assert graph_of(cypher, workspace) == graph_of(cypher, fresh)
        assert len(afresh) < 8, "most changes are to be followed, not computed afresh"


LABELLED = "".join(f':{name} skos:prefLabel "{name}"@en .\n' for name in NAMES[:12])
FLAT = "".join(f":{name} a skos:Concept .\n" for name in NAMES[:12])
SHAPES = {
    "flat": FLAT,
    "groups": FLAT + ":g a skos:Collection ; skos:member :c00, :c01, :h . :h skos:member :c02 .",
    "classes": "".join(f":c{n:02} rdfs:subClassOf :c{n // 3:02} .\n" for n in range(1, 12)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_thesaurus_without_broader_links_is_followed_too(
    tmp_path, engine, shape, request, monkeypatch
):
    chance, afresh, whole = random.Random(shape), [], successor.embedded_hierarchy
    monkeypatch.setattr(successor, "embedded_hierarchy", lambda t: afresh.append(1) or whole(t))
    with Workspace(tmp_path / "edited", **engine) as ws:
        ws.load(turtle_file(tmp_path, LABELLED + SHAPES[shape]))
        indexed(ws, ws.revision(), TEXTS)
        ws.edit(edits.Create("ship"), edits.AddLabel("c01", "river"), edits.Delete("c02"))
        assert not afresh
        for _ in range(4):
            indexed(ws, ws.revision(), TEXTS)
            with suppress(SkoscopeError):
                ws.edit(random_edit(chance, ws.revision().thesaurus.uris.to_pylist()))
        export_with_rules(ws, tmp_path / "export.nt")
        with Workspace(tmp_path / "fresh", **engine) as fresh:
            fresh.load(tmp_path / "export.nt", name="thesaurus")
            assert contents(ws.revision()) == contents(fresh.revision())
            assert indexed(ws, ws.revision(), TEXTS) == indexed(fresh, fresh.revision(), TEXTS)
            if engine:
                cypher = request.getfixturevalue("cypher")
                assert graph_of(cypher, ws) == graph_of(cypher, fresh)


def test_statements_are_found_by_either_end_after_changes(tmp_path):
    chance = random.Random(0)
    with Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(dict.fromkeys(NAMES[1:], NAMES[:1]))))
        expected = set(rows_in(workspace.revision().statements))
        for _ in range(8):
            change = random_change(chance, statements_of(list(expected)))
            expected = expected - set(rows_in(change.removed)) | set(rows_in(change.added))
            revision, _ = workspace.commit(workspace.entry().thesaurus, partial(Commit, change))
            uri = EX + chance.choice(NAMES)
            about = sorted(row for row in expected if uri in (row[0], row[2]))
            assert sorted(rows_in(revision.statements_about([uri]))) == about
        assert sorted(rows_in(revision.statements)) == sorted(expected)
        assert set(rows_in(workspace.record.statements(revision.entry))) == expected
