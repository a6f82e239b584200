"""Every result has a short repr, gives its tables to Arrow and pandas, and shows as HTML."""

import inspect
import io
import pickle
import re
import sys
from base64 import b64decode
from dataclasses import dataclass, is_dataclass
from typing import get_args, get_origin

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from lxml import etree, html

import skoscope
from skoscope.model.edits import Edit
from skoscope.model.querying import QueryResult
from skoscope.model.records import plain
from skoscope.model.result_html import MAX_ROWS
from skoscope.model.result_tables import table_names
from skoscope.model.results import Result, ResultList, Tabular
from skoscope.model.thesaurus import Concept
from tests import use_case_calls
from tests.use_case_calls import MARKUP, THESAURUS

TWO_LINES = 200

NO_RESULT = {
    *("concept_numbers", "similarities", "similarity_matrix", "set_similarities"),  # NumPy
    *("score_pairs", "matrix_tables"),  # a stream of Arrow tables
    *("count_proposals", "least_common_subsumers", "public_revision", "scorer", "to_rdflib"),
}
"""They return a type of Python or of another library, or a handle."""

WITH_A_PLOT = {
    *("analysis", "cluster_documents", "demo", "evaluate", "fit", "fit_of", "groups"),
    "sweep_thresholds",
}


def returned_types():
    names = {name for name in vars(skoscope.Workspace) if not name.startswith("_")} - NO_RESULT
    hints = {n: inspect.signature(getattr(skoscope.Workspace, n)).return_annotation for n in names}
    return {name: hint for name, hint in hints.items() if hint not in (None, "None")}


@dataclass(frozen=True)
class Pair(Result):
    first: Concept
    second: Concept | None
    score: float
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pairs(Result, table="pairs"):
    name: str
    pairs: tuple[Pair, ...]


DOG, CAT = Concept("urn:dog", "Dog"), Concept("urn:cat", "Cat")
PAIRS = Pairs("pets", (Pair(DOG, CAT, 0.5, ("a", "b")), Pair(CAT, None, 1 / 3)))


def test_each_type_that_a_use_case_returns_is_a_result():
    def is_result(hint):
        if get_origin(hint) is list:
            (row,) = get_args(hint)
            return row is Edit or (issubclass(row, Result) if is_dataclass(row) else row._fields)
        return all(map(is_result, get_args(hint))) if get_args(hint) else issubclass(hint, Result)

    hints = returned_types()
    del hints["read_edits"]  # its annotation is text
    assert sorted(name for name, hint in hints.items() if not is_result(hint)) == []


def test_nested_records_become_dotted_columns():
    assert PAIRS.to_arrow().to_pydict() == {
        "first.uri": ["urn:dog", "urn:cat"],
        "first.label": ["Dog", "Cat"],
        "second.uri": ["urn:cat", None],
        "second.label": ["Cat", None],
        "score": [0.5, 1 / 3],
        "notes": [["a", "b"], []],
    }
    assert PAIRS.to_pandas()["notes"].tolist() == [["a", "b"], []]
    assert PAIRS.to_arrow("overview").to_pylist() == [{"name": "pets"}]


def test_an_empty_table_has_its_columns():
    empty = Pairs("none", ()).to_arrow()
    assert empty.column_names == PAIRS.to_arrow().column_names
    assert (len(empty), empty.schema.field("score").type) == (0, pa.float64())


def test_a_list_of_results_joins_their_tables_and_loses_none():
    table = ResultList([Pairs("none", ()), PAIRS], Pairs).to_arrow()
    assert table.select(["position", "name", "pairs.first.label"]).to_pydict() == {
        "position": [0, 1, 1],
        "name": ["none", "pets", "pets"],
        "pairs.first.label": [None, "Dog", "Cat"],
    }


def test_a_querys_column_may_mix_types():
    rows = [[1, 1, {"a": 1}], ["one", None, {}], [2**70, 3, None]]
    assert QueryResult(["x", "y", "z"], rows, False, {}).to_arrow().to_pydict() == {
        "x": ["1", "one", str(2**70)],
        "y": [1, None, 3],
        "z": ['{"a": 1}', "{}", None],
    }


def test_a_wrong_tables_name_lists_the_right_ones():
    with pytest.raises(skoscope.SkoscopeError, match="'pairs' or 'overview'"):
        PAIRS.to_pandas("pears")


def test_without_pandas_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(skoscope.SkoscopeError, match="pip install pandas"):
        PAIRS.to_pandas()


def test_a_repr_counts_rows_and_cuts_long_text():
    assert repr(PAIRS) == "Pairs(name='pets', pairs=<2 items>)"
    assert repr(ResultList([DOG], Concept)) == "[Concept(uri='urn:dog', label='Dog')]"
    long = ResultList([Concept("u" * 500, "line\n" * 500)] * 1_000, Concept)
    assert repr(long).endswith("… 1,000 in all]")
    assert len(repr(long)) <= TWO_LINES


def test_html_is_escaped_and_shows_only_the_first_rows():
    shown = ResultList([Concept("urn:x", MARKUP)] * 1_000, Concept)._repr_html_()
    page = html.fromstring(shown)
    assert page.xpath("//td/text()") == [MARKUP] * MAX_ROWS
    assert f"the first {MAX_ROWS} of 1,000 rows" in page.text_content()


def test_a_list_is_still_a_list():
    with skoscope.load(THESAURUS) as workspace:
        nearest = workspace.nearest("Maize", limit=5)
    assert isinstance(nearest, list)
    assert nearest == list(nearest) == pickle.loads(pickle.dumps(nearest))
    assert plain(nearest)[0]["label"] == nearest[0].label
    assert nearest[:2].to_pandas()["label"].tolist() == [each.label for each in nearest][:2]


@pytest.mark.slow
class TestEveryUseCase:
    @pytest.fixture(scope="class")
    def results(self, tmp_path_factory):
        folder = tmp_path_factory.mktemp("results")
        with skoscope.Workspace(folder / "workspace") as workspace:
            return use_case_calls.results(workspace, folder)

    def test_it_is_called(self, results):
        assert sorted(returned_types().keys() - dict(results).keys()) == ["sync"]  # needs Neo4j
        assert [name for name, result in results if not isinstance(result, Tabular)] == []

    def test_its_repr_is_a_line_or_two(self, results):
        assert [n for n, r in results if len(repr(r)) > TWO_LINES or "\n" in repr(r)] == []

    def test_its_tables_go_to_pandas_and_parquet(self, results):
        for name, result in results:
            for table in [None, *table_names(result)]:
                rows = result.to_arrow(table)
                assert rows.num_columns, (name, table)
                assert result.to_pandas(table).shape == rows.shape, (name, table)
                pq.write_table(rows, io.BytesIO())

    def test_its_html_holds_no_markup_of_the_user(self, results):
        pages = {name: html.fromstring(result._repr_html_()) for name, result in results}
        assert [name for name, page in pages.items() if page.xpath("//script")] == []
        assert {"history", "cypher", "document"} <= {
            name for name, page in pages.items() if MARKUP in page.text_content()
        }
        assert max(len(body) for p in pages.values() for body in p.xpath("//tbody")) == MAX_ROWS

    def test_its_plot_is_shown(self, results):
        drawn = [
            (name, etree.fromstring(b64decode(picture)))
            for name, result in results
            for picture in re.findall(r'base64,([^"]+)', result._repr_html_())
        ]
        assert {name for name, _ in drawn} == WITH_A_PLOT
        assert [name for name, svg in drawn if not len(svg.findall(".//{*}text"))] == []
