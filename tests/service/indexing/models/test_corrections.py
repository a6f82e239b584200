"""A model that learns from corrected documents without being trained again."""

import random

import numpy as np
import pytest

from skoscope.indexing.learning.corrections import Correction
from skoscope.indexing.learning.uncertainty import uncertainty
from skoscope.service.indexing.models import model_indexer
from tests.service.indexing.models.test_training import WORLD, documents, workspace_in
from tests.support import EX

TEXT, SIMILAR = "striped grazers of the savanna", "striped grazers in winter"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with workspace_in(tmp_path_factory.mktemp("corrections"), documents(120)) as workspace:
        workspace.train("notes", name="m")
        yield workspace


@pytest.fixture(scope="module")
def base(workspace):
    return model_indexer(workspace, workspace.revision(), "m")


@pytest.fixture(scope="module")
def number(workspace):
    uris = workspace.revision().thesaurus.uris.to_pylist()
    return {name: uris.index(EX + name) for name in WORLD}


def scores(indexer, text):
    found = indexer.annotate([text])
    return dict(zip(found.concepts.values.tolist(), found.scores.tolist(), strict=True))


def test_one_correction_teaches_a_concept_that_the_model_never_saw(base, number):
    zebra, taught = number["zebra"], base.corrected([Correction("a", TEXT, (number["zebra"],))])
    assert scores(taught, TEXT)[zebra] > 0.99
    assert zebra in list(scores(taught, SIMILAR))[:3]
    assert zebra not in list(scores(base, SIMILAR))[:5]
    assert scores(taught, "purring otter").get(zebra, 0) < 0.05


def test_a_rejection_alone_lowers_that_concept_and_keeps_the_others(base, number):
    cat, otter, text = number["cat"], number["otter"], "purring otter river garden morning"
    taught = base.corrected([Correction("a", text, (), (cat,))])
    assert scores(taught, text).get(cat, 0) < 0.01
    assert scores(taught, text)[otter] > 0.5
    assert scores(taught, text + " notes")[cat] < scores(base, text + " notes")[cat] - 0.2


def test_a_later_correction_replaces_the_earlier_and_an_empty_one_withdraws_it(base, number):
    first, second = (Correction("a", TEXT, (number[name],)) for name in ("zebra", "heron"))
    twice = base.corrected([first]).corrected([second])
    assert (twice.corrections, scores(twice, TEXT)) == (1, scores(base.corrected([second]), TEXT))
    assert scores(twice.corrected([Correction("a", TEXT, ())]), TEXT) == scores(base, TEXT)


@pytest.mark.parametrize("seed", range(3))
def test_neither_order_nor_batches_matter(base, number, seed):
    rng, concepts = random.Random(seed), list(number.values())
    texts = ["", "…", *(text + " grazers" for text, _ in documents(12))]
    corrections = [
        Correction(str(n), text, *(tuple(rng.sample(concepts, rng.randrange(3))) for _ in "ab"))
        for n, text in enumerate(texts)
    ]
    stepwise = base
    for correction in rng.sample(corrections, len(corrections)):
        stepwise = stepwise.corrected([correction])
    replayed = base.corrected(corrections)
    for text in texts[::3]:
        assert scores(stepwise, text) == scores(replayed, text)


def test_a_corrected_document_counts_as_learnt(base, number):
    taught = base.corrected([Correction("a", TEXT, (number["zebra"],))])
    texts = [TEXT.upper(), SIMILAR, next(documents(1))[0], ""]
    assert taught.learnt(texts).tolist() == [True, False, True, False]
    assert base.learnt(texts).tolist() == [False, False, True, False]


def test_uncertainty_is_one_less_the_promised_f1(base):
    given = np.array([1, 1, 0, 0.5, 0.5, 0.1], np.float32)
    assert uncertainty(np.array([0, 3, 3, 5, 6]), given) == pytest.approx([0, 1, 1 / 3, 0.9])
    found = base.annotate(["purring otter river garden morning", "xyzzy"])
    clear, obscure = uncertainty(found.concepts.offsets, found.scores)
    assert clear < 0.3 < obscure
