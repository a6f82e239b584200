import pytest

from skoscope.errors import InputError, LimitError, NotFoundError
from skoscope.model.edits import AddLabel, Block, Exclude, Move, SetNote
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of

DOCUMENTS = [
    ("The hound barks at a cat.", ["dog", "cat"]),
    ("Two hounds sleep.", ["whale"]),
    ("A parrot talks.", ["parrot"]),
    ("Hounds again.", []),
]
HOUND = AddLabel("dog", "hound")


@pytest.fixture
def workspace(tmp_path):
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="c", language="en")
        yield workspace


def test_a_new_label_is_measured_and_nothing_is_saved(workspace):
    effect = workspace.preview(HOUND, corpus="c")
    assert (effect.documents_reindexed, effect.gained, effect.lost) == (3, 3, 0)
    assert (effect.precision.before, effect.precision.after) == (1, 3 / 4)
    assert (effect.recall.before, effect.recall.change) == (2 / 4, 1 / 4)
    assert (effect.coverage.before, effect.coverage.after) == (2 / 8, 3 / 8)
    assert effect.documents_without_concept.change == -2
    assert [(c.uri, c.gained, c.gained_manual) for c in effect.concepts] == [(EX + "dog", 3, 1)]
    assert [(d.gained[0].passage.match, d.gained[0].manual) for d in effect.changes] == [
        ("hound", True),
        ("hounds", False),
        ("Hounds", None),
    ]
    assert workspace.entry().number == 1
    assert workspace.corpora()[0].sets == ("manual",)


def test_the_limit_shortens_the_list_alone(workspace):
    effect = workspace.preview(HOUND, corpus="c", limit=1)
    assert (len(effect.changes), effect.documents_changed) == (1, 3)


def test_a_lost_concept_has_its_passage(workspace):
    (document,) = workspace.preview(Block("cat", "cat"), corpus="c").changes
    assert (document.gained, document.lost[0].passage.before) == ((), "The hound barks at a ")


def test_an_edit_may_leave_no_annotation(workspace):
    effect = workspace.preview(Exclude("cat"), Exclude("parrot"), corpus="c")
    assert (effect.suitability, effect.precision.after, effect.coverage.after) == (None, 0, 0)


def test_without_manual_subjects_it_says_what_is_unmeasured(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="bare", subjects=False)
    effect = workspace.preview(HOUND, corpus="bare")
    assert (effect.gained, effect.precision, effect.f1_at_5) == (3, None, None)
    assert "precision, recall and F1@5 is unmeasured" in effect.warnings[0]


def test_mistakes_are_named(workspace, monkeypatch):
    with pytest.raises(NotFoundError, match="No corpus"):
        workspace.preview(HOUND, corpus="other")
    with pytest.raises(InputError, match='no labels in the language "fi"'):
        workspace.preview(HOUND, corpus="c", language="fi")
    monkeypatch.setattr("skoscope.service.indexing.affected_documents.MAX_BATCHES", 0)
    with pytest.raises(LimitError, match="Add a sample"):
        workspace.preview(HOUND, corpus="c")


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("zorblat", "A zor-\nblat."),
        ("income tax", "An in-\ncome-\ntax."),
        ("catparrot food", "A cat-\nparrot."),
        ("hypertension", "He is hypertensive."),
        ("Germany", "A German one."),
        ("unemployment rate", "The rates of unemployment."),
    ],
)
def test_a_document_is_reached_without_having_the_label(workspace, tmp_path, label, text):
    file = corpus_file(tmp_path, [(text, []), ("Nothing.", [])])
    workspace.add_corpus(file, name="d", language="en")
    workspace.index("d")
    before = [a.uri for a in workspace.document("d", "d0").annotations]
    workspace.edit(AddLabel("dog", label))
    assert workspace.index("d").documents_refreshed == 1
    assert [a.uri for a in workspace.document("d", "d0").annotations] != before


def test_a_stale_set_says_so_once_until_it_is_refreshed(workspace):
    workspace.index("c", name="top", limit=2)
    assert not workspace.annotation_sets("c")[1].out_of_date
    workspace.edit(HOUND)
    remedy = "index c --name top --language en --limit 2"
    assert [each.refresh_with for each in workspace.annotation_sets("c")] == [None, remedy]
    for result in (
        workspace.evaluate("c/top", reference="top"),
        workspace.evaluate_against("c/top", "top"),
        workspace.analysis("frequency", annotation_set="c/top"),
    ):
        assert sum(warning.endswith(remedy) for warning in result.warnings) == 1
    assert workspace.index("c", name="top", limit=2).documents_refreshed == 3
    assert workspace.evaluate("c/top").warnings == ()


def test_what_is_refreshed(workspace):
    workspace.index("c")
    workspace.edit(SetNote("cat", "It purrs."))
    assert workspace.index("c").documents_refreshed == 0
    workspace.edit(Move("parrot", "whale"))
    assert workspace.index("c").documents_refreshed == 1
    workspace.edit(HOUND)
    assert workspace.index("c", limit=1).documents_refreshed is None


def test_from_the_command_line(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    run("corpus", "add", corpus_file(tmp_path, DOCUMENTS), "--name", "c")
    run("index", "c")
    out = run("edit", "add-label", "dog", "hound", "--preview", "c").out
    assert "3 gained, 0 lost" in out
    assert "The [hound] barks at a cat." in out
    run("edit", "add-label", "dog", "hound")
    assert "index c" in run("annotations", "list").out
    assert run("evaluate", "c/auto").err.count("Refresh it with: index c\n") == 1
    assert run("index", "c", "--format", "json").json["documents_refreshed"] == 3
