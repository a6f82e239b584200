"""The help of the commands that the kinds of edit give."""

from dataclasses import fields

from skoscope.cli.edit import _HELP
from skoscope.model.edits import Edit


def test_every_field_of_every_edit_is_explained():
    assert {field.name for kind in Edit.kinds().values() for field in fields(kind)} == set(_HELP)
