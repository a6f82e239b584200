"""`skoscope place`."""

import csv
import json

import pytest
from typer.testing import CliRunner

from skoscope.cli import app
from tests.service.test_placement import goods
from tests.support import EX, workspace_of


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    folder = tmp_path_factory.mktemp("place") / "workspace"
    workspace_of(goods(), path=folder).close()
    return lambda *words: CliRunner().invoke(app, ["place", *words, "--workspace", str(folder)])


def test_a_file_gives_an_entry_for_each_line(place, tmp_path):
    file = tmp_path / "new.jsonl"
    file.write_text('{"label": "tin horn"}\n{"label": "Xyxxy", "definition": "A soup"}\n')
    found = json.loads(place("--file", str(file), "--format", "json", "--limit", "1").stdout)
    parents = [(each["label"], [p["uri"] for p in each["parents"]]) for each in found]
    assert parents == [("tin horn", [EX + "horn"]), ("Xyxxy", [EX + "soup"])]


def test_a_label_without_parents_keeps_its_row_and_is_no_formula(place):
    [row] = csv.DictReader(place("=Xyxxy", "--format", "csv").stdout.splitlines())
    assert (row["label"], row["parent"]) == ("'=Xyxxy", "")


def test_the_table_says_that_a_label_is_taken(place):
    assert '"Soup" is already a label of "soup"' in place("Soup").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "Give either"),
        (("horn", "--file", "new.txt"), "Give either"),
        ((" ",), "has no label"),
        (("--file", "new.txt", "--definition", "A horn"), "belongs to one label"),
    ],
)
def test_what_cannot_be_meant_is_refused(place, words, message):
    assert message in str(place(*words).exception)
