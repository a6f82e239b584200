"""A command line for every command, and a way to run one in this process.

In a line, {t} is the thesaurus, {c} the corpus, {0} to {8} are labels, {files} is the folder of
inputs and {out} an empty folder.
"""

import re
import shlex
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import typer
from typer.testing import CliRunner

from skoscope.cli import app
from skoscope.cli.output import printable
from skoscope.errors import SkoscopeError

READING = [
    "show {3}",
    "check --corpus {c}",
    "translations",
    "translations de --state missing",
    "schemes",
    "collections",
    "export --out {out}/thesaurus.ttl",
    "corpus export {c} --out {out}/corpus.jsonl",
    "annotations list {c}",
    "annotations export {c}/auto --out {out}/set.jsonl",
    "annotations export {c}/manual --out {out}/set.jsonl",
    "suggest",
    "document {c} d1",
    "similarity {3} {4} --ic {c}/auto",
    "nearest {3} --ic {c}/manual",
    "matrix --out {out}/matrix.csv",
    "evaluate {c}/auto",
    "evaluate {c} --agreement",
    "annotations to-marc {c}/auto {files}/{c}.xml --out {out}/records.xml",
    "analyze overused --set {c}/auto --reference {c}/manual",
    "suitability {c}",
    "stats {c}",
    "stats {c}/manual",
    "compare {t} {files}/{t}.ttl",
    "align {t} {files}/{t}.ttl",
    "diff {t}@1 {t} --corpus {c}",
    "cluster terms {c}/auto",
    "cluster sweep {c}",
    "cluster documents {c} --clusters 2",
    "groups {c} --by year",
    "search '{1} ladder' --corpus {c}",
    "search --like {c}/d1 --corpus {c}",
    "relevance {files}/{c}.qrels --topics {files}/{c}.tsv --corpus {c}",
    "mappings list",
    "mappings check",
    "history",
    "proposals list --state all",
    "fit {t} {files}/{t}.ttl {c}",
    "advise {c}",
    "place 'long {3}'",
    "edit add-label {3} report --preview {c}",
    "sparql 'SELECT (COUNT(*) AS ?n) {{ ?s ?p ?o }}' --thesaurus {t}",
]

OF_THE_THESAURUS = [
    "search {1}",
    "search 'report {3}' --match words",
    "relevance {files}/{c}.qrels --topics {files}/{c}.tsv",
    "analyze overused",
    "suitability",
    "stats",
    "cypher 'MATCH (s:AnnotationSet) OPTIONAL MATCH ()-[f:FREQUENCY]->(s) "
    "RETURN s.name, sum(f.documents) ORDER BY s.name'",
]
"""They read too, and name no corpus: the thesaurus's own are meant."""

LISTING = {
    "status": "{c}",
    "corpus list": "{c}",
    "annotations list": "{c}",
    "models list": "{c}-model",
    "cluster list": "{c}-classes",
    "token list": "{c}-reader",
    "backup {out}/copy": "{c}",
}
"""They read the whole workspace. Each must show this name, between ADDING and REMOVING."""

ADDING = [
    "fit {t} {c}",
    "load {files}/{t}.ttl",
    "corpus add {files}/{c}.jsonl",
    "corpus append {c} {files}/{c}.jsonl",
    "corpus remove-documents {c} d39",
    "annotations add {files}/{c}.csv --name {c}/other",
    "evaluate {c}/other",
    "train {c} --name {c}-model",
    "corrections queue {c}",
    "corrections save {c} d1 --add {3} --reject {1}",
    "corrections restore {c}",
    "corrections undo {c} d1",
    "corrections list {c} --history",
    "index {c} --model {c}-model --name trained",
    "suggest --model {c}-model",
    "stats {c}/trained",
    "cluster terms {c}/manual --name {c}-classes",
    "search {3} --corpus {c} --classification {c}-classes",
    "token add {c}-reader",
    "release first",
    "release-notes first --out {out}/notes.md",
    "edit add-label {3} companion --propose",
    "proposals comment 1 Agreed",
    "proposals show 1 --corpus {c}",
    "proposals reject 1",
    "proposals reopen 1",
    "proposals accept 1",
    "edit add-label {3} friend --propose",
    "proposals withdraw 2",
    "edit add-mapping {1} https://example.org/elsewhere",
    "mappings export --out {out}/mappings.sssom.tsv",
    "mappings accept",
    "edit merge {4} {3}",
    "edit delete {6}",
    "edit deprecate {5}",
    "undo",
    "index {c}",
    "sync --dry-run",
]

REMOVING = [
    "token remove {c}-reader",
    "cluster remove {c}-classes",
    "annotations remove {c}/other",
    "models remove {c}-model",
    "corpus remove {c}",
    "rename {t} {t}-renamed",
    "remove {t}-renamed --confirm",
]

_VARYING = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+|\"(seconds|secret|token|bytes)\": *[^,\n]+")


class Answer(NamedTuple):
    error: str | None
    printed: str
    files: dict[str, str]


@cache
def commands():
    """Each command by its words, such as `corpus add`."""

    def walk(command, words):
        if not hasattr(command, "commands"):
            yield " ".join(words), command
            return
        for name in command.list_commands(None):
            yield from walk(command.get_command(None, name), [*words, name])

    return dict(walk(typer.main.get_command(app), []))


def command_of(line):
    names = [name for name in commands() if f"{line} ".startswith(f"{name} ")]
    assert names, f"There is no command for: {line}"
    return names[0]


def answer(line, pair, workspace, files, name_thesaurus=False):
    """What a user gets, without times and paths. Any error but Skoscope's own is raised."""
    options = {option for each in commands()[command_of(line)].params for option in each.opts}
    with tempfile.TemporaryDirectory() as out:
        values = {"t": pair.thesaurus, "c": pair.corpus, "files": files, "out": out}
        labels = [pair.label(concept) for concept in range(9)]
        words = [word.format(*labels, **values) for word in shlex.split(line)]
        words += ["--workspace", str(workspace), *["--format", "json"] * ("--format" in options)]
        if name_thesaurus and "--thesaurus" in options:
            words += ["--thesaurus", pair.thesaurus]
        text = (Path(files) / f"{pair.corpus}.txt").read_text("utf-8")
        result = CliRunner().invoke(app, words, input=text)
        if result.exception and not isinstance(result.exception, SkoscopeError):
            raise AssertionError(f"{words}: {result.output}") from result.exception

        def plain(text):
            return _VARYING.sub("", text.replace(out, "").replace(str(workspace), ""))

        written = {p.name: plain(p.read_text("utf-8")) for p in Path(out).iterdir() if p.is_file()}
        error = result.exception and plain(printable(str(result.exception)))
        return Answer(error, plain(result.stdout), written)
