"""Use cases that are imported when they are first used, so that a command loads only its own."""

import ast
import inspect
import sys
from importlib import import_module
from typing import Any

from skoscope.model.results import tabular


class UseCase:
    """Stands for a function in a class, and gives it its place at the first use.

    A list that the function returns is then also a table.
    """

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._place = owner, attribute

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        function = tabular(getattr(import_module(self._module), self._name))
        setattr(*self._place, function)
        return function.__get__(instance, owner)


def use_cases_of(module: str) -> dict[str, UseCase]:
    """One for each name that the module imports under `if TYPE_CHECKING`.

    So one list serves the running program, type checkers and editors alike.
    """
    return {
        alias.asname or alias.name: UseCase(str(line.module), alias.name)
        for block in ast.parse(inspect.getsource(sys.modules[module])).body
        if isinstance(block, ast.If) and ast.unparse(block.test) == "TYPE_CHECKING"
        for line in block.body
        if isinstance(line, ast.ImportFrom)
        for alias in line.names
    }
