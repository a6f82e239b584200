"""The workbench's treemap of MeSH in Chromium, from a user's act to the frame that shows it."""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import Bench, Row, Skipped, expect
from benchmarks.harness.servers import server
from skoscope import Workspace
from tests.conftest import BROWSER_FLAGS, BROWSERS

VISITS = 5
ANALYSES = ("frequency", "surprise", "depth", "ic", "ic-difference", "height", "underused")
BRANCHES = ("Chemicals and Drugs", "Diseases", "Organisms", "Anatomy", "Health Care")

_WATCH = """
// Resolves to the time at which the browser has rendered the canvas's next drawing.
window.drawn = () => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["width"] });
});
window.appeared = drawn();
window.timed = async (act) => {
  const [shown, start] = [drawn(), performance.now()];
  act();
  return (await shown) - start;
};
"""
_RECOLOUR = """(select, value) => timed(() => {
  select.value = value;
  select.dispatchEvent(new Event("change"));
})"""
_CLICK = "(target) => timed(() => target.click())"


def run(bench: Bench) -> Iterator[Row | Skipped]:
    chosen = os.environ.get("SKOSCOPE_TEST_BROWSER")
    if not (program := next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), "")):
        yield Skipped("The workbench", "install Chromium")
        return
    folder = bench.folder()
    with Workspace(folder) as workspace:
        workspace.load(bench.data("thesauri/mesh.ttl.gz"), name="mesh")
        workspace.add_corpus(bench.data("corpora/mesh-abstracts-train.jsonl.gz"), name="medline")
        workspace.index("medline")
    command = Path(sys.executable).with_name("skoscope"), "serve", "--workspace", folder
    with (
        server(bench, command, "/ready") as service,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS) as browser,
    ):
        while not service.http.get("/ready").json()["warm"]:
            time.sleep(0.1)
        yield from _measured(
            browser, str(service.http.base_url.join(f"/#/map?token={service.token}"))
        )


def _measured(browser: Browser, address: str) -> Iterator[Row]:
    def row(job: str, times: list[float], limit: float) -> Row:
        return Row(f"MeSH: {job}", statistics.median(times), limit=limit, unit="ms")

    visits = []
    for _ in range(1 + VISITS):
        for earlier in browser.contexts:
            earlier.close()
        page = browser.new_page(viewport={"width": 1440, "height": 900})  # with an empty cache
        page.add_init_script(_WATCH)
        page.wait_for_timeout(1000)  # for Chromium to finish opening its window
        page.goto(address, wait_until="commit")
        visits.append(page.evaluate("appeared"))
        _settle(page)
    yield row("the treemap appears, on the service's first visit", visits[:1], 1000)
    yield row("the treemap appears, in a browser with an empty cache", visits[1:], 1000)

    colours = []
    for analysis in ANALYSES:
        colours.append(page.get_by_label("Colour by").evaluate(_RECOLOUR, analysis))
        _settle(page)
    yield row("it takes the colours of another analysis", colours, 100)

    zooms = []
    for branch in BRANCHES:
        for label in branch, "mesh":
            zooms.append(page.get_by_role("treeitem", name=label, exact=True).evaluate(_CLICK))
            _settle(page)
            expect("The branch in view", page.locator(".breadcrumbs a").last.inner_text(), label)
    yield row("it zooms in or out", zooms, 100)


def _settle(page: Page) -> None:
    """Wait as a reader would, until the panes beside the map are filled."""
    page.locator(".summary li, .part").first.wait_for()
    page.locator(".busy").first.wait_for(state="detached")
    expect("Errors on the page", page.locator(".error").count(), 0)
