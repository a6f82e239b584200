"""Conflicts between a new release and the workspace's edits, and the choices that settle them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from skoscope.errors import ConflictError, InputError
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed

Side = Literal["local", "release"]

_LISTED = 50
_CHANGES_LISTED = 5


@dataclass(frozen=True)
class MergeConflict:
    id: str
    """The same for as long as both sides' changes are."""
    uri: str
    label: str
    about: str
    """Such as "preferred label (en)", or "created on both sides"."""
    local: tuple[str, ...]
    """That side's changes, in words."""
    release: tuple[str, ...]
    choice: Side | None
    """The side that wins. None while it is open."""

    def describe(self) -> str:
        lines = [f"  {self.id}  {self.label}: {self.about}"]
        for side, changes in ("local", self.local), ("release", self.release):
            more = len(changes) - _CHANGES_LISTED
            shown = [*changes[:_CHANGES_LISTED], *[f"and {more:,} more"] * (more > 0)]
            lines.append(f"    {side}{' (kept)' * (side == self.choice)}: {'; '.join(shown)}")
        return "\n".join(lines)


class MergeError(ConflictError):
    def __init__(self, message: str, conflicts: Sequence[MergeConflict] = ()) -> None:
        super().__init__(message)
        self.conflicts = list(conflicts)
        """All of them, also those that have a choice."""


@dataclass(frozen=True)
class Choices:
    prefer: Side | None = None
    """For the conflicts that have no choice of their own."""
    by_id: Mapping[str, Side] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for side in [*self.by_id.values(), *[self.prefer] * (self.prefer is not None)]:
            if side not in ("local", "release"):
                raise InputError(f'"{side}" is not a side. Choose "local" or "release".')

    def of(self, id: str) -> Side | None:
        return self.by_id.get(id, self.prefer)

    def require_settled(self, conflicts: Sequence[MergeConflict]) -> None:
        unknown = sorted(self.by_id.keys() - {conflict.id for conflict in conflicts})
        shown = [conflict for conflict in conflicts if unknown or not conflict.choice]
        if not shown:
            return
        cause = f"The release and your edits have {counted(len(conflicts), 'conflict')}"
        if unknown:
            cause = (
                f"No conflict has the id {listed(unknown, last='or')}. An id changes when either "
                f"side changes. {cause}. Nothing was loaded."
            )
        else:
            cause += f", {len(shown):,} without a choice" * (len(shown) < len(conflicts))
            cause += ", so nothing was loaded."
        lines = [cause, *(conflict.describe() for conflict in shown[:_LISTED])]
        lines += [f"  … and {len(shown) - _LISTED:,} more."] * (len(shown) > _LISTED)
        remedy = with_options(
            "\nSettle each with {choose} ID=local or ID=release, and the rest with {prefer} local "
            "or {prefer} release."
        )
        raise MergeError("\n".join(lines) + remedy, conflicts)
