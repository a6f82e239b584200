"""The queue of proposals. None of it is ever public."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path
from pydantic import Field

from skoscope.model.proposals import ChangeProposal, Decided
from skoscope.service.proposals.review import ProposalReview
from skoscope.web.inputs.edits import EditList, Edits, edits_from
from skoscope.web.inputs.labels import Relabelling
from skoscope.web.inputs.parameters import Body, Number, Prose, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Calling, Editable, Private, Proposing
from skoscope.web.settings import MAX_PAGE

router = Router(tags=["Proposals"])

_ALL = "/thesauri/{thesaurus}/proposals"
Id = Annotated[int, Path(ge=1, le=2**31)]


class Proposed(Edits):
    reason: Text = ""
    evidence: dict[str, Any] | None = None
    based_on: Number | None = None
    """The revision that you saw; by default the latest."""


class Changing(Edits):
    version: Number | None = None
    """The version of the proposal that you saw."""
    based_on: Number | None = None


class Commenting(Body):
    text: Prose


class Deciding(Body):
    ids: list[Number] = Field(min_length=1, max_length=MAX_PAGE, fail_fast=True)
    comment: Text = ""


class Accepting(Deciding):
    edits: EditList | None = None
    """In place of a single proposal's own."""
    versions: dict[int, int] | None = Field(None, max_length=MAX_PAGE, fail_fast=True)
    """By id, the version that you saw. A proposal that has changed since is refused."""


async def _filters(
    thesaurus: str,
    state: Literal["open", "accepted", "rejected", "withdrawn", "all"] = "open",
    concept: Text | None = None,
    author: Text | None = None,
    source: Text | None = None,
) -> dict[str, Any]:
    return {
        "thesaurus": thesaurus,
        "state": state,
        "concept": concept,
        "author": author,
        "source": source,
    }


@router.get(_ALL, dependencies=HEAVY)
def proposals(
    workspace: Private,
    wanted: Annotated[dict[str, Any], Depends(_filters)],
    window: Paging,
    relabel: Relabelling,
) -> Page[ChangeProposal]:
    """The proposals, the oldest first."""
    found = relabel(workspace.proposals(**wanted, **vars(window)), wanted["thesaurus"])
    return Page(found, window.offset, workspace.count_proposals(**wanted))


@router.post(_ALL, status_code=201, dependencies=HEAVY)
def propose(
    workspace: Proposing, caller: Calling, thesaurus: str, body: Proposed
) -> ChangeProposal:
    """Queue edits as one proposal. The same as an open or a rejected one is refused with 409."""
    return workspace.propose(
        *body.made(),
        **body.given("edits"),
        author=caller.name,
        languages=caller.languages,
        thesaurus=thesaurus,
    )


@router.get(_ALL + "/{id}", dependencies=HEAVY)
def proposal(
    workspace: Private,
    thesaurus: str,
    id: Id,
    relabel: Relabelling,
    corpus: Text | None = None,
    check: bool = True,
) -> ProposalReview:
    """One proposal with before and after, new findings of check, and its effect on a corpus."""
    found = workspace.proposal(id, corpus=corpus, check=check, thesaurus=thesaurus)
    return relabel(found, thesaurus)


@router.post(_ALL + "/{id}/comments", status_code=201)
def comment_on_proposal(
    workspace: Proposing, caller: Calling, thesaurus: str, id: Id, body: Commenting
) -> ChangeProposal:
    """Add a comment."""
    return workspace.comment_on_proposal(id, body.text, author=caller.name, thesaurus=thesaurus)


@router.put(_ALL + "/{id}/edits")
def change_proposal(
    workspace: Editable, caller: Calling, thesaurus: str, id: Id, body: Changing
) -> ChangeProposal:
    """Give an open proposal other edits."""
    return workspace.change_proposal(
        id, *body.made(), **body.given("edits"), author=caller.name, thesaurus=thesaurus
    )


@router.post(_ALL + "/accept")
def accept_proposals(
    workspace: Editable, caller: Calling, thesaurus: str, body: Accepting
) -> Decided:
    """Make each proposal a revision. One that cannot be accepted is listed, and blocks no other."""
    return workspace.accept_proposals(
        *body.ids,
        **body.given("ids", "edits"),
        edits=edits_from(body.edits) if body.edits else None,
        author=caller.name,
        thesaurus=thesaurus,
    )


@router.post(_ALL + "/reject")
def reject_proposals(
    workspace: Editable, caller: Calling, thesaurus: str, body: Deciding
) -> Decided:
    """Turn proposals down. The same suggestion is not queued again."""
    return workspace.reject_proposals(
        *body.ids, comment=body.comment, author=caller.name, thesaurus=thesaurus
    )


@router.post(_ALL + "/withdraw")
def withdraw_proposals(
    workspace: Proposing, caller: Calling, thesaurus: str, body: Deciding
) -> Decided:
    """Take proposals back. A contributor may withdraw only their own."""
    return workspace.withdraw_proposals(
        *body.ids,
        comment=body.comment,
        author=caller.name,
        only_own=caller.role != "editor",
        thesaurus=thesaurus,
    )


@router.post(_ALL + "/reopen")
def reopen_proposals(
    workspace: Editable, caller: Calling, thesaurus: str, body: Deciding
) -> Decided:
    """Put rejected or withdrawn proposals back into the queue."""
    return workspace.reopen_proposals(
        *body.ids, comment=body.comment, author=caller.name, thesaurus=thesaurus
    )
