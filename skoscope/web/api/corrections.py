"""Cataloguers' decisions about documents' concepts. None of it is public."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from skoscope.model.corrections import Correction, CorrectionQueue, Decisions, QueueOrder
from skoscope.service.corrections.decisions import CorrectionsRestored
from skoscope.service.corrections.queue import DocumentToCorrect
from skoscope.web.inputs.parameters import Body, Language, Limit, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import CORRECTING, Calling, Correcting, Editable, Private
from skoscope.web.settings import MAX_PAGE

router = Router(prefix="/corpora/{corpus}/corrections", tags=["Corrections"])

Concepts = Annotated[tuple[Text, ...], Field(max_length=MAX_PAGE, fail_fast=True)]


class OfDocument(Body):
    document_id: Text
    based_on: Text | None = None
    """The `version` that you saw. If the document has another by now, the answer is 409."""


class DocumentDecisions(OfDocument):
    """With `based_on` they replace the document's earlier decisions, and else they join them."""

    accept: Concepts = ()
    reject: Concepts = ()
    add: Concepts = ()


class ManyDecisions(Body):
    documents: Annotated[
        list[DocumentDecisions], Field(min_length=1, max_length=MAX_PAGE, fail_fast=True)
    ]


@router.get("", dependencies=HEAVY)
def corrections(
    workspace: Private,
    corpus: str,
    window: Paging,
    document_id: Annotated[Text | None, Query(alias="id")] = None,
    history: bool = False,
    language: Language = None,
    thesaurus: Text | None = None,
) -> Page[Correction]:
    """Each corrected document's decisions, the newest first. With `history`, all ever saved."""
    return window.of(
        workspace.corrections(
            corpus, document_id, history=history, language=language, thesaurus=thesaurus
        )
    )


@router.post("")
def correct(
    workspace: Correcting,
    caller: Calling,
    corpus: str,
    body: DocumentDecisions,
    thesaurus: Text | None = None,
) -> Correction:
    """Accept, reject and add concepts for a document. The thesaurus's models learn from it."""
    return workspace.correct(corpus, author=caller.name, thesaurus=thesaurus, **body.given())


@router.post("/batch")
def correct_many(
    workspace: Correcting,
    caller: Calling,
    corpus: str,
    body: ManyDecisions,
    thesaurus: Text | None = None,
) -> Page[Correction]:
    """The same for many documents: all, or none if one is refused."""
    decisions = [Decisions(**each.given()) for each in body.documents]
    saved = workspace.correct_many(corpus, decisions, author=caller.name, thesaurus=thesaurus)
    return Page(saved, 0, len(saved))


@router.post("/undo")
def undo_correction(
    workspace: Correcting,
    caller: Calling,
    corpus: str,
    body: OfDocument,
    thesaurus: Text | None = None,
) -> Correction:
    """Take back what was last saved for a document."""
    given = body.given()
    return workspace.undo_correction(corpus, author=caller.name, thesaurus=thesaurus, **given)


@router.post("/restore")
def restore_corrections(
    workspace: Editable, corpus: str, thesaurus: Text | None = None
) -> CorrectionsRestored:
    """Make the corrected set again, after it or its documents were removed."""
    return workspace.restore_corrections(corpus, thesaurus=thesaurus)


@router.get("/queue", dependencies=HEAVY)
def correction_queue(
    workspace: Private,
    caller: Calling,
    corpus: str,
    window: Paging,
    model: Text | None = None,
    order: QueueOrder = "unsure",
    thesaurus: Text | None = None,
) -> CorrectionQueue:
    """The documents that nobody has corrected yet, by default the least sure first."""
    return workspace.correction_queue(
        corpus,
        model=model or None,
        order=order,
        offset=window.offset,
        limit=window.limit,
        author=caller.name,
        thesaurus=thesaurus,
    )


@router.get("/document", dependencies=HEAVY)
def document_to_correct(
    workspace: Private,
    caller: Calling,
    corpus: str,
    document_id: Annotated[Text, Query(alias="id")],
    model: Text | None = None,
    limit: Limit = 10,
    language: Language = None,
    thesaurus: Text | None = None,
) -> DocumentToCorrect:
    """A document with its suggestions, and what has been decided about it."""
    return workspace.document_to_correct(
        corpus,
        document_id,
        model=model or None,
        limit=limit,
        language=language,
        author=caller.name if caller.role in CORRECTING else None,
        thesaurus=thesaurus,
    )
