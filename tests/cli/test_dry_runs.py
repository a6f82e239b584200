"""What load, corpus add and fit print about their files."""

import pytest

from tests.support import ANIMALS, turtle_file, turtle_of


@pytest.fixture
def files(tmp_path):
    notes = tmp_path / "notes.csv"
    notes.write_text("title,subjects,Remark\nA dog and a cat,dog,x=1\nThe dog,pet,x=2\n")
    return turtle_file(tmp_path, turtle_of(ANIMALS)), notes


def test_dry_runs_show_the_first_records_and_store_nothing(run, files):
    tried = run("load", files[0], "--dry-run").out
    assert '"thesaurus" would have 8 concepts' in tried
    assert "The first concepts" in tried
    assert '"thesaurus" has 8 concepts' in run("load", files[0]).out
    tried = run("corpus", "add", files[1], "--dry-run", "--column", "Remark=ignored").out
    assert 'Not used: "Remark".' in tried
    assert "A dog and a cat" in tried.partition("The first documents")[2]
    assert run("corpus", "list", "--format", "json").json == []


def test_fit_says_how_it_read_both_files(run, files):
    said = run("fit", *files, "--column", "Remark=text").out
    assert "Read thesaurus.ttl as Turtle." in said
    assert 'text from "title" and "Remark"' in said
