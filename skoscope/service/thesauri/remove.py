"""Removing a thesaurus, with its history and all that was computed from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from skoscope.errors import ConflictError
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.wording import counted, listed
from skoscope.service.state.session import Session
from skoscope.storage.models import ModelEntry, Models
from skoscope.storage.proposals import Filter, Proposals


@dataclass(frozen=True)
class Removed(Result):
    name: str
    revisions: int
    releases: int
    annotation_sets: tuple[str, ...]
    """Those that the indexer made with it. Manual and imported sets stay."""
    models: tuple[str, ...]
    proposals: int


def remove_thesaurus(session: Session, name: str, *, confirm: bool = False) -> Removed:
    """Remove a thesaurus for good. Without `confirm` it is refused, with a list of what would go.

    Its history goes with it, and so do the models and annotation sets that were computed from it.
    """
    name, models = session.entry(name).thesaurus, Models(session.database)

    def trained() -> list[ModelEntry]:
        return [m for m in models.entries().values() if m.details["info"]["thesaurus"] == name]

    def holdings() -> Removed:
        record, indexed = session.record, session.catalogue.indexed_with(name)
        sets = tuple(f"{each.corpus}/{each.name}" for each in indexed)
        names = tuple(model.name for model in trained())
        counts = len(record.entries(name)), len(record.releases(name))
        return Removed(name, *counts, sets, names, Proposals(session.database).count(Filter(name)))

    def erase() -> Removed:
        removed = holdings()
        for model in trained():
            models.remove(model)
        session.catalogue.remove_thesaurus(name)
        return removed

    if not confirm:
        raise ConflictError(
            f'Removing "{name}" destroys {listed([*_losses(holdings())])}. That cannot be undone. '
            + with_options("To go on, add {confirm}.")
        )
    return session.store.remove(name, erase)


def _losses(removed: Removed) -> Iterator[str]:
    yield f"its history of {counted(removed.revisions, 'revision')}"
    if removed.releases:
        yield counted(removed.releases, "release")
    if removed.proposals:
        yield counted(removed.proposals, "proposal")
    for kind, names in ("annotation set", removed.annotation_sets), ("model", removed.models):
        if names:
            yield f"{counted(len(names), kind)} ({listed(names)})"
