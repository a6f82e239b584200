"""What a sheet that people have worked on changes in a thesaurus, and what is wrong with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from skoscope.errors import ConflictError, InputError, SkoscopeError
from skoscope.model.messages import Message
from skoscope.model.wording import counted

REVISION = "revision"
"""The heading of the column that holds each row's `Stamp`."""

_STAMP = re.compile(r"(?:(.+)@)?([0-9]{1,9})( \(part\))?")


class Stamp(NamedTuple):
    """What a row was exported from.

    >>> Stamp.read("stw@7 (part)"), str(Stamp("stw", 7))
    (Stamp(thesaurus='stw', revision=7, part=True), 'stw@7')
    """

    thesaurus: str
    revision: int
    part: bool = False
    """Whether the export left out some of the concepts."""

    def __str__(self) -> str:
        return f"{self.thesaurus}@{self.revision}" + " (part)" * self.part

    @classmethod
    def read(cls, cell: str) -> Self | None:
        found = _STAMP.fullmatch(cell)
        return cls(found[1] or "", int(found[2]), bool(found[3])) if found else None


@dataclass(frozen=True)
class CellChange:
    row: int
    """As a spreadsheet program counts, so the header is usually row 1."""
    uri: str | None
    """None for a new concept."""
    label: str
    column: str
    removed: tuple[str, ...]
    """Texts, or the labels of linked concepts. The same goes for `added`."""
    added: tuple[str, ...]


class RowProblem(NamedTuple):
    row: int
    message: str
    conflict: bool = False


def refusal(origin: str, problems: Iterable[RowProblem]) -> SkoscopeError:
    """One error, with a line for each problem."""
    found = sorted(dict.fromkeys(problems), key=lambda problem: problem.row)
    kind = ConflictError if all(problem.conflict for problem in found) else InputError
    count = counted(len(found), "conflict" if kind is ConflictError else "error")
    lines = (part for row, message, _ in found for part in (f"\nRow {row}: ", message))
    return kind(Message(f"{origin} has {count}, so nothing was saved.", *lines))
