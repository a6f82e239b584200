"""A copy of the workspace that is a workspace itself."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from skoscope.errors import InputError, NotFoundError
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.service.output_files import new_folder
from skoscope.service.state.session import Location, Session
from skoscope.storage.backup import copy_workspace
from skoscope.storage.claims import sync


@dataclass(frozen=True)
class Backup(Result):
    folder: str
    revisions: dict[str, int]
    """The latest one of each thesaurus in the copy."""
    corpora: tuple[str, ...]
    bytes: int


def backup(session: Session, folder: Location) -> Backup:
    """Copy the workspace, as it stands at one moment, to a new folder. Others may go on working.

    The copy opens as a workspace, with either engine, and has a graph of its own in Neo4j.
    """
    path = Path(folder).expanduser().resolve()
    if not session.database.exists():
        raise NotFoundError(
            f"There is no workspace in {session.path}. " + with_options("Name one with {path}.")
        )
    if path.is_relative_to(session.path.resolve()):
        raise InputError(f"{folder} would be lost with the workspace. Name a folder outside it.")
    with new_folder(path) as partial:
        shutil.copymode(session.path, partial)
        partial.chmod(partial.stat().st_mode | 0o700)
        copy_workspace(session.database, partial, session.progress)
        with Session(partial) as copy:
            revisions = {name: copy.entry(name).number for name in copy.record.thesauri()}
            corpora = tuple(copy.catalogue.corpora())
        size = sum(file.stat().st_size for file in partial.rglob("*") if file.is_file())
    sync(path.parent)
    return Backup(str(path), revisions, corpora, size)
