"""Thesauri."""

from dataclasses import dataclass

from skoscope.web.access import Seen
from skoscope.web.routing import Page, Paging, Router

router = Router(tags=["Thesauri"])


@dataclass(frozen=True)
class ThesaurusInfo:
    name: str
    revision: int
    concepts: int
    languages: tuple[str, ...]


@router.get("/thesauri")
def thesauri(workspace: Seen, window: Paging) -> Page[ThesaurusInfo]:
    return window.of([thesaurus(workspace, name) for name in workspace.record.thesauri()])


@router.get("/thesauri/{thesaurus}")
def thesaurus(workspace: Seen, thesaurus: str) -> ThesaurusInfo:
    revision = workspace.revision(thesaurus)
    concepts, languages = len(revision.thesaurus), tuple(revision.thesaurus.languages)
    return ThesaurusInfo(thesaurus, revision.entry.number, concepts, languages)
