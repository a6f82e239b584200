import pytest
from pydantic import ValidationError

from skoscope.web.jobs.orders import ORDERS

BY_KIND = {order.kind: order for order in ORDERS}
COLUMNS = "language text_columns id_column subjects_column subjects columns sheet"
TERMS = "source method measure min_documents where language thesaurus paired_with paired_language"
KEYS = {
    "load": "uploads name categories scheme groups notation_order prefer replace next_free_name "
    "choose overwrite_graph columns sheet dry_run",
    "corpus": f"uploads name thesaurus next_free_name dry_run {COLUMNS}",
    "append": "uploads corpus replace thesaurus dry_run text_columns id_column subjects_column "
    "subjects columns sheet",
    "remove-documents": "corpus ids",
    "annotations": "uploads name replace thesaurus",
    "index": "corpus language name next_free_name model thesaurus disambiguate limit threshold",
    "train": "corpus language name thesaurus replace",
    "fit": f"thesaurus corpus limit {COLUMNS}",
    "advise": "corpus language thesaurus limit kinds apply propose embeddings",
    "align": "first second min_score language embeddings propose",
    "demo": "",
    "cluster-terms": f"threshold name replace limit {TERMS}",
    "sweep": f"start stop step {TERMS}",
    "cluster-documents": "annotation_set clusters seed where concepts thesaurus",
}


def test_requests_may_give_only_these_arguments():
    """A use case's new argument reaches its job. List it here only if any caller may give it."""
    offered = {kind: set(order.model_fields) for kind, order in BY_KIND.items()}
    assert offered == {kind: set(keys.split()) for kind, keys in KEYS.items()}


@pytest.mark.parametrize(
    "wrong",
    [
        {"out": "sweep.csv"},
        {"method": "x" * 2_001},
        {"where": ["a=b"] * 101},
        {"start": 1.5},
        {"step": 0},
        {"min_documents": 0},
    ],
)
def test_arguments_are_bounded(wrong):
    with pytest.raises(ValidationError) as refusal:
        BY_KIND["sweep"](source="c", **wrong)
    assert [error["loc"][0] for error in refusal.value.errors()] == [*wrong]
