"""A table goes out through Export, and comes back."""

import csv

from playwright.sync_api import expect

import skoscope
from tests.web.workbench.steps import part, press

MARKUP = "<img src=x> Maïs"


def test_a_branch_is_translated_corrected_proposed_and_saved(page, address, folder, tmp_path):
    page.goto(f"{address}/#/export?thesaurus=example&corpus=-&format=csv")
    out, back = part(page, "The thesaurus"), part(page, "Bring a table back")
    out.get_by_role("combobox", name="Only the branch below").fill("Cereals")
    out.get_by_role("option", name="Cereals").first.click()
    out.get_by_label("Only what has no label in").fill("fr")
    with page.expect_download() as event:
        press(out, "Download")
    with event.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = {row["prefLabel@en"]: row for row in csv.DictReader(file)}
    assert "Maize" in rows
    assert "Milk" not in rows

    def send(name, **cells):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows["Maize"])
            writer.writeheader()
            writer.writerow(rows["Maize"] | {"prefLabel@fr": MARKUP} | cells)
            writer.writerow({"prefLabel@en": "Fonio", "broader": "Cereals"})
        back.get_by_label("Table", exact=True).set_input_files(tmp_path / name)

    send("wrong.csv", broader="Cerials")
    expect(back.get_by_role("alert")).to_contain_text("1 error, so nothing was saved")
    expect(back.get_by_role("row").last).to_contain_text('No concept is named "Cerials"')
    send("right.csv")
    expect(back.locator("ins")).to_have_text([MARKUP, "Fonio", "Cereals"])
    press(back, "Propose")
    expect(back).to_contain_text("2 proposals made")
    press(back, "Show the differences")
    press(back, "Save")
    expect(back).to_contain_text("Saved 2 rows as revision")
    with skoscope.Workspace(folder) as workspace:
        assert workspace.show(MARKUP).uri == rows["Maize"]["uri"]
        press(back, "Undo")
        expect(back).to_contain_text("Undone")
        assert "fr" not in workspace.revision().thesaurus.languages
