"""Every figure against its definition, on random polyhierarchies."""

from dataclasses import astuple
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from skoscope.measures.bootstrap import interval, resampled_sums
from tests.service.evaluation.indexings import at_rank, fraction, harmonic, indexed, quotient
from tests.twins import Twin, polyhierarchies

WITH_ZEROS = "exact", "lin", "resnik", "wu-palmer"
MEASURES = *WITH_ZEROS, "path", "leacock-chodorow", "jiang-conrath"
CASES = [(m, v) for m in MEASURES for v in ("best-match", "one-to-one")]
CASES += [(m, "augmented") for m in WITH_ZEROS]


@st.composite
def indexings(draw):
    parents = draw(polyhierarchies())
    some = partial(st.lists, st.sampled_from(sorted(parents)), max_size=4, unique=True)
    documents = draw(st.lists(st.tuples(some(), some()), min_size=2, max_size=6))
    documents.append((draw(some(min_size=1)), draw(some(min_size=1))))
    return parents, documents


@settings(max_examples=12)
@given(indexings())
def test_every_measure_variant_and_view_agrees_with_its_definition(case):
    parents, documents = case
    twin, kept = Twin(parents), [(found, wanted) for found, wanted in documents if wanted]
    with indexed([w for _, w in documents], parents, a=[f for f, _ in documents]) as workspace:
        for measure, variant in CASES:
            result = workspace.evaluate("c/a", measure=measure, variant=variant)
            check_figures(result, partial(twin.similarity, measure), kept, variant)
        assert result.left_out == len(documents) - len(kept)
        for k, figures in workspace.evaluate("c/a", at=[1, 2, 3, 50]).at.items():
            assert astuple(figures) == approx(np.mean([at_rank(*d, k) for d in kept], axis=0))
        for row in workspace.evaluate_concepts("c/a"):
            check_concepts(row, [row.label], twin, kept)
        if twin.children(twin.root):
            for row in workspace.evaluate_branches("c/a"):
                check_concepts(row, twin.below(row.label), twin, kept)
        rows = workspace.alignment("c/a", variant="one-to-one")
    pairs = [(r.document_id, r.side, r.partner_label) for r in rows if r.partner_label]
    assert len(set(pairs)) == len(pairs)
    for row in rows:
        expected = row.partner_label and twin.similarity("lin", row.label, row.partner_label)
        assert row.similarity == approx(expected or 0)


def check_figures(result, similarity, documents, variant):
    found = [fraction(similarity, f, w, variant) for f, w in documents]
    wanted = [fraction(similarity, w, f, variant) for f, w in documents]
    pooled = [quotient(*np.sum(side, axis=0)) for side in (found, wanted)]
    assert [result.precision, result.recall, result.f1] == approx([*pooled, harmonic(*pooled)])
    each = [[quotient(*document) for document in side] for side in (found, wanted)]
    means = np.mean([*each, list(map(harmonic, *each))], axis=1)
    assert [result.mean_precision, result.mean_recall, result.mean_f1] == approx(means)


def check_concepts(row, members, twin, documents):
    def credits(pairs):
        return [
            max((twin.similarity("lin", concept, partner) for partner in other), default=0)
            for own, other in pairs
            for concept in own
            if concept in members
        ]

    found, wanted = credits(documents), credits([(w, f) for f, w in documents])
    right = sum(len(set(f) & set(w) & set(members)) for f, w in documents)
    assert (row.found, row.wanted, row.right) == (len(found), len(wanted), right)
    assert row.precision == (approx(np.mean(found)) if found else None)
    assert row.recall == (approx(np.mean(wanted)) if wanted else None)
    assert row.lost == approx(sum(1 - credit for credit in found + wanted), abs=1e-9)


@pytest.mark.parametrize("documents", [400, 1_500, 50_000])
def test_the_interval_of_a_mean_is_the_normal_one_even_for_sorted_documents(documents):
    values = np.sort(np.random.default_rng(1).random(documents))
    total, count = resampled_sums(np.array([values, np.ones(documents)]), seed=0)
    bounds, half = interval(total / count), 1.96 * values.std() / documents**0.5
    assert [values.mean() - bounds.low, bounds.high - values.mean()] == approx([half] * 2, rel=0.12)
