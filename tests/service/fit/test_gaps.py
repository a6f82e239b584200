"""Misleading labels, what is not covered, and the first findings. The texts are model-written."""

import json
import random
from importlib.resources import files

import numpy as np
import pytest

from skoscope import Workspace
from skoscope.indexing.whole_terms import Occurrence, usual_wording, whole_term
from skoscope.measures.gaps import lowest_documents, lowest_groups
from skoscope.model.records import plain

EXAMPLE = files("skoscope") / "example"
FILLERS = ["river", "stone", "cloud", "garden", "window", "letter", "market", "bridge", "candle"]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("gaps") / "workspace") as workspace:
        workspace.load(str(EXAMPLE / "thesaurus.ttl"), name="example")
        yield workspace


@pytest.fixture(scope="module")
def fit(workspace):
    return workspace.fit("example", str(EXAMPLE / "documents.jsonl"))


def test_the_homonym_is_marked_and_the_popular_concepts_are_not(fit):
    springs, *others = fit.overused
    assert (springs.label, springs.misleading.wording) == ("Springs", "spring")
    assert "none of 26 documents" in springs.misleading.reason
    assert {passage.match.lower() for passage in springs.misleading.passages} == {"spring"}
    assert not any(concept.misleading for concept in others)


def test_the_first_findings_are_the_three_faults_of_the_example(fit):
    assert [finding.kind for finding in fit.key_findings] == ["misleading", "terms", "underused"]
    for finding, word in zip(fit.key_findings, ["spring", "corn", "Fisheries"], strict=True):
        assert f'"{word}"' in finding.text
    corn = plain(fit)["gaps"]["terms"][0]
    assert (corn["wording"], corn["documents"], corn["passages"][0]["match"]) == (
        "corn",
        10,
        "corn",
    )


def test_without_subjects_a_misleading_label_comes_before_a_commoner_concept(workspace, tmp_path):
    lines = (EXAMPLE / "documents.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines] + ["Milk and cheese from cows"] * 30
    corpus = tmp_path / "bare.jsonl"
    corpus.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    fit = workspace.fit("example", corpus)
    first, second = fit.overused[:2]
    assert (first.label, first.misleading.wording) == ("Springs", "spring")
    assert second.observed > first.observed and not second.misleading
    for limit in 1, 3, 60:
        listed = workspace.analyze("overused", annotation_set=fit.annotation_set, limit=limit)
        assert [f.uri for f in listed[:10]] == [f.uri for f in fit.overused[:limit]]
        assert listed[0].misleading == first.misleading


def test_the_slice_and_the_documents_from_another_field_are_covered_worst(workspace, tmp_path):
    rng, corpus = random.Random(1), tmp_path / "mixed.jsonl"
    records = [
        {
            "document_id": f"{department}-{number}",
            "text": f"The {rng.choice(FILLERS)} of the {word} in a {rng.choice(FILLERS)}, wheat",
            "metadata": {"department": department, "year": 2000 + number % 2},
        }
        for department, word, count in [("farm", "barley", 30), ("sky", "quasar", 10)]
        for number in range(count)
    ]
    corpus.write_text("\n".join(map(json.dumps, records)))
    gaps = workspace.fit("example", corpus).gaps
    assert [(s.field, s.value, s.documents) for s in gaps.slices] == [("department", "sky", 10)]
    assert gaps.slices[0].terms[0] == gaps.terms[0].wording == "quasar"
    assert {document.id.partition("-")[0] for document in gaps.documents} == {"sky"}


def term_in(pattern, language="en"):
    """The term that the part in brackets gives in ten texts, where each * is another word."""
    rng, found = random.Random(0), []
    for number in range(10):
        text = "".join(rng.choice(FILLERS) if c == "*" else c for c in pattern)
        start, end = text.index("["), text.index("]") - 1
        found.append(Occurrence(str(number), text.replace("[", "").replace("]", ""), start, end))
    whole = whole_term(found, language)
    return usual_wording(whole) if whole else None


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ("* * of [quasars] in * *", "quasars"),
        ("* * of [computed] tomography in * *", "computed tomography"),
        ("* * of capital [account liberalization] in * *", "capital account liberalization"),
        ("* * in [vitro] and * *", "in vitro"),
        ("* * the [stochastic] * of *", None),
        ("* * of *-[specific] in * *", None),
        ("* * we [denote] the * *", None),
        ("* * the [signi cance] of * *", None),
        ("* * at https://example.org/[handle]/* and *", None),
        ("* * to [editor]@example.org or * *", None),
        ("* * the [ISBN] 978-3-16 of * *", None),
        ("* * by [Okafor] et al. in * *", None),
        ("* * by [Okafor] (1999) in * *", None),
        ("* * may not be copied without the [permission] of the * *", None),
    ],
)
def test_a_term_is_whole_and_no_address_citation_or_boilerplate(pattern, term):
    assert term_in(pattern) == term


def test_a_document_with_one_uncovered_word_is_not_the_worst():
    covered, total = np.array([0.0, 2, 15, 15, 15]), np.array([1.0, 20, 20, 20, 20])
    assert lowest_documents(covered, total, 5).tolist() == [1, 0]


def test_random_slices_are_seldom_listed():
    rng = np.random.default_rng(0)
    total = rng.exponential(size=2000)
    groups = list(rng.permutation(2000).reshape(100, 20))
    assert len(lowest_groups(total * rng.random(2000), total, groups, 100)) <= 2
