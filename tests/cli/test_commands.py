import csv
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import typer.main

from skoscope.cli import app
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    documents = [("A dog and a cat.", ["dog"]), ("The dog.", ["dog", "pet"])]
    return turtle_file(folder, turtle_of(ANIMALS)), corpus_file(folder, documents)


def test_fit_on_two_files_leaves_only_the_report(run, inputs, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    outcome = run("fit", *inputs, "--report", "fit.html")
    assert "finds 67% of the manual subjects" in outcome.out
    assert [path.name for path in tmp_path.iterdir()] == ["fit.html"]


def test_the_steps_one_at_a_time_give_the_figures_of_fit(run, inputs):
    def result(*arguments):
        return run(*arguments, "--format", "json").json

    fit = result("fit", *inputs)
    assert (
        result("load", inputs[0]).items() >= {"concepts": 8, "broader": 10, "max_depth": 2}.items()
    )
    assert result("corpus", "add", inputs[1], "--name", "pets")["annotations"] == 3
    assert result("index", "pets")["annotations"] == fit["annotations"]
    assert result("evaluate", "pets/auto")["recall"] == fit["evaluation"]["lin"]["recall"]
    overused = result("analyze", "overused", "--set", "pets/auto")
    assert [c["uri"] for c in overused] == [c["uri"] for c in fit["overused"]]
    assert result("fit", "thesaurus", "pets")["suitability"] == fit["suitability"]
    assert result("show", "pet")["hyponyms"] == 3
    assert result("similarity", "dog", "whale")["score"] == pytest.approx(1 / 3)
    assert result("corpus", "list")[0]["sets"] == ["manual", "auto"]
    run("corpus", "remove", "pets")
    assert result("status")["corpora"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "dog"], "has no thesaurus"),
        (["load", "missing.ttl"], "does not exist"),
        (["fit", "missing.ttl", "missing.jsonl"], "neither a file nor a thesaurus"),
        (["demo", "--report", "nowhere/fit.html"], "a folder that exists"),
        (["index", "nothing"], "No corpus is named"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_nothing(run, tmp_path, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("error: ")
    assert cause in err
    assert not list(tmp_path.iterdir())


def test_a_label_stays_text_in_a_spreadsheet_and_a_terminal(run, tmp_path):
    run(
        "load",
        turtle_file(tmp_path, r':a a skos:Concept ; skos:prefLabel "=1+1 [bold]\u001B[2J" .'),
    )
    (row,) = csv.DictReader(io.StringIO(run("show", ":a", "--format", "csv").out))
    assert row["label"].startswith("'=1+1")
    assert "=1+1 [bold] [2J" in run("show", ":a").out


def test_help_does_not_import_the_library():
    script = "import sys, skoscope.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pyarrow", "rich"} & set(modules)


def commands(command, words=()):
    if hasattr(command, "commands"):
        for name, below in command.commands.items():
            yield from commands(below, (*words, name))
    else:
        yield " ".join(words), command


def test_every_command_and_option_is_documented():
    listing = (DOCS / "reference" / "commands.md").read_text(encoding="utf-8")
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))
    for name, command in commands(typer.main.get_command(app)):
        group, _, verb = name.partition(" ")
        assert f"`{name}" in listing or (
            f"`{group} …`" in listing and re.search(rf"[` ]{verb}\b", manual)
        )
        options = [option for p in command.params for option in p.opts if option.startswith("--")]
        assert [option for option in options if option not in manual] == [], name


@pytest.mark.parametrize("command", [("similarity", "--pairs"), ("matrix",)])
def test_a_result_never_overwrites_its_input(run, inputs, tmp_path, command):
    run("load", inputs[0])
    (tmp_path / "pairs.csv").write_text("dog,cat\n")
    assert "would be overwritten" in run(*command, "pairs.csv", "--out", tmp_path / "pairs.csv").err
    assert (tmp_path / "pairs.csv").read_text() == "dog,cat\n"


@pytest.mark.parametrize("command", ["stats", "suitability"])
def test_a_set_is_an_argument_or_an_option(run, inputs, command):
    run("fit", *inputs, "--workspace", "skoscope-workspace")
    manual, same, auto = (
        run(command, *named, "--format", "json").json
        for named in (["documents/manual"], ["--set", "documents/manual"], ["documents/auto"])
    )
    assert manual == same != auto


def test_output_is_utf_8_in_any_locale_and_ends_quietly_where_it_cannot_go_on(run, inputs):
    run("load", inputs[0])

    def outcome(stdout):
        command = [sys.executable, "-m", "skoscope", "similarity", "dog", "cat"]
        windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=windows)
        return done.returncode, done.stderr.decode(), done.stdout

    assert "dog → " in outcome(subprocess.PIPE)[2].decode()
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        assert outcome(closed)[:2] == (141, "")
    with inputs[0].open("rb") as read_only:
        status, message, _ = outcome(read_only)
    assert (status, message.count("\n")) == (2, 1)
    assert message.startswith("error: The result cannot be written")
