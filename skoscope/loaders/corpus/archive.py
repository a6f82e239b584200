"""A zip with several files, as the folder that it was made of."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.packing import DAMAGE, only_member, require_proportion

MAX_MEMBERS = 1_000_000


def is_packed_folder(path: Path) -> bool:
    if path.suffix.lower() != ".zip" or not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            only_member(archive, path)
    except InputError:
        return True
    except (*DAMAGE, OSError):  # opening it as one file names the fault
        pass
    return False


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A temporary folder. Errors name its files by their place in the zip."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                members = archive.infolist()
                if len(members) > MAX_MEMBERS:
                    raise InputError(f"{path} has more than {MAX_MEMBERS:,} files. Unpack it.")
                require_proportion(sum(m.file_size for m in members), path.stat().st_size, path)
                archive.extractall(folder)
        except (*DAMAGE, OSError, RuntimeError) as error:
            cause = str(error).replace(folder, path.name)
            raise InputError(f"{path} cannot be unpacked: {cause}. Unpack it yourself.") from None
        inside = [each for each in Path(folder).iterdir() if each.name != "__MACOSX"]
        try:
            yield inside[0] if len(inside) == 1 and inside[0].is_dir() else Path(folder)
        except InputError as error:
            raise InputError(str(error).replace(folder, str(path))) from None
