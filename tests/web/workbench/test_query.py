"""The console, in both query languages."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

APPLES = "https://example.org/countryside/apples"
QUERIES = {
    "cypher": "MATCH (c:Concept {label: 'Apples'}) RETURN c.uri AS uri, '=<b>' AS t, 0 AS n",
    "sparql": "SELECT ?uri ('=<b>' AS ?t) (0 AS ?n) { ?uri skos:prefLabel 'Apples'@en }",
}
PREFIXES = {"cypher": "", "sparql": "PREFIX skos: <http://www.w3.org/2004/02/skos/core#> "}


def ask(page, query):
    page.locator("textarea").fill(query)
    page.keyboard.press("Control+Enter")


@pytest.mark.parametrize("dialect", QUERIES)
def test_a_query_is_run_kept_in_the_address_saved_and_followed(page, shared_address, dialect):
    page.goto(f"{shared_address}/#/query?dialect={dialect}")
    ask(page, PREFIXES[dialect] + QUERIES[dialect])
    expect(page.locator("td")).to_have_text([APPLES, "=<b>", "0"])
    page.reload()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV").click()
    assert Path(saved.value.path()).read_text().split() == ["uri,t,n", f"{APPLES},'=<b>,0"]
    page.get_by_role("link", name=APPLES).click()
    expect(page.locator("h1")).to_contain_text("Apples")


@pytest.mark.parametrize("dialect", QUERIES)
def test_every_example_has_rows(page, shared_address, dialect):
    page.goto(f"{shared_address}/#/query?dialect={dialect}")
    examples = page.locator("[name=example]")
    expect(examples).to_be_visible()
    headings = []
    for number in range(1, examples.locator("option").count()):
        examples.select_option(index=number)
        expect(page.locator("th")).not_to_have_text(headings)
        expect(page.locator("td").first).to_be_visible()
        headings = page.locator("th").all_text_contents()
    assert headings


def test_parameters_long_answers_and_mistakes(page, shared_address):
    page.goto(shared_address)
    page.get_by_role("link", name="Query").click()
    page.get_by_label("Parameters").fill("n = 600")
    ask(page, "UNWIND range(1, $n) AS n RETURN n")
    expect(page.get_by_role("alert")).to_contain_text("not JSON")
    page.get_by_label("Parameters").fill('{"n": 600}')
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("The first 500 of 600 rows")).to_be_visible()
    ask(page, "MATCH (c) DELETE c")
    expect(page.get_by_role("alert")).to_contain_text('"DELETE" is not allowed')


def test_sparql_answers_that_are_no_tables(page, shared_address):
    page.goto(f"{shared_address}/#/query?dialect=sparql")
    ask(page, "ASK { FILTER (false) }")
    expect(page.locator("td")).to_have_text("false")
    ask(page, f"DESCRIBE <{APPLES}>")
    expect(page.locator("pre")).to_contain_text('"Apples"@en')
