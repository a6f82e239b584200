"""A set is replaced only by one of its own origin, and each thesaurus finds its own."""

import pytest

import skoscope
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.edits import AddLabel
from tests.support import EX, corpus_file, turtle_file, turtle_of

PETS = {"pet": [], "dog": ["pet"], "cat": ["pet"]}
PLANTS = {"plant": [], "fern": ["plant"], "moss": ["plant"], "ivy": ["plant"]}


@pytest.fixture
def workspace(tmp_path):
    documents = [(f"A dog lies on fern, moss and ivy, day {n}", ["dog"]) for n in range(20)]
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        for name, concepts in ("pets", PETS), ("plants", PLANTS):
            workspace.load(turtle_file(tmp_path, turtle_of(concepts), f"{name}.ttl"))
        workspace.add_corpus(corpus_file(tmp_path, documents), name="d", thesaurus="pets")
        workspace.fit("pets", "d")
        yield workspace


def origins(workspace):
    return {each.name: each.origin for each in workspace.annotation_sets()}


def test_a_second_fit_takes_a_free_name_and_keeps_it(workspace):
    assert [workspace.fit("plants", "d").annotation_set for _ in "12"] == ["d/auto-plants"] * 2
    assert origins(workspace) == {
        "d/manual": "manual subjects",
        "d/auto": "found by the labels of pets",
        "d/auto-plants": "found by the labels of plants",
    }


def test_the_command_says_which_set_fit_wrote(workspace, run):
    assert "d/auto-plants" in run("fit", "plants", "d", "--workspace", workspace.path).out


@pytest.mark.parametrize(("thesaurus", "each"), [("pets", 1), ("plants", 3)])
def test_defaults_find_the_thesauruss_own_set(workspace, thesaurus, each):
    workspace.fit("plants", "d")
    assert workspace.stats(thesaurus=thesaurus).annotations == 20 * each
    assert workspace.stats("d", thesaurus=thesaurus).annotations == 20 * each
    assert len(workspace.document("d", "d0", thesaurus=thesaurus).annotations) == each
    assert workspace.fingerprints("d", thesaurus=thesaurus).matrix.shape[0] == 20
    assert workspace.evidence({1: "dog", 3: "ivy"}[each], thesaurus=thesaurus).documents == 20


def test_another_thesauruss_set_is_refused_and_not_counted_as_zeros(workspace):
    with pytest.raises(InputError, match="found by the labels of pets"):
        workspace.stats("d/auto", thesaurus="plants")
    with pytest.raises(NotFoundError, match='no annotations for "plants"'):
        workspace.stats(thesaurus="plants")


def test_a_corpus_indexed_only_for_another_thesaurus_has_no_default(workspace, tmp_path):
    bare = corpus_file(tmp_path, [("dog and cat", [])], "bare.jsonl")
    workspace.add_corpus(bare, thesaurus="pets")
    workspace.index("bare", thesaurus="pets")
    with pytest.raises(NotFoundError, match="fit plants bare"):
        workspace.stats("bare", thesaurus="plants")


@pytest.mark.parametrize("name", [None, "auto"])
@pytest.mark.parametrize(
    "other", [{"thesaurus": "plants"}, {"thesaurus": ["pets", "plants"]}, {"model": "m"}]
)
def test_index_refuses_to_replace_a_set_of_another_origin(workspace, other, name):
    if "model" in other:
        workspace.train("d", name="m", thesaurus="pets")
    before = workspace.catalogue.sets("d")
    with pytest.raises(ConflictError, match=r"labels of pets.*`name`"):
        workspace.index("d", name=name, **other)
    assert workspace.catalogue.sets("d") == before


def test_index_refreshes_the_set_that_fit_named_and_no_set_that_the_user_named(workspace):
    workspace.index("d", thesaurus="plants", name="auto-before")
    workspace.fit("plants", "d")
    workspace.edit(AddLabel("plant", "day", "en"), thesaurus="plants")
    assert workspace.index("d", thesaurus="plants").name == "d/auto-plants"
    assert workspace.stats("d/auto-plants").annotations == 80
    assert workspace.stats("d/auto-before").annotations == 60


def test_a_free_name_passes_over_those_of_other_origins(workspace):
    workspace.index("d", thesaurus="pets", name="auto-plants")
    for _ in "12":
        made = workspace.index("d", thesaurus="plants", next_free_name=True)
        assert made.name == "d/auto-plants-2"
    assert workspace.stats("d", thesaurus="plants").annotations == 60


def test_imported_results_replace_only_imported_ones(workspace, tmp_path):
    results = tmp_path / "results.csv"
    results.write_text(f"document,concept\nd0,{EX}cat\n")
    with pytest.raises(ConflictError, match="labels of pets"):
        workspace.add_annotations(results, name="d/auto", thesaurus="pets", replace=True)
    for _ in "12":
        workspace.add_annotations(results, name="d/other", thesaurus="pets", replace=True)
    assert origins(workspace)["d/other"] == "imported from results.csv for pets"
