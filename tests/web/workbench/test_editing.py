import pytest
from playwright.sync_api import expect

import skoscope
from skoscope import edits
from tests.web.workbench.steps import open_concept, part, press

MARKUP = "<script>alert(1)</script><img src=x>"


def edit(page, what, **fields):
    press(page, "Edit…")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("What to do").select_option(what)
    for name, text in fields.items():
        if name == "pick":
            dialog.locator(".finder input").fill(text)
            dialog.locator("[role=option]").first.click()
        else:
            dialog.locator(f"[name={name}]").fill(text)
    press(dialog, "Save")


def saved(page):
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page.locator(".toast", has_text="Undo"), "Close")


@pytest.fixture
def maize(page, address):
    """Without a corpus, so that no edit starts an indexing."""
    page.goto(f"{address}/#/start?corpus=-")
    expect(page.get_by_role("heading", name="Thesauri")).to_be_visible()
    open_concept(page, address, "Maize")
    return page


def test_words_and_links_are_added_and_removed(maize):
    page = maize
    for what, fields, title, shown in [
        ("add-label", {"text": "Indian corn"}, "Labels", "Indian corn"),
        ("add-note", {"text": "Zea mays."}, "Notes", "Zea mays."),
        ("hint", {"text": "cob"}, "Rules for the indexer", "Also for “cob”"),
        ("exclude", {}, "Rules for the indexer", "Never assigned"),
        ("add-parent", {"pick": "Fisheries"}, "Broader", "Fisheries"),
        ("add-related", {"pick": "Springs"}, "Related", "Springs"),
        ("add-mapping", {"uri": "urn:crop:maize"}, "Mappings", "urn:crop:maize"),
    ]:
        edit(page, what, **fields)
        saved(page)
        entry = part(page, title).get_by_role("listitem").filter(has_text=shown)
        entry.locator(".remove").click()
        press(page, "Save")
        saved(page)
        expect(entry).to_have_count(0)


def test_a_concept_is_renamed_moved_given_a_child_and_retired(maize):
    page = maize
    edit(page, "rename", text="Corn")
    saved(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Corn")
    edit(page, "move", pick="Fisheries")
    saved(page)
    expect(part(page, "Paths from the top").get_by_role("listitem")).to_have_text(
        "Fisheries › Corn"
    )
    edit(page, "create", label="Popcorn")
    saved(page)
    expect(part(page, "Narrower")).to_contain_text("Popcorn")
    edit(page, "merge", pick="Wheat")
    expect(part(page, "Replaced by")).to_contain_text("Wheat")
    press(page, "Undo")
    edit(page, "deprecate")
    expect(page.locator(".title .badge")).to_have_text("deprecated")


def test_a_refused_edit_stays_open_with_its_cause(maize):
    edit(maize, "add-parent", pick="Maize")
    expect(maize.get_by_role("dialog").locator(".error")).to_contain_text("cycle")


def test_a_conflict_names_the_other_change_and_loses_neither(maize, folder):
    page = maize
    with skoscope.Workspace(folder) as other:
        other.edit(edits.AddLabel("Maize", "Mealies"), author="colleague", reason="Regional name")
    edit(page, "add-label", text="Indian corn")
    for words in "Not saved", "by colleague", "Regional name":
        expect(page.get_by_role("dialog")).to_contain_text(words)
    press(page, "Save mine as well")
    saved(page)
    for label in "Mealies", "Indian corn":
        expect(part(page, "Labels")).to_contain_text(label)


def notes(page):
    return part(page, "Notes").locator("li p")


@pytest.fixture
def colleague(folder):
    def make(*changes):
        with skoscope.Workspace(folder) as other:
            other.edit(*changes, author="colleague")

    return make


@pytest.fixture
def without_notes(folder):
    with skoscope.Workspace(folder) as ws:
        kinds = {note.kind for note in ws.show("Maize").notes}
        ws.edit(*(edits.RemoveNote("Maize", kind=kind) for kind in kinds))


def test_one_note_of_several_is_changed_and_removed(without_notes, maize):
    page = maize
    for text in "Dent corn.", "Flint corn.", "Pod corn.":
        edit(page, "add-note", text=text)
        saved(page)
    entries = part(page, "Notes").get_by_role("listitem")
    press(entries.filter(has_text="Flint"), "Change")
    page.get_by_role("dialog").locator("[name=text]").fill("Flour corn.")
    press(page, "Save")
    saved(page)
    entries.filter(has_text="Dent").locator(".remove").click()
    expect(page.get_by_role("dialog")).to_contain_text("Dent corn.")
    press(page, "Save")
    expect(notes(page)).to_have_text(["Flour corn.", "Pod corn."])


def test_two_editors_keep_both_their_notes(without_notes, maize, colleague):
    page, dialog = maize, maize.get_by_role("dialog")
    colleague(edits.AddNote("Maize", "Theirs."))
    edit(page, "add-note", text="Mine.", reason="My reason")
    press(page, "Show the latest version")
    expect(dialog.get_by_role("listitem")).to_contain_text("Theirs.")
    expect(dialog.locator("[name=text]")).to_have_value("Mine.")
    expect(dialog.locator("[name=reason]")).to_have_value("My reason")
    press(page, "Save")
    saved(page)
    expect(notes(page)).to_have_text(["Mine.", "Theirs."])

    press(part(page, "Notes").get_by_role("listitem").filter(has_text="Theirs."), "Change")
    colleague(edits.SetNote("Maize", "Their wording.", old_text="Theirs."))
    dialog.locator("[name=text]").fill("My wording.")
    press(page, "Save")
    press(page, "Save mine as well")
    expect(notes(page)).to_have_text(["Mine.", "My wording.", "Their wording."])


def test_a_label_of_another_concept_is_refused_until_it_is_confirmed(maize):
    page = maize
    edit(page, "create", label="Wheat")
    refusal = page.get_by_role("dialog").locator(".error")
    expect(refusal).to_contain_text('"Wheat" is already the preferred label of')
    expect(refusal).not_to_contain_text("duplicate")
    page.get_by_label("Allow the same label").check()
    press(page, "Save")
    expect(part(page, "Narrower")).to_contain_text("Wheat")


def test_a_replacement_that_is_typed_and_not_picked_counts(maize):
    page = maize
    press(page, "Edit…")
    page.get_by_label("What to do").select_option("deprecate")
    typed = page.get_by_role("dialog").locator(".finder input")
    typed.fill("Wheet")
    typed.blur()
    press(page, "Save")
    expect(page.get_by_role("dialog").locator(".error")).to_contain_text('named "Wheet"')
    typed.fill("wheat")
    typed.blur()
    press(page, "Save")
    expect(part(page, "Replaced by")).to_contain_text("Wheat")


def test_a_move_asks_which_of_several_parents_to_leave(maize):
    page = maize
    edit(page, "add-parent", pick="Springs")
    saved(page)
    parents = part(page, "Broader").get_by_role("link")
    kept = [label for label in parents.all_inner_texts() if label != "Springs"]
    edit(page, "move", pick="Fisheries")
    expect(page.locator("dialog select:invalid")).to_be_focused()
    page.get_by_label("In place of").select_option("Springs")
    press(page, "Save")
    expect(parents.filter(has_text="Fisheries")).to_be_visible()
    assert sorted(parents.all_inner_texts()) == sorted([*kept, "Fisheries"])


def test_markup_stays_text_and_only_a_web_address_is_a_link(maize):
    page = maize
    edit(page, "add-mapping", uri="javascript:alert(1)")
    saved(page)
    edit(page, "rename", text=MARKUP, reason=MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(part(page, "History")).to_contain_text(MARKUP)
    expect(part(page, "Mappings")).to_contain_text("javascript:alert(1)")
    page.get_by_role("link", name="Show on the map").click()
    expect(page.get_by_role("treeitem", selected=True)).to_have_text(MARKUP)
    page.get_by_role("combobox", name="Find a concept").fill("<scr")
    expect(page.locator("[role=option]")).to_have_text(MARKUP)
    expect(page.locator("body script, main img, a[href^=javascript]")).to_have_count(0)


def test_an_edit_and_its_undo_need_no_pointer(maize):
    page, keys = maize, maize.keyboard
    part(page, "Labels").get_by_role("button", name="Add").focus()
    keys.press("Enter")
    keys.type("Mealies")
    keys.press("Enter")
    expect(page.locator(".toast")).to_be_focused()
    expect(part(page, "Labels")).to_contain_text("Mealies")
    keys.press("Tab")
    keys.press("Enter")
    expect(part(page, "Labels")).not_to_contain_text("Mealies")


def test_a_concept_is_split_and_one_part_deleted(page, address):
    open_concept(page, address, "Wheat")
    press(page, "Edit…")
    page.get_by_label("What to do").select_option("Split")
    page.get_by_label("one on each line").fill("Winter wheat\n\n Summer wheat ")
    press(page, "Save")
    expect(part(page, "Narrower").get_by_role("link")).to_contain_text(["Summer", "Winter"])

    page.get_by_role("link", name="Winter wheat").first.click()
    expect(page.get_by_role("heading", name="Winter wheat")).to_be_visible()
    press(page, "Edit…")
    page.get_by_label("What to do").select_option("Delete")
    press(page, "Save")
    expect(page.locator(".panel h2")).to_have_text("Wheat")
    expect(part(page, "Narrower")).not_to_contain_text("Winter wheat")
    press(page, "Undo")
    expect(part(page, "Narrower")).to_contain_text("Winter wheat")
