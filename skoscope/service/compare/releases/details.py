"""Changes to the notes, related links, mappings and notations of concepts in both releases."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.release_changes import Changed, Detail
from skoscope.model.splicing import GONE
from skoscope.model.thesaurus import column
from skoscope.service.thesauri.releases.release_pair import ByConcept, Releases

Reader = Callable[[dict[str, Any]], Detail]
"""What a row of a release's table says."""


def notes(releases: Releases) -> list[Changed]:
    """A note whose lines are only broken in other places is the same note."""
    lost, gained = releases.differing(
        releases.before.thesaurus.notes, releases.after.thesaurus.notes
    )
    for concept in lost.keys() & gained.keys():
        sides = lost[concept], gained[concept]
        same = set(map(_words, sides[0])) & set(map(_words, sides[1]))
        for rows in sides:
            rows[:] = [row for row in rows if _words(row) not in same]
    return _rows(releases, lost, gained, lambda r: Detail(r["text"], r["language"], r["kind"]))


def related(releases: Releases) -> list[Changed]:
    """A link is listed at both its ends."""
    old, new = releases.before.thesaurus.related, releases.after.thesaurus.related
    targets = column(old, "target")
    later = releases.later[targets]
    # A target that is gone keeps its former number, below zero.
    numbers = pc.if_else(later != GONE, later, ~targets).cast(new["target"].type)

    def read(row: dict[str, Any]) -> Detail:
        target = row["target"]
        uri, label = releases.before.named(~target) if target < 0 else releases.after.named(target)
        return Detail(label, uri=uri)

    old = pa.table({"concept": old["concept"], "target": numbers})
    return _rows(releases, *releases.differing(old, new), read)


def mappings(releases: Releases) -> list[Changed]:
    sides = releases.differing(
        releases.before.thesaurus.mappings, releases.after.thesaurus.mappings
    )
    return _rows(releases, *sides, lambda r: Detail(r["uri"], kind=r["relation"], uri=r["uri"]))


def notations(releases: Releases) -> list[Changed]:
    sides = releases.differing(
        releases.before.thesaurus.notations, releases.after.thesaurus.notations
    )
    return _rows(releases, *sides, lambda row: Detail(row["text"]))


def _words(note: dict[str, Any]) -> tuple[str, ...]:
    return note["kind"], note["language"], *note["text"].split()


def _rows(releases: Releases, lost: ByConcept, gained: ByConcept, read: Reader) -> list[Changed]:
    after = releases.after
    return [
        Changed(
            *after.named(concept),
            tuple(map(read, lost[concept])),
            tuple(map(read, gained[concept])),
            notations=after.notations(concept),
        )
        for concept in after.by_label({*lost, *gained})
        if lost[concept] or gained[concept]
    ]
