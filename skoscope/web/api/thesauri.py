"""Thesauri, and the workspace as a whole."""

import zlib
from dataclasses import dataclass

from skoscope.service.admin.status import holdings
from skoscope.service.edits.edit import Edited
from skoscope.service.thesauri.remove import Removed
from skoscope.service.thesauri.rename import Renamed
from skoscope.web.inputs.parameters import Body, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.roles import Calling, Editable, Seen

router = Router(tags=["Thesauri"])


@dataclass(frozen=True)
class Holdings:
    graph: str
    """embedded or Neo4j."""
    thesauri: tuple[str, ...]
    corpora: tuple[str, ...]


@dataclass(frozen=True)
class ThesaurusInfo:
    name: str
    revision: int
    concepts: int
    languages: tuple[str, ...]
    version: str
    """It changes with each revision and each release."""


class Starting(Body):
    name: Text
    label: Text
    """That of the first concept."""
    language: Text = "en"
    namespace: Text | None = None


class NewName(Body):
    name: Text


@router.get("/status")
def status(workspace: Seen) -> Holdings:
    """What the workspace holds."""
    found = holdings(workspace)
    return Holdings(found.graph.split()[0], found.thesauri, found.corpora)


@router.get("/thesauri")
def thesauri(workspace: Seen, window: Paging) -> Page[ThesaurusInfo]:
    """The thesauri."""
    names = window.of(workspace.record.thesauri())
    return Page([thesaurus(workspace, name) for name in names.items], names.offset, names.total)


@router.post("/thesauri", status_code=201)
def start(workspace: Editable, caller: Calling, body: Starting) -> Edited:
    """Start a thesaurus with its first concept."""
    return workspace.start(author=caller.name, **body.given())


@router.get("/thesauri/{thesaurus}")
def thesaurus(workspace: Seen, thesaurus: str) -> ThesaurusInfo:
    """A thesaurus's revision, size and languages."""
    revision = workspace.revision(thesaurus)
    concepts, languages = len(revision.thesaurus), tuple(revision.thesaurus.languages)
    state = repr((revision.entry.token, workspace.record.releases(revision.name)))
    version = f"{zlib.crc32(state.encode()):x}"
    return ThesaurusInfo(thesaurus, revision.entry.number, concepts, languages, version)


@router.post("/thesauri/{thesaurus}/rename")
def rename_thesaurus(workspace: Editable, thesaurus: str, body: NewName) -> Renamed:
    """Give a thesaurus another name. Its routes move to that name, and its URIs stay."""
    return workspace.rename_thesaurus(thesaurus, body.name)


@router.delete("/thesauri/{thesaurus}")
def remove_thesaurus(workspace: Editable, thesaurus: str, confirm: bool = False) -> Removed:
    """Remove a thesaurus for good, with its history, its models and its automatic sets.

    Without `confirm` the answer is 409, and says what would go.
    """
    return workspace.remove_thesaurus(thesaurus, confirm=confirm)
