"""Files that callers have sent, each in a folder of its own until it is used."""

import secrets
import shutil
import threading
import time
from collections.abc import AsyncIterator, Container, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import anyio
from fastapi import Depends, HTTPException, Request

from skoscope.errors import InputError, NotFoundError
from skoscope.storage.claims import claimed
from skoscope.web.security.roles import caller_of
from skoscope.web.settings import MAX_UPLOADED, MAX_UPLOADS, UPLOAD_SECONDS

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"content": _BYTES}}
"""The `openapi_extra` of a route whose body is a file."""

_LONGEST_NAME = 200


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    bytes: int


class Uploads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._whole: dict[str, Path] = {}
        self._sizes: dict[str, int] = {}
        """Also of those that are still arriving."""
        self._bytes = 0
        self._lock = threading.Lock()
        self._claim, self._stem = ExitStack(), ""
        """Each id starts with the stem, by which a later service knows a killed one's uploads."""

    def start(self) -> None:
        if self._folder.is_dir():
            with suppress(OSError):
                self._claimed()

    async def receive(self, name: str, chunks: AsyncIterator[bytes]) -> Upload:
        id, name = "", file_name(name)
        try:
            id = self._claimed() + secrets.token_hex(16)
            path = self._folder / id / name
            self._count(id, 0)
            path.parent.mkdir(parents=True)
            async with await anyio.open_file(path, "xb") as file:
                async for chunk in chunks:
                    self._count(id, len(chunk))
                    await file.write(chunk)
            self._whole[id] = path
        except OSError as error:
            raise HTTPException(507, f"The upload cannot be stored: {error.strerror}.") from None
        finally:
            if id not in self._whole:
                self.remove([id])
        return Upload(id, path.name, self._sizes[id])

    def path(self, id: str) -> Path:
        """The file, under the name that its sender gave it."""
        if (path := self._whole.get(id)) is None:
            raise NotFoundError(f'There is no upload "{id}", or no longer. Upload the file again.')
        return path

    def remove(self, ids: Iterable[str]) -> None:
        for id in ids:
            with self._lock:
                size = self._sizes.pop(id, None)
                self._bytes -= size or 0
            if size is not None:
                self._whole.pop(id, None)
                shutil.rmtree(self._folder / id, ignore_errors=True)

    def remove_old(self, needed: Container[str]) -> None:
        for folder in self._folder.glob("*/"):
            with suppress(OSError):
                written = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
                if time.time() - written > UPLOAD_SECONDS and folder.name not in needed:
                    self.remove([folder.name])
                    shutil.rmtree(folder)

    def close(self) -> None:
        self.remove(list(self._sizes))
        self._claim.close()

    def _claimed(self) -> str:
        self._stem = self._stem or self._claim.enter_context(claimed(self._folder, self._clear))
        return self._stem

    def _clear(self, stem: str) -> None:
        for folder in self._folder.glob(f"{stem}*/"):
            shutil.rmtree(folder, ignore_errors=True)

    def _count(self, id: str, more: int) -> None:
        with self._lock:
            self._sizes[id] = self._sizes.get(id, 0) + more
            self._bytes += more
        if self._bytes > MAX_UPLOADED or len(self._sizes) > MAX_UPLOADS:
            raise HTTPException(
                429,
                f"Up to {MAX_UPLOADS:,} uploads with {MAX_UPLOADED // 10**9} GB in all may wait. "
                "Use or delete some first.",
            )


def file_name(given: str) -> str:
    name = given.replace("\\", "/").rpartition("/")[2].strip()
    if not name.strip(".") or not name.isprintable() or len(name.encode()) > _LONGEST_NAME:
        raise InputError(
            f"{given!r} cannot be a file's name. Give one of up to {_LONGEST_NAME} bytes, "
            "with its extension, as in thesaurus.ttl."
        )
    return name


async def _uploaded(request: Request) -> Uploads:
    uploads: Uploads = request.app.state.uploads
    return uploads if caller_of(request).role == "editor" else Uploads(Path())


Uploaded = Annotated[Uploads, Depends(_uploaded)]
"""For anyone but an editor there are none."""
