"""How the revision that Neo4j holds is related to a workspace's own.

Copies of a workspace give the same number to different revisions, so a number proves nothing.
"""

from dataclasses import dataclass

from skoscope.cypher.differences import digest, wanted_nodes
from skoscope.cypher.mark import Mark
from skoscope.loaders.skos.interpreting import interpret
from skoscope.storage.history import History

_TOKENS_KEPT = 100


@dataclass(frozen=True)
class Lineage:
    record: History
    thesaurus: str

    def tokens(self, revision: int) -> list[str]:
        """The tokens for the mark of this recorded revision."""
        entries = self.record.entries(self.thesaurus, _TOKENS_KEPT)
        return [entry.token for entry in entries if entry.number <= revision]

    def revision_of(self, mark: Mark) -> int | None:
        """The marked revision, if it is one of this workspace's and not of another copy's."""
        if not (mark.revision and (entry := self.record.numbered(self.thesaurus, mark.revision))):
            return None
        if mark.tokens[:1] == (entry.token,):
            return entry.number
        if mark.tokens and not self.record.with_tokens(self.thesaurus, [mark.tokens[0]]):
            return None
        # The number was written without its token, so the content has to prove it.
        thesaurus, _ = interpret(self.record.statements(entry), self.thesaurus)
        return entry.number if digest(wanted_nodes(thesaurus)) == mark.digest else None

    def last_shared(self, mark: Mark) -> int | None:
        """The revision after which this workspace and the copy that wrote the mark parted."""
        shared = self.record.with_tokens(self.thesaurus, list(mark.tokens))
        return max((entry.number for entry in shared), default=None)
