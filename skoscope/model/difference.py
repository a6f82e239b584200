"""What changed between two releases of a thesaurus."""

from dataclasses import dataclass, field

import pyarrow as pa

from skoscope.model.change_tables import change_table, reassignment_table
from skoscope.model.comparison import TermDeviation
from skoscope.model.release_changes import Affected, Changes, Impact, ReleaseSummary, ToReview


@dataclass(frozen=True)
class Difference(Changes, table="changes"):
    first: ReleaseSummary
    second: ReleaseSummary
    similarity: float
    """The mean local similarity, where a class is the children of one concept."""
    distance: float
    deviations: list[TermDeviation]
    """Of the concepts in both releases, those whose siblings changed most."""
    impact: list[Impact]
    affected: list[Affected]
    to_review: list[ToReview]
    """Empty without a corpus, as are `impact` and `affected`."""
    warnings: list[str]
    deviating: int = field(default=0, kw_only=True)
    """The number of all concepts whose siblings changed, of which `deviations` has the first."""

    def changes(self) -> pa.Table:
        """One row for each entry of the lists of changes."""
        return change_table(self.lists)

    def reassignments(self) -> pa.Table:
        """One row for each document, subject that has to go, and concept to assign instead.

        Then one for each subject to review, whose `new_uri` is the subject itself.
        """
        return reassignment_table(self.affected, self.to_review)
