"""What one feature's changes mean to the others."""

import pytest

from skoscope import Workspace, edits
from skoscope.errors import NotFoundError
from tests.support import EX, corpus_file, turtle_file

PETS = """
:pet a skos:Concept ; skos:prefLabel "pet"@en .
:dog a skos:Concept ; skos:prefLabel "dog"@en ; skos:broader :pet .
:cat a skos:Concept ; skos:prefLabel "cat"@en ; skos:broader :pet .
:pug a skos:Concept ; skos:prefLabel "pug"@en ; skos:broader :dog .
"""
DOCUMENTS = [("A dog.", ["dog"], {}), ("A dog and a cat.", ["dog", "cat"], {})]


@pytest.fixture
def pets(tmp_path):
    with Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, PETS), name="pets")
        workspace.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="c", language="en")
        yield workspace


@pytest.mark.parametrize(
    "edit", [edits.Deprecate("dog"), edits.Split("dog", ["hound", "terrier"], replace=True)]
)
def test_an_edit_says_how_many_manual_subjects_no_longer_count(pets, edit):
    (warning,) = pets.edit(edit).warnings
    assert "2 annotations in c/manual" in warning
    assert warning.endswith("diff pets@1 pets --corpus c/manual")
    assert len(pets.diff("pets@1", "pets", corpus="c/manual").affected) == 2


@pytest.mark.parametrize("edit", [edits.Merge("dog", "cat"), edits.Deprecate("pug")])
def test_an_edit_that_loses_no_subject_gives_no_warning(pets, edit):
    assert pets.edit(edit).warnings == ()


def test_the_label_of_a_deprecated_concept_is_explained(pets):
    pets.edit(edits.Deprecate("dog"))
    assert pets.show("Dog").deprecated
    with pytest.raises(NotFoundError, match='"dog" is deprecated'):
        pets.similarity("Dog", "cat")


def test_an_automatic_set_knows_its_thesaurus_among_several(pets, tmp_path):
    pets.index("c")
    pets.load(turtle_file(tmp_path, ':sea a skos:Concept ; skos:prefLabel "sea"@en .'), name="sea")
    assert pets.evaluate("c/auto").recall == 1
    assert pets.stats("c/auto").annotations == 3
    assert pets.suitability(annotation_set="c/auto").annotations == 3
    pets.export_annotations("c/auto", tmp_path / "auto.jsonl")
    assert EX + "cat" in (tmp_path / "auto.jsonl").read_text()


def test_a_search_says_when_the_set_has_no_concept_at_all(pets, tmp_path):
    pets.add_corpus(corpus_file(tmp_path, [("", ["dog"], {})]), name="bare", language="en")
    pets.index("bare")
    assert 'no concept of "pets" in bare/auto' in pets.search("dog", corpora="bare").warnings[0]
    assert pets.search("pug", corpora="c").warnings == ()


def test_settled_conflicts_are_listed_as_open_ones_are(run, tmp_path):
    run("load", turtle_file(tmp_path, PETS))
    run("edit", "rename", "dog", "hound")
    release = turtle_file(tmp_path, PETS.replace('"dog"', '"canine"'))
    conflict = run("load", release).err.splitlines()[1:-1]
    assert len(conflict) == 3
    conflict[1] = conflict[1].replace("local:", "local (kept):")
    assert run("load", release, "--prefer", "local").out.splitlines()[-3:] == conflict


def test_a_stored_clustering_of_concepts_is_searched_by_label_even_after_deprecation(pets):
    pets.cluster_terms("c/manual", name="joined", threshold=0.1, min_documents=1)
    pets.cluster_terms("c/manual", name="apart", threshold=0.9, min_documents=1)
    pets.edit(edits.Deprecate("dog"))
    for label in "cat", "dog":
        (term,) = pets.compare("joined", "apart", terms=[label.title()]).terms
        assert (term.term, term.label, term.similarity) == (EX + label, label, 0.5)
