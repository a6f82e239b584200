"""A plain install does the first steps, and names the extra that anything else needs."""

import re
import socket
import subprocess
import sys
import tomllib

import pytest

import skoscope
from skoscope.web.server import _listener
from skoscope.web.settings import Settings
from tests.manual_pages import CHECKOUT

EXTRAS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"][
    "optional-dependencies"
]
EXAMPLE = CHECKOUT / "skoscope" / "example"

FIRST_STEPS = """
skoscope demo
skoscope load {example}/thesaurus.ttl --name farm
skoscope corpus add {example}/documents.jsonl --name train
skoscope check
skoscope fit farm train --report fit.html
skoscope edit block Springs spring --preview train
skoscope index train --name before
skoscope edit block Springs spring
skoscope advise train --limit 5 --apply
skoscope index train
skoscope evaluate train/auto --against before
skoscope history
skoscope diff farm@1 farm --report changes.html
skoscope release local-1
skoscope export --revision local-1 --out local.ttl
skoscope token add maintainer --role editor
"""

WITHOUT_EXTRAS = """
import sys
from importlib.machinery import PathFinder

class Installed(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in {modules} else super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Installed

from skoscope.cli import main
from tests.manual_pages import arguments
for line in {lines}:
    sys.argv = ["skoscope", *arguments(line)]
    try:
        main()
    except SystemExit as end:
        assert not end.code, line

import skoscope
from skoscope.service.views import Served
from skoscope.web.app import create_app
from skoscope.web.settings import Settings
from starlette.testclient import TestClient
assert skoscope.load("local.ttl").similarity("Maize", "Wheat").score > 0
with Served("skoscope-workspace") as workspace:
    client = TestClient(create_app(workspace, Settings(), None), "http://127.0.0.1")
    assert [client.get(path).status_code for path in ("/", "/health")] == [200, 200]
"""


def packages(requirements):
    return {re.match(r"[\w-]+", line)[0] for line in requirements if line[:1].isalpha()}


def locked(name):
    return packages((CHECKOUT / "requirements" / f"{name}.txt").read_text().splitlines())


def optional():
    return packages(line for name in EXTRAS.keys() - {"all"} for line in EXTRAS[name])


@pytest.mark.slow
def test_the_first_steps_import_no_optional_package(tmp_path, monkeypatch):
    modules = sorted(name.replace("-", "_") for name in optional() | {"dask", "pandas", "polars"})
    lines = FIRST_STEPS.format(example=f"'{EXAMPLE}'").strip().splitlines()
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    script = WITHOUT_EXTRAS.format(modules=modules, lines=lines)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_each_lock_has_the_extras_that_it_should():
    assert locked("run") & optional() == set()
    assert locked("dev") >= optional()


def test_all_and_the_manual_name_every_extra():
    assert EXTRAS["all"] == [f"skoscope[{','.join(sorted(EXTRAS.keys() - {'all'}))}]"]
    page = (CHECKOUT / "docs" / "installing.md").read_text("utf-8")
    assert [name for name in EXTRAS if f"| `{name}` |" not in page] == []


def test_an_rdflib_graph_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with (
        skoscope.load(EXAMPLE / "thesaurus.ttl") as workspace,
        pytest.raises(skoscope.SkoscopeError, match=r"skoscope\[rdflib\]"),
    ):
        workspace.to_rdflib()


def test_answers_are_sent_at_once_without_uvloop():
    with _listener(Settings(port=0)) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
