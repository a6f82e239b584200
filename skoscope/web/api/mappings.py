"""Mappings to other vocabularies: reviewing, exchanging, checking and using them."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import Response
from pydantic import Field

from skoscope.model.alignment import MIN_SCORE, ThesaurusAlignment
from skoscope.model.mappings import EQUIVALENCES, SURE, ConceptMapping
from skoscope.service.alignment.annotations import AnnotationsTranslated
from skoscope.service.alignment.imported_mappings import MappingsImported
from skoscope.service.alignment.proposals import MappingReview, SureMappings
from skoscope.service.mappings.release_check import ChangedMapping
from skoscope.service.mappings.settlement import MappingsSettled
from skoscope.service.mappings.stated import MappedVocabulary
from skoscope.web.api.proposals import Id
from skoscope.web.inputs.parameters import Body, Limit, SetInPath, Text
from skoscope.web.inputs.uploads import Uploaded
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Calling, Editable, Private, Seen

router = Router(tags=["Mappings"], dependencies=HEAVY)

_ALL = "/thesauri/{thesaurus}/mappings"
MappingFormat = Literal["sssom.tsv", "ttl", "nt", "jsonld", "rdf"]
Relations = Annotated[tuple[Text, ...], Field(min_length=1, max_length=5)]
Score = Annotated[float, Field(ge=0, le=1)]


class AcceptingMappings(Body):
    min_score: Score = SURE
    relations: Relations = ("exactMatch",)
    to: Text | None = None
    dry_run: bool = False


class ImportingMappings(Body):
    upload: Text
    propose: bool = False


class SettlingMappings(Body):
    action: Literal["keep", "remove", "replace"]
    concept: Text | None = None
    """Without it, all that need another look."""
    target: Text | None = None


class TranslatingSet(Body):
    to: Text
    upload: Text | None = None
    """A file of mappings, to follow in place of the thesauri's own."""
    relations: Relations = EQUIVALENCES
    name: Text | None = None
    replace: bool = False
    limit: Limit = 20
    thesaurus: Text | None = None


class Aligning(Body):
    second: Text
    min_score: Score = MIN_SCORE


class AligningToFile(Aligning):
    format: MappingFormat = "sssom.tsv"
    language: Text | None = None


class ScoringAlignment(Aligning):
    upload: Text
    """The reference."""


@router.get(_ALL)
def mappings(
    workspace: Seen,
    thesaurus: str,
    window: Paging,
    to: Text | None = None,
    language: Text | None = None,
) -> Page[ConceptMapping]:
    """A thesaurus's mappings. With `to`, those to that thesaurus, whichever states them."""
    return window.of(workspace.mappings(to=to, language=language, thesaurus=thesaurus))


@router.get(_ALL + "/vocabularies")
def mapped_vocabularies(workspace: Seen, thesaurus: str, window: Paging) -> Page[MappedVocabulary]:
    """How many mappings a thesaurus has to each vocabulary."""
    return window.of(workspace.mapped_vocabularies(thesaurus=thesaurus))


@router.get(_ALL + "/export", **FILE)
def export_mappings(
    workspace: Seen,
    thesaurus: str,
    format: MappingFormat = "sssom.tsv",
    to: Text | None = None,
    language: Text | None = None,
) -> Response:
    """The mappings as SSSOM, as SKOS (ttl, nt, jsonld) or in the Alignment format (rdf)."""

    def write(file: Path) -> None:
        workspace.export_mappings(file, to=to, language=language, thesaurus=thesaurus)

    return download(f"{thesaurus} {to or 'mappings'}", format, write)


@router.post(_ALL + "/import")
def import_mappings(
    workspace: Editable, caller: Calling, uploads: Uploaded, thesaurus: str, body: ImportingMappings
) -> MappingsImported:
    """Add the mappings in an upload as one revision, or queue them for review."""
    file = uploads.path(body.upload)
    return workspace.import_mappings(
        file, propose=body.propose, author=caller.name, thesaurus=thesaurus
    )


@router.get("/thesauri/{thesaurus}/proposals/{id}/mapping")
def proposed_mapping(
    workspace: Private, thesaurus: str, id: Id, language: Text | None = None
) -> MappingReview:
    """A proposed mapping's two concepts in their hierarchies, the evidence and the runners-up."""
    return workspace.proposed_mapping(id, language=language, thesaurus=thesaurus)


@router.post(_ALL + "/accept")
def accept_mappings(
    workspace: Editable, caller: Calling, thesaurus: str, body: AcceptingMappings
) -> SureMappings:
    """Accept the proposed mappings that are sure, as one revision."""
    return workspace.accept_mappings(**body.given(), author=caller.name, thesaurus=thesaurus)


@router.get(_ALL + "/changed")
def check_mappings(
    workspace: Private, thesaurus: str, window: Paging, language: Text | None = None
) -> Page[ChangedMapping]:
    """The mappings from and to a thesaurus that need another look, the gravest first."""
    return window.of(workspace.check_mappings(language=language, thesaurus=thesaurus))


@router.post(_ALL + "/settle")
def settle_mappings(
    workspace: Editable, caller: Calling, thesaurus: str, body: SettlingMappings
) -> MappingsSettled:
    """Keep or remove mappings that need another look, or move them to a replacement."""
    return workspace.settle_mappings(**body.given(), author=caller.name, thesaurus=thesaurus)


@router.post("/corpora/{corpus}/sets/{set}/translate", status_code=201)
def translate_annotations(
    workspace: Editable, uploads: Uploaded, name: SetInPath, body: TranslatingSet
) -> AnnotationsTranslated:
    """Copy an annotation set into another thesaurus, and say what is lost."""
    file = None if body.upload is None else uploads.path(body.upload)
    return workspace.translate_annotations(name, mappings=file, **body.given("upload"))


@router.post("/thesauri/{thesaurus}/alignment/export", **FILE)
def export_alignment(workspace: Editable, thesaurus: str, body: AligningToFile) -> Response:
    """Align two thesauri, and send the mappings as a file. Nothing is changed."""

    def write(file: Path) -> None:
        workspace.align(thesaurus, **body.given("format"), out=file)

    return download(f"{thesaurus} {body.second}", body.format, write)


@router.post("/thesauri/{thesaurus}/alignment/score")
def score_alignment(
    workspace: Editable, uploads: Uploaded, thesaurus: str, body: ScoringAlignment
) -> ThesaurusAlignment:
    """Align two thesauri, and score the exact matches against an upload. Nothing is changed."""
    found = workspace.align(thesaurus, **body.given("upload"), reference=uploads.path(body.upload))
    return with_worded_warnings(found, workspace.path)
