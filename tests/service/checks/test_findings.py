"""Findings read like a tuple, although each is made only when it is asked for."""

import pytest

import skoscope
from tests.support import EX, turtle_file


@pytest.fixture
def findings(tmp_path):
    turtle = ':b skos:prefLabel "B"@en, "Be"@en ; skos:broader :a . :c a skos:Concept .'
    with skoscope.Workspace() as workspace:
        return workspace.check(turtle_file(tmp_path, turtle)).findings


def test_items_and_slices_are_those_of_a_tuple(findings):
    whole = tuple(findings)
    assert findings == whole != findings[1:]
    assert [findings[n] for n in range(-len(whole), len(whole))] == [*whole, *whole]
    assert findings[2:9:3] == whole[2:9:3]
    assert findings[::-1] == whole[::-1]
    with pytest.raises(IndexError):
        findings[len(whole)]


def test_a_check_of_every_link_names_both_ends(findings):
    [lone] = findings.by_check()["unidirectional-relations", "info"]
    assert lone.resources == (EX + "b", EX + "a")
    assert lone.message == f'"B" has the skos:broader <{EX}a>, with no skos:narrower back.'


def test_the_result_is_a_table_of_its_findings(tmp_path):
    with skoscope.Workspace() as workspace:
        checked = workspace.check(turtle_file(tmp_path, ":b skos:broader :a ."))
    assert checked.to_arrow()["id"].to_pylist() == [finding.id for finding in checked.findings]
