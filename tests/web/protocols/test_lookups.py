import fnmatch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import skoscope
from benchmarks.misspellings import keywords
from skoscope.errors import InputError, NotFoundError
from skoscope.service.lookup.wildcards import labels_like
from tests.support import EX, workspace_of

WORDS = [a + b + c for a in "abÄ" for b in ("", "b", "%") for c in ("", "A", "_", "ä")]


@pytest.fixture(scope="module")
def words():
    turtle = [f':c{n} a skos:Concept ; skos:prefLabel "{word}" .' for n, word in enumerate(WORDS)]
    with workspace_of("\n".join(turtle)) as workspace:
        yield workspace.revision()


@given(st.text("abä%_*\\", min_size=1, max_size=5))
def test_a_pattern_finds_what_the_shell_would(words, pattern):
    expected = sorted(word.lower() for word in WORDS if fnmatch.fnmatchcase(word.lower(), pattern))
    assert [hit.text.lower() for hit in labels_like(words, pattern)] == expected


def test_reconciling_a_column_with_gaps(zoo):
    found = zoo.reconcile(["Mongrel", None, float("nan"), "Leasj", "\ud800"], thesaurus="zoo")
    assert [each.match and each.match.uri for each in found] == [EX + "dog", *[None] * 4]
    assert (found[0].match.matched, found[0].match.kind) == ("Mongrel", "deprecated")
    assert [len(each.candidates) for each in found] == [1, 0, 0, 3, 0]
    near = [(candidate.matched, candidate.score) for candidate in found[3].candidates]
    assert near == [("Leash", 95 * 4 / 5), ("Beast", 95 * 3 / 5), ("Beast", 95 * 3 / 5)]


def test_reconciling_within_a_branch(zoo):
    [crane] = zoo.reconcile("Crane", within="Animal", language="de", thesaurus="zoo")
    assert crane.match.label == "Kranich"
    with pytest.raises(NotFoundError):
        zoo.reconcile("Crane", within="Nowhere", thesaurus="zoo")
    with pytest.raises(InputError, match="limit"):
        zoo.reconcile("Crane", limit=0, thesaurus="zoo")


def test_replacements_that_go_round_lead_nowhere_and_labels_may_be_missing():
    turtle = """:a a skos:Concept .
        :x owl:deprecated true ; skos:prefLabel "Old" ; dct:isReplacedBy :y .
        :y owl:deprecated true ; dct:isReplacedBy :x ."""
    with workspace_of(turtle) as workspace:
        found = workspace.reconcile(["Old", "A longer text", "a"])
        assert [len(each.candidates) for each in found] == [0, 0, 1]
        assert workspace.reconcile([]) == []


def test_misspelt_labels_of_a_real_thesaurus_are_found(data):
    with skoscope.load(data / "thesauri" / "stw.ttl.gz") as workspace:
        column = keywords(workspace.revision().thesaurus, [1] * 500, seed=0)
        found = workspace.reconcile([keyword.text for keyword in column])
    hits = [
        k.uri in [c.uri for c in each.candidates] for k, each in zip(column, found, strict=True)
    ]
    assert sum(hits) >= 490
