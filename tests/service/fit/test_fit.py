import math
from dataclasses import replace

import pytest

from skoscope import Workspace, edits
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.records import plain
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

DOCUMENTS = [
    ("Dogs chase a cat. The dog wins.", ["dog"]),
    ("A dog and a parrot.", ["dog", "bird"]),
    ("The dog sleeps.", []),
    ("Nothing of note.", ["whale"]),
]


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)), name="animals")
        yield workspace


def test_the_figures_of_a_small_fit(workspace, tmp_path):
    fit = workspace.fit("animals", corpus_file(tmp_path, DOCUMENTS))
    exact, lin = fit.evaluation.exact, fit.evaluation.lin
    assert (exact.documents, exact.left_out, exact.precision, exact.recall) == (3, 1, 1 / 2, 1 / 2)
    assert exact.mean_recall == pytest.approx((1 + 1 / 2 + 0) / 3)
    cat_dog, parrot_bird = 1 / 3, 2 * (2 / 3) / (1 + 2 / 3)
    assert lin.precision == pytest.approx((1 + cat_dog + 1 + parrot_bird) / 4)
    assert lin.recall == pytest.approx((1 + 1 + parrot_bird + 0) / 4)
    assert fit.suitability == pytest.approx(3 / 5 * math.log2(24 / 5) + 2 / 5 * math.log2(8 / 5))
    assert (fit.coverage.used, fit.coverage.documents_without_concept) == (3, 1)
    dog = fit.overused[0]
    assert (dog.label, dog.observed, dog.expected) == ("dog", 3, 5 / 8)
    assert [(words.text, words.count) for words in dog.evidence.words] == [("dog", 3), ("dogs", 1)]
    assert dog.evidence.passages[0].before == "Dogs chase a cat. The "
    assert {concept.label for concept in fit.indexer_misses} == {"bird", "whale"}


def test_without_subjects_everything_works_but_evaluation(workspace, tmp_path):
    fit = workspace.fit("animals", corpus_file(tmp_path, [(text, []) for text, _ in DOCUMENTS]))
    assert (fit.evaluation, fit.overused[0].label) == (None, "dog")
    with pytest.raises(NotFoundError, match="came without subjects"):
        workspace.evaluate("documents/auto")


def test_a_corpus_in_which_nothing_matches_is_explained(workspace, tmp_path):
    with pytest.raises(InputError, match="found 0 times"):
        workspace.fit("animals", corpus_file(tmp_path, [("Nothing at all.", [])]))


def test_nothing_overwrites_the_manual_set(workspace, tmp_path):
    path = corpus_file(tmp_path, DOCUMENTS)
    assert workspace.add_corpus(path) == workspace.add_corpus(path)
    with pytest.raises(ConflictError, match="manual"):
        workspace.index("documents", name="manual")
    corpus_file(tmp_path, DOCUMENTS[:2])
    with pytest.raises(ConflictError, match="other documents"):
        workspace.add_corpus(path)
    assert workspace.fit("animals", path).corpus == "documents-2"
    assert [corpus.documents for corpus in workspace.corpora()] == [4, 2]
    assert len(list((workspace.path / "tables").iterdir())) == 3


def test_subjects_follow_a_later_replacement(workspace, tmp_path):
    workspace.fit(
        "animals", corpus_file(tmp_path, [("cat and dog", ["cat", "dog"]), ("dog", ["cat"])])
    )
    merged = turtle_of(ANIMALS) + ":cat owl:deprecated true ; dct:isReplacedBy :dog ."
    workspace.load(turtle_file(tmp_path, merged), name="animals")
    result = workspace.evaluate("documents/auto", measure="exact")
    assert (result.precision, result.recall) == (1, 1)


def test_the_homonym_and_the_missing_synonym_of_the_example_are_found():
    with Workspace() as workspace:
        fit = workspace.demo()
    wrong, missed = fit.indexer_adds[0], fit.indexer_misses[0]
    assert wrong.uri == fit.overused[0].uri
    assert wrong.automatic > 3 * wrong.manual
    assert missed.manual > 3 * missed.automatic


@pytest.mark.parametrize(
    ("name", "corpus", "concepts", "broader", "categories"),
    [
        ("stw", "stw-titles-test", 6243, 13233, 497),
        ("mesh", "mesh-abstracts-test", 30780, 42136, 16),
    ],
)
def test_real_data_gives_the_same_fit_on_both_engines(
    data, neo4j, tmp_path, name, corpus, concepts, broader, categories
):
    fits = []
    for settings in (None, neo4j):
        with Workspace(neo4j=settings) as workspace:
            loaded = workspace.load(data / "thesauri" / f"{name}.ttl.gz")
            assert (loaded.concepts, loaded.broader, loaded.categories) == (
                concepts,
                broader,
                categories,
            )
            if name == "stw":
                assert (loaded.max_depth, len(workspace.revision().hierarchy.up)) == (6, 58187)
            else:
                assert '"Ocular Motility Disorders" under "Strabismus"' in loaded.warnings[0]
            file = data / "corpora" / f"{corpus}.jsonl.gz"
            fits.append(workspace.fit(name, file, report=tmp_path / "fit.html"))
            without_a_map = workspace.fit_of(fits[-1].corpus)
            assert replace(without_a_map, warnings=fits[-1].warnings) == fits[-1]
    assert plain(fits[0]) == plain(fits[1])
    assert (fits[0].map.values == fits[1].map.values).all()
    assert (fits[0].documents, fits[0].language) == (2000, "en")
    assert fits[0].evaluation.lin.recall > fits[0].evaluation.exact.recall > 0.15


def test_a_thesaurus_of_categories_alone_is_named_as_the_cause(workspace, tmp_path):
    workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)), name="animals", categories=[":*"])
    with pytest.raises(InputError, match="is a category"):
        workspace.fit("animals", corpus_file(tmp_path, DOCUMENTS))


def test_subjects_that_are_all_deprecated_are_named_as_the_cause(workspace, tmp_path):
    retired = turtle_file(tmp_path, turtle_of(ANIMALS) + ":dodo owl:deprecated true .")
    with pytest.raises(InputError, match="All are deprecated"):
        workspace.fit(retired, corpus_file(tmp_path, [("A dog and a cat.", ["dodo"])]))


def test_a_limit_below_one_is_refused(workspace, tmp_path):
    with pytest.raises(InputError, match="at least 1"):
        workspace.fit("animals", corpus_file(tmp_path, DOCUMENTS), limit=-1)


def test_a_slice_has_its_own_evidence(workspace, tmp_path):
    documents = [("Dogs bark.", [], {"year": 1})] * 3 + [("A dog sleeps.", [], {"year": 2})] * 3
    workspace.fit("animals", corpus_file(tmp_path, documents))
    (dog,) = workspace.analyze("overused", where="year=2")
    assert [(words.text, words.count) for words in dog.evidence.words] == [("dog", 3)]


def test_a_removed_corpus_leaves_none_of_its_text_behind(workspace, tmp_path):
    workspace.fit("animals", corpus_file(tmp_path, DOCUMENTS))
    assert workspace.search("dog sleeps").results
    assert any((workspace.path / "cache" / "search").iterdir())
    workspace.remove_corpus("documents")
    assert not [*workspace.path.glob("tables/*"), *workspace.path.glob("cache/search/*")]


def test_an_export_says_what_it_leaves_out(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, [("A dog", ["dog", "unicorn"])]))
    (warning,) = workspace.export_annotations("documents/manual", tmp_path / "out.jsonl").warnings
    assert "leaves out 1 annotation " in warning


def test_a_set_is_up_to_date_again_once_the_edit_is_undone(workspace, tmp_path):
    workspace.fit("animals", corpus_file(tmp_path, DOCUMENTS))
    workspace.edit(edits.Block("dog", "dogs"))
    assert "out of date" in "".join(workspace.stats("documents/auto").warnings)
    workspace.undo()
    assert not workspace.stats("documents/auto").warnings


def test_a_single_match_is_no_obstacle_to_advice(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, [("A dog.", [])]))
    assert not workspace.advise("documents").proposals
