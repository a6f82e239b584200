"""Storing decisions, and the set that they form."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope import Decisions, edits
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.storage import tables
from tests.service.corrections.conftest import ANIMALS, TEXTS
from tests.support import EX


def labels(concepts):
    return [concept.label for concept in concepts]


def exported(ws, name="new/corrected"):
    if name not in [each.name for each in ws.annotation_sets()]:
        return {}
    (file := ws.path.parent / "set.jsonl").unlink(missing_ok=True)
    ws.export_annotations(name, file)
    lines = map(json.loads, file.read_text().splitlines())
    return {line["document_id"]: [r["label"] for r in line["results"]] for line in lines}


def waiting(ws, **options):
    return [each.document_id for each in ws.correction_queue("new", **options).items]


def test_decisions_join_up_and_leave_the_manual_subjects_alone(ws):
    manual = exported(ws, "old/manual")
    ws.correct("old", "d0", reject="Dog", add="Owl")
    saved = ws.correct("old", "d0", accept=["Cat"], author="b")
    assert [labels(c) for c in (saved.accepted, saved.added, saved.rejected)] == [
        ["Cat"],
        ["Owl"],
        ["Dog"],
    ]
    assert [each.author for each in ws.corrections("old", history=True)] == ["b", "a"]
    assert ws.corrections("old") == [saved]
    assert exported(ws, "old/corrected") == {"d0": ["Cat", "Owl"]}
    assert exported(ws, "old/manual") == manual
    assert ws.stats("old") == ws.stats("old/manual")


def test_nobody_overwrites_a_correction_that_they_have_not_seen(ws):
    seen = ws.document_to_correct("new", "d0").version
    theirs = ws.correct("new", "d0", accept="Dog", based_on=seen, author="b")
    with pytest.raises(ConflictError, match='b has corrected "d0" meanwhile'):
        ws.correct("new", "d0", accept="Cat", based_on=seen)
    with pytest.raises(ConflictError, match="last corrected by b"):
        ws.undo_correction("new", "d0")
    joined = ws.correct("new", "d0", add="Owl")
    with pytest.raises(ConflictError, match='"Dog" was accepted for "d0" by b'):
        ws.correct("new", "d0", reject="Dog")
    ws.correct("new", "d0", reject="Dog", based_on=joined.version)
    assert exported(ws) == {"d0": []}
    ws.undo_correction("new", "d0")
    assert ws.undo_correction("new", "d0").accepted == theirs.accepted
    with pytest.raises(ConflictError, match="last corrected by b"):
        ws.undo_correction("new", "d0")


def test_of_those_who_save_at_once_one_wins_each_document(ws):
    versions = {id: ws.document_to_correct("new", id).version for id in ("d0", "d1")}

    def save(number):
        id = f"d{number % 2}"
        with skoscope.Workspace(ws.path) as own:
            try:
                return own.correct("new", id, add=EX + ANIMALS[number], based_on=versions[id])
            except ConflictError:
                return None

    with ThreadPoolExecutor(6) as pool:
        saved = [each for each in pool.map(save, range(6)) if each]
    assert len(saved) == 2
    assert exported(ws) == {each.document_id: labels(each.added) for each in saved}


@pytest.mark.parametrize(
    ("decisions", "error", "cause"),
    [
        (Decisions("d9", add="Owl"), NotFoundError, 'no document with the id "d9"'),
        (Decisions("d1", add="Unicorn"), NotFoundError, "Unicorn"),
        (Decisions("d1", add="Owl", reject=EX + "owl"), InputError, "both"),
        (Decisions("d1"), InputError, "Nothing is decided"),
    ],
)
def test_a_batch_with_a_fault_saves_nothing(ws, decisions, error, cause):
    with pytest.raises(error, match=cause):
        ws.correct_many("new", [Decisions("d0", accept="Dog"), decisions])
    assert ws.corrections("new", history=True) == []


def test_a_replaced_text_waits_first_with_its_earlier_decisions(ws):
    ws.correct_many("new", [Decisions("d0", add="Dog"), Decisions("d2", add="Bee")])
    seen = ws.document_to_correct("new", "d2").version
    new = [{"id": "d2", "text": "Another hive"}, {"id": "d4", "text": "More"}]
    assert (
        "1 corrected document" in ws.append_documents(new, corpus="new", replace=True).warnings[0]
    )
    assert exported(ws) == {"d0": ["Dog"]}
    assert waiting(ws, order="corpus") == ["d2", "d1", "d3", "d4"]
    with pytest.raises(ConflictError, match="text"):
        ws.correct("new", "d2", add="Bee", based_on=seen)
    shown = ws.document_to_correct("new", "d2")
    assert (labels(shown.correction.added), shown.correction.in_use) == (["Bee"], False)
    ws.correct("new", "d2", add=shown.correction.added, based_on=shown.version)
    ws.remove_documents("new", "d0")
    assert exported(ws) == {"d2": ["Bee"]}
    assert [each.in_use for each in ws.corrections("new")] == [True, False]


def test_corrections_outlast_their_corpus_and_come_with_a_backup(ws, tmp_path):
    ws.correct_many("new", [Decisions("d0", add="Dog"), Decisions("d1", add="Owl")])
    ws.remove_corpus("new")
    ws.backup(tmp_path / "copy")
    with skoscope.Workspace(tmp_path / "copy") as copy:
        copy.add_corpus([{"id": "d1", "text": TEXTS[1]}, {"id": "d0", "text": "Other"}], name="new")
        assert copy.restore_corrections("new").documents == 1
        assert exported(copy) == {"d1": ["Owl"]}


def test_a_subject_follows_a_merge_and_a_deprecated_one_can_be_saved_again(ws):
    ws.correct_many("new", [Decisions("d0", add=["Cat", "Bee"]), Decisions("d1", reject="Cat")])
    ws.edit(edits.Merge("Cat", "Mammal"))
    ws.edit(edits.Deprecate("Bee"))
    rejection, shown = ws.corrections("new")
    assert labels(shown.added) == ["Mammal", "Bee (deprecated)"]
    assert labels(rejection.rejected) == ["Cat (deprecated)"]
    ws.correct("new", "d0", add=shown.added, accept="Dog", based_on=shown.version)
    assert exported(ws) == {"d0": ["Dog", "Mammal"], "d1": []}


def test_no_other_set_replaces_the_corrected_one_or_is_replaced_by_it(ws):
    ws.index("new", name="corrected")
    ws.correct("new", "d1", add="Owl")
    assert ws.correction_queue("new").annotation_set == "new/corrected-2"
    results = [{"document_id": "d0", "uri": EX + "cat"}]
    with pytest.raises(ConflictError, match="chosen by cataloguers"):
        ws.add_annotations(results, name="new/corrected-2", replace=True)


def test_the_queue_has_the_least_sure_first_and_what_others_have_open_last(ws):
    assert "run: index new" in ws.correction_queue("new").warnings[0]
    ws.index("new")
    ws.append_documents([{"id": "d4", "text": "Not indexed"}], corpus="new")
    items = ws.correction_queue("new").items
    assert {each.document_id for each in items[:2]} == {"d1", "d2"}  # no label is in them
    assert 1 == items[1].uncertainty > items[2].uncertainty >= items[3].uncertainty
    assert (items[4].document_id, items[4].uncertainty) == ("d4", None)
    first, *others = waiting(ws)
    ws.document_to_correct("new", first, author="b")
    assert (waiting(ws), waiting(ws, author="b")) == ([*others, first], [first, *others])


def test_the_set_is_what_remains_after_any_saves_undos_and_changes_of_the_corpus(ws, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_DOCUMENTS", 3)
    chance, stacks = random.Random(1), {f"d{n}": [] for n in range(4)}
    for step in range(50):
        id, action = chance.choice(list(stacks)), chance.random()
        if action < 0.5:
            subjects = [name.title() for name in chance.sample(ANIMALS, chance.randrange(3))]
            ws.correct("new", id, add=subjects, based_on=ws.document_to_correct("new", id).version)
            stacks[id].append(subjects)
        elif action < 0.75 and stacks[id]:
            ws.undo_correction("new", id)
            stacks[id].pop()
        elif action > 0.92 and len(stacks) > 1:
            ws.remove_documents("new", id)
            del stacks[id]
        else:
            ws.append_documents([{"id": f"n{step}", "text": f"Note {step}"}], corpus="new")
            stacks[f"n{step}"] = []
        assert exported(ws) == {id: stack[-1] for id, stack in stacks.items() if stack}
    assert waiting(ws, order="corpus", limit=99) == [id for id in stacks if not stacks[id]]
