"""Transitive links, groups and ordered lists stay true when a release meets local edits."""

import random

import pytest
from rdflib import OWL, RDF, SKOS

from skoscope import edits as e
from skoscope.errors import ConflictError, InputError, NotFoundError
from tests.service.edits.test_true_statements import (
    ISO,
    exported,
    file_with_all_habits,
    listed,
    random_edit,
)
from tests.support import turtle_file, workspace_of

CONCEPTS = "".join(f':{name} a skos:Concept ; skos:prefLabel "{name}"@en .\n' for name in "abcdex")


def merged(tmp_path, old, edit, new, prefer=None):
    with workspace_of(CONCEPTS + old) as ws:
        ws.edit(edit)
        ws.load(turtle_file(tmp_path, CONCEPTS + new), prefer=prefer)
        return exported(ws, tmp_path)


def letters(uris):
    return "".join(uri[-1] for uri in uris)


def ordered(members):
    return f":g skos:memberList ( {' '.join(':' + member for member in members)} ) ."


def test_a_new_child_of_a_moved_concept_is_below_its_new_ancestors(tmp_path):
    old = ":c skos:broader :a ; skos:broaderTransitive :a ."
    new = old + ":d skos:broader :c ; skos:broaderTransitive :c, :a ."
    graph = merged(tmp_path, old, e.Move("c", "b"), new)
    assert set(map(letters, graph.subject_objects(SKOS.broaderTransitive))) == {"cb", "db", "dc"}


@pytest.mark.parametrize(
    ("old", "edit", "new", "members"),
    [
        ("abc", e.Delete("c"), "abcd", "abd"),
        ("abc", e.Delete("a"), "dabc", "dbc"),
        ("abc", e.Delete("b"), "cba", "ca"),
        ("abc", e.Merge("b", "x"), "abdc", "axdc"),
        ("abc", e.Merge("b", "x"), "abcx", "acx"),
        ("abc", e.Merge("d", "x"), "adbc", "axbc"),
        ("abc", e.Delete("d"), "adbc", "abc"),
    ],
)
def test_a_list_gets_the_changes_of_both_sides(tmp_path, old, edit, new, members):
    graph = merged(tmp_path, ordered(old), edit, ordered(new))
    [group] = graph.subjects(SKOS.memberList)
    assert letters(listed(graph, group)) == members
    assert len(list(graph.subjects(RDF.rest))) == len(members)


@pytest.mark.parametrize(("prefer", "members"), [("local", "ax"), ("release", "ab")])
def test_a_group_gains_no_concept_that_was_merged_here(tmp_path, prefer, members):
    old = ":g a skos:Collection ; skos:member :a ."
    graph = merged(tmp_path, old, e.Merge("b", "x"), old + ":g skos:member :b .", prefer)
    assert letters(sorted(graph.objects(None, SKOS.member))) == members


def test_the_publisher_may_keep_its_deprecated_concept_in_a_group(tmp_path):
    old = ":g a skos:Collection ; skos:member :a, :b ."
    graph = merged(tmp_path, old, e.Rename("c", "sea"), old + ":b owl:deprecated true .")
    assert letters(sorted(graph.objects(None, SKOS.member))) == "ab"


def edit_at_random(chance, ws, word):
    for step in range(4):
        try:
            ws.edit(random_edit(chance, ws, f"{word}{step}"))
        except (InputError, NotFoundError, ConflictError):
            continue


@pytest.mark.parametrize("prefer", ["local", "release"])
@pytest.mark.parametrize("seed", [2, 12, 13, 19])
def test_random_releases_over_random_edits(tmp_path, seed, prefer):
    chance = random.Random(seed)
    first = file_with_all_habits(chance)
    with workspace_of(first) as publisher, workspace_of(first) as ws:
        for word in "pq":
            edit_at_random(chance, publisher, f"there{word}")
            edit_at_random(chance, ws, f"here{word}")
            publisher.export(tmp_path / "release.nt")
            ws.load(tmp_path / "release.nt", name=ws.entry().thesaurus, prefer=prefer)
            graph = exported(ws, tmp_path)

            closure = set(graph.subject_objects(SKOS.broader * "+"))
            assert set(graph.subject_objects(SKOS.broaderTransitive)) == closure
            assert set(graph.subject_objects(~SKOS.narrowerTransitive)) == closure
            current = {*graph.subjects(RDF.type, SKOS.Concept)} - {*graph.subjects(OWL.deprecated)}
            assert set(graph.objects(None, SKOS.member)) <= current
            lists = {group: listed(graph, group) for group in graph.subjects(SKOS.memberList)}
            assert len(lists) == 3
            assert len(list(graph.subjects(RDF.rest))) == sum(map(len, lists.values()))
            for group, members in lists.items():
                assert set(members) == set(graph.objects(group, SKOS.member))
            for array, parent in graph.subject_objects(ISO.superOrdinate):
                children = set(graph.subjects(SKOS.broader, parent))
                assert set(graph.objects(array, SKOS.member)) <= children
