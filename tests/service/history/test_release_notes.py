"""Release notes tell what was published, and nothing of how it came about."""

from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import skoscope
from skoscope import edits
from skoscope.errors import InputError, NotFoundError
from skoscope.model.release_notes import Entry, ReleaseNotes, Section
from tests.support import ANIMALS, turtle_file, turtle_of


@pytest.fixture
def zoo(tmp_path):
    with skoscope.Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)), name="zoo")
        yield workspace


def lines(notes):
    return {s.title: {e.heading: e.lines for e in s.entries} for s in notes.sections}


def test_a_release_is_compared_with_the_one_before_or_else_the_first_revision(zoo):
    zoo.edit(edits.Deprecate("whale"))
    zoo.release("v1")
    zoo.edit(edits.Deprecate("parrot"))
    zoo.release("v2")
    zoo.edit(edits.Deprecate("dog"))
    zoo.release("v3")
    zoo.edit(edits.Deprecate("cat"))

    def retired(*name, **options):
        return list(lines(zoo.release_notes(*name, **options))["Deprecated concepts"])

    assert [retired("v1"), retired("v2"), retired()] == [["whale"], ["parrot"], ["dog"]]
    assert retired("v3", since="v1") == ["dog", "parrot"]
    with pytest.raises(InputError, match="not earlier"):
        zoo.release_notes("v1", since="v2")
    with pytest.raises(NotFoundError, match="no release"):
        zoo.release_notes("4")


def test_nothing_internal_is_told(zoo, tmp_path):
    zoo.edit(edits.Deprecate("whale"), reason="secret reason", author="secret token")
    zoo.undo(reason="secret too")
    more = """:dog skos:editorialNote "secret" ; skos:changeNote "secret" ;
        skos:hiddenLabel "secret" ; skos:scopeNote "<script>*Tame*</script>"@en ."""
    zoo.load(turtle_file(tmp_path, turtle_of(ANIMALS) + more, "secret.ttl"), name="zoo")
    files = tmp_path / "notes.md", tmp_path / "notes.html"
    zoo.release("v1", author="secret editor", notes=files)
    for page in MarkdownIt().render(files[0].read_text()), files[1].read_text():
        assert "Added: &lt;script&gt;*Tame*&lt;/script&gt; (scope note, en)" in page
        assert "secret" not in page
        assert "whale" not in page


def test_a_wrong_file_name_is_refused_before_the_release_is_named(zoo, tmp_path):
    with pytest.raises(InputError, match="must end in"):
        zoo.release("v1", notes=tmp_path / "notes.pdf")
    assert zoo.releases() == []


def test_the_commands_write_and_print_them(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    run("release", "v1", "--notes", tmp_path / "v1.md")
    assert "This is the first release." in (tmp_path / "v1.md").read_text()
    run("edit", "rename", "dog", "hound")
    run("release", "v2", "--notes", tmp_path / "v2.md")
    printed = run("release-notes").out
    assert printed == (tmp_path / "v2.md").read_text()
    assert "Added: hound (en)" in printed


@settings(max_examples=150, derandomize=True)
@given(st.text("ab1 .)(*_`[]<>&#;!\\-+=~|:\n", max_size=12).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    entries = Entry("javascript:x", text, (text,)), Entry("http://example.org/a b)", text, ())
    markdown = ReleaseNotes(text, (text,), (Section("S", entries),)).markdown()
    page = MarkdownIt().enable("strikethrough").render(markdown)
    shown = " ".join(text.split())
    assert unescape(page).replace("\n", "") == (
        f"<h1>{shown}</h1><p>{shown}</p><ul><li>S: 2</li></ul><h2>S</h2><ul><li>{shown}<ul><li>"
        f'{shown}</li></ul></li><li><a href="http://example.org/a%20b%29">{shown}</a></li></ul>'
    )
