import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_thread import serving
from tests.web.workbench.steps import crumbs, open_concept, part, press


@pytest.fixture
def secrets(folder):
    with skoscope.Workspace(folder) as workspace:
        return {role: workspace.add_token(role, role=role).secret for role in ("reader", "editor")}


def sign_in(page, secret):
    page.get_by_label("Access token").fill(secret)
    press(page, "Sign in")


def test_signing_in_leads_on_to_the_page_asked_for_with_the_role_s_controls(page, secrets, address):
    page.goto(f"{address}/#/map")
    sign_in(page, "wrông")
    expect(page.get_by_role("alert")).to_contain_text("not known here")
    sign_in(page, secrets["reader"])
    page.locator(".ranking a").first.click()
    expect(part(page, "History")).to_contain_text("Revision 1")
    expect(page.locator(".panel button:not(.more)")).to_have_count(0)

    press(page, "Sign out")
    sign_in(page, secrets["editor"])
    press(page, "Block spring")
    press(page, "Save")
    expect(part(page, "History")).to_contain_text("Revision 2 · editor")


def test_an_anonymous_reader_sees_the_thesaurus_and_no_more(page, secrets, folder):
    with serving(folder, public="thesauri") as service:
        open_concept(page, service.url, "Springs")
        expect(part(page, "Labels")).to_be_visible()
        expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
        expect(page.locator(".views")).not_to_contain_text("History")
        page.get_by_role("link", name="Map", exact=True).click()
        expect(crumbs(page)).to_have_text(["example"])
        page.get_by_role("link", name="Start").click()
        expect(page.get_by_role("main").get_by_role("heading", level=2)).to_have_text(["Thesauri"])
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_the_printed_link_signs_in_every_tab_and_leaves_the_address(page, folder):
    with serving(folder) as service:
        tab, other = page.context.new_page(), page.context.new_page()
        tab.goto(service.url)
        expect(tab.get_by_role("main")).to_contain_text("open the link that it printed")
        tab.goto(service.link)
        expect(tab.locator(".account")).to_contain_text("(editor)")
        assert service.token not in tab.url
        other.goto(f"{service.url}/#/history")
        expect(other.get_by_role("main")).to_contain_text("Nothing is public")


def test_an_editor_sees_what_visitors_see(page, folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.edit(skoscope.edits.Create("Quinces", ("Apples",)))
    with serving(folder, public="thesauri") as service:
        page.goto(f"{service.url}/#/history")
        main = page.get_by_role("main")
        expect(main).to_contain_text("Visitors see the file as it was loaded in revision 1.")
        open_concept(page, service.url, "Apples")
        expect(main).to_contain_text("Quinces")
        press(page, "View as a visitor")
        expect(main).not_to_contain_text("Quinces")
        expect(main.get_by_role("heading", name="Apples", exact=True)).to_be_visible()
        press(page, "Back to my view")
        expect(main).to_contain_text("Quinces")
