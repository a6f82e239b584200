"""Columns that were named for a corpus keep their roles when documents are added."""

import pytest

from skoscope.errors import ConflictError
from tests.support import workspace_of

DOG = ':dog a skos:Concept; skos:prefLabel "dog"@en .'
ROLES = {"Signatur": "id", "Note": "ignored"}


def row(mark, title="A dog barks", **more):
    return [{"Signatur": mark, "Title": title, "Note": "on loan", **more}]


@pytest.fixture
def workspace():
    with workspace_of(DOG) as workspace:
        yield workspace


def roles(changed):
    return {column.name: column.role for column in changed.readings[0].columns}


@pytest.mark.parametrize("named", [{"columns": ROLES}, {"id_column": "Signatur"}])
def test_a_changed_record_is_known_by_its_id(workspace, named):
    workspace.add_corpus(row("A-1"), name="c", **named)
    workspace.append_documents(row("A-2"), corpus="c")
    with pytest.raises(ConflictError, match="A-2"):
        workspace.append_documents(row("A-2", "A dog sleeps"), corpus="c")


def test_other_choices_come_first_and_missing_columns_do_no_harm(workspace):
    workspace.add_corpus(row("A-1"), name="c", columns=ROLES)
    changed = workspace.append_documents(row("A-2", Code="x"), corpus="c", id_column="Code")
    assert roles(changed) == {
        "Signatur": "metadata",
        "Title": "text",
        "Note": "ignored",
        "Code": "id",
    }
    assert workspace.append_documents([{"Title": "A dog runs"}], corpus="c").added == 1
