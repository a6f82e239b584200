"""Files packed with gzip, bzip2, xz or zip."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

from skoscope.errors import InputError, LimitError
from skoscope.model.limits import ALWAYS_UNPACKED, MAX_PACKING_RATIO
from skoscope.model.wording import listed

PACKED = (".gz", ".bz2", ".xz", ".zip")
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError, zipfile.BadZipFile)

_BY_THE_WAY = re.compile(r"(^|/)(__MACOSX/|\.[^./]|(readme|licen[cs]e|copying)[^/]*$)", re.I)
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}


def unpacking(file: io.BufferedReader, path: Path) -> IO[bytes]:
    """What the file holds. Its first bytes tell how it is packed, whatever its name."""
    start = file.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return _Unpacked.buffered(gzip.open(file), file, path)
    if re.match(rb"BZh[1-9]1AY&SY", start):
        return _Unpacked.buffered(bz2.open(file), file, path)
    if start.startswith(b"\xfd7zXZ"):
        return _Unpacked.buffered(lzma.open(file), file, path)
    if start.startswith(b"PK\x03\x04") and not path.suffix.lower().startswith(".xls"):
        archive = zipfile.ZipFile(file)
        if _OFFICE_PARTS.isdisjoint(archive.namelist()):
            return _Unpacked.buffered(_opened(archive, path), file, path)
        file.seek(0)
    return file


def only_member(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    """The one file in a zip, apart from its README, its licence and hidden files."""
    files = [member for member in archive.infolist() if not member.is_dir()]
    members = [member for member in files if not _BY_THE_WAY.search(member.filename)] or files
    if len(members) != 1:
        names = listed([member.filename for member in members]) or "nothing"
        raise InputError(f"{path} holds {names}. Unpack it, and name the files to read.")
    return members[0]


def require_proportion(unpacked: int, packed: int, path: Path) -> None:
    if unpacked > max(ALWAYS_UNPACKED, MAX_PACKING_RATIO * packed):
        remedy = "save it as CSV" if ".xls" in path.name.lower() else "unpack it yourself"
        raise LimitError(
            f"{path} unpacks to more than {MAX_PACKING_RATIO} times its size, which is the limit. "
            f"If you trust it, {remedy}."
        )


def _opened(archive: zipfile.ZipFile, path: Path) -> IO[bytes]:
    try:
        return archive.open(only_member(archive, path).filename)
    except RuntimeError as error:  # a password, or a method that Python lacks
        raise InputError(f"{path} cannot be unpacked: {error}. Unpack it yourself.") from None


class _Unpacked(io.RawIOBase):
    """A stream that stops where it has grown out of all proportion to the bytes read for it."""

    def __init__(self, stream: Any, file: IO[bytes], path: Path) -> None:
        self._stream, self._file, self._path = stream, file, path

    @classmethod
    def buffered(cls, stream: Any, file: IO[bytes], path: Path) -> IO[bytes]:
        return io.BufferedReader(cls(stream, file, path), 1 << 16)

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        require_proportion(self._stream.tell(), self._file.tell(), self._path)
        return count

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._stream.seek(offset, whence))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        self._stream.close()
        super().close()
