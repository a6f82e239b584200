"""Chromium against the real service."""

import shutil

import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_process import RUNNING
from tests.service_thread import serving

expect.set_options(timeout=60_000)  # a job runs at low priority, behind the other workers

REFUSED = "Failed to load resource: the server responded with a status of 4"
"""Chromium logs each refusal, also those that the workbench expects and explains."""

KEEP_TOKEN = "if (location.origin === '%s') localStorage.setItem('skoscope-token', '%s')"


@pytest.fixture(scope="session")
def example_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "workspace"
    with skoscope.Workspace(folder) as workspace:
        workspace.demo()
    return folder


@pytest.fixture
def folder(example_folder, tmp_path):
    """A fresh copy of the example's workspace."""
    return shutil.copytree(example_folder, tmp_path / "workspace")


@pytest.fixture
def address(folder):
    with serving(folder) as service:
        yield service.url


@pytest.fixture(scope="module")
def shared_address(example_folder, tmp_path_factory):
    """For tests that change nothing."""
    folder = shutil.copytree(example_folder, tmp_path_factory.mktemp("shared") / "workspace")
    with serving(folder) as service:
        yield service.url


@pytest.fixture
def page(page):
    """It fails the test on an error in the console, and on a request to another host."""
    faults, goto = [], page.goto

    def signed_in(url, **options):
        """As if the link that the service printed had been opened before."""
        for service in RUNNING.values():
            if service.token and f"{url}/".startswith(f"{service.url}/"):
                page.context.add_init_script(KEEP_TOKEN % (service.url, service.token))
        return goto(url, **options)

    def heard(message):
        if message.type == "error" and not message.text.startswith(REFUSED):
            faults.append(message.text)

    def asked(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    page.goto = signed_in
    page.on("console", heard)
    page.on("request", asked)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
    yield page
    assert faults == []
