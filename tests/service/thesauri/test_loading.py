import os
import shutil
import signal
import sqlite3
import subprocess
import sys

import pytest

from skoscope import Workspace
from skoscope.errors import AmbiguousError, InputError, NotFoundError, WorkspaceError
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        yield workspace


def test_a_new_release_is_a_revision_and_the_same_file_is_none(workspace, tmp_path):
    release = turtle_of(ANIMALS | {"puppy": ["dog"], "whale": ["animal"]})
    path = turtle_file(tmp_path, release + ':dog skos:note [ rdfs:label "barks" ] .')
    first, again = workspace.load(path), workspace.load(path)
    assert (first.revision, first.added, first.removed) == (2, 6, 1)
    assert (again.revision, again.added, again.removed) == (2, 0, 0)


@pytest.mark.parametrize("harm", ["delete", "truncate", "flip"])
def test_harm_to_the_caches_changes_no_result(workspace, tmp_path, harm):
    workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS | {"whale": ["animal"]})))
    before = workspace.show("whale")
    (cached,) = (workspace.path / "cache").rglob("*.zip")
    content = cached.read_bytes()
    if harm == "delete":
        shutil.rmtree(workspace.path / "cache")
    else:
        cached.write_bytes(
            content[:500] if harm == "truncate" else content.replace(b"whale", b"shale")
        )
    with Workspace(workspace.path) as reopened:
        assert reopened.show("whale") == before


def test_a_warm_command_starts_no_graph_engine(workspace):
    script = "import sys, skoscope; skoscope.Workspace(sys.argv[1]).similarity('dog', 'cat');"
    script += "print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, workspace.path], text=True)
    assert not {"ladybug", "neo4j", "numba", "scipy"} & set(modules.split())


def test_a_failed_load_leaves_the_workspace_as_it_was(workspace, tmp_path):
    with pytest.raises(InputError, match=r"thesaurus\.ttl, line 7"):
        workspace.load(turtle_file(tmp_path, ":a a skos:Concept .\n:b :c ."))
    assert workspace.revision().entry.number == 1
    with Workspace(tmp_path / "new") as new, pytest.raises(InputError):
        new.load(tmp_path / "thesaurus.ttl")
    assert not new.path.exists()


KILLED = """
import os, signal, sys, skoscope
workspace = skoscope.Workspace(sys.argv[1])
def die_before(statement):
    if statement.startswith(sys.argv[3]) and "revisions" in "".join(seen):
        os.kill(os.getpid(), signal.SIGKILL)
    seen.append(statement * statement.startswith("INSERT"))
seen = []
with workspace.database.writing() as connection:
    connection.set_trace_callback(die_before)
workspace.load(sys.argv[2])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
@pytest.mark.parametrize("moment", ["INSERT INTO changes", "COMMIT"])
def test_a_load_killed_while_it_writes_leaves_the_workspace_as_it_was(workspace, tmp_path, moment):
    release = turtle_file(tmp_path, turtle_of(ANIMALS | {"other": ["animal"]}))
    process = subprocess.run([sys.executable, "-c", KILLED, workspace.path, release, moment])
    assert process.returncode == -signal.SIGKILL
    shutil.rmtree(workspace.path / "cache")
    with Workspace(workspace.path) as reopened:
        assert reopened.show("animal").hyponyms == 7
        assert reopened.load(release).revision == 2


def test_a_newer_format_is_refused(workspace):
    workspace.close()
    connection = sqlite3.connect(workspace.path / "workspace.sqlite")
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with Workspace(workspace.path) as newer, pytest.raises(WorkspaceError, match="format 99"):
        newer.show("dog")


def test_categories_are_a_setting_that_outlasts_a_release(workspace, tmp_path):
    turtle = turtle_of(ANIMALS) + ":animal a :Group ."
    rules = [":Group", EX + "ma*", EX + "pet"]
    assert workspace.load(turtle_file(tmp_path, turtle), categories=rules).categories == 3
    assert workspace.load(turtle_file(tmp_path, turtle + ":new a skos:Concept .")).categories == 3
    assert not workspace.show("mammal").assignable


def test_several_thesauri_need_a_name(workspace, tmp_path):
    workspace.load(turtle_file(tmp_path, turtle_of({"dog": []})), name="other")
    with pytest.raises(AmbiguousError, match="other and thesaurus"):
        workspace.show("dog")
    assert [workspace.show("dog", thesaurus=name).depth for name in ("other", "thesaurus")] == [
        0,
        2,
    ]


@pytest.fixture(scope="module")
def named():
    with workspace_of("""
        :a a skos:Concept ; skos:prefLabel "Déjà vu"@en-GB ; skos:notation "1.10" .
        :b a skos:Concept ; skos:prefLabel "C++"@EN ; skos:altLabel "I/O", "bank"@en .
        :c a skos:Concept ; skos:prefLabel "Lead"@en ; skos:altLabel "bank"@en .
        :d a skos:Concept ; skos:prefLabel "LEAD"@en .
        :e a skos:Concept ; skos:altLabel "Straße"@de .
        :old owl:deprecated true ; rdfs:label "Plumbum"@en ; dct:isReplacedBy :c .
    """) as workspace:
        yield workspace


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        *(
            (name, "a")
            for name in (EX + "a", f"<{EX}a>", ":a", "1.10", "DEJA  VU", "De\u0301ja\u0300 vu")
        ),
        *(("C++", "b"), ("i/o", "b"), ("Lead", "c"), ("LEAD", "d"), ("STRASSE", "e")),
    ],
)
def test_a_concept_has_many_names(named, name, concept):
    assert named.show(name).uri == EX + concept


def test_an_ambiguous_name_lists_the_candidates_and_an_unknown_one_the_nearest(named):
    with pytest.raises(AmbiguousError, match=r'"C\+\+" <.*> and "Lead"'):
        named.show("bank")
    with pytest.raises(NotFoundError, match='nearest: "Lead"'):
        named.show("Lead (")


def test_a_deprecated_uri_names_its_replacement(named):
    old = named.show(":old")
    assert (old.deprecated, old.label, old.replacements[0].label) == (True, "Plumbum", "Lead")


def test_a_fallback_label_shows_its_language(named):
    assert named.show(":e").label == "Straße [de]"
    assert named.show(":e", language="de").label == "Straße"


def test_a_release_that_drops_concepts_names_them_and_the_sets_that_use_them(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, [("A whale.", ["whale", "cat"]), ("", ["whale"])]))
    workspace.index("documents")
    kept = {name: above for name, above in ANIMALS.items() if name not in ("whale", "cat")}
    replaced = ":cat owl:deprecated true ; dct:isReplacedBy :pet ."
    dropped, used = workspace.load(turtle_file(tmp_path, turtle_of(kept) + replaced)).warnings
    assert '1 of 8 concepts with no single replacement: "whale".' in dropped
    assert "2 in documents/manual and 1 in documents/auto" in used
    assert not workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS))).warnings


def test_a_file_cut_short_is_no_new_release(workspace, tmp_path):
    records = [
        f"<DescriptorRecord><DescriptorUI>{name}</DescriptorUI></DescriptorRecord>"
        for name in ("D1", "D2")
    ]
    path = tmp_path / "desc.xml"
    path.write_text(f"<DescriptorRecordSet>{''.join(records)}</DescriptorRecordSet>")
    workspace.load(path)
    path.write_text(f"<DescriptorRecordSet>{records[0]}")
    with pytest.raises(InputError, match="cut short"):
        workspace.load(path)
    assert workspace.entry("desc").number == 1
    assert [workspace.load(path, name="excerpt").revision for _ in range(2)] == [1, 1]


def test_a_category_rule_that_matches_nothing_is_reported(workspace, tmp_path):
    path = turtle_file(tmp_path, turtle_of(ANIMALS))
    (warning,) = workspace.load(path, categories=[":animal", ":pets", ":b*"]).warnings
    assert warning.startswith(f"No concept matches the category rule {EX}pets.")


@pytest.mark.parametrize("language", ["de", "DE", "de-CH", "de_DE"])
def test_a_language_is_named_by_any_of_its_tags(language):
    labels = ':a skos:prefLabel "dog"@en, "Hund"@de ; a skos:Concept .'
    with workspace_of(labels) as workspace:
        assert workspace.show("dog", language=language).label == "Hund"


def test_one_category_rule_needs_no_list(workspace, tmp_path):
    assert workspace.load(tmp_path / "thesaurus.ttl", categories=":pet").categories == 1


def test_a_workspace_is_a_folder_and_may_be_named_from_home(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Workspace("~/workspace") as same:
        assert same.show("dog").depth == 2
        assert str(workspace.path) in repr(same)
    with pytest.raises(WorkspaceError, match="is a file"):
        Workspace(tmp_path / "thesaurus.ttl")


def test_a_concept_in_a_result_names_itself(workspace):
    dog, cat = workspace.show("dog"), workspace.show("pet").narrower[0]
    assert workspace.show(cat) == workspace.show("cat")
    assert workspace.similarity(dog, cat) == workspace.similarity("dog", "cat")
    assert workspace.set_similarity(dog.broader, ["mammal", "pet"]).score == 1
