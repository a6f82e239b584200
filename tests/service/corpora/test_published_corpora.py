import pytest

from skoscope import Workspace
from skoscope.loaders.corpus import read_corpus

CORPORA = {
    "stw.ttl.gz": {
        "stw-titles-train.jsonl.gz": 6_000,
        "stw-titles-test.jsonl.gz": 2_000,
        "stw-fulltext-test.jsonl.gz": 50,
        "stw-econstor-subjects.jsonl.gz": 4_183,
    },
    "mesh.ttl.gz": {
        "mesh-abstracts-train.jsonl.gz": 8_000,
        "mesh-abstracts-test.jsonl.gz": 2_000,
        "pubmed-sample.xml": 1,
        "medline-sample.txt": 100,
    },
    "agrovoc-en.rdf.gz": {"agrovoc-fulltext-train.jsonl.gz": 60},
    "yso-archaeology.ttl": {"yso-archaeology-fi.tsv": 6_404},
}


@pytest.mark.parametrize("thesaurus", CORPORA)
def test_each_loads_with_its_count(data, thesaurus):
    with Workspace() as workspace:
        workspace.load(data / "thesauri" / thesaurus)
        for name, documents in CORPORA[thesaurus].items():
            added = workspace.add_corpus(data / "corpora" / name)
            assert added.documents == documents
            assert added.annotations > 4 * added.unknown_subjects


def test_every_medline_heading_is_read_without_its_qualifiers(data):
    path = data / "corpora/medline-sample.txt"
    headings = [subject for document in read_corpus(path) for subject in document.subjects]
    assert len(headings) == path.read_text().count("\nMH  - ")
    assert not set("".join(headings)) & set("*/")
