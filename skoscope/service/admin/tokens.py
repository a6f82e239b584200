"""Who may use the service."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.arguments import valid_name
from skoscope.model.wording import listed
from skoscope.service.state.session import Session
from skoscope.storage.tokens import Token, Tokens

ROLES = ("reader", "editor")


@dataclass(frozen=True)
class NewToken(Token):
    secret: str
    """Shown this once."""


def new_secret() -> str:
    return "skoscope_" + secrets.token_urlsafe(32)


def add_token(session: Session, name: str, *, role: str = "reader") -> NewToken:
    """Make an access token. Its name is recorded as the author of the edits made with it."""
    if role not in ROLES:
        raise InputError(f'"{role}" is no role. Choose {listed(ROLES, last="or")}.')
    token = Token(valid_name(name), role, datetime.now(UTC).isoformat(timespec="seconds"))
    secret = new_secret()
    if not Tokens(session.database).add(token, secret):
        raise ConflictError(
            f'There is a token "{name}" already. Remove it, or choose another name.'
        )
    return NewToken(**vars(token), secret=secret)


def tokens(session: Session) -> list[Token]:
    return Tokens(session.database).entries()


def remove_token(session: Session, name: str) -> None:
    """A running service refuses the token from its next request on."""
    if name not in (names := [token.name for token in tokens(session)]):
        known = f"There is {listed(names, 20)}." if names else "There is none."
        raise NotFoundError(f'No token is named "{name}". {known}')
    Tokens(session.database).remove(name)


def token_with(session: Session, secret: str) -> Token | None:
    return Tokens(session.database).find(secret)
