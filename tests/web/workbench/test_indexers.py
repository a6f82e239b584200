"""Evaluation with several indexers: side by side, and their agreement."""

import shutil

import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_thread import serving
from tests.web.workbench.steps import figure, part

CORPUS = "example-documents"


@pytest.fixture(scope="module")
def prepared(example_folder, tmp_path_factory):
    """One more person, who gives every document the same subject, and a twin of `auto`."""
    folder = shutil.copytree(example_folder, tmp_path_factory.mktemp("indexers") / "workspace")
    with skoscope.Workspace(folder) as workspace:
        subjects = [(f"doc-{number:03}", "Maize") for number in range(1, 101)]
        workspace.add_annotations(subjects, name=f"{CORPUS}/hasty")
        workspace.index(CORPUS, name="twin")
        yield workspace


@pytest.fixture(scope="module")
def evaluation(prepared):
    with serving(prepared.path) as service:
        yield f"{service.url}/#/evaluation?thesaurus=example&corpus={CORPUS}"


def cells(page, name):
    return page.get_by_role("row", name=name).get_by_role("cell")


def test_two_indexers_stand_side_by_side_with_the_verdict(page, evaluation, prepared):
    page.goto(f"{evaluation}&set=hasty")
    page.get_by_label("Side by side with").select_option("auto")
    shown = part(page, "Side by side")
    expect(shown.get_by_role("heading")).to_have_text("“auto” is better than “hasty”.")
    contest = prepared.evaluate_against(f"{CORPUS}/hasty", "auto")
    f1 = contest.figures["f1"]
    expect(cells(shown, "Both together")).to_contain_text(
        [
            "F1",
            f"{f1.tested:.1%}",
            f"{f1.baseline:.1%}",
            f"{-100 * f1.difference:.1f}",
            "to",
            "auto",
        ]
    )
    expect(shown).to_contain_text(f"on {contest.wins} and “auto” on {contest.losses}.")
    expect(shown).to_contain_text("“auto” gives more concepts")

    page.locator(".plotted td a").first.click()
    headings = page.locator(".plotted h3")
    expect(headings).to_have_text(["What “hasty” found", "What “auto” found"])

    page.get_by_role("combobox", name="Evaluate").select_option("twin")
    expect(shown.get_by_role("heading")).to_contain_text("There is no clear difference")
    expect(shown).not_to_contain_text("gives more concepts")
    page.get_by_role("combobox", name="Evaluate").select_option("auto")
    expect(figure(page, "Top-five score")).to_be_visible()

    page.goto(f"{evaluation}&baseline=gone")
    expect(page.get_by_text("There is no annotation set “gone” here")).to_be_visible()


def test_the_agreement_of_each_pair_is_shown(page, evaluation, prepared):
    page.goto(evaluation)
    page.get_by_label("Agreement among indexers").check()
    agreement = prepared.evaluate_agreement(CORPUS)
    expect(page.get_by_text(f"have {agreement.among_people:.0%} of their subjects")).to_be_visible()
    assert len(agreement.pairs) == 6
    for pair in agreement.pairs:
        name = f"{pair.first} and {pair.second}"
        shares = [f"{share:.0%}" for share in (pair.rolling, pair.semantic, pair.hooper)]
        expect(cells(page, name)).to_have_text([name, str(pair.documents), *shares])
