"""The console, in both query languages."""

import re
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from skoscope.cypher.graph import query_text
from tests.web.workbench.steps import press

APPLES = "https://example.org/countryside/apples"
QUERIES = {
    "cypher": "MATCH (c:Concept {label: 'Apples'}) RETURN c.uri AS uri, '=<b>' AS t, 0 AS n",
    "sparql": "SELECT ?uri ('=<b>' AS ?t) (0 AS ?n) { ?uri skos:prefLabel 'Apples'@en }",
}
PREFIXES = {"cypher": "", "sparql": "PREFIX skos: <http://www.w3.org/2004/02/skos/core#> "}


def write(page, query):
    page.locator(".CodeMirror").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(query)


def lines(page):
    return page.locator(".CodeMirror-code .CodeMirror-line")


def ask(page, query):
    write(page, query)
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
    expect(page.locator(".answer pre")).to_contain_text('"Apples"@en')


@pytest.mark.parametrize(
    ("dialect", "query", "typo"),
    [("cypher", "MATCH (c)\nRETRUN c", "RETRUN"), ("sparql", "SELECT *\nWEHRE {}", "WEHRE")],
)
def test_keywords_are_highlighted_and_a_typo_is_marked(page, shared_address, dialect, query, typo):
    page.goto(f"{shared_address}/#/query?dialect={dialect}")
    ask(page, query)
    expect(page.get_by_role("alert")).to_contain_text("line 2, column 1")
    expect(page.locator(".mistake")).to_have_text(typo)
    expect(page.locator(".cm-keyword")).to_have_text([query.split()[0]])


def test_what_is_typed_outlasts_the_other_language_other_views_and_a_reload(page, shared_address):
    page.goto(f"{shared_address}/#/query")
    ask(page, "RETURN 1")
    expect(page.locator("td")).to_have_text("1")
    write(page, "RETURN 2")
    page.get_by_label("Parameters").fill('{"n": 1}')
    page.reload()
    expect(lines(page)).to_have_text("RETURN 2")
    page.locator(".switch").get_by_text("SPARQL").click()
    expect(lines(page).first).to_contain_text("PREFIX")
    write(page, "ASK {}")
    page.locator(".switch").get_by_text("Cypher").click()
    expect(lines(page)).to_have_text("RETURN 2")
    expect(page.get_by_label("Parameters")).to_have_value('{"n": 1}')
    page.locator(".logo").click()
    expect(lines(page)).to_have_count(0)
    page.goto(f"{shared_address}/#/query?dialect=sparql")
    expect(lines(page)).to_have_text("ASK {}")


def test_the_schema_is_whole_and_the_answer_is_above_the_fold(page, shared_address):
    page.set_viewport_size({"width": 1366, "height": 657})
    page.goto(f"{shared_address}/#/query")
    write(page, "MATCH (c:Concept) RETURN ")
    press(page, "c.hyponyms")
    page.keyboard.press("Control+Enter")
    expect(page.locator("th")).to_have_text("c.hyponyms")
    expect(page.locator("td").nth(2)).to_be_in_viewport(ratio=1)
    tables = query_text("schema", "ladybug") + query_text("adhoc/schema", "ladybug")
    names = {*re.findall(r"TABLE (\w+)", tables), *re.findall(r"(\w+) (?:STRING|INT|BOOL)", tables)}
    shown = re.findall(r"[.:](\w+)", " ".join(page.locator(".schema button").all_text_contents()))
    assert {*shown} == names - {"workspace", "thesaurus", "version"}


@pytest.mark.parametrize(
    ("dialect", "endless"),
    [
        ("cypher", "MATCH (a), (b), (c), (d), (e), (f) RETURN max(levenshtein(a.uri, f.uri))"),
        ("sparql", "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"),
    ],
    ids=["cypher", "sparql"],
)
def test_cancel_ends_the_engine_s_work(page, shared_address, dialect, endless):
    def engines():
        children = (each for each in psutil.Process().children() if each.status() != "zombie")
        return {e: e.cpu_times().user for e in children if "skoscope.sandbox.worker" in e.cmdline()}

    quick = PREFIXES[dialect] + QUERIES[dialect]
    page.goto(f"{shared_address}/#/query?dialect={dialect}")
    ask(page, quick)
    expect(page.locator("td")).to_have_count(3)
    before, working, deadline = engines(), [], time.monotonic() + 10
    ask(page, endless)
    while not working and time.monotonic() < deadline:
        page.wait_for_timeout(100)
        working = [each for each, spent in engines().items() if spent > before[each] + 0.1]
    press(page, "Cancel")
    expect(page.locator(".answer")).to_have_text("The query was cancelled.")
    deadline = time.monotonic() + 10  # well before the query's own 30 seconds
    while working[0].is_running():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)
    ask(page, quick)
    expect(page.locator("td")).to_have_count(3)
