"""Advice: what it finds, what it measures, and what it applies."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import skoscope
from skoscope.errors import InputError
from skoscope.indexing.advice.scoreboard import Scoreboard
from skoscope.model.arrays import Rows
from skoscope.model.edits import AddLabel, Block, Create, Merge, Split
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
    return [(p.kind, p.wording, p.concept.label) for p in advice.proposals]


def f1_at_5(workspace):
    workspace.index("documents")
    return workspace.evaluate("documents/auto", measure="exact").f1_at_5


def test_the_examples_three_faults_are_found(example):
    advice = example.advise("documents")
    assert summary(advice)[:2] == [("block", "spring", "Springs"), ("synonym", "corn", "Maize")]
    assert ("branch", None, "Fisheries") in summary(advice)
    spring, corn = advice.proposals[:2]
    assert spring.edits == (Block(spring.concept.uri, "spring", "en"),)
    assert corn.edits == (AddLabel(corn.concept.uri, "corn", "en"),)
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
    assert not {"spring", "corn"} & {p.wording for p in example.advise("documents").proposals}


def test_without_subjects_it_advises_unmeasured_and_applies_nothing(example):
    example.add_corpus(EXAMPLE / "documents.jsonl", name="bare", subjects=False)
    advice = example.advise("bare", apply=True)
    assert summary(advice)[0][::2] == ("block", "Springs")
    assert all(proposal.effect is None for proposal in advice.proposals)
    assert advice.held_out is advice.saved_as is None
    assert "unmeasured" in advice.warnings[0]
    assert example.revision().entry.number == 1


def test_an_association_is_a_hint_and_a_synonym_a_label(tmp_path):
    documents = [("Britain", ["kingdom"])] * 10 + [("patients", ["female"])] * 10
    documents += [("patients", ["other"])] * 10 + [("female", ["female"])] * 10
    advice = advised(tmp_path, {"kingdom": [], "female": []}, documents + FILLER)
    assert {("synonym", "Britain", "kingdom"), ("hint", "patients", "female")} <= {*summary(advice)}
    britain = next(p for p in advice.proposals if p.wording == "Britain")
    assert britain.effect.f1_at_5 == pytest.approx(10 / 100)
    assert (britain.effect.better, britain.effect.worse) == (10, 0)


@pytest.mark.parametrize(("count", "found"), [(3, False), (4, True)])
def test_a_gain_counts_only_where_other_documents_suggested_it(tmp_path, count, found):
    advice = advised(tmp_path, {"dog": []}, [("hound", ["dog"])] * count + FILLER)
    assert any(p.wording == "hound" and p.effect for p in advice.proposals) == found


def test_concepts_to_create_split_and_merge(tmp_path):
    parents = {"tax": [], "tithe": ["tax"], "bank": [], **{f"c{n}": [] for n in "abcdefghij"}}
    texts = ["A carbon tax", "The wealth tax", "The bailout of a bank"] * 8 + ["So"] * 60
    advice = advised(tmp_path, parents, [(text, []) for text in texts], kinds=["split", "merge"])
    assert [proposal.edits for proposal in advice.proposals] == [
        (Split(EX + "tax", ("carbon tax", "wealth tax"), "en"),),
        (Merge(EX + "tithe", EX + "tax"),),
    ]
    advice = advised(tmp_path, parents, [(text, []) for text in texts], kinds="concept")
    assert (Create("carbon tax", (EX + "tax",), "en"),) in [p.edits for p in advice.proposals]
    assert "carbon" not in [proposal.wording for proposal in advice.proposals]


def test_an_abbreviation_is_found_without_subjects(tmp_path):
    documents = [("Of tuberculosis (TB) we know", [])] * 2 + [("More TB", [])]
    advice = advised(tmp_path, {"tuberculosis": []}, documents)
    assert summary(advice) == [("synonym", "TB", "tuberculosis")]


@pytest.mark.parametrize("subjects", [[], ["other"]])
@pytest.mark.parametrize("text", ["?", "the"])
def test_texts_with_nothing_to_find(tmp_path, text, subjects):
    assert advised(tmp_path, {}, [(text, subjects)] * 25, language="en").proposals == ()


def test_a_large_corpus_is_sampled(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "MOST_CHARACTERS", 150)
    advice = advised(tmp_path, {"dog": []}, [("hound", ["dog"])] * 50)
    assert advice.documents == 30
    assert "sample of 30 documents" in advice.warnings[0]


@pytest.mark.parametrize("options", [{"limit": 0}, {"kinds": ["typo"]}, {"out": "edits.txt"}])
def test_bad_options_are_refused(example, options):
    with pytest.raises(InputError):
        example.advise("documents", **options)


def test_the_command_writes_edits_that_apply(run):
    run("load", EXAMPLE / "thesaurus.ttl")
    run("corpus", "add", EXAMPLE / "documents.jsonl")
    (only,) = run("advise", "documents", "--limit", 1, "--format", "json").json["proposals"]
    assert 'Block "spring" for Springs' in run("advise", "documents", "--out", "all.jsonl").out
    assert [json.loads(Path("all.jsonl").read_text().splitlines()[0])] == only["edits"]
    assert run("advise", "documents", "--format", "csv").out.startswith("kind,concept.uri")
    assert run("edit", "apply", "all.jsonl").status == 0
    assert '"corn"' not in run("advise", "documents").out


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
