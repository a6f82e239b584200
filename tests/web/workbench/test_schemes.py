"""Schemes, collections, notations, replacements, and what can be done with a finding."""

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope import edits
from tests.web.workbench.steps import open_concept, part, press

MARKUP = "<b>Orchard</b>"


def fill_in(page, verb="Save", pick=None, **fields):
    dialog = page.get_by_role("dialog")
    if pick:
        dialog.locator(".finder input").fill(pick)
        dialog.locator("[role=option]").first.click()
    for name, text in fields.items():
        dialog.locator(f"[name={name}]").fill(text)
    press(dialog, verb)
    expect(dialog).to_have_count(0)
    press(page.locator(".toast"), "Close")


def prepare(folder, *changes):
    with skoscope.Workspace(folder) as workspace:
        workspace.edit(*changes)


@pytest.fixture
def schemes(page, address):
    page.goto(f"{address}/#/schemes?thesaurus=example&corpus=-")
    return page


def test_an_ordered_collection_is_made_and_rearranged(schemes):
    page = schemes
    press(page, "New collection")
    page.get_by_label("Keep its members in an order").check()
    fill_in(page, label=MARKUP)
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    for name in "Maize", "Apples", "Rye":
        press(page, "Add a concept")
        fill_in(page, pick=name)
    members = part(page, "Members").get_by_role("link")
    press(page, "Move Rye up")
    expect(members).to_have_text(["Maize", "Rye", "Apples"])
    press(page.locator(".toast"), "Close")
    press(page, "Take Maize out")
    fill_in(page)
    expect(members).to_have_text(["Rye", "Apples"])
    members.first.click()
    expect(part(page, "Schemes and groups")).to_contain_text(MARKUP)


def test_a_scheme_gets_a_publisher(schemes):
    page = schemes
    press(part(page, "Details"), "Add")
    page.get_by_label("Field").select_option("publisher")
    fill_in(page, text="The library")
    press(page, "Change the publisher The library")
    fill_in(page, text="The archive")
    expect(part(page, "Details")).to_contain_text("The archive")
    expect(part(page, "Details")).not_to_contain_text("The library")


def test_a_concept_loses_a_notation_joins_a_group_and_gets_a_replacement(page, folder, address):
    prepare(folder, edits.AddNotation("Maize", "X1"), edits.CreateCollection("Staples"))
    page.goto(f"{address}/#/start?corpus=-")
    expect(page.get_by_role("heading", name="Thesauri")).to_be_visible()
    open_concept(page, address, "Maize")
    press(page, "Remove the notation X1")
    fill_in(page)
    expect(page.get_by_role("button", name="Remove the notation X1")).to_have_count(0)
    press(part(page, "Schemes and groups"), "Add")
    page.get_by_label("Scheme or group", exact=False).last.select_option(label="Staples")
    fill_in(page)
    expect(part(page, "Schemes and groups")).to_contain_text("Staples")
    prepare(folder, edits.Deprecate("Maize"))
    page.reload()
    press(part(page, "Replaced by"), "Add")
    fill_in(page, pick="Rye")
    expect(part(page, "Replaced by").get_by_role("link")).to_have_text(["Rye"])


def test_a_finding_is_marked_unmarked_and_mended(page, folder, address):
    prepare(folder, edits.MarkTop("Maize"))
    view = f"{address}/#/quality?thesaurus=example&corpus=-&check="
    page.goto(view + "tops-with-parents")
    listed = page.get_by_role("link", name="Top concepts with a broader one")
    press(page, "It is intended…")
    fill_in(page, "Mark", reason="Often asked for")
    expect(listed).to_have_count(0)
    page.get_by_role("link", name="Marked as intended").click()
    expect(page.get_by_role("table")).to_contain_text("Often asked for")
    press(page, "Take the mark back")
    listed.click()
    press(page, "Take it off the top concepts")
    expect(listed).to_have_count(0)
    expect(page.locator(".toast")).to_contain_text("mended")
