"""Tables and lists in place of files."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from skoscope.errors import InputError

NOTES = {"id": [1, 2], "Title": ["A dog at night", None], "Tags": [["dog"], ["cat", "dog"]]}


def records(columns):
    return pa.table(columns).to_pylist()


KINDS = pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pa.table, dict, records])


@KINDS
def test_a_table_is_a_corpus(workspace, kind):
    added = workspace.add_corpus(kind(NOTES), dry_run=True)
    assert [(each.id, each.text) for each in added.first] == [("1", "A dog at night"), ("2", "")]
    added = workspace.add_corpus(kind(NOTES))
    assert (added.name, added.documents, added.annotations) == ("documents", 2, 3)


@KINDS
@pytest.mark.parametrize(
    "results",
    [
        {"document": [1, 2, 2], "concept": ["dog", "cat", "dog"], "score": [0.5, 0.25, 1.0]},
        {"id": [1, 2], "subjects": [["dog"], ["cat", "dog"]]},
    ],
)
def test_a_table_is_an_annotation_set(workspace, kind, results):
    workspace.add_corpus(NOTES, name="notes")
    assert workspace.add_annotations(kind(results), name="notes/tool").annotations == 3
    assert workspace.evaluate("notes/tool").f1 == 1


def test_lists_of_texts_and_of_rows(workspace):
    assert workspace.add_corpus(["A dog", "A cat"], name="notes").documents == 2
    added = workspace.add_annotations([(1, "dog", 0.5), (2, "cat", 1)], name="notes/tool")
    assert (added.documents, added.annotations) == (2, 2)


@pytest.mark.parametrize(
    "kind", [list, pd.Series, pl.Series, pa.array, lambda texts: pd.DataFrame({"Title": texts})]
)
def test_suggest_answers_each_row(workspace, kind):
    answers = workspace.suggest(kind(["A dog", None, "A cat"]), language="en")
    assert answers == [workspace.suggest(text, language="en") for text in ("A dog", "", "A cat")]


@pytest.mark.parametrize("data", [7, b"text", [], [1, 2]])
def test_other_values_are_refused(workspace, data):
    with pytest.raises(InputError):
        workspace.add_corpus(data)
