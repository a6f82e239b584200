"""A file that has almost none of a thesaurus's concepts is no release of it."""

import pytest

import skoscope
from skoscope.errors import ConflictError
from skoscope.model.edits import Create
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of, workspace_of

FOOD = turtle_of({"food": [], "bread": ["food"], "dog": ["food"]})


@pytest.fixture
def animals():
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        yield workspace


@pytest.mark.parametrize("options", [{}, {"name": "thesaurus"}, {"prefer": "release"}])
def test_it_is_refused(animals, tmp_path, options):
    with pytest.raises(ConflictError, match=r"only 1 of the 8 concepts.*`name`.*`replace`"):
        animals.load(turtle_file(tmp_path, FOOD), **options)
    assert animals.entry().number == 1


def test_the_command_line_replaces_when_told_to(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    assert run("load", turtle_file(tmp_path, FOOD)).status
    loaded = run("load", "thesaurus.ttl", "--replace", "--format", "json").json
    assert (loaded["revision"], loaded["concepts"]) == (2, 3)


def test_fit_gives_it_a_free_name_and_finds_it_there_again(animals, tmp_path):
    documents = corpus_file(tmp_path, [("Bread is food.", []), ("More bread.", [])])
    for _ in range(2):
        fit = animals.fit(turtle_file(tmp_path, FOOD), documents, language="en")
        assert fit.thesaurus == "thesaurus-2"
        assert any('loaded as "thesaurus-2"' in warning for warning in fit.warnings)
    assert animals.record.thesauri() == ["thesaurus", "thesaurus-2"]
    assert animals.entry("thesaurus").number == 1


def test_tables_that_both_count_from_one_share_no_concept_by_that(tmp_path):
    table = tmp_path / "terms.csv"
    table.write_text("id,label\n1,Animals\n2,Dogs\n3,Cats\n")
    with skoscope.load(table) as workspace:
        table.write_text("id,label\n1,Food\n2,Bread\n3,Milk\n")
        with pytest.raises(ConflictError, match="none of the 3 concepts"):
            workspace.load(table)
        table.write_text("id,label\n1,Animals\n2,Hounds\n3,Felines\n")
        assert workspace.load(table).revision == 2


def test_growth_on_either_side_does_not_make_a_release_unrelated(animals, tmp_path):
    animals.edit(*(Create(f"local {number}", ("animal",)) for number in range(40)))
    grown = ANIMALS | {f"new{number}": ["animal"] for number in range(200)}
    assert animals.load(turtle_file(tmp_path, turtle_of(grown))).concepts == 248
