"""The result of checking. Its findings lie in tables: there may be millions, and few are read."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, Self, overload

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Counts, Flags, Indexes, offsets_of
from skoscope.model.checks import CheckCount, CheckFinding, IntendedFinding, Severity
from skoscope.model.results import Result

FLAW_SCHEMA = pa.schema(
    {
        "resources": pa.list_(pa.string()),
        "message": pa.string(),
        "minor": pa.bool_(),
        "detail": pa.string(),
        "fix": pa.int32(),  # a place in its section's fixes
    }
)
_BATCH = 10_000
StatedFix = tuple[str, tuple[dict[str, Any], ...]]
"""Its description, and its edits in their JSON form."""


@dataclass(frozen=True, eq=False)
class Section:
    """What one check found, of one severity."""

    check: str
    severity: Severity
    remedy: str
    flaws: pa.Table
    fixes: list[StatedFix]

    @cached_property
    def ids(self) -> pa.ChunkedArray:
        parts = (self.flaws[start : start + _BATCH] for start in range(0, len(self.flaws), _BATCH))
        return pa.chunked_array([pa.array(self._ids(part)) for part in parts], pa.string())

    def findings(self, rows: Indexes, documents: Iterable[int | None]) -> Iterator[CheckFinding]:
        flaws, name, remedy = self.flaws.take(rows), self.check, self.remedy
        columns = (flaws[column].to_pylist() for column in ("resources", "message", "fix"))
        for uris, message, fix, key, count in zip(
            *columns, self._ids(flaws), documents, strict=True
        ):
            mending = ("", ()) if fix is None else self.fixes[fix]
            yield CheckFinding(
                name, self.severity, tuple(uris), message, remedy, count, key, *mending
            )

    def _ids(self, flaws: pa.Table) -> list[str]:
        parts = pc.if_else(flaws["minor"], "minor", ""), flaws["detail"]
        resources = pc.binary_join(flaws["resources"], "\n")
        identities = pc.binary_join_element_wise(self.check, *parts, resources, "\n")
        return [
            blake2b(identity, digest_size=6).hexdigest()
            for identity in identities.cast(pa.binary()).to_pylist()
        ]


class Findings(Sequence[CheckFinding]):
    """Reads like a tuple. Each finding is made when it is asked for."""

    def __init__(
        self, sections: Sequence[Section], rows: Indexes, documents: Counts | None = None
    ) -> None:
        """`rows` has each finding's row, among those of all sections laid end to end."""
        self._sections, self._rows, self._documents = sections, rows, documents

    @classmethod
    def of(cls, sections: Iterable[Section]) -> Self:
        """The gravest first."""
        ordered = sorted(sections, key=lambda section: list(Severity).index(section.severity))
        return cls(ordered, np.arange(sum(len(section.flaws) for section in ordered)))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, place: int) -> CheckFinding: ...

    @overload
    def __getitem__(self, place: slice) -> tuple[CheckFinding, ...]: ...

    def __getitem__(self, place: int | slice) -> CheckFinding | tuple[CheckFinding, ...]:
        if isinstance(place, slice):
            return tuple(self._chosen(place))
        return next(iter(self._chosen(np.array([place]))))

    def __iter__(self) -> Iterator[CheckFinding]:
        for start in range(0, len(self), _BATCH):
            yield from self._chosen(slice(start, start + _BATCH))._made()

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, Findings | tuple | list) and len(other) == len(self)
        return alike and tuple(self) == tuple(other)  # type: ignore[arg-type]

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self)) if len(self) <= 10 else f"<{len(self):,} findings>"

    @property
    def summary(self) -> tuple[CheckCount, ...]:
        counts = np.bincount(self._owners, minlength=len(self._sections)).tolist()
        return tuple(
            CheckCount(section.check, section.severity, count)
            for section, count in zip(self._sections, counts, strict=True)
            if count
        )

    @property
    def errors(self) -> int:
        return sum(row.findings for row in self.summary if row.severity == Severity.ERROR)

    def by_check(self) -> dict[tuple[str, Severity], Self]:
        """In the order in which each check first occurs."""
        numbers, firsts = np.unique(self._owners, return_index=True)
        sections = {n: self._sections[n] for n in numbers[np.argsort(firsts)].tolist()}
        return {
            (section.check, section.severity): self._chosen(self._owners == number)
            for number, section in sections.items()
        }

    def ids(self) -> pa.Array:
        chunks = [chunk for section in self._sections for chunk in section.ids.chunks]
        return pa.chunked_array(chunks, pa.string()).take(self._rows).combine_chunks()

    def resources(self) -> pa.Array:
        """A list of URIs for each finding."""
        chunks = [c for section in self._sections for c in section.flaws["resources"].chunks]
        kind = FLAW_SCHEMA.field("resources").type
        return pa.chunked_array(chunks, kind).take(self._rows).combine_chunks()

    def parted(self, ids: pa.Array, checks: Container[str] | None = None) -> tuple[Self, Self]:
        """Those with one of these ids, and the others. It is quicker if their checks are known."""
        named = np.zeros(self._starts[-1], bool)
        for section, part in zip(self._sections, np.split(named, self._starts[1:]), strict=False):
            if checks is None or section.check in checks:
                part[:] = pc.is_in(section.ids, ids).to_numpy()
        return self._chosen(named[self._rows]), self._chosen(~named[self._rows])

    def by_documents(self, documents: Counts) -> Self:
        """With a number of documents for each, the most first."""
        order = np.argsort(-documents, kind="stable")
        return type(self)(self._sections, self._rows[order], documents[order])

    @cached_property
    def _starts(self) -> Indexes:
        return offsets_of(np.array([len(section.flaws) for section in self._sections], int))

    @cached_property
    def _owners(self) -> Indexes:
        """Each finding's section."""
        return (np.searchsorted(self._starts, self._rows, "right") - 1).astype(np.int8)

    def _chosen(self, places: slice | Indexes | Flags) -> Self:
        documents = None if self._documents is None else self._documents[places]
        return type(self)(self._sections, self._rows[places], documents)

    def _made(self) -> Iterator[CheckFinding]:
        made = {}
        for number in np.unique(self._owners).tolist():
            own = self._chosen(self._owners == number)
            documents = [None] * len(own) if own._documents is None else own._documents.tolist()
            rows = own._rows - self._starts[number]
            made[number] = self._sections[number].findings(rows, documents)
        return (next(made[number]) for number in self._owners.tolist())


@dataclass(frozen=True)
class Checked(Result, table="findings"):
    name: str
    concepts: int
    """Those that are not deprecated."""
    schemes: int
    collections: int
    annotation_set: str | None
    errors: int
    summary: tuple[CheckCount, ...]
    """The checks that found something, the gravest first."""
    passed: tuple[str, ...]
    findings: Findings
    warnings: tuple[str, ...]
    """From reading the input."""
    intended: tuple[IntendedFinding, ...] = ()
    """The findings that are marked as intended. No other field counts them."""
