"""The tutorial's notebook is stored without outputs, and runs in a real kernel."""

import json

import pytest

from tests.manual_pages import CHECKOUT

NOTEBOOK = CHECKOUT / "docs" / "tutorial.ipynb"


def test_it_is_stored_without_outputs():
    cells = json.loads(NOTEBOOK.read_text("utf-8"))["cells"]
    assert [
        cell["id"] for cell in cells if cell.get("outputs") or cell.get("execution_count")
    ] == []


@pytest.mark.slow
def test_it_runs_and_shows_what_its_text_says(tmp_path, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    for name in "IPYTHONDIR", "JUPYTER_DATA_DIR":  # so that the user's own kernels are not found
        monkeypatch.setenv(name, str(tmp_path / name))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbformat.validate(notebook)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    nbformat.write(notebook, tmp_path / "executed.ipynb")

    outputs = {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}
    shown = {name: out[-1].data["text/html"] for name, out in outputs.items() if out}
    assert [out for each in outputs.values() for out in each if out.output_type == "stream"] == []
    assert shown["fit"].count("<img") == 2
    assert "Springs" in shown["overused"]
    assert "corn" in shown["advise"]
    assert "Yes: " in shown["compare"]
    assert {"fit.html", "farming-local.ttl"} <= {path.name for path in tmp_path.iterdir()}
