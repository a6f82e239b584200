"""Who the caller is, and what callers without a token see."""

from dataclasses import dataclass

from fastapi import Request

from skoscope.service.history.releases import Publication
from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Calling, Private
from skoscope.web.settings import Public

router = Router(tags=["Access"])


@dataclass(frozen=True)
class Identity:
    name: str
    role: str
    """anonymous, reader, contributor, cataloguer or editor."""
    may_read: bool
    public: Public | None
    """What callers without a token may read."""
    languages: tuple[str, ...]
    """Those that a contributor may propose texts in. Without any, there is no limit."""
    embeddings: bool
    """Whether the service has an embedding model."""


@router.get("/me")
async def me(caller: Calling, request: Request) -> Identity:
    """Who the service takes you for."""
    return Identity(
        caller.name,
        caller.role,
        caller.view is not None,
        request.app.state.settings.public,
        caller.languages,
        request.app.state.workspace.embedding_model is not None,
    )


@dataclass(frozen=True)
class ServedPublication(Publication):
    public: Public | None
    """What the service offers without a token. If nothing, the rest says what it would show."""


@router.get("/thesauri/{thesaurus}/publication")
def publication(workspace: Private, request: Request, thesaurus: str) -> ServedPublication:
    """Which state of a thesaurus is public. To read that state, send a request with no token."""
    found = workspace.publication(thesaurus=thesaurus)
    return ServedPublication(**vars(found), public=request.app.state.settings.public)
