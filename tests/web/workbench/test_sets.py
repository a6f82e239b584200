"""The screens name each set's origin, and give no score that a model owes to its memory."""

from playwright.sync_api import expect

import skoscope
from tests.service_thread import serving
from tests.support import turtle_file, turtle_of


def test_a_models_set_is_named_so_and_not_scored_on_its_training_documents(page, folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.train("example-documents", name="m")
        workspace.index("example-documents", model="m", next_free_name=True)
    with serving(folder) as service:
        page.goto(f"{service.url}/#/evaluation?set=auto-m")
        expect(page.locator("select[name=set] option")).to_have_text(
            [
                "auto: Found by the labels of example",
                "auto-m: Found by the model m of example",
                "Manual subjects",
            ]
        )
        expect(page.get_by_text("trained on every document").first).to_be_visible()
        expect(page.get_by_text("By document")).to_be_hidden()
        expect(page.get_by_text("Recall", exact=True)).to_have_count(0)
        page.goto(f"{service.url}/#/map?set=example-documents/auto-m")
        expect(page.get_by_text("need documents that the model was not trained on")).to_be_visible()


def test_a_second_thesaurus_is_indexed_beside_the_first(page, folder, tmp_path):
    with skoscope.Workspace(folder) as workspace:
        words = turtle_of({"farm": [], "soil": ["farm"], "water": ["farm"]})
        workspace.load(turtle_file(tmp_path, words), name="words")
    with serving(folder) as service:
        page.goto(f"{service.url}/#/map?thesaurus=words&corpus=example-documents")
        page.get_by_role("button", name="Index them").click()
        expect(page.locator("select[name=set]")).to_contain_text("labels of words (auto-words)")
    with skoscope.Workspace(folder) as workspace:
        assert workspace.stats(thesaurus="example").annotation_set == "example-documents/auto"
