"""What every request passes first: its host, its origin and its token."""

from base64 import b64decode
from contextlib import suppress
from secrets import compare_digest
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skoscope.errors import WorkspaceError
from skoscope.service.admin.tokens import token_with
from skoscope.service.views import Published, Served, held
from skoscope.web.responses.errors import problem
from skoscope.web.security.cross_origin import PREFLIGHT, SHARING, require_shared
from skoscope.web.security.roles import CHALLENGE, Caller, view_of
from skoscope.web.settings import MAX_BODY, MAX_UPLOAD, Settings, is_loopback

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    b"connect-src 'self'; base-uri 'none'; form-action 'self'"
)
_HEADERS = {
    b"content-security-policy": _POLICY + b"; frame-ancestors 'none'",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"private, no-cache",
}
"""Added to each response that does not set them itself."""

_SHARED_HEADERS = _HEADERS | SHARING | {b"content-security-policy": _POLICY}
"""The same for a page of another site, which may also show the answer in a frame."""

_TOO_LARGE = problem(
    413,
    f"The request is too large. A body may have {MAX_BODY // 10**6} MB, "
    f"and an upload {MAX_UPLOAD // 10**9} GB.",
)

Headers = dict[bytes, bytes]


class Guard:
    """Without a token a caller is anonymous. `run_token` is that of the service's owner."""

    def __init__(
        self, app: ASGIApp, workspace: Served, settings: Settings, run_token: str | None
    ) -> None:
        self._app = app
        self._workspace = workspace
        self._settings = settings
        self._run_token = run_token
        public = settings.public and Published(workspace, corpora=settings.public == "corpora")
        self._anonymous = Caller("", "anonymous", public)
        self._operator = Caller(workspace.author, "editor", workspace)
        self._address = urlsplit(_origin_of(settings.url or ""))
        self._hosts: set[bytes] = set()
        self._state: object = None
        self._callers: dict[str, Caller] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        too_large, added = False, _HEADERS

        async def send_guarded(message: Message) -> None:
            nonlocal too_large
            if message["type"] == "http.response.start":
                if too_large := message["status"] == 413:  # which Starlette says in plain text
                    message["headers"] = _TOO_LARGE.raw_headers
                message["headers"] = [*(added | dict(message["headers"])).items()]
            elif too_large:
                message["body"] = _TOO_LARGE.body
            await send(message)

        headers, app = dict(scope["headers"]), self._app
        try:
            self._require_host(headers.get(b"host", b""))
            if foreign := self._is_foreign(headers):
                require_shared(scope, self._settings)
                added, app = _SHARED_HEADERS, PREFLIGHT if scope["method"] == "OPTIONS" else app
            self._notice_changes()
            scope["caller"] = self._anonymous if foreign else self._caller(headers, scope["path"])
            if scope["method"] == "POST":  # FastAPI would parse the body before it asks who calls
                view_of(Request(scope))
        except HTTPException as refusal:
            app = problem(refusal.status_code, refusal.detail, refusal.headers)
        except WorkspaceError:
            app = problem(503, "The workspace cannot be read.")
        holding = held.set({})
        try:
            await app(scope, receive, send_guarded)
        finally:
            held.reset(holding)

    def _require_host(self, host: bytes) -> None:
        """On loopback, another name means that a page has had its own name pointed here."""
        if host in self._hosts or not self._settings.on_loopback:
            return
        try:
            name = urlsplit("//" + host.decode("latin-1")).hostname or ""
        except ValueError:
            name = ""
        if not (is_loopback(name) or name == self._address.hostname):
            raise HTTPException(
                421, "The service does not go by this name. Set it with serve --url."
            )
        self._hosts = {host}

    def _is_foreign(self, headers: Headers) -> bool:
        if (origin := headers.get(b"origin")) is not None:
            place = origin.partition(b"://")[2]
            if place and place == self._address.netloc.encode():
                return origin != self._address.geturl().encode()
            return not place or place != headers.get(b"host")
        # A browser names no origin for a link, a picture, a script or a frame.
        elsewhere = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        return elsewhere and headers.get(b"sec-fetch-dest") != b"document"

    def _notice_changes(self) -> None:
        """What was known of the tokens holds until anyone writes to the workspace."""
        if (state := self._workspace.database.state()) != self._state:
            self._state, self._callers = state, {}

    def _caller(self, headers: Headers, path: str) -> Caller:
        if (secret := _secret(headers, path)) is None:
            return self._anonymous
        return self._callers.get(secret) or self._holder_of(secret)

    def _holder_of(self, secret: str) -> Caller:
        if self._run_token and compare_digest(secret.encode(), self._run_token.encode()):
            return self._operator
        if not (token := token_with(self._workspace, secret)):
            raise HTTPException(401, "This access token is not known here.", CHALLENGE)
        caller = Caller(token.name, token.role, self._workspace, token.languages)
        return self._callers.setdefault(secret, caller)


def _origin_of(url: str) -> str:
    """As a browser writes it: in lower case, and without the scheme's usual port."""
    url = url.lower().rstrip("/")
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def _secret(headers: Headers, path: str) -> str | None:
    """Annif's clients set no header, so they give the token as the password of the user `token`."""
    scheme, _, given = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    if scheme.lower() == "bearer":
        return given.strip()
    if scheme.lower() == "basic" and f"{path}/".startswith("/v1/"):
        with suppress(ValueError):
            user, _, password = b64decode(given).decode("latin-1").partition(":")
            return password if user == "token" else None
    return None
