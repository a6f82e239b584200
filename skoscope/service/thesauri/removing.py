"""Removing a thesaurus, with its history and all that was computed from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from skoscope.cypher.graph import Scope
from skoscope.errors import ConflictError
from skoscope.model.wording import counted, listed
from skoscope.service.session import Session
from skoscope.storage.models import Models


@dataclass(frozen=True)
class Removed:
    name: str
    revisions: int
    releases: int
    annotation_sets: tuple[str, ...]
    """Those that the indexer made with it. Manual and imported sets stay."""
    models: tuple[str, ...]


def remove_thesaurus(session: Session, name: str, *, confirm: bool = False) -> Removed:
    """Remove a thesaurus for good. Without `confirm` it is refused, with a list of what would go.

    Its history goes with it, and so do the models and annotation sets that were computed from it.
    """
    with session.locked(name := session.entry(name).thesaurus):
        record, catalogue, models = session.record, session.catalogue, Models(session.database)
        entries = record.entries(name)
        sets = tuple(f"{each.corpus}/{each.name}" for each in catalogue.indexed_with(name))
        trained = [m for m in models.entries().values() if m.details["info"]["thesaurus"] == name]
        names = tuple(model.name for model in trained)
        removed = Removed(name, len(entries), len(record.releases(name)), sets, names)
        if not confirm:
            raise ConflictError(
                f'Removing "{name}" destroys {listed([*_losses(removed)])}. '
                "That cannot be undone. To go on, add --confirm."
            )
        with _leaving_neo4j(session, name):
            for model in trained:
                models.remove(model)
            catalogue.remove_thesaurus(name)
        session.forget(name, entries)
    return removed


def _losses(removed: Removed) -> Iterator[str]:
    yield f"its history of {counted(removed.revisions, 'revision')}"
    if removed.releases:
        yield counted(removed.releases, "release")
    for kind, names in ("annotation set", removed.annotation_sets), ("model", removed.models):
        if names:
            yield f"{counted(len(names), kind)} ({listed(names)})"


@contextmanager
def _leaving_neo4j(session: Session, name: str) -> Iterator[None]:
    """The nodes go only if the block succeeds, and the block runs only if Neo4j answers."""
    if not (session.neo4j and session.lasting):
        yield
        return
    from skoscope.cypher.remote import open_neo4j

    with open_neo4j(session.neo4j, Scope(session.database.id, name), lasting=True) as graph:
        graph.run("remove_thesaurus")
        yield
        graph.commit()
