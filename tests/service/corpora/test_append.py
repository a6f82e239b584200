"""A corpus that grows, against one that is made whole from the same documents."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope.errors import ConflictError, InputError, NotFoundError, ReplacedError
from skoscope.service.corpora import append
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.storage import tables
from skoscope.storage.catalogue import Catalogue
from tests.support import ANIMALS, EX, turtle_of, workspace_of

NAMES = list(ANIMALS)


def document(name, text, *subjects, **metadata):
    return {"id": name, "text": text, "subjects": [EX + each for each in subjects], **metadata}


START = [
    document("a", "the dog and the cat", "dog"),
    document("b", "a whale is a mammal", "whale"),
    document("c", "the parrot", "parrot", "bird"),
]


@pytest.fixture
def grown(workspace):
    workspace.add_corpus(START, name="c", language="en")
    workspace.index("c")
    return workspace


def rows(workspace, name, columns=None):
    """Batch by batch, as they are stored."""
    corpus, _, own = name.partition("/")
    catalogue = workspace.catalogue
    file = (catalogue.sets(corpus)[own] if own else catalogue.corpora()[corpus]).file
    columns = columns or catalogue.numbered(file).schema.names
    return [batch.to_pylist() for batch in catalogue.batches(file, columns)]


def labels(workspace, name, own="auto"):
    return {each.label for each in workspace.document("c", name, annotation_set=own).annotations}


def files(workspace):
    return sorted(path.name for path in (workspace.path / "tables").iterdir())


@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_changes_gives_the_corpus_and_sets_that_are_made_whole(
    workspace, monkeypatch, seed
):
    monkeypatch.setattr(tables, "_BATCH_DOCUMENTS", 4)
    monkeypatch.setattr(tables, "_BATCH_CHARACTERS", 70)
    chance, serial = random.Random(seed), iter(range(10**6))

    def new(name):
        text = " and ".join([*chance.sample(NAMES, chance.randint(0, 3)), f"x{next(serial)}"])
        return document(name, text, *chance.sample(NAMES, chance.randint(1, 2)))

    held = {f"d{n}": new(f"d{n}") for n in range(9)}
    workspace.add_corpus(list(held.values()), name="c", language="en")
    workspace.index("c")
    imported = {name: chance.choice(NAMES) for name in held}
    workspace.add_annotations([(n, EX + s) for n, s in imported.items()], name="c/other")
    pending = set()
    for step in range(5):
        if chance.random() < 0.3:
            gone = chance.sample(sorted(held), chance.randint(1, len(held) // 2))
            assert workspace.remove_documents("c", gone).removed == len(gone)
            held = {name: each for name, each in held.items() if name not in gone}
            imported = {name: each for name, each in imported.items() if name in held}
            pending &= held.keys()
        else:
            names = chance.sample([f"d{n}" for n in range(20)], chance.randint(1, 7))
            batch = [new(name) for name in names]
            workspace.append_documents(batch, corpus="c", replace=True)
            held |= {each["id"]: each for each in batch}
            imported = {name: each for name, each in imported.items() if name not in names}
            pending |= {*names}
        workspace.add_corpus(list(held.values()), name=(whole := f"w{step}"), language="en")
        workspace.index(whole)
        assert rows(workspace, "c") == rows(workspace, whole)
        other = [row["subjects"] for batch in rows(workspace, "c/other") for row in batch]
        assert other == [[EX + imported[name]] if name in imported else [] for name in held]
        if step % 2 == 0:
            assert workspace.index("c").documents_refreshed == len(pending)
            assert rows(workspace, "c/auto") == rows(workspace, f"{whole}/auto")
            pending.clear()


def test_documents_that_a_set_does_not_cover_change_none_of_its_figures(grown, tmp_path):
    def figures():
        scores, fit = grown.evaluate("c/auto"), grown.fit_of("c/auto")
        grown.export_annotations("c/auto", tmp_path / "set.jsonl")
        return (
            (scores.documents, scores.f1, scores.left_out),
            (fit.documents, fit.coverage, fit.evaluation.exact.recall, fit.suitability),
            grown.fingerprints("c/auto").matrix.toarray().tolist(),
            [each.weight for each in grown.document("c", "a").annotations],
            (tmp_path / "set.jsonl").read_text(),
        )

    before = figures()
    result = grown.append_documents([document("d", "a bird", "bird")], corpus="c")
    assert result.summary[-1] == "To give 1 document concepts in c/auto, run: index c --language en"
    assert figures() == before
    assert grown.evaluate("c/auto").not_covered == 1
    assert "does not cover 1 document" in grown.evaluate("c/auto").warnings[0]
    assert not grown.document("c", "d").covered


def test_a_replaced_document_loses_its_old_concepts_and_search_follows(grown):
    def found(query):
        return {hit.document_id for hit in grown.search(query, match="cosine").results}

    assert found("whale") == {"b"}
    grown.append_documents([document("b", "only a parrot", "parrot")], corpus="c", replace=True)
    assert labels(grown, "b") == set() == found("whale")
    assert grown.index("c").documents_refreshed == 1
    assert found("parrot") == {"b", "c"}


def test_new_subjects_alone_leave_the_indexing_as_it_is(grown):
    grown.append_documents([START[0] | {"subjects": [EX + "cat"]}], corpus="c", replace=True)
    assert (labels(grown, "a", "manual"), labels(grown, "a")) == ({"cat"}, {"cat", "dog"})
    assert grown.index("c").documents_refreshed == 0


def test_other_settings_index_all_and_an_edit_the_affected_and_the_new(grown):
    grown.append_documents([document("d", "a bird")], corpus="c")
    grown.edit(skoscope.edits.Block("whale", "whale"))
    assert grown.index("c").documents_refreshed == 2
    assert (labels(grown, "b"), labels(grown, "d")) == ({"mammal"}, {"bird"})
    assert grown.index("c", limit=1).documents_refreshed is None


@pytest.mark.parametrize("place", [slice(4, 60), slice(-40, None)], ids=["rows", "footer"])
def test_indexing_repairs_a_damaged_set(grown, place):
    before = rows(grown, "c/auto")
    path = grown.path / "tables" / grown.catalogue.sets("c")["auto"].file
    content = bytearray(path.read_bytes())
    content[place] = bytes(len(content[place]))
    path.write_bytes(content)
    grown.index("c")
    assert rows(grown, "c/auto") == before


@pytest.mark.slow
def test_a_model_indexes_only_the_new_documents_and_gives_what_it_gives_for_all():
    new = [document("doc-003", "Apples and rye in spring"), document("n", "Irrigation of barley")]
    with skoscope.Workspace() as workspace:
        corpus = workspace.demo().corpus
        workspace.train(corpus, name="m")
        workspace.index(corpus, model="m", name="grown")
        workspace.append_documents(new, corpus=corpus, replace=True)
        assert workspace.index(corpus, model="m", name="grown").documents_refreshed == 2
        workspace.index(corpus, model="m", name="whole")
        [grown], [whole] = (rows(workspace, f"{corpus}/{name}") for name in ("grown", "whole"))
    for ours, theirs in zip(grown, whole, strict=True):
        assert ours == theirs | {"scores": pytest.approx(theirs["scores"], abs=1e-5)}


def test_a_taken_id_is_refused_and_the_same_document_changes_nothing(grown):
    before = files(grown)
    with pytest.raises(ConflictError, match="other documents under 1 id of these: a"):
        grown.append_documents([document("d", "new"), document("a", "other")], corpus="c")
    with pytest.raises(ConflictError, match="repeat 1 id: d"):
        grown.append_documents([document("d", "one"), document("d", "two")], corpus="c")
    assert grown.append_documents(START, corpus="c").unchanged == 3
    assert grown.append_documents([document("d", "new")], corpus="c", dry_run=True).added == 1
    assert files(grown) == before


def test_documents_without_ids_get_new_numbers_and_are_added_once(workspace):
    workspace.add_corpus(["a dog", "a cat"], name="c")
    workspace.remove_documents("c", "2")
    result = workspace.append_documents(["a whale", "a bird"], corpus="c", replace=True)
    assert "numbers 3 to 4" in result.warnings[0]
    assert workspace.append_documents(["a whale", "a bird"], corpus="c").added == 0
    assert [(row["id"], row["text"]) for row in rows(workspace, "c")[0]] == [
        ("1", "a dog"),
        ("3", "a whale"),
        ("4", "a bird"),
    ]


def test_without_subjects_a_replaced_document_keeps_its_own(grown):
    new = [document("a", "a new text")]
    tried = grown.append_documents(new, corpus="c", replace=True, dry_run=True)
    assert "no manual subjects for 1 document" in tried.warnings[0]
    grown.append_documents(new, corpus="c", replace=True, subjects=False)
    assert labels(grown, "a", "manual") == {"dog"}


def test_a_record_marked_as_deleted_is_removed_only_with_replace(grown, write):
    file = write(
        "update.xml",
        '<record><leader>00000dam a2200000 a 4500</leader><controlfield tag="001">b</controlfield>'
        '<controlfield tag="003">XX-1</controlfield></record>',
    )
    assert "mark as deleted: b" in grown.append_documents(file, corpus="c").warnings[0]
    assert grown.append_documents(file, corpus="c", replace=True).documents == 2
    assert labels(grown, "c") == {"parrot"}


def test_removing_is_whole_or_not_at_all(grown):
    with pytest.raises(NotFoundError, match="no document with the id z"):
        grown.remove_documents("c", ["a", "z"])
    with pytest.raises(ConflictError, match="without documents"):
        grown.remove_documents("c", ["a", "b", "c"])
    assert grown.corpora()[0].documents == 3


def test_a_failure_before_the_commit_leaves_no_trace(grown, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    before = files(grown)
    monkeypatch.setattr(Catalogue, "replace_corpus", fail)
    with pytest.raises(KeyboardInterrupt):
        grown.remove_documents("c", "a")
    assert (files(grown), labels(grown, "a")) == (before, {"cat", "dog"})


def test_a_set_that_is_made_during_a_change_moves_with_the_documents(grown, monkeypatch):
    def after_an_indexer(*arguments):
        monkeypatch.undo()
        grown.index("c", name="late")
        Catalogue.replace_corpus(*arguments)

    monkeypatch.setattr(Catalogue, "replace_corpus", after_an_indexer)
    grown.remove_documents("c", "a")
    assert labels(grown, "c", "late") == {"parrot"}


def test_an_indexer_or_reader_of_the_earlier_documents_is_stopped(grown, monkeypatch):
    monkeypatch.setattr(append, "being_indexed", lambda *_: False)  # it began just after the look
    earlier = grown.catalogue.corpora()["c"]

    def remove_once(step, *_):
        if step == "Writing the set":
            grown.progress = lambda *_: None
            grown.remove_documents("c", "a")

    grown.progress = remove_once
    with pytest.raises(skoscope.SkoscopeError):
        grown.index("c", name="late")
    assert grown.corpora()[0].sets == ("manual", "auto")
    with pytest.raises(ReplacedError):
        AnnotationSet(earlier, grown.catalogue.sets("c")["auto"])


def test_a_change_waits_for_the_indexer_whose_work_is_kept(grown):
    waiting, changes = threading.Event(), []

    def append_meanwhile(step, *_):
        if step.startswith("Waiting"):
            waiting.set()
        elif step == "Writing the set" and not changes:
            changes.append(pool.submit(grown.append_documents, ["a cat"], corpus="c"))
            changes[0].add_done_callback(lambda _: waiting.set())
            assert waiting.wait(60)

    grown.progress = append_meanwhile
    with ThreadPoolExecutor(1) as pool:
        grown.index("c", name="late")
    assert changes[0].result().documents == 4
    assert grown.index("c", name="late").documents_refreshed == 1


def test_changes_at_the_same_time_are_all_kept(grown):
    def add(number):
        grown.append_documents([document(f"n{number}", "a cat")], corpus="c")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add, range(6)))
    assert grown.index("c").documents_refreshed == 6


def test_a_fit_that_fails_does_not_keep_the_corpus_that_it_added(write):
    file = write("books.csv", "shelf,story\nx,the dog and the cat\ny,a whale\n")
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        with pytest.raises(InputError, match="too few"):
            workspace.fit("thesaurus", file, text_columns="shelf", language="en")
        workspace.fit("thesaurus", file, text_columns="story", language="en")
        assert [each.name for each in workspace.corpora()] == ["books"]
