"""What to assign in place of a concept that a release drops."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Flags, Indexes
from skoscope.model.release_changes import Basis, Dropped
from skoscope.model.splicing import GONE
from skoscope.model.thesaurus import LabelKind, column
from skoscope.service.state.revision import Revision
from skoscope.service.thesauri.releases.release_pair import Releases

Successors = dict[int, set[int]]
"""Concepts of the second release, for concepts of the first."""


def dropped_concepts(releases: Releases) -> dict[int, Dropped]:
    """Each concept of the first release whose URI is no longer current, in order of label."""
    before, after = releases.before, releases.after
    gone, renamed = np.flatnonzero(releases.later == GONE), np.flatnonzero(releases.renamed)
    chosen: dict[int, tuple[Basis, set[int]]] = {
        concept: ("renamed", {releases.later[concept]}) for concept in renamed.tolist()
    }
    for basis, find in _WAYS.items():
        if len(waiting := np.setdiff1d(gone, list(chosen))):
            chosen |= {c: (basis, found) for c, found in find(releases, waiting).items()}
    dropped = {}
    for concept in before.by_label([*gone, *renamed]):
        basis, found = chosen.get(concept, ("none", set()))
        dropped[concept] = Dropped(
            *before.named(concept),
            after.concepts(found),
            basis,
            notations=before.notations(concept),
        )
    return dropped


def _replacements(releases: Releases, gone: Indexes) -> Successors:
    """Chains are followed from their current end, so that each is walked once."""
    replaced = defaultdict(list)
    for uri, (_, replacements) in releases.after.revision.names.deprecated.items():
        for replacement in replacements:
            replaced[replacement].append(uri)
    wanted = {releases.before.uris[concept]: concept for concept in gone.tolist()}
    found = defaultdict(set)
    for successor, uri in enumerate(releases.after.uris):
        waiting, seen = list(replaced.get(uri, ())), set()
        while waiting:
            if (earlier := waiting.pop()) not in seen:
                seen.add(earlier)
                waiting += replaced.get(earlier, ())
        for earlier in wanted.keys() & seen:
            found[wanted[earlier]].add(successor)
    return found


def _label_takers(releases: Releases, gone: Indexes) -> Successors:
    """Concepts that gained a preferred label of the one gone. One that had it is a homonym."""
    old, new = _labels(releases.before.revision), _labels(releases.after.revision)
    preferred = column(releases.before.thesaurus.labels, "kind") == LabelKind.PREFERRED
    freed = old.filter(np.isin(column(old, "concept"), gone) & preferred)
    held = old.set_column(0, "concept", pa.array(releases.later[column(old, "concept")]))
    new = new.filter(releases.after.thesaurus.assignable[column(new, "concept")])
    gained = new.filter(pc.is_in(new["text"], freed["text"].combine_chunks())).join(
        held, held.column_names, join_type="left anti"
    )
    found = defaultdict(set)
    for row in freed.join(
        gained, ["text", "language"], join_type="inner", right_suffix="_after"
    ).to_pylist():
        found[row["concept"]].add(row["concept_after"])
    return found


def _labels(revision: Revision) -> pa.Table:
    labels = revision.thesaurus.labels.select(["concept", "language"])
    return labels.append_column("text", revision.names.folded_labels)


def _ancestors(releases: Releases, gone: Indexes) -> Successors:
    """Those the fewest links up that the second release still lets one assign."""
    hierarchy, later = releases.before.revision.hierarchy, releases.later
    survives: Flags = np.zeros(len(hierarchy), bool)
    survives[: len(later)] = (later != GONE) & releases.after.thesaurus.assignable[later]
    found = {}
    for concept in gone.tolist():
        start, end = hierarchy.subsumers.offsets[concept : concept + 2]
        above = hierarchy.subsumers[concept]
        if len(up := hierarchy.up[start:end][survives[above]]):
            found[concept] = set(later[above[survives[above]][up == up.min()]].tolist())
    return found


_WAYS: dict[Basis, Callable[[Releases, Indexes], Successors]] = {
    "replacement": _replacements,
    "label": _label_takers,
    "ancestor": _ancestors,
}
