"""Carrying an annotation set into another thesaurus."""

import json

import pytest

from skoscope.errors import ConflictError, InputError
from tests.mapped_thesauri import OURS, THEIRS, mapping_file

ROWS = "dog exact dog", "dog narrow hound", "cat close cat", "poodle broad dog", "saw related tool"


def add_corpus(workspace, folder, name, subjects):
    documents = (
        {"id": f"{name}{n}", "text": f"On {words}, {name} {n}", "language": "en"}
        | {"subjects": [OURS + word for word in words.split()]}
        for n, words in enumerate(subjects)
    )
    (file := folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, documents)))
    workspace.add_corpus(file, thesaurus="ours")


def subjects(workspace, name, documents):
    corpus, options = name.partition("/")[0], {"annotation_set": name, "thesaurus": "theirs"}
    found = (workspace.document(corpus, f"{corpus}{n}", **options) for n in range(documents))
    return [sorted(each.uri.removeprefix(THEIRS) for each in one.annotations) for one in found]


def test_only_equivalents_are_followed_and_the_losses_are_counted(workspace, tmp_path):
    add_corpus(workspace, tmp_path, "c", ["dog poodle", "cat saw", "poodle", "horse poodle", ""])
    file = mapping_file(tmp_path, *ROWS)
    made = workspace.translate_annotations("c/manual", to="theirs", mappings=file)
    assert subjects(workspace, made.name, 5) == [["dog"], ["cat"], [], [], []]
    assert (made.name, made.subjects, made.lost) == ("c/manual-theirs", 7, 5)
    assert made.carried == {"exactMatch": 1, "closeMatch": 1}
    assert made.lost_by_relation == {"broadMatch": 3, "relatedMatch": 1}
    assert (made.documents, made.documents_with_losses, made.documents_emptied) == (4, 4, 2)
    lost = [(each.label, each.documents) for each in made.unmapped]
    assert lost == [("Poodle", 3), ("Horse", 1), ("Saw", 1)]

    with pytest.raises(InputError, match="No subject of c/manual has a mapping"):
        workspace.translate_annotations("c/manual", to="theirs", name="wider")
    workspace.import_mappings(file, thesaurus="theirs")  # stated from the other side
    relations = ["narrowMatch", "broadMatch", "exactMatch"]
    with pytest.raises(ConflictError, match="exists"):
        workspace.translate_annotations("c/manual", to="theirs", relations=relations)
    workspace.translate_annotations("c/manual", to="theirs", relations=relations, replace=True)
    assert subjects(workspace, made.name, 5) == [["dog"], [], ["dog"], ["dog"], []]


def test_documents_that_came_after_the_translation_are_named(workspace, tmp_path):
    add_corpus(workspace, tmp_path, "c", ["dog", "cat"])
    workspace.translate_annotations("c/manual", to="theirs", mappings=mapping_file(tmp_path, *ROWS))
    new = {"id": "new", "text": "A dog", "subjects": [OURS + "dog"]}
    assert "translate c/manual again" in workspace.append_documents([new], corpus="c").summary[-1]
    workspace.index("c", thesaurus="theirs")
    [warning] = workspace.evaluate("c/auto").warnings
    assert "c/manual-theirs does not cover 1 document" in warning


def test_search_does_not_ask_for_a_removed_thesaurus(workspace, tmp_path):
    add_corpus(workspace, tmp_path, "c", ["dog", "cat"])
    workspace.translate_annotations("c/manual", to="theirs", mappings=mapping_file(tmp_path, *ROWS))
    workspace.remove_thesaurus("theirs", confirm=True)
    assert workspace.search("dog").annotation_sets == ("c/manual",)


@pytest.mark.slow
def test_a_model_is_trained_and_evaluated_with_translated_subjects(workspace, tmp_path):
    workspace.import_mappings(mapping_file(tmp_path, *ROWS), thesaurus="ours")
    for name, copies in ("old", 15), ("new", 2):
        add_corpus(workspace, tmp_path, name, ["dog", "cat"] * copies)
        workspace.translate_annotations(f"{name}/manual", to="theirs")
    assert workspace.train("old", name="m", thesaurus="theirs").documents == 30
    workspace.index("new", model="m", name="found", thesaurus="theirs")
    assert workspace.evaluate("new/found", top=1, measure="exact").precision == 1

    workspace.index("old", model="m", name="found", thesaurus="theirs")
    back = workspace.translate_annotations("old/found", to="ours")
    with pytest.raises(InputError, match="trained on every document"):
        workspace.evaluate(back.name, thesaurus="ours")
