"""A publisher's new release in the browser: its conflicts, and what it changed."""

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope import edits
from tests.service_thread import serving
from tests.support import EX, PREFIXES, corpus_file, turtle_file, turtle_of
from tests.web.workbench.steps import press

pytestmark = pytest.mark.slow

OLD = turtle_of({"pets": [], "dog": ["pets"], "cat": ["pets"], "fish": ["pets"]})
NEW = (
    OLD.replace('"dog"', '"canine"').replace('"cat"', '"<b>feline"')
    + ':fish skos:notation "597" ; skos:scopeNote "In aquariums only."@en .'
)


def test_conflicts_are_settled_one_by_one_and_the_changes_are_shown(page, tmp_path):
    folder = tmp_path / "pets"
    with skoscope.Workspace(folder) as workspace:
        workspace.load(turtle_file(tmp_path, OLD), name="pets")
        workspace.add_corpus(corpus_file(tmp_path, [("A carp.", ["fish"])]), name="notes")
        workspace.edit(edits.Rename("dog", "hound"), edits.Rename("cat", "puss"))
    with serving(folder) as service:
        page.goto(service.url)
        press(page, "Load a new release")
        file = {"name": "new.ttl", "mimeType": "text/plain", "buffer": (PREFIXES + NEW).encode()}
        page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
        dog, cat = (page.get_by_role("group", name=name) for name in ("hound", "puss"))
        expect(cat).to_contain_text("from “cat” to “<b>feline”")
        dog.get_by_label("Keep my edit").check()
        press(page, "Load")
        expect(page.get_by_role("alert")).to_contain_text("Choose a side for each conflict")
        cat.get_by_label("Take the release’s").check()
        expect(page.get_by_role("dialog")).to_contain_text("Compared with revision 2")
        expect(dog.get_by_label("Keep my edit")).to_be_checked()
        press(page, "Load")
        expect(page.locator(".toast")).to_contain_text("The release is loaded")

        page.goto(f"{service.url}/#/compare?thesaurus=pets&corpus=notes")
        page.get_by_role("link", name="1 Notes").click()
        expect(page.get_by_role("row", name="597 fish")).to_contain_text("In aquariums only.")
        page.get_by_role("link", name="Subjects to review").click()
        expect(page.get_by_role("row", name="d0")).to_contain_text("Its scope note changed.")
    with skoscope.Workspace(folder) as workspace:
        assert [workspace.show(EX + name).label for name in ("dog", "cat")] == [
            "hound",
            "<b>feline",
        ]


def test_a_release_has_notes_to_download(page, folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.edit(edits.Rename("Apples", "Pomes"))
        workspace.release("2.0")
    with serving(folder) as service:
        page.goto(f"{service.url}/#/compare?thesaurus=example&first=example@1&second=example@2.0")
        with page.expect_download() as event:
            press(page, "Release notes in Markdown")
        assert "Added: Pomes (en)" in event.value.path().read_text()
