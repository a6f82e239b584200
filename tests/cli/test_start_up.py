"""A command imports what it needs, and no more."""

import subprocess
import sys

import skoscope
from tests.support import ANIMALS, turtle_file, turtle_of

SCRIPT = """import sys
from skoscope.cli import app
app(["show", "dog", "--workspace", sys.argv[1]], standalone_mode=False)
print(*sys.modules)
import pandas
"""


def test_show_imports_no_other_area_and_leaves_pandas_for_those_who_ask(tmp_path):
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
    command = [sys.executable, "-c", SCRIPT, tmp_path / "workspace"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "skoscope.service.lookup.concept_details" in modules
    others = ("skoscope.service.fit", "skoscope.service.edits", "skoscope.indexing", "pandas")
    assert [name for name in modules if name.startswith(others)] == []


def test_every_use_case_can_be_imported():
    names = [name for name in vars(skoscope.Workspace) if not name.startswith("_")]
    assert [name for name in names if not callable(getattr(skoscope.Workspace, name))] == []
