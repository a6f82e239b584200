"""The graph in Neo4j. A push writes only what differs, and readers see it all at once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import neo4j
import pyarrow as pa

from skoscope.cypher.differences import (
    LINKS,
    Node,
    Patch,
    Plan,
    StoredNode,
    amended_digest,
    digest,
    digest_of_stored,
    plan_push,
    properties,
    same_links,
    stored_nodes,
    wanted_nodes,
)
from skoscope.cypher.graph import Scope
from skoscope.cypher.mark import Ancestry, Mark, mark_in
from skoscope.cypher.staging import Staging, are_many, batches
from skoscope.cypher.transaction import Transaction, open_transaction
from skoscope.errors import ConflictError, GraphError
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.messages import with_options
from skoscope.model.settings import Neo4jSettings
from skoscope.model.thesaurus import Thesaurus

Numbers = dict[str, tuple[int, int]]
"""Depth and hyponyms, by URI."""

LARGE = 50_000
"""Concepts. Beyond this, searching the hierarchy in the open transaction takes too much memory."""

_COMMIT_BYTES = {
    "staging/show": 250,
    "staging/hide": 260,
    "set_numbers": 750,
    "set_properties": 1_800,
    "add_concepts": 2_000,
    "remove_concepts": 2_700,
}
"""About what Neo4j 5.26 takes at the commit for each row of a query, beyond what it took before."""
_BLOCK = bytes(1 << 20)


class Neo4jGraph:
    def __init__(
        self, transaction: Transaction, staging: Staging, ancestry: Ancestry | None, overwrite: bool
    ) -> None:
        self._transaction = transaction
        self._records = transaction.run
        self._staging = staging
        self._scope = staging.scope
        self._ancestry = ancestry
        self._overwrite = overwrite
        self._written: Mark | None = None
        self._commit_bytes = 0
        self.needs_sweep = False
        """Whether staged nodes are to be cleared away once the transaction has ended."""

    def push(self, thesaurus: Thesaurus, revision: int, hierarchy: Hierarchy | None = None) -> None:
        """Given the `hierarchy`, it writes depths and hyponyms too, and may stage new nodes."""
        self.needs_sweep, self._commit_bytes = True, 0
        wanted, mark = wanted_nodes(thesaurus), self._held_mark()
        self._records("hold_concepts")
        found = self._transaction.read(stored_nodes, "concepts")
        if found and not self._overwrite:
            self._refuse_to_overwrite(mark, found)
        plan, numbers = plan_push(found, wanted), _numbers(thesaurus, hierarchy)
        staged = self._staged(plan.added, numbers) if numbers and are_many(plan.added) else {}
        self._write("unlink_strangers", [stored.id for stored in found if stored.strangers])
        self._carry_out(plan, staged)
        if numbers:
            held = {stored.id: stored.numbers for stored in found}
            differing = [
                (uri, *pair)
                for uri, pair in numbers.items()
                if uri not in staged and pair != held.get(plan.ids.get(uri, ""))
            ]
            self._write("set_numbers", differing)
        self._require_room_to_commit()
        self._written = Mark(revision, digest=digest(wanted))

    def remove(self) -> None:
        """The thesaurus with its annotation sets and its mark."""
        self.needs_sweep = True
        if are_many(ids := [id for (id,) in self._records("staging/members")]):
            self._staging.write("staging/tag", ids)
            self._hide(ids)
        self._records("remove_thesaurus")
        self._require_room_to_commit()

    def holds(self, revision: int) -> bool:
        return self._revision_of(mark_in(self._records("pushed"))) == revision

    def patch(self, patch: Patch) -> bool:
        """Write an edit's nodes alone. False, with nothing written, if they are not as expected."""
        mark = self._held_mark()
        earlier, later = patch.revisions
        if self._overwrite or not mark.digest or self._revision_of(mark) != earlier:
            return False
        before, after = ({node["uri"]: node for node in n} for n in (patch.before, patch.after))
        edited = {uri for uri in before | after if before.get(uri) != after.get(uri)}
        both = edited & before.keys() & after.keys()
        in_place = {uri for uri in both if same_links(before[uri], after[uri])}
        written = [after[uri] for uri in sorted((edited - in_place) & after.keys())]
        targets = {uri for node in written for name in LINKS for uri in node.get(name, ())} - edited
        removed = sorted(edited - after.keys())
        uris = {"uris": [*edited, *targets], "edited": [*edited], "removed": removed}
        found = stored_nodes(self._records("touched", **uris))
        if not found and not self._records("size")[0]["concepts"]:
            return False
        ids = {str(stored.node.get("uri")): stored.id for stored in found}
        if len(ids) < len(found) or ids.keys() != targets | (edited & before.keys()):
            return False
        if any(
            s.strangers or s.node != before[s.node["uri"]] for s in found if s.node["uri"] in edited
        ):
            return False
        changed = [node for node in written if node["uri"] in before]
        added = [node for node in written if node["uri"] not in before]
        reworded = [after[uri] for uri in in_place]
        self._carry_out(Plan(ids, [ids[uri] for uri in removed], reworded, changed, added), {})
        self._write("set_numbers", patch.numbers)
        self._written = Mark(later, digest=amended_digest(mark.digest, patch.before, patch.after))
        return True

    def _staged(self, nodes: Sequence[Node], numbers: Numbers) -> dict[str, str]:
        """Write new nodes, and the links among them, where no reader looks. Gives their ids."""
        ids: dict[str, str] = {}
        for batch in batches(nodes):
            rows = [properties(node, complete=False) for node in batch]
            for row in rows:
                row["depth"], row["hyponyms"] = numbers[row["uri"]]
            ids |= _ids(batch, self._staging.write("staging/add_concepts", rows))
        for name in LINKS:
            pairs = [(ids[n["uri"]], ids[u]) for n in nodes for u in n.get(name, ()) if u in ids]
            self._staging.write(f"add_{name}", pairs)
        return ids

    def _show(self, ids: Sequence[str]) -> None:
        if sum(record["nodes"] for record in self._write("staging/show", ids)) < len(ids):
            raise GraphError(
                f'Another client of Neo4j has deleted nodes of "{self._scope.thesaurus}" while '
                "they were being written, so nothing was changed. Try again."
            )

    def _hide(self, ids: Sequence[str]) -> None:
        self._write("staging/hide", ids)
        self._write("staging/cut_off", ids)

    def _carry_out(self, plan: Plan, staged: dict[str, str]) -> None:
        """A link that is still wanted is left alone, with whatever users have put on it."""
        if are_many(plan.removed):
            self.needs_sweep = True
            self._hide(plan.removed)
        else:
            self._write("remove_concepts", plan.removed)
        for batch in batches(plan.reworded + plan.changed):
            changes = [{"id": plan.ids[n["uri"]], "properties": properties(n)} for n in batch]
            self._write("set_properties", changes)
        self._show([*staged.values()])
        new = [node for node in plan.added if node["uri"] not in staged]
        created = self._write("add_concepts", [properties(node, complete=False) for node in new])
        ids = plan.ids | staged | _ids(new, created)

        def targets(node: Node, name: str) -> list[str]:
            """Two staged nodes are linked already."""
            linked = staged if node["uri"] in staged else {}
            return [ids[uri] for uri in node.get(name, ()) if uri not in linked]

        wanted = [
            {"id": ids[node["uri"]]} | {name: targets(node, name) for name in LINKS}
            for node in plan.changed
        ]
        present = {tuple(record) for record in self._write("prune_links", wanted)}
        for name in LINKS:
            pairs = [
                (ids[node["uri"]], target)
                for node in plan.added + plan.changed
                for target in targets(node, name)
                if (ids[node["uri"]], name, target) not in present
            ]
            self._write(f"add_{name}", pairs)

    def stage(self, nodes: pa.Table, links: Mapping[str, pa.Table]) -> None:
        created = self._write("check/add_nodes", nodes.to_pylist())
        ids = [id for record in created for id in record["ids"]]
        for name, ends in links.items():
            pairs = zip(*ends.to_pydict().values(), strict=True)
            self._write(f"check/add_{name}", [(ids[one], ids[other]) for one, other in pairs])

    def run(self, query: str, **parameters: Any) -> pa.Table:
        records = self._records(query, **parameters)
        names = records[0].keys() if records else []
        return pa.table([list(column) for column in zip(*records, strict=True)], list(names))

    def commit(self) -> None:
        """A revision that was written must be in the record by now, which gives its token."""
        if (mark := self._written) and mark.revision and self._ancestry:
            tokens = self._ancestry.tokens(mark.revision)
            self._records("mark_pushed", revision=mark.revision, tokens=tokens, digest=mark.digest)
        self._transaction.commit()

    def _require_room_to_commit(self) -> None:
        """The commit comes after the record has been changed, which is too late for a refusal."""
        if blocks := self._commit_bytes // len(_BLOCK):
            self._records("reserve", blocks=blocks, block=_BLOCK)

    def _held_mark(self) -> Mark:
        return mark_in(self._records("hold_mark"))

    def _revision_of(self, mark: Mark) -> int | None:
        return self._ancestry.revision_of(mark) if self._ancestry else None

    def _refuse_to_overwrite(self, mark: Mark, found: Sequence[StoredNode]) -> None:
        if mark.revision and not self._revision_of(mark):
            raise ConflictError(
                f'Neo4j holds a revision of "{self._scope.thesaurus}" that this workspace does not '
                "have, and going on would overwrite it. "
                + with_options(
                    "This workspace may be an old copy, or the thesaurus was removed without "
                    "{neo4j}. Take the graph's changes in with sync, or discard them by running "
                    "load with {overwrite_graph}."
                )
            )
        # A direct edit leaves the mark as it is, so compare with what was last pushed.
        if not mark.digest or mark.digest != digest_of_stored(found):
            raise ConflictError(
                f'"{self._scope.thesaurus}" has been changed directly in Neo4j, and going on would '
                "overwrite that. "
                + with_options(
                    "Take those changes in with sync, or discard them by running load with "
                    "{overwrite_graph}."
                )
            )

    def _write(self, query: str, rows: Sequence[Any]) -> list[neo4j.Record]:
        self._commit_bytes += _COMMIT_BYTES.get(query, 0) * len(rows)
        return [record for batch in batches(rows) for record in self._records(query, rows=batch)]


def _ids(nodes: Sequence[Node], created: Sequence[neo4j.Record]) -> dict[str, str]:
    ids = (id for record in created for id in record["ids"])
    return dict(zip((node["uri"] for node in nodes), ids, strict=True))


def _numbers(thesaurus: Thesaurus, hierarchy: Hierarchy | None) -> Numbers:
    if hierarchy is None:
        return {}
    pairs = zip(hierarchy.depth.tolist(), hierarchy.hyponyms.tolist(), strict=True)
    return dict(zip(thesaurus.uris.to_pylist(), pairs, strict=False))  # a virtual root has no URI


@contextmanager
def open_neo4j(
    settings: Neo4jSettings,
    scope: Scope,
    *,
    lasting: bool,
    ancestry: Ancestry | None = None,
    overwrite: bool = False,
) -> Iterator[Neo4jGraph]:
    """The graph in a transaction, which the server rolls back unless it is committed.

    To write revisions that last, it needs their `ancestry`.
    """
    if lasting:
        _create_index(settings)
    staging = Staging(settings, scope)

    def sweep(ending: type[BaseException] | None, *_: object) -> None:
        """Not after Ctrl+C, which should end a command at once. What is left goes the next time."""
        if lasting and graph.needs_sweep and issubclass(ending or Exception, Exception):
            with suppress(GraphError):
                staging.sweep()

    with ExitStack() as stack:
        stack.push(sweep)
        transaction = stack.enter_context(open_transaction(settings, scope, writer=True))
        graph = Neo4jGraph(transaction, staging, ancestry, overwrite)
        yield graph


@cache
def _create_index(settings: Neo4jSettings) -> None:
    with open_transaction(settings, Scope("", "")) as transaction:
        transaction.run("schema")
        transaction.commit()
