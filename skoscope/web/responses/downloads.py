"""Files that a use case writes, sent as attachments."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from fastapi import Response
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from skoscope.web.responses.messages import worded

Format = Literal["html", "csv", "parquet"]

_MEDIA_TYPE = "application/octet-stream"
_WARNINGS_BYTES = 3_000  # a proxy may refuse more than 4 KB of headers

FILE: dict[str, Any] = {
    "response_class": Response,
    "responses": {
        200: {"description": "The file, as an attachment.", "content": {_MEDIA_TYPE: {}}}
    },
}
"""The options of a route that returns a `download`."""


class _Temporary(FileResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Each request writes its file anew, so parts of two would not fit together.
        headers = [header for header in scope["headers"] if header[0] != b"range"]
        try:
            await super().__call__({**scope, "headers": headers}, receive, send)
        finally:
            shutil.rmtree(Path(self.path).parent, ignore_errors=True)


def download(name: str, extension: str, write: Callable[[Path], object]) -> Response:
    """What `write` puts at a temporary path, which is gone once the response has ended.

    If `write` returns something with warnings, they go into the header `Skoscope-Warnings`.
    """
    stem = re.sub(r"[^\w]+", "-", name).strip("-")[:50] or "skoscope"
    folder = Path(tempfile.mkdtemp(prefix="skoscope-"))
    file = folder / f"download.{extension}"
    try:
        written = write(file)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    headers = {"Accept-Ranges": "none"}
    if warnings := getattr(written, "warnings", None):
        headers["Skoscope-Warnings"] = _header([worded(each, folder) for each in warnings])
    return _Temporary(file, 200, headers, _MEDIA_TYPE, filename=f"{stem}.{extension}")


def _header(warnings: list[str]) -> str:
    """A JSON list of as many as fit."""
    kept = warnings[:20]
    while len(json.dumps(kept)) > _WARNINGS_BYTES:
        kept.pop()
    if more := len(warnings) - len(kept):
        kept.append(f"Warnings that are not shown here: {more:,}.")
    return json.dumps(kept)


def report_or_table(name: str, format: Format, use_case: Callable[..., object]) -> Response:
    """For a use case that takes the files `report` and `out`."""
    key = "report" if format == "html" else "out"
    return download(name, format, lambda file: use_case(**{key: file}))
