"""Files that the user asks for. Each appears whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from skoscope.errors import ConflictError, InputError
from skoscope.loaders.table_export import write_csv, write_parquet
from skoscope.model.wording import listed
from skoscope.service.state.session import Location
from skoscope.storage.claims import appearing

__all__ = [
    "new_folder",
    "require_apart",
    "require_writable",
    "write_csv",
    "write_tables",
    "writing",
]


def require_writable(file: Location, *extensions: str) -> str:
    """Refuse a wrong name before the work starts, not after it. Gives the extension."""
    path = Path(file)
    if path.suffix.lower() not in extensions:
        raise InputError(f"The name {path} must end in {listed(extensions, 20, 'or')}.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} cannot be written. Name a file in a folder that exists.")
    return path.suffix.lower()


def require_apart(out: Location | None, *inputs: Location | None) -> None:
    """Refuse to write a result over a file that it is made from."""
    if out and any(Path(out).resolve() == Path(file).resolve() for file in inputs if file):
        raise ConflictError(f"{out} is read here, and would be overwritten. Name another file.")


@contextmanager
def writing(file: Location) -> Iterator[Path]:
    """A path to write to, which takes the file's place when the block ends well."""
    try:
        with appearing(Path(file).resolve()) as partial:
            yield partial
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror or error}.") from None


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A folder to fill, which appears whole or not at all, and never over anything."""
    with writing(path) as partial:
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} exists. Name a new or empty folder.")
        partial.mkdir()
        yield partial


def write_tables(tables: Iterable[pa.Table], file: Location) -> None:
    """Stream batches of rows to a .csv or .parquet file."""
    write = write_csv if require_writable(file, ".csv", ".parquet") == ".csv" else write_parquet
    with writing(file) as path, path.open("wb") as stream:
        write(tables, stream)
