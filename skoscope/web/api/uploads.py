"""Sending files, for jobs and other routes to read."""

from typing import Annotated

from fastapi import Query, Request

from skoscope.web.inputs.uploads import FILE_BODY, Upload, Uploaded
from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Editable
from skoscope.web.settings import MAX_UPLOAD

router = Router(tags=["Uploads"])


@router.post(
    "/uploads",
    status_code=201,
    max_body_size=MAX_UPLOAD,
    openapi_extra=FILE_BODY,
)
async def upload(
    _: Editable,
    uploads: Uploaded,
    request: Request,
    name: Annotated[str, Query(max_length=1_000, examples=["thesaurus.ttl"])],
) -> Upload:
    """The body is the file itself. It is kept for six hours, or until a job has used it.

    A dry run and a job that fails leave it in place.
    """
    return await uploads.receive(name, request.stream())


@router.delete("/uploads/{id}")
def remove_upload(_: Editable, uploads: Uploaded, id: str) -> None:
    uploads.path(id)
    uploads.remove([id])
