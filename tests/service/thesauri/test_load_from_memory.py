from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import skoscope
from skoscope.errors import InputError

COLUMNS = {"id": [1, 2, 3], "Wording": ["Boats", "Canoes", "Punts"], "up": [None, 1, 1]}
ROWS = list(zip(*COLUMNS.values(), strict=True))
TABLES = {
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas with an index": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "Polars": lambda: pl.DataFrame(COLUMNS),
    "Arrow": lambda: pa.table(COLUMNS),
    "dictionaries": lambda: [dict(zip(COLUMNS, row, strict=True)) for row in ROWS],
    "rows": lambda: [list(COLUMNS), *ROWS],
}


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "workspace") as opened:
        yield opened


def test_every_table_in_memory_is_the_same_as_its_file(workspace, tmp_path):
    (tmp_path / "boats.csv").write_text("id,label,parent\n1,Boats,\n2,Canoes,1\n3,Punts,1")
    workspace.load(tmp_path / "boats.csv")
    for kind, table in TABLES.items():
        loaded = workspace.load(table(), name="boats", replace=True)
        assert (kind, loaded.revision, loaded.concepts, loaded.broader) == (kind, 1, 3, 2)


def test_a_list_of_terms_with_a_language(workspace):
    loaded = workspace.load(["Name", "Boats, small"], columns={"column 1": "prefLabel@en"})
    assert (loaded.name, loaded.concepts, loaded.languages) == ("table", 2, ("en",))


@pytest.mark.parametrize(
    ("given", "cause"),
    [([], "empty"), (7, "type int"), (["a.ttl", Path("b.ttl")], "list of files")],
)
def test_what_is_no_thesaurus_is_refused(workspace, given, cause):
    with pytest.raises(InputError, match=cause):
        workspace.load(given)
