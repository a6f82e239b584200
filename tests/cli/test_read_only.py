"""A workspace, a backup and an installation that the user may read but not write to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import skoscope
from skoscope import Workspace, edits
from tests.cli.holdings import PAIRS
from tests.cli.lines import LISTING, OF_THE_THESAURUS, READING, answer

WALKS = PAIRS[1]
CHECKOUT = Path(__file__).parents[2]
ANSWERS = """
import json, sys
from tests.cli.holdings import PAIRS
from tests.cli.lines import answer
print(json.dumps([answer(line, PAIRS[1], *sys.argv[1:3], True) for line in sys.argv[3:]]))
"""
REVISIONS = """
import sys, skoscope
with skoscope.Workspace(sys.argv[1]) as workspace:
    for _ in sys.stdin:
        print(workspace.revision("pets").entry.number, flush=True)
"""


@pytest.fixture
def python(missing):
    """The command for a Python that obeys permissions, which root's does not."""
    if os.geteuid():
        return [sys.executable]
    if not shutil.which("setpriv"):
        missing("no setpriv, with which root gives up its right to write anywhere")
    return ["setpriv", "--bounding-set=-all", "--inh-caps=-all", sys.executable]


def protect(folder, writable=False):
    for path in folder, *folder.rglob("*"):
        path.chmod((0o555 if path.is_dir() else 0o444) | 0o200 * writable)
    return folder


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def answers(python, folder, files, lines):
    command = [*python, "-c", ANSWERS, folder, files, *lines]
    done = subprocess.run(command, capture_output=True, text=True, cwd=CHECKOUT, check=False)
    assert done.returncode == 0, done.stderr
    return dict(zip(lines, map(tuple, json.loads(done.stdout)), strict=True))


@pytest.fixture
def backup(crowded, tmp_path):
    with Workspace(crowded) as workspace:
        workspace.backup(tmp_path / "backup #1")
    yield tmp_path / "backup #1"
    protect(tmp_path / "backup #1", writable=True)


@pytest.mark.parametrize(
    ("cached", "lines"),
    [
        (False, [*READING, *OF_THE_THESAURUS, *LISTING]),
        (True, ["status", "show {3}", "suggest", "search '{1} ladder'"]),
    ],
    ids=["backup", "workspace with caches"],
)
def test_every_reading_command_answers(cached, lines, python, backup, crowded, files):
    writable = backup if cached else crowded
    expected = {line: answer(line, WALKS, writable, files, True) for line in lines}
    before = listing(protect(backup))
    assert answers(python, backup, files, lines) == expected
    assert listing(backup) == before


def test_a_change_is_refused_with_the_reason(python, backup, files):
    lines = [
        "edit deprecate {5}",
        "load {files}/{t}.ttl --name new",
        "corpus add {files}/{c}.jsonl --name new",
        "index {c} --name new",
        "train {c} --name new",
        "cluster terms {c} --name new",
        "token add new",
        "release first",
        "corpus remove {c}",
        "remove {t} --confirm",
    ]
    for line, (error, *_) in answers(python, protect(backup), files, lines).items():
        assert "is read-only" in error, line


def test_a_reader_sees_what_the_owner_changes(python, backup):
    command = [*python, "-c", REVISIONS, protect(backup)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as reader:

        def seen():
            protect(backup)
            print(file=reader.stdin, flush=True)
            number = int(reader.stdout.readline())
            protect(backup, writable=True)
            return number

        assert seen() == 1
        with Workspace(backup) as owner:
            owner.edit(edits.Deprecate("owl"), thesaurus="pets")
        assert seen() == 2
        with Workspace(backup) as owner:
            for number, concept in enumerate(["cat", "horse"], 3):
                owner.edit(edits.Deprecate(concept), thesaurus="pets")
                assert seen() == number


def test_loops_are_compiled_where_numba_can_keep_nothing(python, tmp_path):
    home = tmp_path / "home"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(skoscope.__file__).parent, home / "skoscope", ignore=ignored)
    example = home / "skoscope" / "example"
    command = [*python, "-m", "skoscope", "fit", "--format", "json"]
    command += [example / "thesaurus.ttl", example / "documents.jsonl"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(protect(home))}
    done = subprocess.run(command, capture_output=True, cwd=home, env=environment, check=False)
    protect(home, writable=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["documents"] == 100
    assert not list(home.rglob("*.nbi"))
