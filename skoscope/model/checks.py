"""What checking a thesaurus finds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from skoscope.model.edits import Edit
from skoscope.model.results import Result


class Severity(StrEnum):
    ERROR = "error"
    """The statements contradict the SKOS Reference."""
    WARNING = "warning"
    """Legal SKOS, but probably a mistake."""
    INFO = "info"
    """Often intended."""


@dataclass(frozen=True, slots=True)
class CheckFinding(Result):
    check: str
    severity: Severity
    resources: tuple[str, ...]
    """URIs."""
    message: str
    remedy: str
    documents: int | None = None
    """With a corpus: the documents that have one of the resources as a subject."""
    id: str = ""
    """The same in every revision that has this fault, whatever its resources are called."""
    fix_description: str = ""
    fix: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """The edits that mend it, in their JSON form. There are none where a person must decide."""

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The fix, for `Workspace.edit`."""
        return tuple(map(Edit.from_json, self.fix))


@dataclass(frozen=True, slots=True, kw_only=True)
class IntendedFinding(CheckFinding):
    author: str
    time: str
    reason: str


FINDING_COLUMNS = (
    *("check", "severity", "resources", "message", "remedy", "documents"),
    *("id", "fix_description"),
)
"""What a table of findings shows."""


@dataclass(frozen=True)
class CheckCount:
    check: str
    severity: Severity
    findings: int
