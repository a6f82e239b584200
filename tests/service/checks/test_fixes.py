"""Mending findings, and marking them as intended."""

import json

import pytest

from skoscope import edits
from skoscope.errors import InputError, NotFoundError
from skoscope.service.views import Published
from tests.support import turtle_file, workspace_of

SOUND = ":b skos:broader :a . :c skos:broader :a . :d skos:broader :b .\n" + "".join(
    f':{name} a skos:Concept ; skos:prefLabel "{name}"@en .\n' for name in "abcd"
)
CLASHES = SOUND + ':a skos:altLabel "a"@en, "x"@en ; skos:hiddenLabel "x"@en .'


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        ("label-clashes", ':a skos:altLabel "a"@en ; skos:hiddenLabel "a"@en .'),
        ("several-preferred-labels", ':a skos:prefLabel "z"@en .'),
        ("several-preferred-labels", ':a skos:prefLabel "y", "z" .'),
        ("relation-clashes", ":a skos:related :d ."),
        ("mapping-clashes", ":a skos:exactMatch <urn:x> ; skos:broadMatch <urn:x> ."),
        ("reflexive-relations", ":b skos:related :b ."),
        ("reflexive-relations", ":b skos:broader :b ."),
        ("tops-with-parents", ":s skos:hasTopConcept :a, :b ."),
        ("omitted-top-concepts", ":s a skos:ConceptScheme ."),
        ("solely-transitive-links", ":d skos:broaderTransitive :c ."),
        ("empty-labels", ':a skos:altLabel " "@en .'),
        ("unprintable-characters", ':a skos:altLabel "soft\\u00ADware"@en .'),
        ("unprintable-characters", ':a skos:prefLabel "zwei\\tWorte"@de .'),
        ("redundant-links", ":a skos:narrower :d ."),
        ("valueless-associations", ":b skos:related :c ."),
    ],
)
def test_a_fix_mends_its_finding_and_keeps_every_concept(check, fault):
    with workspace_of(SOUND + fault) as ws:
        [finding] = ws.check(only=check).findings
        assert finding.fix_description
        ws.edit(*finding.edits)
        after = ws.check(only=[check, "error", "missing-labels"])
        assert [f.message for f in after.findings if "scheme with no label" not in f.message] == []
        assert after.concepts == 4


def test_no_fix_is_offered_where_a_person_must_decide():
    with workspace_of(SOUND + ':a skos:altLabel "K\\uFFFDse"@de .') as ws:
        [finding] = ws.check(only="unprintable-characters").findings
        with pytest.raises(InputError, match="no ready fix"):
            ws.fixes(finding.id)


def test_an_intended_finding_is_listed_apart_until_it_is_unmarked():
    with workspace_of(CLASHES) as ws:
        one, other = ws.check(only="error").findings
        ws.mark_intended(other.id, reason="For the old catalogue", author="editor")
        ws.edit(*ws.fixes(one.id), edits.Rename("a", "renamed"))
        checked = ws.check(only="error")
        assert (checked.errors, checked.findings, checked.summary) == (0, (), ())
        [marked] = checked.intended
        assert (marked.id, marked.author, marked.reason) == (
            other.id,
            "editor",
            "For the old catalogue",
        )
        ws.unmark_intended(other.id)
        assert ws.check(only="error").errors == 1


def test_the_public_sees_no_marks():
    with workspace_of(CLASHES) as ws:
        ws.mark_intended(ws.check(only="error").findings[0].id, reason="Private")
        public = Published(ws, corpora=True).check(only="error")
        assert (public.errors, public.intended) == (2, ())


def test_a_mark_needs_a_finding_and_a_reason():
    with workspace_of(CLASHES) as ws:
        known = ws.check(only="error").findings[0].id
        with pytest.raises(NotFoundError):
            ws.mark_intended(known, "nothing", reason="Why not")
        with pytest.raises(InputError, match="Say why"):
            ws.mark_intended(known, reason=" ")
        with pytest.raises(NotFoundError):
            ws.unmark_intended(known)


def test_the_command_mends_and_marks_and_its_status_follows(run, tmp_path):
    file = turtle_file(tmp_path, CLASHES)
    run("load", file)
    one, other = json.loads(run("check", "--only", "error", "--format", "json").out)["findings"]
    assert one["fix"][0]["edit"] == "remove-label"
    assert f"{one['id']}  " in run("check").out
    assert run("check", "--fix", one["id"]).status == 1
    marked = run("check", "--intended", other["id"], "--reason", "For the old catalogue")
    assert marked.status == 0
    assert "For the old catalogue" in marked.out
    assert run("check", "--not-intended", other["id"]).status == 1
    assert other["id"] in run("check", "--format", "csv").out
    assert run("check", file, "--fix", other["id"]).status == 2
