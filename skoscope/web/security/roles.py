"""Who is calling, and which view of the workspace a route gets for them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from skoscope.model.wording import listed
from skoscope.service.views import Served, held

CHALLENGE = {"WWW-Authenticate": "Bearer"}
CORRECTING = "cataloguer", "editor"
_NO_TOKEN = (
    "Give an access token. If you started this service, use the one that it printed. "
    "Otherwise ask whoever runs it."
)
_MAY = {
    "reader": "read",
    "contributor": "read, propose and comment",
    "cataloguer": "read, propose, comment and correct documents' concepts",
}


@dataclass(frozen=True)
class Caller:
    name: str
    role: str
    """anonymous, reader, contributor, cataloguer or editor."""
    view: Served | None
    """None for an anonymous caller where nothing is public."""
    languages: tuple[str, ...] = ()
    """Those that a contributor may propose texts in. Without any, there is no limit."""


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


def view_of(request: Request) -> Served:
    if (view := caller_of(request).view) is None:
        raise HTTPException(401, _NO_TOKEN, CHALLENGE)
    return view


async def _caller(request: Request) -> Caller:
    return caller_of(request)


async def _seen(request: Request) -> Served:
    return view_of(request)


async def _private(request: Request) -> Served:
    if caller_of(request).role == "anonymous":
        raise HTTPException(401, "This is not public. Give an access token.", CHALLENGE)
    return view_of(request)


async def _proposing(request: Request) -> Served:
    return await _for_roles(request, "contributor", "cataloguer", "editor")


async def _correcting(request: Request) -> Served:
    return await _for_roles(request, *CORRECTING)


async def _editable(request: Request) -> Served:
    return await _for_roles(request, "editor")


async def _for_roles(request: Request, *roles: str) -> Served:
    view = await _private(request)
    if (role := caller_of(request).role) not in roles:
        may, needed = _MAY[role], listed(roles, last="or")
        raise HTTPException(403, f"This token may only {may}. Use one with the role {needed}.")
    held.set(None)
    return view


Calling = Annotated[Caller, Depends(_caller)]

Seen = Annotated[Served, Depends(_seen)]
"""For reading. An anonymous caller gets the published view, if there is one."""

Private = Annotated[Served, Depends(_private)]
"""For reading what is never public: history, previews, jobs."""

Proposing = Annotated[Served, Depends(_proposing)]
"""For proposing and commenting, which a contributor or a cataloguer may do too."""

Correcting = Annotated[Served, Depends(_correcting)]
"""For deciding on documents' concepts, which a cataloguer may do too."""

Editable = Annotated[Served, Depends(_editable)]
"""For changing. It always shows the latest revision."""
