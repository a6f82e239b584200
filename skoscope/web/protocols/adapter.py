"""What the adapters of other tools' protocols share: forms, errors and JSONP."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, ClassVar
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError

from skoscope.errors import SkoscopeError
from skoscope.web.responses.errors import faults_in, problem, status_of
from skoscope.web.responses.messages import worded
from skoscope.web.security.roles import caller_of

_FORM = "application/x-www-form-urlencoded"
_MAX_FIELDS = 1_000
_CALLBACK = re.compile(r"[A-Za-z_$][\w$]{0,99}", re.ASCII)


class AdaptedRoute(APIRoute):
    """Says 400 where our own API says 422, in the words of `refusal`."""

    refusal: ClassVar[Callable[..., Response]] = staticmethod(problem)
    """Takes the status, the message and the headers."""
    jsonp: ClassVar[bool] = True

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, refusal = super().get_route_handler(), type(self).refusal

        async def adapted(request: Request) -> Response:
            try:
                if self.jsonp and (callback := request.query_params.get("callback")):
                    _require_public(request, callback)
                    return _padded(await handle(request), callback)
                return await handle(request)
            except SkoscopeError as error:
                status = 400 if status_of(error) == 422 else status_of(error)
                return refusal(status, worded(str(error), request.app.state.workspace.path), None)
            except (RequestValidationError, ValidationError) as error:
                return refusal(400, faults_in(error), None)
            except HTTPException as error:
                return refusal(error.status_code, error.detail, error.headers)

        return adapted


def _require_public(request: Request, callback: str) -> None:
    """Any page can load a script, so a script holds only what anyone may read."""
    if caller_of(request).role != "anonymous":
        raise HTTPException(403, "JSONP is only for what is public. Leave out `callback`.")
    if not _CALLBACK.fullmatch(callback):
        raise HTTPException(400, "`callback` must be a plain name, of letters, digits, _ and $.")


def _padded(response: Response, callback: str) -> Response:
    if response.media_type != "application/json":
        return response
    script = b"/**/%b(%b);" % (callback.encode(), bytes(response.body))
    return Response(script, media_type="text/javascript")


async def _fields(request: Request) -> dict[str, str]:
    if request.method != "POST":
        return dict(request.query_params)
    if request.headers.get("content-type", _FORM).partition(";")[0].strip().lower() != _FORM:
        raise HTTPException(415, f"Send a form, as {_FORM}.")
    try:
        body = (await request.body()).decode()
        fields = parse_qsl(body, True, errors="strict", max_num_fields=_MAX_FIELDS)
    except ValueError:
        message = f"The form cannot be read. Send it in UTF-8, with at most {_MAX_FIELDS:,} fields."
        raise HTTPException(400, message) from None
    return {**request.query_params, **dict(fields)}


Fields = Annotated[dict[str, str], Depends(_fields)]
"""The parameters in the address, and those of a posted form."""
