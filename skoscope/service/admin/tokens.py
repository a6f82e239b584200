"""Who may use the service."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model.arguments import valid_name
from skoscope.model.wording import listed
from skoscope.service.edits.labels import valid_tag
from skoscope.service.state.session import Session
from skoscope.storage.history import now
from skoscope.storage.tokens import Token, Tokens

ROLES = ("reader", "contributor", "cataloguer", "editor")


@dataclass(frozen=True)
class NewToken(Token):
    secret: str
    """Shown this once."""


def new_secret() -> str:
    return "skoscope_" + secrets.token_urlsafe(32)


def add_token(
    session: Session, name: str, *, role: str = "reader", languages: str | Sequence[str] = ()
) -> NewToken:
    """Make an access token. Its name is recorded as the author of the edits made with it.

    A contributor proposes and comments. With `languages`, they propose texts in those alone.
    A cataloguer also corrects documents' concepts.
    """
    if role not in ROLES:
        raise InputError(f'"{role}" is no role. Choose {listed(ROLES, last="or")}.')
    tags = {valid_tag(tag) for tag in ([languages] if isinstance(languages, str) else languages)}
    if "" in tags:
        raise InputError("Name each language by its tag, such as de.")
    if tags and role != "contributor":
        raise InputError("Only a token with the role contributor can be limited to languages.")
    token = Token(valid_name(name), role, now(), tuple(sorted(tags)))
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
