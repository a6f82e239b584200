import pymarc
import pytest
from playwright.sync_api import expect

from tests.service.corpora.test_marc_export import binary, record
from tests.web.workbench.steps import press

pytestmark = pytest.mark.slow


def drop(page, zone, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f"[name={zone}]").set_input_files(file)


def test_records_are_added_to_a_corpus_and_come_back_with_subjects(page, address):
    records = binary([record("doc-001", "Rye and barley"), record("new-1", "Storing apples")])
    page.goto(f"{address}/#/start")
    press(page, "Add documents")
    dialog = page.get_by_role("dialog")
    drop(page, "documents", "today.mrc", records)
    expect(dialog).to_contain_text("newer versions of them, tick “Replace documents”")
    dialog.get_by_label("Replace documents").check()
    expect(dialog).to_contain_text("With 1 document added and 1 document replaced")
    press(dialog, "Add")
    expect(page.get_by_text("example-documents has 101 documents")).to_be_visible()

    page.goto(f"{address}/#/export")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    drop(page, "records", "today.mrc", records)
    with page.expect_download() as download:
        press(page, "Add subjects and download")
    expect(page.get_by_text("to 2 of 2 records")).to_be_visible()
    assert download.value.suggested_filename == "today-with-subjects.mrc"
    first, second = pymarc.MARCReader(download.value.path().read_bytes())
    assert {field["a"] for field in first.get_fields("650")} == {"Rye", "Barley"}
    assert "Apples" in {field["a"] for field in second.get_fields("650")}
