"""The manual's examples run, its links lead somewhere, and it names every method."""

import ast
import gzip
import inspect
import io
import json
import re
import shutil
from functools import cache
from itertools import islice

import pytest
import typer

import skoscope
from skoscope.cli import app
from tests.manual_pages import CHECKOUT, PAGES, arguments, examples, mentioned_commands


def on_pages_with(cases):
    """Run a test for each page in which `cases` finds something, and hand it those finds."""
    pages = [
        pytest.param(page, found, id=page.relative_to(CHECKOUT).as_posix())
        for page in PAGES
        if (found := cases(page))
    ]
    assert pages
    return pytest.mark.parametrize(("page", "found"), pages)


SETTINGS = {
    "guides/advice.md": ("stw", "documents"),
    "guides/analyses.md": ("mesh", "medline"),
    "guides/annotating.md": ("stw", "papers"),
    "guides/check.md": ("stw", "titles"),
    "guides/clustering.md": ("mesh", "medline"),
    "guides/comparing.md": ("stw",),
    "guides/corpora.md": ("stw", "papers"),
    "guides/editing.md": (),
    "guides/evaluation.md": (),
    "guides/export.md": ("stw",),
    "guides/groups.md": ("mesh", "abstracts"),
    "guides/history.md": ("stw",),
    "guides/placing.md": ("stw",),
    "guides/preview.md": ("mesh", "abstracts"),
    "guides/releases.md": (),
    "guides/search.md": ("stw", "papers"),
    "guides/similarity.md": ("stw",),
    "guides/training.md": ("stw", "new-arrivals"),
    "guides/workspace.md": ("stw",),
    "reference/cypher.md": ("stw",),
    "reference/indexing.md": (),
    "reference/protocols.md": ("mesh",),
    "reference/sparql.md": ("stw",),
}
"""The thesaurus and the indexed corpus that a page takes for granted."""

SAMPLES = {"stw": "stw-titles-test.jsonl.gz", "mesh": "mesh-abstracts-test.jsonl.gz"}

NOT_RUN = re.compile(
    r"skoscope (serve|cypher -|sparql -) |--scheduler|million|agrovoc|papers --model|--paired-with"
    r"|papers\.xlsx|searches\.txt|old\.txt|rows\.txt|pairs\.csv|bank river|uat --corpus"
    r"|year=1990"
)
"""These wait, or need the reader's own files."""


def follow(page, run, monkeypatch, **names):
    """Run a page's examples in order. A `text` block has parts of what came out before it."""
    printed = ""
    steps = [
        (kind, text.replace("/backups/", "./"))
        for kind, text in examples(CHECKOUT / "docs" / page)
        if kind == "text" or (kind in ("command", "python") and not NOT_RUN.search(text))
    ]
    assert any(kind != "text" for kind, _ in steps), "No example of this page is run."
    for kind, text in steps:
        if kind == "command":
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Monetary policy")))
            outcome = run(*arguments(text))
            assert outcome.status == 0, (text, outcome.err)
            printed += outcome.out
        elif kind == "python":
            exec(text, names)
        else:
            printed = " ".join(printed.split())
            assert [x for x in text.splitlines() if " ".join(x.split()) not in printed] == []
            printed = ""


def unpack(packed, file, lines=None):
    with gzip.open(packed) as source:
        file.write_bytes(b"".join(islice(source, lines)))
    return file


def as_tsv(packed, file, lines=None):
    with gzip.open(packed) as source, file.open("w", encoding="utf-8") as out:
        for record in map(json.loads, islice(source, lines)):
            subjects = " ".join(f"<{subject['uri']}>" for subject in record["subjects"])
            print(" ".join(record["text"].split()), subjects, sep="\t", file=out)


@pytest.fixture(scope="module")
def files(data, tmp_path_factory):
    """Published data under the names that the pages give it."""
    folder = tmp_path_factory.mktemp("files")
    for file in data.glob("*/*"):
        if file.is_file():
            (folder / file.name).symlink_to(file)
    for name in "stw.ttl", "uat-4.2.0.rdf", "uat-5.0.0.rdf":
        unpack(folder / f"{name}.gz", folder / name)
    shutil.copy(CHECKOUT / "skoscope" / "example" / "thesaurus.ttl", folder)
    for name in "train", "test":
        as_tsv(folder / f"stw-titles-{name}.jsonl.gz", folder / f"{name}.tsv")
    as_tsv(folder / SAMPLES["stw"], folder / "titles.tsv", 100)
    sample = unpack(folder / SAMPLES["stw"], folder / "catalogue.jsonl", 200)
    (folder / "catalogue.jsonl.gz").write_bytes(gzip.compress(sample.read_bytes()))
    return folder


@pytest.fixture
def at_hand(files, tmp_path):
    """Those of the files that a page names, in the folder where it runs."""

    def copy(page):
        for name in re.findall(r"[\w.-]+\.\w+", (CHECKOUT / "docs" / page).read_text("utf-8")):
            if (files / name).is_file():
                shutil.copy(files / name, tmp_path)

    return copy


@pytest.fixture(scope="module")
def loaded(files, tmp_path_factory):
    @cache
    def folder_of(thesaurus):
        with skoscope.Workspace(tmp_path_factory.mktemp(thesaurus)) as workspace:
            workspace.load(files / f"{thesaurus}.ttl.gz")
            workspace.suggest("This builds the label index.", language="en")
        return workspace.path

    return folder_of


def test_the_tutorial_gives_what_it_shows(at_hand, run, monkeypatch, tmp_path):
    at_hand("tutorial.md")
    follow("tutorial.md", run, monkeypatch)
    assert {"fit.html", "changes.html", "stw-local.ttl"} <= {p.name for p in tmp_path.iterdir()}


@pytest.mark.parametrize("page", SETTINGS)
def test_examples_run_on_published_data(page, files, at_hand, loaded, run, monkeypatch, tmp_path):
    at_hand(page)
    thesaurus, corpus, *_ = *SETTINGS[page], None, None
    if thesaurus:
        shutil.copytree(loaded(thesaurus), "skoscope-workspace")
    with skoscope.Workspace("skoscope-workspace") as workspace:
        if corpus:
            size = 200 if thesaurus == "mesh" else None
            sample = unpack(files / SAMPLES[thesaurus], tmp_path / "sample.jsonl", size)
            workspace.add_corpus(sample, name=corpus)
            workspace.index(corpus)
        follow(page, run, monkeypatch, skoscope=skoscope, workspace=workspace, ws=workspace)


def test_the_python_page_runs(run, monkeypatch, tmp_path, capsys):
    follow("reference/python.md", run, monkeypatch)
    assert "Springs" in capsys.readouterr().out
    assert {"fit.html", "farming.jsonld"} <= {path.name for path in tmp_path.iterdir()}


@cache
def command_line():
    return typer.main.get_command(app)


def parse(line):
    command, words = command_line(), arguments(line)
    while words and hasattr(command, "commands"):
        command = command.get_command(None, words.pop(0))
        assert command, line
    command.make_context(line, words)


@on_pages_with(lambda page: [line for kind, line in examples(page) if kind == "command"])
def test_commands_parse(page, found):
    for line in found:
        parse(line)


@on_pages_with(mentioned_commands)
def test_commands_within_sentences_parse(page, found):
    for line in found:
        try:
            parse(line)
        except typer.BadParameter as error:  # a sentence may leave arguments out
            assert type(error).__name__ == "MissingParameter", line


def called(call):
    """The function of ours that a call names, with a stand-in for `self` if it takes one."""
    owner, _, name = ast.unparse(call.func).rpartition(".")
    if re.fullmatch(r"ws|workspace|stw|farming|skoscope\.(Workspace|load)\([^)]*\)", owner):
        return getattr(skoscope.Workspace, name), [None]
    if module := {"skoscope": skoscope, "edits": skoscope.edits}.get(owner):
        return getattr(module, name), []
    return None, []


@on_pages_with(lambda page: [text for kind, text in examples(page) if kind == "python"])
def test_python_examples_use_methods_and_arguments_that_exist(page, found):
    trees = map(ast.parse, found)
    for call in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)):
        function, own = called(call)
        if function:
            keywords = {keyword.arg: None for keyword in call.keywords}
            inspect.signature(function).bind(*own, *call.args, **keywords)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


@on_pages_with(links)
def test_links_lead_to_files_and_headings(page, found):
    for name, anchor in found:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), (name, anchor)


def test_the_contents_list_every_page():
    contents = CHECKOUT / "docs" / "README.md"
    listed = {contents, *(contents.parent / name for name, _ in links(contents))}
    assert [page for page in PAGES[1:] if page not in listed] == []


def test_every_use_case_is_named():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    methods = [name for name in vars(skoscope.Workspace) if not name.startswith("_")]
    assert [name for name in methods if not re.search(rf"[`.]{name}\b", manual)] == []
