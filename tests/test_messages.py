import ast
import copy
import pickle
import re
from functools import cache
from pathlib import Path

import pytest
import typer

import skoscope
from skoscope.cli import app
from skoscope.cli.flags import flag
from skoscope.errors import InputError
from skoscope.model.messages import Option, spelled, with_options
from skoscope.model.records import plain
from skoscope.service.fit.analysis_kinds import KINDS
from skoscope.web.responses.messages import parameter, worded

SOURCE = Path(skoscope.__file__).parent
FLAG = re.compile(r"(?<![\w-])--[a-z{]")
COMMAND = re.compile(r"(: [a-z]+ |\bserve )((?!\. ).)*$")
"""Text that ends inside a command to run, which a colon announces."""

MESSAGE = 'There is no "a --b {c}" in --d.csv. ' + with_options(
    "Name {text_columns}, or use {subjects=False}."
)


@cache
def modules():
    paths = (path for path in SOURCE.rglob("*.py") if SOURCE / "cli" not in path.parents)
    return {str(path.relative_to(SOURCE)): ast.parse(path.read_text()) for path in paths}


def texts(node):
    """Strings, but for documentation. An f-string has {} for each value."""
    match node:
        case ast.Expr(ast.Constant()):
            pass
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(values):
            yield "".join(v.value if isinstance(v, ast.Constant) else "{}" for v in values)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts(child)


def bare_flags(tree):
    builds_commands = "shlex.join" in ast.unparse(tree)
    return [
        text
        for text in texts(tree)
        if any(not COMMAND.search(text[: found.start()]) for found in FLAG.finditer(text))
        and not (builds_commands and " " not in text)
    ]


def calls(name):
    for tree in modules().values():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == name:
                yield node


def flags_of(command):
    for each in command.params:
        yield from (*each.opts, *each.secondary_opts)
    if hasattr(command, "list_commands"):
        for name in command.list_commands(None):
            yield from flags_of(command.get_command(None, name))


@pytest.mark.parametrize(
    "spelling, remedy",
    [
        (flag, "Name --text-column, or use --no-subjects."),
        (parameter, "Name `text_columns`, or use `subjects=false`."),
        (str, "Name `text_columns`, or use `subjects=False`."),
    ],
)
def test_each_interface_spells_the_options_and_leaves_other_text(spelling, remedy):
    expected = 'There is no "a --b {c}" in --d.csv. ' + remedy
    assert spelled(MESSAGE, spelling) == expected
    assert plain({"warnings": (MESSAGE,)}, spelling) == {"warnings": [expected]}


def test_a_file_that_is_named_like_a_flag_keeps_its_name_over_http():
    assert worded("/w/uploads/0f/--d.csv is empty.", "/w") == "--d.csv is empty."


def test_options_survive_nesting_copying_and_pickling():
    nested = InputError("Edit 2: " + str(InputError(MESSAGE)) + " Go on.")
    for error in nested, copy.deepcopy(nested), pickle.loads(pickle.dumps(nested)):
        inner = str(error).removeprefix("Edit 2: ")
        assert spelled(inner, flag) == spelled(MESSAGE, flag) + " Go on."


def test_the_search_for_flags_tells_them_from_commands():
    source = """a = f"No {x}: it is gone. Set --name.", "Make one with: train C --name N" """
    assert bare_flags(ast.parse(source)) == ["No {}: it is gone. Set --name."]


def test_no_text_below_the_command_line_has_a_bare_flag():
    found = {name: flags for name, tree in modules().items() if (flags := bare_flags(tree))}
    assert found == {"web/responses/messages.py": ["--neo4j"]}  # which only the operator can set


def test_every_option_that_is_named_is_on_the_command_line():
    messages = [with_options(ast.literal_eval(call.args[0])) for call in calls("with_options")]
    named = {part for message in messages for part in message.parts if isinstance(part, Option)}
    named |= {Option(option) for kind in KINDS.values() for option in kind.options}
    named |= {Option("id_column"), Option("subjects_column")}
    assert len(named) > 40
    assert set(map(flag, named)) - set(flags_of(typer.main.get_command(app))) == set()
