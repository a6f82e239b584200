"""Changing a thesaurus, and the record of its changes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Header, HTTPException, Response
from pydantic import Field

from skoscope.errors import ConflictError
from skoscope.model.effect import Effect
from skoscope.service.edits.edit import Edited, OvertakenError
from skoscope.service.history.history import Revised
from skoscope.service.history.neo4j_sync.sync import Synced
from skoscope.service.history.undo import Undone
from skoscope.service.views import Served
from skoscope.storage.history import Release
from skoscope.web.inputs.edits import Edits
from skoscope.web.inputs.labels import Relabelling
from skoscope.web.inputs.parameters import Body, Language, Number, Text
from skoscope.web.responses.router import Page, Paging, Router, Window, answer
from skoscope.web.responses.schemas import described
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Calling, Editable, Private
from skoscope.web.settings import MAX_PAGE

router = Router(tags=["Editing"])

IfMatch = Annotated[
    str | None,
    Header(description='The ETag of any answer about this thesaurus, or a revision, as in "7".'),
]


class Saving(Edits):
    reason: Text = ""


class Trying(Edits):
    corpus: Text
    language: Text | None = None
    limit: int = Field(20, ge=0, le=MAX_PAGE)
    """The most documents that are listed with their passages."""


class Undoing(Body):
    revision: Number | None = None
    """By default the latest, which needs `If-Match` to say which that is."""
    reason: Text | None = None


class Releasing(Body):
    name: Text
    revision: Number | None = None


class Syncing(Body):
    confirm: bool = False
    discard: bool = False
    dry_run: bool = False
    reason: Text | None = None


def _based_on(workspace: Served, thesaurus: str, tag: str | None) -> int | None:
    """None for `*`, which is whatever is the latest once the change has its turn."""
    latest = workspace.entry(thesaurus).number
    if tag is None:
        raise HTTPException(
            428, "Say what you have seen: send the ETag of an answer on this thesaurus as If-Match."
        )
    if tag.strip() == "*":
        return None
    found = re.fullmatch(r'(?:W/)?"([0-9]{1,10})(-[0-9a-z-]*)?"', tag.strip())
    number = int(found[1]) if found else 0
    if not 1 <= number <= latest:
        raise HTTPException(412, f'If-Match is no ETag of "{thesaurus}". Read it again.')
    return number


@contextmanager
def _overtaken_as_412(workspace: Served, thesaurus: str, based_on: int | None) -> Iterator[None]:
    try:
        yield
    except ConflictError as error:
        if based_on in (None, workspace.entry(thesaurus).number):
            raise
        causes = error.revisions if isinstance(error, OvertakenError) else ()
        headers = {"Skoscope-Conflicts": ", ".join(map(str, causes))} if causes else None
        raise HTTPException(412, str(error), headers) from None


def _tagged(result: Edited | Undone) -> Response:
    response = answer(result)
    response.headers["ETag"] = f'"{result.revision}"'
    return response


@router.post("/thesauri/{thesaurus}/edits", response_model=described(Edited))
def edit(
    workspace: Editable, caller: Calling, thesaurus: str, body: Saving, if_match: IfMatch = None
) -> Response:
    """Save edits as one revision.

    They are refused with 412 if a concept that they are about has changed since `If-Match`.
    The header `Skoscope-Conflicts` then names the latest revisions that changed it.
    """
    based_on = _based_on(workspace, thesaurus, if_match)
    with _overtaken_as_412(workspace, thesaurus, based_on):
        edited = workspace.edit(
            *body.made(),
            reason=body.reason,
            author=caller.name,
            based_on=based_on,
            thesaurus=thesaurus,
        )
    return _tagged(edited)


@router.post("/thesauri/{thesaurus}/preview", dependencies=HEAVY)
def preview(workspace: Private, thesaurus: str, body: Trying, relabel: Relabelling) -> Effect:
    """What edits would do to the indexing of a corpus. Nothing is saved."""
    effect = workspace.preview(*body.made(), thesaurus=thesaurus, **body.given("edits"))
    return relabel(effect, thesaurus)


@router.post("/thesauri/{thesaurus}/undo", response_model=described(Undone))
def undo(
    workspace: Editable, caller: Calling, thesaurus: str, body: Undoing, if_match: IfMatch = None
) -> Response:
    """Revert a revision as a new one."""
    seen = None if body.revision else _based_on(workspace, thesaurus, if_match)
    with _overtaken_as_412(workspace, thesaurus, seen):
        given = body.given()
        undone = workspace.undo(author=caller.name, based_on=seen, thesaurus=thesaurus, **given)
    return _tagged(undone)


@router.get("/thesauri/{thesaurus}/history", dependencies=HEAVY)
def history(
    workspace: Private,
    thesaurus: str,
    window: Paging,
    concept: Text | None = None,
    revision: Number | None = None,
    language: Language = None,
) -> Page[Revised]:
    """The revisions, the newest first: all, those that changed one concept, or one `revision`."""
    if revision:
        if concept:
            raise HTTPException(422, "Give a concept or a revision, not both.")
        later = workspace.entry(thesaurus).number - workspace.entry(thesaurus, revision).number
        window = Window(later, 1)
    found = workspace.history(concept, **vars(window), language=language, thesaurus=thesaurus)
    return Page(found, window.offset, None)


@router.get("/thesauri/{thesaurus}/releases")
def releases(workspace: Private, thesaurus: str, window: Paging) -> Page[Release]:
    """The releases, that of the highest revision first."""
    return window.of(workspace.releases(thesaurus=thesaurus))


@router.post("/thesauri/{thesaurus}/releases", status_code=201)
def release(workspace: Editable, caller: Calling, thesaurus: str, body: Releasing) -> Release:
    """Name a revision as a release. Anonymous readers see the latest release."""
    return workspace.release(author=caller.name, thesaurus=thesaurus, **body.given())


@router.post("/thesauri/{thesaurus}/sync", dependencies=HEAVY)
def sync(workspace: Editable, caller: Calling, thesaurus: str, body: Syncing) -> Synced:
    """Take in what was changed directly in Neo4j."""
    return workspace.sync(author=caller.name, thesaurus=thesaurus, **body.given())
