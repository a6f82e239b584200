"""The record as the public may know it."""

from collections.abc import Iterable

from skoscope.storage.database import Database
from skoscope.storage.history import History, RevisionEntry


class PublicRecord(History):
    """Of each thesaurus its releases, or else the file as it was loaded, or else nothing."""

    def __init__(self, database: Database, whole: History) -> None:
        super().__init__(database)
        self._whole = whole

    def thesauri(self) -> list[str]:
        return [name for name in self._whole.thesauri() if self.latest(name)]

    def latest(self, thesaurus: str) -> RevisionEntry | None:
        if releases := self.releases(thesaurus):
            return self._whole.numbered(thesaurus, max(releases.values()))
        return self._whole.as_loaded(thesaurus)

    def numbered(self, thesaurus: str, number: int) -> RevisionEntry | None:
        if number in self.releases(thesaurus).values():
            return self._whole.numbered(thesaurus, number)
        latest = self.latest(thesaurus)
        return latest if latest and latest.number == number else None

    def mentioning(self, thesaurus: str, resources: Iterable[str]) -> list[int]:
        """With the steps between them hidden, each public revision may have changed anything."""
        latest = self.latest(thesaurus)
        numbers = {*self.releases(thesaurus).values(), latest.number} if latest else set()
        return sorted(numbers, reverse=True)
