"""Advice: what it finds, what it measures, and what it applies."""

import csv
import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import skoscope
from skoscope.errors import InputError
from skoscope.indexing.advice.scoreboard import Scoreboard
from skoscope.model.arrays import Rows
from skoscope.model.edits import AddLabel, Block, Create, Move, RemoveLabel
from skoscope.model.vocabulary import SKOS
from skoscope.service.advice import sample
from tests.support import EX, corpus_file, turtle_of, workspace_of

EXAMPLE = Path(skoscope.__file__).parent / "example"
FILLER = [(f"Nothing {number}", ["other"]) for number in range(60)]


@pytest.fixture
def example():
    with skoscope.Workspace() as workspace:
        workspace.load(EXAMPLE / "thesaurus.ttl")
        workspace.add_corpus(EXAMPLE / "documents.jsonl")
        yield workspace


def advised(folder, parents, documents, **options):
    with workspace_of(turtle_of({"other": [], **parents})) as workspace:
        workspace.add_corpus(corpus_file(folder, documents))
        return workspace.advise("documents", **options)


def summary(advice):
    return [(p.kind, p.wording, p.concept and p.concept.label) for p in advice.proposals]


def about(advice, wording):
    [proposal] = [p for p in advice.proposals if (p.wording or "").lower() == wording]
    return proposal


def f1_at_5(workspace):
    workspace.index("documents")
    return workspace.evaluate("documents/auto", measure="exact").f1_at_5


def test_the_examples_homonym_and_synonym_are_found_each_in_its_list(example):
    advice = example.advise("documents")
    spring, corn = about(advice, "spring"), about(advice, "corn")
    assert (advice.proposals[0], advice.proposals[-1]) == (corn, spring)
    assert (corn.section, spring.section) == ("thesaurus", "indexer")
    assert (spring.concept.label, corn.concept.label) == ("Springs", "Maize")
    assert spring.edits == (Block(spring.concept.uri, "spring", "en"),)
    assert corn.edits == (AddLabel(corn.concept.uri, "Corn", "en"),)
    assert (spring.documents, corn.documents) == (26, 10)
    assert {passage.match.lower() for passage in corn.passages} == {"corn"}
    assert example.revision().entry.number == 1


def test_applying_makes_one_revision_with_the_gain_that_was_stated(example):
    before, concepts = f1_at_5(example), len(example.revision().thesaurus)
    advice = example.advise("documents", apply=True)
    assert advice.saved_as == example.revision().entry.number == 2
    assert len(example.revision().thesaurus) == concepts
    assert advice.applied == sum(p.effect is not None for p in advice.proposals)
    assert (advice.confirmed.before, advice.confirmed.after) == pytest.approx(
        (before, f1_at_5(example))
    )
    assert advice.held_out.documents == 20
    assert advice.held_out.after > advice.held_out.before
    assert not {"spring", "Corn"} & {p.wording for p in example.advise("documents").proposals}


def test_without_subjects_it_advises_unmeasured_and_applies_nothing(example):
    example.add_corpus(EXAMPLE / "documents.jsonl", name="bare", subjects=False)
    advice = example.advise("bare", apply=True)
    assert ("block", "spring", "Springs") in summary(advice)
    assert all(proposal.effect is None for proposal in advice.proposals)
    assert advice.held_out is advice.saved_as is None
    assert "unmeasured" in advice.warnings[0]
    assert example.revision().entry.number == 1


def test_a_hint_means_its_concept_and_an_association_is_none(tmp_path):
    documents = [("asthmatic", ["asthma"])] * 10 + [("asthma", ["asthma"])] * 5
    documents += [("evidence", ["america"])] * 6 + [("evidence", ["other"])] * 4
    advice = advised(tmp_path, {"asthma": [], "america": []}, documents + FILLER, kinds="hint")
    assert summary(advice) == [("hint", "asthmatic", "asthma")]
    effect = advice.proposals[0].effect
    assert (effect.f1_at_5, effect.better, effect.worse) == (pytest.approx(10 / 85), 10, 0)


@pytest.mark.parametrize(("count", "found"), [(3, False), (4, True)])
def test_a_gain_counts_only_where_other_documents_suggested_it(tmp_path, count, found):
    documents = [("asthmatic", ["asthma"])] * count + FILLER
    advice = advised(tmp_path, {"asthma": []}, documents, kinds="hint")
    assert bool(about(advice, "asthmatic").effect) == found


def test_a_concepts_own_name_is_not_blocked_for_being_common(tmp_path):
    parents = {"trade": ["economy"], "economy": [], "tariff": ["economy"], "lead": ["metal"]}
    parents |= {"metal": [], "zinc": ["metal"]}
    documents = [("Trade led to it", ["tariff"])] * 20 + [("zinc", ["zinc"])] * 5
    advice = advised(tmp_path, parents, documents + FILLER, kinds="block")
    assert summary(advice) == [("block", "led", "lead")]


@pytest.mark.parametrize(
    ("language", "label", "text", "wording"),
    [
        ("en", "wells", "It went well", "well"),
        ("de", "Fische", "Das Buch ist spezifische Kunst", "spezifische"),
        ("fi", "juuret", "Se tuli juuri nyt", "juuri"),
        ("fi", "tammet", "Sen julkaisi Tammi, ja kirjat ja lehdet", "Tammi"),
    ],
)
def test_stop_words_adjectives_and_names_are_blocked_without_hierarchy_or_subjects(
    tmp_path, language, label, text, wording
):
    with workspace_of(flat(language, label, "kirjat", "lehdet", "Buch", "Kunst")) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, [(f"{text} {n}", []) for n in range(10)]))
        advice = workspace.advise("documents", kinds="block", language=language)
    assert summary(advice) == [("block", wording, label)]


def flat(language, *labels):
    return "".join(
        f'<{EX}{label}> a <{SKOS}Concept>; <{SKOS}prefLabel> "{label}"@{language} .'
        for label in labels
    )


def test_a_wrong_label_is_to_be_removed_but_applying_only_blocks_it(tmp_path):
    parents = {"lake": ["water"], "water": [], "pond": ["water"], "diabetes": []}
    with workspace_of(turtle_of({"other": [], **parents})) as workspace:
        workspace.edit(AddLabel("lake", "glycogen", "en"))
        documents = [("glycogen and diabetes", ["diabetes"])] * 20 + FILLER
        workspace.add_corpus(corpus_file(tmp_path, documents))
        removal = about(workspace.advise("documents"), "glycogen")
        assert (removal.kind, removal.section) == ("label", "thesaurus")
        assert removal.edits == (RemoveLabel(EX + "lake", "glycogen", "en"),)
        assert workspace.advise("documents", kinds="label", apply=True).saved_as is None
        assert about(workspace.advise("documents", apply=True), "glycogen").kind == "block"
        assert "glycogen" in workspace.revision().thesaurus.labels["text"].to_pylist()
        assert workspace.suggest("glycogen", language="en").results == ()


def test_a_kind_and_a_limit_fill_the_list_with_edits_that_apply_together(example):
    before = len(example.revision().thesaurus)
    advice = example.advise("documents", kinds=["concept", "synonym", "move"], limit=40)
    assert len(advice.proposals) > len(example.advise("documents", limit=40).proposals)
    wordings = [p.wording.lower() for p in advice.proposals if p.wording]
    assert len(set(wordings)) == len(wordings)
    new = [p for p in advice.proposals if p.kind == "concept"]
    assert new[0].edits == (Create(new[0].wording, (new[0].parents[0].uri,), "en"),)
    assert new[0].concept.uri == new[0].parents[0].uri
    example.edit(*(edit for proposal in advice.proposals for edit in proposal.edits))
    assert len(example.revision().thesaurus) == before + len(new)


def test_a_misplaced_concept_is_moved_back(example):
    example.edit(Move("Fishing gear", "Cereals"))
    moves = example.advise("documents", kinds="move", limit=20).proposals
    [move] = [each for each in moves if each.concept.label == "Fishing gear"]
    assert move.description == "Move Fishing gear from Cereals to Sea fishing"


@pytest.mark.parametrize(("short", "rivals", "found"), [("GRH", 0, 1), ("GRH", 2, 0), ("GH", 0, 0)])
def test_only_a_clear_abbreviation_is_found_without_subjects(tmp_path, short, rivals, found):
    label = "growth releasing hormone" if short == "GRH" else "growth hormone"
    documents = [(f"Of {label} ({short}) we know", [])] * 4 + [(f"More {short}", [])]
    documents += [(f"In {label} and the great red house ({short}) now", [])] * rivals
    with workspace_of(flat("en", "other", "x").replace('"x"', f'"{label}"')) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, documents))
        advice = workspace.advise("documents", kinds="synonym")
    assert summary(advice) == [("synonym", short, label)] * found


def test_a_new_concept_gets_its_abbreviation(tmp_path):
    frames = "On {}.", "A note about {} in cows.", "What of {}?", "Sheep and {}.", "{} of pigs."
    documents = [(frame.format("bile salt pool (BSP)"), []) for frame in frames]
    with workspace_of(flat("en", "liver", "kidney")) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, documents))
        new = about(workspace.advise("documents", kinds="concept", limit=5), "bile salt pool")
        workspace.edit(*new.edits)
        labels = workspace.revision().thesaurus.labels.to_pylist()
    owners = {label["text"]: label["concept"] for label in labels}
    assert owners["BSP"] == owners[new.wording]


@pytest.mark.parametrize(("count", "found"), [(4, 0), (8, 1)])
def test_a_part_of_a_label_is_a_hint_only_on_enough_documents(tmp_path, count, found):
    documents = [("bayesian", ["inference"])] * count + FILLER
    turtle = turtle_of({"other": [], "inference": []})
    with workspace_of(turtle.replace('"inference"', '"bayesian inference"')) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, documents))
        assert len(workspace.advise("documents", kinds="hint").proposals) == found


def test_a_block_spares_the_preferred_label(tmp_path):
    parents = {"springs": ["water"], "water": [], "pond": ["water"]}
    documents = [("In spring", ["other"])] * 20 + [("Of springs", ["other"])] * 4
    advice = advised(tmp_path, parents, documents + FILLER, kinds="block")
    assert [edit.text for p in advice.proposals for edit in p.edits] == ["spring"]


def test_advice_with_embeddings(example, embedding_model):
    advice = example.advise("documents", embeddings=embedding_model)
    assert about(advice, "corn").concept.label == "Maize"


@pytest.mark.parametrize("subjects", [[], ["other"]])
@pytest.mark.parametrize("text", ["?", "the"])
def test_texts_with_nothing_to_find(tmp_path, text, subjects):
    assert advised(tmp_path, {}, [(text, subjects)] * 25, language="en").proposals == ()


def test_a_large_corpus_is_sampled(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "MOST_CHARACTERS", 150)
    advice = advised(tmp_path, {"dog": []}, [("hound", ["dog"])] * 50)
    assert advice.documents == 30
    assert "sample of 30 documents" in advice.warnings[0]


@pytest.mark.parametrize("options", [{"limit": 0}, {"kinds": ["merge"]}, {"out": "edits.txt"}])
def test_bad_options_are_refused(example, options):
    with pytest.raises(InputError):
        example.advise("documents", **options)


def test_the_command_writes_edits_that_apply(run):
    run("load", EXAMPLE / "thesaurus.ttl")
    run("corpus", "add", EXAMPLE / "documents.jsonl")
    proposals = run("advise", "documents", "--format", "json").json["proposals"]
    printed = run("advise", "documents", "--out", "all.jsonl").out
    parts = "Changes to the thesaurus", '"Corn" to Maize', "Rules for the indexer", '"spring" for'
    assert sorted(parts, key=printed.index) == list(parts)
    written = list(map(json.loads, Path("all.jsonl").read_text().splitlines()))
    assert written == [edit for proposal in proposals for edit in proposal["edits"]]
    rows = list(csv.DictReader(run("advise", "documents", "--format", "csv").out.splitlines()))
    assert [(r["section"], r["concept.uri"]) for r in rows] == [
        (p["section"], p["concept"]["uri"]) for p in proposals
    ]
    assert run("edit", "apply", "all.jsonl").status == 0
    assert '"Corn"' not in run("advise", "documents").out


@pytest.mark.parametrize("seed", range(5))
def test_the_scoreboard_agrees_with_ranking_anew(seed):
    random = Random(seed)
    subjects = [set(random.sample(range(9), random.randint(1, 4))) for _ in range(6)]
    weights = [{} for _ in subjects]

    def f1(document):
        found = weights[document]
        best = sorted(filter(found.get, found), key=found.get)[-5:]
        return (
            2 * len(subjects[document].intersection(best)) / (len(best) + len(subjects[document]))
        )

    pairs = np.array([(d, c) for d, concepts in enumerate(subjects) for c in concepts])
    board = Scoreboard(Rows.from_pairs(*pairs.T, 6), np.zeros(0, np.int64), np.zeros(0))
    for _ in range(200):
        document, concept = random.randrange(6), random.randrange(9)
        old, new = weights[document].get(concept, 0), random.random() * (random.random() < 0.7)
        before, weights[document][concept] = f1(document), new
        change = np.array([document << 32 | concept]), np.array([new - old])
        assert board.gains(*change)[0] == pytest.approx(f1(document) - before)
        board.add(*change)
