"""A label cannot drive the terminal, and reaches a file or a pipe whole."""

import json
import sys

import pytest

from tests.support import turtle_file

LABEL = "a\x1b[2Jb\x9b2Jc\x7fd"
COMMANDS = {
    "fields": ["show", ":dog"],
    "batches": ["similarity", "--pairs", "pairs.csv"],
    "query": ["sparql", "SELECT ?label { ?concept skos:prefLabel ?label }"],
}


@pytest.fixture(params=COMMANDS)
def command(request, run, tmp_path):
    turtle = f":dog skos:prefLabel {json.dumps(LABEL)}@en ; skos:broader :pet . :pet :is :kept ."
    assert run("load", turtle_file(tmp_path, turtle)).status == 0
    (tmp_path / "pairs.csv").write_text(f"{LABEL},:pet\n", encoding="utf-8")
    return COMMANDS[request.param]


def test_only_a_terminal_is_spared_the_control_characters_of_csv(run, command, monkeypatch):
    assert LABEL in run(*command, "--format", "csv").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run(*command, "--format", "csv").out
    assert "a [2Jb 2Jc d" in shown
    assert shown.replace("\n", "").isprintable()


def test_json_escapes_them(run, command):
    outcome = run(*command, "--format", "json")
    assert outcome.out.replace("\n", "").isprintable()
    assert repr(LABEL) in repr(outcome.json)
