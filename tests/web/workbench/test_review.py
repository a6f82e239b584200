"""Proposing and reviewing in the browser."""

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope.model.edits import AddLabel, AddNote, Rename
from skoscope.model.proposals import Suggestion
from tests.service_thread import serving
from tests.web.workbench.steps import open_concept, part, press

MARKUP = "<img src=x onerror=alert(1)>"


def signs(page):
    return page.get_by_role("listbox", name="Proposals").get_by_role("img")


def chosen(page):
    return part(page, "The chosen proposal")


def states(folder):
    with skoscope.Workspace(folder) as workspace:
        return [proposal.state for proposal in workspace.proposals(state="all")]


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


@pytest.fixture
def proposed(folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.propose(
            AddLabel("Maize", "<b>corn</b>"), reason=MARKUP, evidence={"seen": MARKUP}, author="a"
        )
        workspace.propose(Rename("Beer", "Ale"), author="a")
        workspace.propose(Rename("Beer", "Lager"), author="b")
        workspace.propose(AddLabel("Wheat", "Maize"), AddNote("Wheat", "A grain."), author="b")


def test_many_are_taken_by_keyboard_and_an_overtaken_one_blocks_no_other(
    page, folder, proposed, address
):
    page.goto(f"{address}/#/review")
    expect(chosen(page).get_by_role("insertion")).to_have_text("<b>corn</b>")
    expect(chosen(page).get_by_text(MARKUP, exact=True)).to_have_count(2)
    expect(chosen(page)).to_contain_text("of example-documents would")
    keys(page, "End")
    expect(chosen(page).locator("li", has_text="Maize")).to_contain_text("Wheat")

    keys(page, "*", "a")
    expect(signs(page)).to_have_text(["✓", "✓", "", "✓"])
    expect(page.get_by_role("alert")).to_contain_text("No. 3 is not accepted")
    expect(page.get_by_role("option", name="Lager")).to_contain_text("Overtaken")
    assert states(folder) == ["accepted", "accepted", "open", "accepted"]

    page.get_by_role("option", name="Lager").click()
    press(page, "keep it as it is")
    expect(chosen(page).get_by_role("insertion").filter(has_text="Lager")).to_be_visible()
    press(page, "Accept")
    expect(signs(page)).to_have_text(["✓"] * 4)
    keys(page, "Home", "u")
    expect(signs(page)).to_have_text(["", "✓", "✓", "✓"])

    page.get_by_role("link", name="History", exact=True).click()
    expect(page.get_by_role("listitem", name="Revision 5")).to_contain_text("accepted with changes")
    first = page.get_by_role("listitem", name="Revision 3")
    expect(first).to_contain_text("Proposal 2 by a, accepted by ")
    first.get_by_role("link", name="Proposal 2").click()
    expect(chosen(page)).to_contain_text("Accepted by")


def test_a_reviewer_changes_a_proposal_and_keeps_what_was_typed(page, folder, proposed, address):
    page.goto(f"{address}/#/review")
    page.get_by_label("Author").fill("b")
    keys(page, "Enter")
    expect(signs(page)).to_have_count(2)
    page.get_by_role("option", name="Lager").click()
    keys(page, "c")
    page.keyboard.type("A rare word")
    keys(page, "Escape", "ArrowDown")
    expect(page.get_by_label("Your comment")).to_be_empty()
    keys(page, "ArrowUp")
    page.reload()
    expect(page.get_by_label("Your comment")).to_have_value("A rare word")
    press(page, "Reject")
    expect(signs(page)).to_have_text(["✕", ""])

    keys(page, "e")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Add a note").uncheck()
    dialog.get_by_role("textbox", name="Label", exact=True).fill(" ")
    press(dialog, "Change and accept")
    expect(dialog.get_by_role("alert")).to_be_visible()
    dialog.get_by_role("textbox", name="Label", exact=True).fill("Triticum")
    press(dialog, "Change and accept")
    expect(signs(page)).to_have_text(["✕", "✓"])
    with skoscope.Workspace(folder) as workspace:
        assert workspace.proposal(3, check=False).comments[-1].text == "A rare word"
        assert [change.after for change in workspace.history()[0].changes] == [("Triticum",)]


def test_a_proposal_that_changed_after_it_was_shown_is_not_accepted(
    page, folder, proposed, address
):
    page.goto(f"{address}/#/review")
    expect(chosen(page).get_by_role("insertion")).to_have_text("<b>corn</b>")
    with skoscope.Workspace(folder) as workspace:
        workspace.change_proposal(1, AddLabel("Maize", "mealie"))
    keys(page, "a")
    expect(page.get_by_role("alert")).to_contain_text("No. 1 is not accepted")
    assert states(folder)[0] == "open"


def test_a_contributor_only_proposes_comments_and_withdraws(page, folder, proposed):
    with skoscope.Workspace(folder) as workspace:
        secret = workspace.add_token("translator", role="contributor", languages=["de"]).secret
    with serving(folder) as service:
        page.goto(f"{service.url}/#/review")
        page.get_by_label("Access token").fill(secret)
        press(page, "Sign in")
        expect(chosen(page).get_by_role("button")).to_have_text(["Comment"])
        page.get_by_label("Your comment").fill(MARKUP)
        press(page, "Comment")
        expect(chosen(page).locator(".comments")).to_contain_text(MARKUP)
        expect(page.get_by_label("Your comment")).to_be_empty()

        chosen(page).get_by_role("link", name="Maize").first.click()
        expect(part(page, "Open proposals")).to_contain_text("<b>corn</b>")
        press(page, "Edit…")
        dialog = page.get_by_role("dialog")
        expect(dialog.get_by_role("button", name="Save")).to_have_count(0)
        expect(dialog.get_by_role("option", name="Deprecate")).to_have_count(0)
        expect(dialog.get_by_role("option", name="English")).to_have_count(0)
        dialog.get_by_role("textbox", name="Label", exact=True).fill("Kukuruz")
        press(dialog, "Propose")
        expect(part(page, "Open proposals")).to_contain_text("Kukuruz")
        press(page, "See the proposal")
        press(page, "Withdraw")
        expect(signs(page).last).to_have_text("–")
    with skoscope.Workspace(folder) as workspace:
        assert workspace.proposal(5, check=False).edits[0]["language"] == "de"
        assert len(workspace.history()) == 1


def test_an_editor_can_propose_instead_of_saving(page, folder, address):
    open_concept(page, address, "Maize")
    press(page, "Edit…")
    page.get_by_role("textbox", name="Label", exact=True).fill("mealie")
    press(page, "Propose")
    expect(part(page, "Open proposals")).to_contain_text("mealie")
    expect(part(page, "Labels")).not_to_contain_text("mealie")
    assert states(folder) == ["open"]


def test_all_tabs_are_in_sight_in_one_line_on_a_laptop(page, shared_address):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{shared_address}/#/review")
    expect(page.get_by_text("No proposal is waiting")).to_be_visible()
    boxes = [tab.bounding_box() for tab in page.locator(".views a").all()]
    assert len({box["y"] for box in boxes}) == 1
    assert max(box["x"] + box["width"] for box in boxes) <= 1280


def test_the_next_page_skips_none_after_a_page_was_decided(page, folder, address):
    with skoscope.Workspace(folder) as workspace:
        many = [Suggestion([AddLabel("Maize", f"word {number}")]) for number in range(1, 303)]
        workspace.propose_many(many, source="sheet")
    page.goto(f"{address}/#/review?corpus=-&source=sheet")
    press(page, "Mark all")
    keys(page, "x", "r")
    expect(page.get_by_text("299 proposals rejected")).to_be_visible()
    page.get_by_role("link", name="Next").click()
    expect(signs(page)).to_have_count(2)
    expect(chosen(page)).to_contain_text("word 301")
