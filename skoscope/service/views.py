"""A workspace as the callers of a service see it."""

import weakref
from contextvars import ContextVar

from skoscope.errors import NotFoundError
from skoscope.service.linked_data.public_catalogue import PublicCatalogue
from skoscope.service.state.locks import Locks
from skoscope.service.state.revision import Revision
from skoscope.service.workspace import Workspace
from skoscope.storage.history import RevisionEntry
from skoscope.storage.public_record import PublicRecord

held: ContextVar[dict[str | None, Revision] | None] = ContextVar("held", default=None)
"""Set to a dictionary, it keeps each thesaurus at the revision that was first asked for.

One is set for each request that reads, so that no answer mixes two revisions.
"""


class Served(Workspace):
    """Text is never taken for a file's name: only a `Path`, which no request can hold, is."""

    text_names_files = False

    def revision(self, thesaurus: str | None = None, revision: int | str | None = None) -> Revision:
        kept = held.get()
        if kept is None:
            newest = self._newest(thesaurus)
        elif thesaurus in kept:
            newest = kept[thesaurus]
        else:
            newest = self._newest(thesaurus)
            newest = kept[thesaurus] = kept.setdefault(newest.name, newest)
        if revision is None or (entry := self.entry(newest.name, revision)) == newest.entry:
            return newest
        return self.store.at(entry)

    def entry(
        self, thesaurus: str | None = None, revision: int | str | None = None
    ) -> RevisionEntry:
        if revision is None and held.get() is not None:
            return self.revision(thesaurus).entry
        return super().entry(thesaurus, revision)

    def _newest(self, thesaurus: str | None) -> Revision:
        """While Neo4j is down, the record answers. The next change or sync brings Neo4j forward."""
        return self.store.latest(self._latest_entry(thesaurus), needs_graph=False)


class Published(Served):
    """What anonymous readers see: the public record, and corpora only if asked.

    Without `corpora` it is an empty workspace that borrows the thesauri of another, so no use
    case can come upon a document, an annotation set or a model.
    """

    def __init__(self, workspace: Workspace, *, corpora: bool) -> None:
        super().__init__(workspace.path if corpora else None)
        self.record = PublicRecord(workspace.database, workspace.record)
        self.catalogue = PublicCatalogue(weakref.proxy(self))
        self.disk_cache = workspace.disk_cache.limited_to(self.record)
        self.store, self.embedding_model = workspace.store, workspace.embedding_model
        self._whole = workspace
        self._public: dict[str, Revision] = {}
        self._publishing = Locks()

    def entry(
        self, thesaurus: str | None = None, revision: int | str | None = None
    ) -> RevisionEntry:
        newest = self.revision(thesaurus).entry
        if revision is None or str(revision) == str(newest.number):
            return newest
        for name, number in self.record.releases(newest.thesaurus).items():
            if str(revision) in (name, str(number)):
                return self._whole.entry(newest.thesaurus, number)
        raise NotFoundError(f'"{newest.thesaurus}" has no release "{revision}".')

    def _latest_entry(self, thesaurus: str | None) -> RevisionEntry:
        if entry := thesaurus and self.record.latest(thesaurus):
            return entry
        if not self.record.thesauri():
            raise NotFoundError("No thesaurus is public here.")
        return super()._latest_entry(thesaurus)

    def _newest(self, thesaurus: str | None) -> Revision:
        entry = self._latest_entry(thesaurus)
        name = entry.thesaurus
        if not (public := self._public.get(name)) or public.entry != entry:
            with self._publishing[name]:
                if not (public := self._public.get(name)) or public.entry != entry:
                    public = self._public[name] = self._whole_revision(name)
        return public

    def _whole_revision(self, name: str) -> Revision:
        holding = held.set(None)
        try:
            return self._whole.public_revision(name)
        finally:
            held.reset(holding)
