import json

import numpy as np
import pytest

from skoscope.errors import ConflictError, InputError
from skoscope.service.corpora.annotations import find_set
from skoscope.service.indexing.evidence import gather_evidence
from tests.support import EX, turtle_file, turtle_of


def found(workspace, document_id, **options):
    annotations = workspace.document("c", document_id, **options).annotations
    return {a.uri.removeprefix(EX): [match.text for match in a.matches] for a in annotations}


def test_each_document_is_read_in_its_own_language(workspace, add):
    add(
        ("Die Hunde und der cat", {"language": "ger"}),
        ("Le dog", {"language": "fr-CA"}),
        "It is the dog that chased all of the cats, and not a Katze",
        ("whales", {"language": "English"}),
        ("the parrot", {"language": "und"}),
    )
    result = workspace.index("c")
    assert (result.language, result.languages) == ("en", {"en": 3, "de": 1, "fr": 1})
    assert (result.documents, result.documents_unread, result.annotations) == (5, 1, 5)
    [warning] = result.warnings
    assert "1 document " in warning
    assert "fr (1)" in warning
    assert [found(workspace, f"d{n}") for n in range(5)] == [
        {"dog": ["Hunde"]},
        {},
        {"dog": ["dog"], "cat": ["cats"]},
        {"whale": ["whales"]},
        {"parrot": ["parrot"]},
    ]


def test_a_given_language_overrides_the_metadata(workspace, add):
    add(("dog Katze", {"language": "de"}))
    assert workspace.index("c", language="en-GB").languages == {"en": 1}
    assert found(workspace, "d0") == {"dog": ["dog"]}


@pytest.mark.parametrize("language", [None, "fr", "Klingon", "?"])
def test_nothing_is_stored_if_no_document_can_be_read(workspace, add, language):
    add(("chien", {"language": "fr"}))
    with pytest.raises(InputError, match=r"no labels in the language .* to en or de"):
        workspace.index("c", language=language)
    assert not workspace.catalogue.sets("c")
    assert len(list(workspace.path.glob("tables/*"))) == 1
    assert not list(workspace.path.glob("unfinished/*"))


def test_one_set_holds_several_thesauri_and_a_shared_concept_once(workspace, add, tmp_path, stored):
    add("Oak trees hide the dog from a cat", "nothing", ("Katze", {"language": "de"}))
    workspace.load(turtle_file(tmp_path, turtle_of({"oak": [], "cat": []})), name="plants")
    result = workspace.index("c", thesaurus=["plants", "animals"])
    [rows] = stored()
    assert [row["subjects"] for row in rows] == [
        [EX + "oak", EX + "dog", EX + "cat"],
        [],
        [EX + "cat"],
    ]
    assert rows[0]["starts"] == [[0], [19], [30]]
    assert (result.documents_unread, len(result.warnings)) == (0, 1)
    assert found(workspace, "d0", thesaurus="plants") == {"oak": ["Oak"], "cat": ["cat"]}
    assert workspace.catalogue.sets("c")["auto"].details["thesauri"] == [
        {"name": name, "revision": 1, "token": workspace.entry(name).token}
        for name in ("animals", "plants")
    ]


def test_a_deprecated_concept_is_read_as_its_replacement(workspace, add, tmp_path):
    add("a dog")
    workspace.index("c")
    retired = ":dog a skos:Concept ; owl:deprecated true ; dct:isReplacedBy :hound ."
    workspace.load(
        turtle_file(tmp_path, turtle_of({"hound": []}) + retired), name="animals", replace=True
    )
    assert found(workspace, "d0") == {"hound": ["dog"]}


def test_another_tools_results_are_not_replaced(workspace, add, tmp_path):
    add("a dog")
    file = tmp_path / "other.jsonl"
    file.write_text(json.dumps({"document_id": "d0", "results": [{"uri": EX + "cat", "score": 1}]}))
    workspace.add_annotations(file, name="c/auto")
    with pytest.raises(ConflictError, match="annotations remove c/auto"):
        workspace.index("c")
    assert found(workspace, "d0") == {"cat": []}


def test_limit_and_threshold_cut_each_ranking(workspace, add, stored):
    add("whale whale whale whale, and far later on a dog and a cat", "")
    workspace.index("c")
    workspace.index("c", name="two", limit=2)
    scores = stored()[0][0]["scores"]
    workspace.index("c", name="sure", threshold=(scores[0] + scores[1]) / 2)
    assert [len(stored(name)[0][0]["subjects"]) for name in ("auto", "two", "sure")] == [3, 2, 1]


def test_homonyms_are_all_kept_without_disambiguation(workspace, add, tmp_path):
    parents = {"machine": [], "truck": ["machine"], "animal": [], "heron": ["animal"]}
    cranes = """:wader a skos:Concept ; skos:prefLabel "crane"@en ; skos:broader :animal .
        :hoist a skos:Concept ; skos:prefLabel "crane"@en ; skos:broader :machine ."""
    workspace.load(turtle_file(tmp_path, turtle_of(parents) + cranes), name="animals", replace=True)
    add("An animal like the heron is the crane")
    workspace.index("c")
    assert "hoist" not in found(workspace, "d0")
    workspace.index("c", disambiguate=False)
    assert {"wader", "hoist"} <= set(found(workspace, "d0"))
    assert workspace.catalogue.sets("c")["auto"].details["options"]["disambiguate"] is False


def test_a_model_brings_its_thesaurus_and_its_language(workspace, add, model, tmp_path):
    add("barks", ("purrs", {"language": "de"}), "", "The cat purrs")
    workspace.load(turtle_file(tmp_path, turtle_of({"oak": []})), name="plants")
    result = workspace.index("c", model="m", limit=1)
    annotations = [found(workspace, f"d{n}") for n in range(4)]
    assert annotations == [{"dog": []}, {}, {}, {"cat": ["cat"]}]
    assert (result.documents_unread, result.documents_without_concept) == (1, 2)
    assert workspace.catalogue.sets("c")["auto"].details["model"]["name"] == "m"
    assert workspace.suggest("purrs", model="m").results[0].label == "cat"
    with pytest.raises(InputError, match='reads "en", not "de"'):
        workspace.suggest("Katze", model="m", language="de")


def test_evidence_comes_from_the_flagged_documents_alone(workspace, batches):
    workspace.index("c")
    revision, flagged = workspace.revision(), np.arange(120) == 44  # a dog and a pet
    dog, cat = revision.names.find("dog"), revision.names.find("cat")
    evidence = gather_evidence(
        workspace, revision, find_set(workspace, "c"), np.array([dog, cat]), documents=flagged
    )
    assert list(evidence) == [dog]
    assert (evidence[dog].words[0].count, evidence[dog].passages[0].document_id) == (1, "d44")


def test_progress_counts_every_document(workspace, batches):
    steps = []
    workspace.progress = lambda *step: steps.append(step)
    workspace.index("c")
    assert [s[1:] for s in steps if s[0] == "Indexing"] == [(n, 120) for n in range(0, 121, 10)]
