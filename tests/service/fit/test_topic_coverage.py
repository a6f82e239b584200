"""Topic coverage on model-written texts, and against a plain twin of its definition."""

import json
import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from wordfreq import get_frequency_dict

from skoscope import edits
from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.terms import covered_by, find_terms
from skoscope.measures.coverage import coverage_share, jackknife_shares
from skoscope.model.records import plain
from skoscope.service.fit import topic_coverage
from tests.support import EX, corpus_file, thesaurus_of, workspace_of

VOCABULARY = """
    tariff inflation enzyme glacier basalt nebula policy market orchard sonata turbine lichen
    cartel isotope plankton quorum mortgage levy dividend pension reef tundra fjord lagoon
"""
WORDS = VOCABULARY.split()
LABELS = ["tariff", "enzyme", "policy", "tariff policy", "inflation tariff", "basalt glacier reef"]


def turtle(labels, language="en"):
    return "\n".join(
        f':c{number} a skos:Concept ; skos:prefLabel "{label}"@{language} .'
        for number, label in enumerate(labels)
    )


def random_texts(count, seed):
    """Clauses of common and rare words, apart enough that no label is found across two."""
    draw = random.Random(seed)
    weights = [1 / rank**2 for rank in range(1, len(WORDS) + 1)]

    def clause():
        return " ".join(draw.choices(WORDS, weights, k=draw.randint(1, 2)))

    return [
        ". ".join(clause() + " was there" for _ in range(draw.randint(0, 3))) for _ in range(count)
    ]


def terms_of(texts, language="en"):
    return find_terms(texts, [language] * len(texts), np.arange(len(texts)), len(texts))


def measured(texts, indexer):
    terms = terms_of(texts, indexer.language)
    return terms, covered_by(terms, indexer.match(texts))


def indexer_of(labels, language="en"):
    revision = thesaurus_of(turtle(labels, language))
    return LabelIndexer.build(revision.thesaurus, revision.hierarchy, language)


@pytest.fixture(scope="module")
def indexer():
    return indexer_of(LABELS)


def twin(texts, labels):
    def rarity(word):
        frequency = max(get_frequency_dict("en", "small").get(word, 0), 1e-6)
        return max(0, math.log10(1e-4 / frequency)) ** 2

    found = []
    for number, text in enumerate(texts):
        for clause in filter(None, text.split(". ")):
            words = clause.split()[:-2]
            whole = any(sorted(label.split()) == sorted(words) for label in labels)
            found += [(number, w, rarity(w), whole or w in labels) for w in words]
            found += [(number, p, 6 * sum(map(rarity, p)), whole) for p in pairwise(words)]
    spread = Counter(term for _, term in {entry[:2] for entry in found})
    others = len(texts) - 1
    drawn = min(100, others)

    def weight(term, rare):
        missed = math.comb(others - (spread[term] - 1), drawn) / math.comb(others, drawn)
        return rare * (1 - missed if len(texts) >= 10 else 1)

    weights = [(weight(term, rare), covered) for _, term, rare, covered in found]
    return sum(w for w, covered in weights if covered) / sum(w for w, _ in weights)


@pytest.mark.parametrize("count", [5, 10, 60, 101, 102, 400])
def test_the_figure_is_that_of_the_definition(indexer, count):
    texts = random_texts(count, seed=count)
    assert coverage_share(*measured(texts, indexer)).value == pytest.approx(twin(texts, LABELS))


@pytest.mark.parametrize("count", [20, 130])
def test_the_jackknife_is_that_of_leaving_each_document_out(indexer, count):
    texts = random_texts(count, seed=1)
    without = [twin(texts[:n] + texts[n + 1 :], LABELS) for n in range(count)]
    assert jackknife_shares(*measured(texts, indexer)) == pytest.approx(without)


def test_samples_of_200_give_the_whole_within_their_intervals(indexer):
    texts, draw = random_texts(4000, seed=2), random.Random(0)
    whole = coverage_share(*measured(texts, indexer)).value
    shares = [coverage_share(*measured(draw.sample(texts, 200), indexer)) for _ in range(60)]
    assert np.mean([share.value for share in shares]) == pytest.approx(whole, abs=0.02)
    assert sum(share.low <= whole <= share.high for share in shares) >= 54
    assert max(share.high - share.low for share in shares) < 0.25


def test_it_falls_with_each_used_concept_and_not_with_unused_ones():
    texts = random_texts(200, seed=3)
    labels = ["tariff", "enzyme", "glacier", "inflation tariff", "volcano", "solar eclipse"]
    values = [
        coverage_share(*measured(texts, indexer_of(labels[:kept]))).value for kept in range(1, 7)
    ]
    assert 0 < values[0] < values[1] < values[2] < values[3] == values[4] == values[5]


@pytest.mark.parametrize(
    ("language", "text", "whole", "part"),
    [
        ("en", "On monetary policies", "monetary policy", "policy"),
        ("de", "Über die Arbeitsmärkte", "Arbeitsmarkt", "Markt"),
        ("fi", "Se on kalliomaalauksissa", "kalliomaalaukset", "maalaukset"),
        ("ru", "Это о фотосинтезе", "фотосинтез", "синтез"),
        ("hi", "यह मुद्रास्फीति है", "मुद्रास्फीति", "मुद्रा"),
        ("zh", "珊瑚礁", "珊瑚礁", "海"),
    ],
)
def test_a_label_covers_a_term_in_any_inflection_and_its_part_does_not(language, text, whole, part):
    covered, partly = (
        coverage_share(*measured([text] * 12, indexer_of([label], language))).value
        for label in (whole, part)
    )
    assert (covered, partly) == (1, 0)


def test_terms_have_their_commonest_wording_and_their_places():
    texts = ["Coral Reefs", "the coral\nreefs", "Some coral reefs, and 25 mm", "A coral reef"]
    terms = terms_of([*texts, *["coral reefs"] * 8, "A lone glacier"])
    assert sorted(terms.wordings) == ["coral", "coral reefs", "reefs"]
    own = (terms.terms == terms.wordings.index("coral reefs")) & (terms.documents < len(texts))
    places = zip(terms.documents[own], terms.starts[own], terms.ends[own], strict=True)
    assert [texts[row][start:end] for row, start, end in places] == [
        "Coral Reefs",
        "coral\nreefs",
        "coral reefs",
        "coral reef",
    ]


def corpus_of(workspace, folder, texts, subjects=(), name="c"):
    workspace.add_corpus(corpus_file(folder, [(text, subjects) for text in texts]), name=name)
    return workspace.revision().name


def test_the_figure_leads_and_comes_from_the_labels_whatever_the_set(tmp_path):
    texts = random_texts(40, seed=4)
    with workspace_of(turtle(LABELS)) as workspace:
        name = corpus_of(workspace, tmp_path, texts)
        corpus_of(workspace, tmp_path, texts, ["c1"], name="catalogued")
        fit = workspace.fit(name, "c")
        assert plain(fit)["topic_coverage"] == pytest.approx(twin(texts, LABELS))
        assert fit.summary[0].startswith(f"Topic coverage is {fit.topic_coverage:.0%}:")
        low, high = fit.topic_coverage_interval
        assert 0 < low < fit.topic_coverage < high < 1

        results = tmp_path / "results.jsonl"
        subjects = [{"uri": EX + "c2", "score": 1}]
        records = [{"document_id": f"d{n}", "results": subjects} for n in range(len(texts))]
        results.write_text("\n".join(map(json.dumps, records)))
        workspace.add_annotations(results, name="c/theirs")
        workspace.index("c", name="best", limit=1)
        others = workspace.fit(name, "catalogued"), *map(workspace.fit_of, ["c/theirs", "c/best"])
        assert [other.topic_coverage for other in others] == [fit.topic_coverage] * 3


def test_a_synonym_raises_it_by_what_the_preview_says(tmp_path):
    texts = random_texts(40, seed=5)
    with workspace_of(turtle(LABELS)) as workspace:
        name = corpus_of(workspace, tmp_path, texts)
        synonym = edits.AddLabel("enzyme", "inflation")
        shift = workspace.preview(synonym, corpus="c").topic_coverage
        assert shift.before == pytest.approx(twin(texts, LABELS))
        workspace.edit(synonym)
        assert shift.before < shift.after == workspace.fit(name, "c").topic_coverage
        assert shift.after == pytest.approx(twin(texts, [*LABELS, "inflation"]))


def test_a_very_large_corpus_is_measured_on_a_sample(tmp_path, monkeypatch):
    monkeypatch.setattr("skoscope.storage.tables._BATCH_DOCUMENTS", 100)
    monkeypatch.setattr(topic_coverage, "MAX_BATCHES", 3)
    texts = random_texts(900, seed=6)
    with workspace_of(turtle(LABELS)) as workspace:
        fit = workspace.fit(corpus_of(workspace, tmp_path, texts), "c")
        entry, reading = workspace.catalogue.corpora()["c"], topic_coverage.Reading("en", False)
        rows = topic_coverage.distinctive_terms(workspace, entry, reading).measured
    assert rows[0] < 100 < 800 < rows[-1]
    assert fit.topic_coverage == pytest.approx(twin([texts[row] for row in rows], LABELS))
    assert "Topic coverage was measured on a random sample of 300 documents." in fit.summary


def test_documents_in_a_language_without_labels_are_not_covered(tmp_path):
    documents = [("An enzyme", [], {"language": "en"}), ("Ein Enzym", [], {"language": "de"})] * 10
    with workspace_of(turtle(LABELS)) as workspace:
        fit = workspace.fit(workspace.revision().name, corpus_file(tmp_path, documents))
    assert 0.2 < fit.topic_coverage < 0.5
    assert f"{1 - fit.topic_coverage:.0%} of the specialist wording is not" in fit.summary[2]


@pytest.mark.parametrize(
    ("language", "label", "value", "caveat"),
    [("en", "people", 0, "nothing to cover"), ("et", "liustik", 1, "no list of everyday words")],
)
def test_the_summary_says_what_limits_the_figure(tmp_path, language, label, value, caveat):
    with workspace_of(turtle([label], language)) as workspace:
        fit = workspace.fit(workspace.revision().name, corpus_file(tmp_path, [(label, [])] * 3))
    assert (fit.topic_coverage, fit.topic_coverage_interval) == (value, (0, 1))
    assert caveat in fit.summary[2]
