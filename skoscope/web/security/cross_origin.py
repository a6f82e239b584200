"""What a page of another site may ask for. It is always answered as an anonymous caller."""

import re

from fastapi import HTTPException, Response
from starlette.types import Scope

from skoscope.web.settings import Settings

_READ_ONLY = re.compile(r"/(?:v1|rest/v1|reconcile|sparql|data)(?:/|\Z)")
_METHODS = ("GET", "HEAD", "POST")

SHARING = {b"access-control-allow-origin": b"*", b"access-control-expose-headers": b"*"}
"""With `*` for the origin, browsers withhold the answer to a request with credentials."""

PREFLIGHT = Response(
    status_code=204,
    headers={
        "Access-Control-Allow-Methods": ", ".join(_METHODS),
        "Access-Control-Allow-Headers": "*, Authorization",  # which `*` does not cover
        "Access-Control-Max-Age": "7200",
    },
)


def require_shared(scope: Scope, settings: Settings) -> None:
    path = scope["path"]
    read_only = _READ_ONLY.match(path) or settings.bases.sites_at(path)
    if not read_only or scope["method"] not in (*_METHODS, "OPTIONS"):
        raise HTTPException(403, "A page of another site may not use this service.")
    if not settings.public:
        raise HTTPException(
            403,
            "A page of another site may read only what the operator shares with serve --public.",
        )
