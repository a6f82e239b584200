"""What a client needs to know before it starts."""

from dataclasses import dataclass

from skoscope.web.admission.access import Calling
from skoscope.web.answers.routing import Router

router = Router(tags=["Access"])


@dataclass(frozen=True)
class Identity:
    name: str
    role: str
    """anonymous, reader or editor."""
    may_read: bool


@router.get("/me")
async def me(caller: Calling) -> Identity:
    """Who the service takes you for."""
    return Identity(caller.name, caller.role, caller.view is not None)
