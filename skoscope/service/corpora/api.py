"""These use cases as methods of the workspace."""

from skoscope.service.corpora import describing, documents, exporting, stored_sets
from skoscope.service.session import Session


class Corpora(Session):
    add_corpus = documents.add_corpus
    remove_corpus = documents.remove_corpus
    corpora = documents.corpora
    describe_corpus = describing.describe_corpus
    export_corpus = exporting.export_corpus
    export_annotations = exporting.export_annotations
    add_annotations = stored_sets.add_annotations
    remove_annotations = stored_sets.remove_annotations
    annotation_sets = stored_sets.annotation_sets
