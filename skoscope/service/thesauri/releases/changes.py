"""The concepts that a release adds, drops, moves and relabels. Each list is in order of label."""

from typing import Any

import numpy as np

from skoscope.model.release_changes import Added, Deprecated, Dropped, Moved, Relabelled, Wording
from skoscope.model.splicing import GONE
from skoscope.model.thesaurus import Concept, LabelKind
from skoscope.service.thesauri.releases.release_pair import Releases

_LABEL = ["concept", "kind", "tag", "text"]


def added(releases: Releases) -> list[Added]:
    after = releases.after
    return [
        Added(
            *after.named(concept),
            after.concepts(after.parents[concept]),
            notations=after.notations(concept),
        )
        for concept in after.by_label(np.flatnonzero(releases.earlier == GONE))
    ]


def removed(releases: Releases, dropped: dict[int, Dropped]) -> list[Dropped]:
    retired = releases.after.revision.names.deprecated
    return [row for row in dropped.values() if row.basis != "renamed" and row.uri not in retired]


def deprecated(releases: Releases, dropped: dict[int, Dropped]) -> list[Deprecated]:
    after, retired = releases.after, releases.after.revision.names.deprecated
    labels = {uri: label for uri, (label, _) in retired.items()}
    labels.update(zip(after.uris, after.labels, strict=True))
    return [
        Deprecated(
            **vars(row),
            replacements=tuple(Concept(uri, labels.get(uri, uri)) for uri in retired[row.uri][1]),
        )
        for row in dropped.values()
        if row.uri in retired
    ]


def moved(releases: Releases) -> list[Moved]:
    before, after = releases.before, releases.after
    return [
        Moved(
            *after.named(concept),
            before.concepts(before.parents[releases.earlier[concept]]),
            after.concepts(after.parents[concept]),
            notations=after.notations(concept),
        )
        for concept in after.by_label(releases.later[releases.moved])
    ]


def relabelled(releases: Releases) -> list[Relabelled]:
    """Those with another preferred label come first."""
    before, after = releases.before, releases.after
    old, new = before.thesaurus.labels.select(_LABEL), after.thesaurus.labels.select(_LABEL)
    lost, gained = releases.differing(old, new)
    rows = []
    renamed = releases.later[releases.renamed].tolist()
    for concept in after.by_label({*lost, *gained, *renamed}):
        was, notations = releases.earlier[concept], after.notations(concept)
        then, now = _wordings(lost[concept]), _wordings(gained[concept])
        preferred = any(label.kind == "preferred" for label in then + now)
        previous = before.uris[was] if releases.renamed[was] else None
        rows.append(
            Relabelled(*after.named(concept), then, now, preferred, previous, notations=notations)
        )
    return sorted(rows, key=lambda row: not row.preferred)


def _wordings(rows: list[dict[str, Any]]) -> tuple[Wording, ...]:
    return tuple(Wording(r["text"], r["tag"], LabelKind(r["kind"]).name.lower()) for r in rows)
