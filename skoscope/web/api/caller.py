"""What a client needs to know before it starts."""

from dataclasses import dataclass

from fastapi import Request

from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Calling
from skoscope.web.settings import Public

router = Router(tags=["Access"])


@dataclass(frozen=True)
class Identity:
    name: str
    role: str
    """anonymous, reader or editor."""
    may_read: bool
    public: Public | None
    """What callers without a token may read."""


@router.get("/me")
async def me(caller: Calling, request: Request) -> Identity:
    """Who the service takes you for."""
    return Identity(
        caller.name, caller.role, caller.view is not None, request.app.state.settings.public
    )
