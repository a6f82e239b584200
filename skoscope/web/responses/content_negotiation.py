"""Content negotiation: the media type that a request's Accept header prefers."""

from collections.abc import Iterable

import mimeparse  # type: ignore[import-untyped]
from fastapi import HTTPException, Request

from skoscope.model.wording import listed

VARY = {"Vary": "Accept"}


def preferred(request: Request, offered: Iterable[str]) -> str | None:
    """Of equally welcome types the first that is offered, and None if none is welcome."""
    accept = ",".join(request.headers.getlist("accept")).strip().lower() or "*/*"
    try:
        return mimeparse.best_match([*offered][::-1], accept) or None
    except ValueError:
        raise HTTPException(400, "The Accept header is no list of media types.") from None


def not_acceptable(offered: Iterable[str]) -> HTTPException:
    types = [*offered]
    return HTTPException(406, f"Accept {listed(types, len(types), 'or')}.", VARY)
