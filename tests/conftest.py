"""What the tests need from outside: real data, a model, a browser and a Neo4j."""

import json
import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tests.neo4j_server import Neo4jUnavailable, neo4j_server

CHECKOUT = Path(__file__).resolve().parent.parent
SLOW_FOLDERS = [CHECKOUT / "tests" / name for name in ("faults", "fuzzing", "limits")]
USERS_SETTINGS = ("SKOSCOPE_WORKSPACE", "SKOSCOPE_EMBEDDING_MODEL")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by what they need, and share them out among the workers.

    One worker runs all that need Neo4j, so one server is started, and no two tests are in it at
    once. The other tests of a file stay together, so that its fixtures are built once.
    """
    for item in items:
        parameters = getattr(getattr(item, "callspec", None), "params", {}).values()
        names = {*item.fixturenames, *(value for value in parameters if isinstance(value, str))}
        for name in names & {"neo4j", "browser"}:
            item.add_marker(name)
        if {"data", "embedding_model"} & {*item.fixturenames} or item.path.parent in SLOW_FOLDERS:
            item.add_marker("slow")
        group = "neo4j" if "neo4j" in names else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def _without_the_users_settings():
    """No test may reach the workspace or the database of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("NEO4J_") or name in USERS_SETTINGS:
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def missing():
    """Call it with what this machine lacks: the test is skipped, or fails under CI=true."""
    return pytest.fail if os.environ.get("CI") == "true" else pytest.skip


@pytest.fixture(scope="session")
def data(missing):
    """The folder of published thesauri and corpora."""
    folder = Path(os.environ.get("SKOSCOPE_TEST_DATA") or CHECKOUT.parent / "shared" / "data")
    if not (folder / "thesauri").is_dir():
        missing(f"no real data in {folder}: set SKOSCOPE_TEST_DATA")
    return folder.resolve()


@pytest.fixture(scope="session")
def embedding_model(missing):
    """The name of the default model, which is downloaded once to the user's own cache."""
    from skoscope.errors import InputError
    from skoscope.service.likeness import load_encoder

    sys.modules.setdefault("triton", None)  # as the command line does, for a quiet exit
    try:
        encoder = load_encoder(True)
        encoder.vectors(["thesaurus"])
    except InputError as reason:
        missing(str(reason))
    return encoder.model.name


@pytest.fixture(scope="session")
def neo4j(missing):
    """The settings of a real Neo4j, started when a test first asks and shared by all."""
    with ExitStack() as stack:
        try:
            server = stack.enter_context(neo4j_server())
        except Neo4jUnavailable as reason:
            missing(str(reason))
        yield server


@pytest.fixture(scope="module")
def browser(missing):
    from playwright.sync_api import sync_playwright

    chosen = os.environ.get("SKOSCOPE_TEST_BROWSER")
    path = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)
    if path is None:
        missing("no browser: install Chromium or set SKOSCOPE_TEST_BROWSER")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS) as chromium,
    ):
        yield chromium


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()


@pytest.fixture(scope="session", params=["embedded", "neo4j"])
def engine(request):
    """The workspace options for each graph engine."""
    return {"neo4j": request.getfixturevalue("neo4j")} if request.param == "neo4j" else {}


@pytest.fixture(scope="session")
def cypher(neo4j):
    """Run a query directly in the test's Neo4j, as a maintainer would."""
    from neo4j import GraphDatabase

    with GraphDatabase.driver(neo4j.uri, auth=(neo4j.username, neo4j.password)) as driver:
        yield lambda query, **values: [
            r.data() for r in driver.execute_query(query, values).records
        ]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command line in an empty folder."""
    from skoscope.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["skoscope", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)
