"""Opening the user's files, packed or not."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from skoscope.errors import InputError
from skoscope.loaders.packing import DAMAGE, PACKED, only_member, unpacking

_SAMPLE = 1 << 20
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("mac-roman", "cp850", "koi8-r", "gb18030", "big5", "euc-jp"),
)
"""What editors and spreadsheets write."""
_DOS_LETTER = re.compile(rb"[\x80-\xa5]")
"""Without one, a text is not in cp850, which otherwise wins on short Windows files."""


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in PACKED else path


def extension(path: Path) -> str:
    """The extension that tells the format: `.ttl` for `STW.TTL.gz`, or for a zip that holds one."""
    if path.suffix.lower() == ".zip" and path.is_file():
        with _naming(path), zipfile.ZipFile(path) as archive:
            return Path(only_member(archive, path).filename).suffix.lower()
    return _unpacked(path).suffix.lower()


def stem(path: Path) -> str:
    """The name that a file suggests for its content: `stw` for `stw.ttl.gz`."""
    return path.resolve().name if path.is_dir() else _unpacked(path).stem


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's unpacked bytes. Whatever goes wrong in reading them names the file."""
    with _naming(path), path.open("rb") as file, unpacking(file, path) as stream:
        yield stream


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except DAMAGE as error:
        raise InputError(f"{path} is damaged or cut short ({error}). Fetch it again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """The file's text, streamed, in whatever encoding it was saved."""
    import chardet

    with open_bytes(path) as stream:
        sample = stream.read(_SAMPLE)
        found = chardet.detect(
            sample,
            max_bytes=_SAMPLE,
            include_encodings=_ENCODINGS,
            exclude_encodings=None if _DOS_LETTER.search(sample) else ["cp850"],
            compat_names=False,
        )
        if found["encoding"] is None:
            raise InputError(f"{path} is not a text file. Save it as UTF-8 text.")
        stream.seek(0)
        try:
            yield io.TextIOWrapper(stream, found["encoding"].replace("ascii", "utf-8"))
        except UnicodeError:
            raise InputError(
                f"{path} starts as {found['encoding']} text but does not go on so. "
                "Save it as UTF-8."
            ) from None


def read_text(path: Path) -> str:
    with open_text(path) as text:
        return text.read()


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield number, line.rstrip("\n")
