"""What the thesaurus would take in from the graph, and what speaks against doing so unasked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from skoscope.cypher.differences import stored_node
from skoscope.cypher.snapshot import Snapshot
from skoscope.errors import ConflictError, LimitError, SkoscopeError
from skoscope.model.edits import Create, Delete, Deprecate, Edit
from skoscope.model.messages import with_options
from skoscope.model.statements import Change, statements_of
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.new_uris import new_uri
from skoscope.service.edits.plan import plan
from skoscope.service.history.neo4j_sync.graph_edits import GraphEdits
from skoscope.service.history.neo4j_sync.graph_nodes import (
    NormalisedNodes,
    caption_of,
    nodes_by_uri,
)
from skoscope.service.state.graph_lineage import Lineage
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_MAX_REFUSED = 100
_NOTHING = Change(statements_of([]), statements_of([]))


@dataclass(frozen=True)
class PendingChanges:
    touched: bool
    """Whether the nodes are other than Skoscope left them."""
    current: bool = False
    """Whether the graph is marked with the latest revision."""
    change: Change = _NOTHING
    doubts: tuple[str, ...] = ()
    created: tuple[tuple[str, str], ...] = ()
    """The element id and the URI of each node that becomes a concept."""


def intake(session: Session, latest: Revision, found: Snapshot) -> PendingChanges:
    """The graph is compared with the revision that it was given, which need not be the latest.

    If another copy of the workspace gave it one, it is compared with the last that both have.
    """
    if not found.nodes:
        return PendingChanges(touched=False)
    lineage = Lineage(session.record, latest.name)
    given = lineage.revision_of(found.mark)
    shared = given or lineage.last_shared(found.mark)
    current, behind = given == latest.entry.number, shared not in (None, latest.entry.number)
    base = nodes_by_uri((session.revision(latest.name, shared) if behind else latest).thesaurus)
    if _untouched(found, base):
        return PendingChanges(touched=False, current=current)
    now = nodes_by_uri(latest.thesaurus) if behind else base
    normalised = NormalisedNodes(found.nodes, base, next(iter(latest.thesaurus.languages), ""))
    namesakes = [] if given else _minted_twice(found, normalised, base, now)
    draft = Draft(session, latest)
    draft.edited.update(normalised.uris.values())
    for id in [*normalised.unnamed, *namesakes]:
        normalised.uris[id] = uri = new_uri(draft, caption_of(found.nodes[id]), None)
        draft.edited.add(uri)
    wanted = GraphEdits(base, normalised.concepts(), now)
    doubts = [*wanted.doubts, *normalised.problems]
    if not given:
        doubts.insert(0, _from_another_copy(shared))
    change, made = _RefusedEdits(session, latest, doubts).planned(wanted.edits)
    new = {edit.uri for edit in made if isinstance(edit, Create)} | (now.keys() - base.keys())
    created = tuple((id, uri) for id, uri in normalised.uris.items() if uri in new)
    return PendingChanges(True, current, change, tuple(doubts), created)


def _from_another_copy(shared: int | None) -> str:
    effect = (
        f"What was changed in the graph after revision {shared} would join the edits made here."
        if shared
        else "The thesaurus would become as it is in the graph, even where that reverts an edit."
    )
    return (
        "Neo4j holds a revision that this workspace does not have, so one of the two may be an "
        f"old copy. {effect}"
    )


def _minted_twice(
    found: Snapshot,
    normalised: NormalisedNodes,
    base: Mapping[str, dict[str, Any]],
    now: Mapping[str, dict[str, Any]],
) -> list[str]:
    """The nodes whose URI this copy of the workspace has given to another new concept."""
    return [
        id
        for id, uri in normalised.uris.items()
        if uri in now and uri not in base and caption_of(found.nodes[id]) != now[uri].get("label")
    ]


def _untouched(found: Snapshot, base: Mapping[str, dict[str, Any]]) -> bool:
    uris = {id: str(node.properties.get("uri")) for id, node in found.nodes.items()}
    if sorted(uris.values()) != sorted(base):
        return False
    for id, node in found.nodes.items():
        broader, related = ([uris.get(i, "") for i in ids] for ids in (node.broader, node.related))
        stored = stored_node(id, node.properties, broader, related, 0)
        if stored.node != base[uris[id]] or not uris.keys() >= set(node.narrower):
            return False
    return True


class _RefusedEdits:
    """Finds the edits that are refused, by halving, and adds the reasons to `doubts`."""

    def __init__(self, session: Session, latest: Revision, doubts: list[str]) -> None:
        self._session, self._latest, self._doubts = session, latest, doubts
        self._kept: list[Edit] = []
        self._change = _NOTHING
        self._refused = 0

    def planned(self, edits: Sequence[Edit]) -> tuple[Change, list[Edit]]:
        with suppress(SkoscopeError):
            return plan(self._session, self._latest, edits), list(edits)
        self._add([self._permitted(edit) for edit in edits])
        return self._change, self._kept

    def _permitted(self, edit: Edit) -> Edit:
        if isinstance(edit, Delete) and (
            cause := undeletable(self._session, self._latest, edit.concept)
        ):
            self._doubts.append(cause + with_options(" With {confirm}, sync deprecates it."))
            return Deprecate(edit.concept)
        return edit

    def _add(self, edits: list[Edit]) -> None:
        try:
            self._change = plan(self._session, self._latest, self._kept + edits)
        except SkoscopeError as error:
            if len(edits) == 1:
                self._refuse(edits[0], error)
            else:
                self._add(edits[: len(edits) // 2])
                self._add(edits[len(edits) // 2 :])
        else:
            self._kept += edits

    def _refuse(self, edit: Edit, error: SkoscopeError) -> None:
        cause = str(error).removeprefix(f"Edit {len(self._kept) + 1} ({edit.verb()}): ")
        self._doubts.append(f"Refused, and dropped on confirming: {edit.describe()}. " + cause)
        self._refused += 1
        if self._refused > _MAX_REFUSED:
            raise LimitError(
                f"More than {_MAX_REFUSED} of the changes in Neo4j are invalid. One is: "
                f"{edit.describe()}. "
                + cause
                + with_options(" Put them right there, or run sync {discard}.")
            )


def undeletable(session: Session, latest: Revision, uri: str) -> str | None:
    """Why a concept is to be deprecated rather than deleted, if it is."""
    try:
        plan(session, latest, [Delete(uri)])
    except SkoscopeError as error:
        return str(error) if isinstance(error, ConflictError) else None
    return None
