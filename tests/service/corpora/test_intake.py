import pyarrow as pa
import pytest

from skoscope.errors import InputError, NotFoundError
from skoscope.model.document import Document
from skoscope.service.corpora.document_rows import Digest
from skoscope.storage.tables import document_tables
from tests.service.corpora.samples import MEDLINE, PUBMED, stored
from tests.support import EX, corpus_file


def test_subjects_in_every_spelling_are_the_same_concept(workspace, write):
    spellings = [f"<{EX}dog>", f"{EX}dog", "Dog", "1.2", f"<{EX}hound> <{EX}unicorn>"]
    added = workspace.add_corpus(write("c.tsv", "".join(f"A dog\t{s}\n" for s in spellings)))
    assert (added.annotations, added.unknown_subjects, added.unknown) == (5, 1, (f"<{EX}unicorn>",))
    workspace.index("c")
    assert workspace.evaluate("c", measure="exact").f1 == 1


def test_without_subjects_everything_works_but_evaluation(workspace, write):
    fit = workspace.fit("thesaurus", write("c.csv", "text\nA dog and a cat\nA whale\n"))
    assert (fit.documents, fit.evaluation) == (2, None)
    with pytest.raises(NotFoundError, match="came without subjects"):
        workspace.evaluate("c")


def test_a_corpus_for_another_thesaurus_is_refused(workspace, tmp_path):
    path = corpus_file(tmp_path, [("A rose", ["rose"])])
    with pytest.raises(InputError, match="right thesaurus"):
        workspace.add_corpus(path)
    assert workspace.corpora() == []
    workspace.add_corpus(path, subjects=False)
    assert stored(workspace, "documents") == [("d0", "A rose", [], {})]


def test_unknown_labels_between_commas_get_a_hint(workspace, write):
    with pytest.raises(InputError, match="comma does not separate"):
        workspace.add_corpus(write("c.csv", 'text,subjects\nPets,"elk, emu"\n'))


def test_repeated_ids_and_empty_texts_are_kept_and_reported(workspace, tmp_path):
    path = corpus_file(tmp_path, [("", ["dog"])])
    added = workspace.add_corpus(path, path)
    assert added.documents == 2
    assert [warning[:16] for warning in added.warnings] == ["There is no text", "An earlier id is"]


@pytest.mark.parametrize(("name", "content"), [("c.xml", PUBMED), ("c.nbib", MEDLINE)])
def test_fit_takes_citations(workspace, write, name, content):
    assert workspace.fit("thesaurus", write(name, content), language="en").documents == 2


def digest(*tables):
    result = Digest()
    for table in tables:
        result.update(table)
    return result.hexdigest()


def test_the_digest_depends_on_the_documents_alone():
    [table] = document_tables([Document("1", "ab", ["x", "y"]), Document("2", "c")])
    padded = pa.concat_tables([table, table]).combine_chunks().slice(2)
    assert digest(table) == digest(padded) == digest(table.slice(0, 1), table.slice(1))
    for other in (
        [Document("1", "a", ["x", "y"]), Document("2", "bc")],
        [Document("1", "ab", ["x"]), Document("2", "c", ["y"])],
        [Document("1", "ab", ["x", "y"]), Document("2", "c", [], {"year": 1})],
    ):
        assert digest(*document_tables(other)) != digest(table)
