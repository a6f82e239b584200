"""Checking from Python and from the command line."""

import csv
import json

import pytest

from skoscope.model.statements import statements_of
from skoscope.model.vocabulary import SKOS
from skoscope.service.checks.catalogue import CHECKS, chosen
from skoscope.service.checks.check import examine
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of

CLASHES = turtle_of(ANIMALS) + ":dog skos:related :animal . :whale skos:related :mammal ."
XL = "@prefix xl: <http://www.w3.org/2008/05/skos-xl#> ."


@pytest.mark.parametrize(
    ("name", "turtle", "message"),
    [
        ("S9", ':a skos:inScheme :s . :s skos:broader :a ; rdfs:label "S" .', '"S" is a concept s'),
        ("S37", ":s a skos:ConceptScheme ; skos:member :a .", "also a concept scheme"),
        ("S14", ':a skos:prefLabel "x"@en-GB, "y"@EN-gb, "z"@en .', '"x"@en-gb and "y"@en-gb'),
        (
            "S13",
            XL + ':a xl:prefLabel [ xl:literalForm "x"@en ] ; skos:altLabel "x"@en .',
            '"x"@en as skos:prefLabel and skos:altLabel',
        ),
        ("S46", ":a skos:exactMatch :b . :c skos:exactMatch :b ; skos:narrowMatch :a .", "broadM"),
        ("ucil", ':a a skos:Concept ; skos:altLabel "a\\u200Bb"@en, "a\\u200Cb"@fa .', "U+200B"),
        (
            "ncl",
            ':a skos:prefLabel "a"@en ; skos:related :b . :b skos:prefLabel "b"@de .',
            'de, which is missing from 1 concept: "a"',
        ),
        ("huv", "<urn:x:a> skos:related :b .", "<urn:x:a> has a URI"),
        (
            "mol",
            ":a skos:related :b ; skos:closeMatch <http://other.example/a> . :b a skos:Concept .",
            f"<{EX}b> links to nothing",
        ),
        ("oc", ":a a skos:Concept . :old a skos:Concept ; owl:deprecated true .", f"<{EX}a>"),
    ],
)
def test_one_finding(run, tmp_path, name, turtle, message):
    outcome = run("check", turtle_file(tmp_path, turtle), "--only", name, "--format", "json")
    [finding] = json.loads(outcome.out)["findings"]
    assert message in finding["message"]
    assert outcome.status == name.startswith("S")


def test_all_of_qskos_and_the_integrity_conditions_are_there():
    aliases = [alias for check in CHECKS for alias in check.aliases]
    assert len({alias for alias in aliases if alias.islower()}) == 27
    assert [c.aliases[0] for c in chosen("error")] == ["S9", "S13", "S14", "S27", "S37", "S46"]


def test_integrity_of_a_few_statements():
    rows = [(EX + "a", SKOS + name, EX + "b", "", "") for name in ("exactMatch", "broadMatch")]
    survey, findings = examine(statements_of(rows), chosen("error"))
    assert [finding.check for finding in findings] == ["mapping-clashes"]
    assert "graph" not in vars(survey)


def test_a_file_leaves_nothing_behind_and_only_errors_fail(run, tmp_path):
    file = turtle_file(tmp_path, CLASHES + ":x skos:broader :y . :y skos:broader :x .")
    outcome = run("check", file)
    assert outcome.status == 1
    assert "2 errors" in outcome.out.splitlines()[0]
    assert '"dog" is related to "animal"' in outcome.out
    skipping = run("check", file, "--skip", "S27,info")
    assert (skipping.status, "warning: cycles" in skipping.out) == (0, True)
    assert list(tmp_path.iterdir()) == [file]


def test_several_files_are_one_thesaurus(run, tmp_path):
    one = turtle_file(tmp_path, ":a skos:broader :b .", "one.ttl")
    other = turtle_file(tmp_path, ":b skos:related :a .", "other.ttl")
    outcome = run("check", one, other, "--only", "error", "--format", "csv")
    [row] = csv.DictReader(outcome.out.splitlines())
    assert (row["check"], row["resources"]) == ("relation-clashes", f"{EX}a; {EX}b")


def test_csv_has_its_header_without_findings(run, tmp_path):
    outcome = run("check", turtle_file(tmp_path, CLASHES), "--only", "S9", "--format", "csv")
    assert outcome.out == "check,severity,resources,message,remedy,documents,id,fix_description\n"


def test_a_file_without_concepts_is_checked_with_a_warning(run, tmp_path):
    outcome = run("check", turtle_file(tmp_path, ':a rdfs:label "a"@en .'))
    assert (outcome.status, "has no concept" in outcome.err) == (0, True)


def test_a_misspelt_check_is_a_mistake_and_not_a_pass(run, tmp_path):
    outcome = run("check", turtle_file(tmp_path, CLASHES), "--only", "cicles")
    assert (outcome.status, "Try cycles" in outcome.err) == (2, True)


def test_a_corpus_orders_findings_by_distinct_documents(tmp_path):
    subjects = [["whale", "mammal"], ["whale"], ["mammal", "unknown"], ["dog"], ["cat"]]
    with workspace_of(CLASHES) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, [("text", s) for s in subjects]), name="c")
        findings = workspace.check(corpus="c", only="S27").findings
        assert workspace.check(corpus="c", only="S9").findings == ()
    assert [(f.resources[0], f.documents) for f in findings] == [(EX + "whale", 3), (EX + "dog", 1)]


def test_a_copy_of_the_skos_ontology_is_not_the_thesauruss_to_correct():
    notes = 'skos:broader skos:definition "Above." . :dog skos:definition "Barks." .'
    with workspace_of(turtle_of(ANIMALS) + notes) as workspace:
        findings = workspace.check(only="language-tags").findings
    assert [finding.resources for finding in findings] == [(EX + "dog",)]
